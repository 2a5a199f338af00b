// Runs in a service worker. Gives the verdict on the message that it last returned, and waits for the next one.
async (mayLeave) => {
  if (!self.recreplay) {
    self.recreplay = { calls: [], wake() {} };
    // A close waits in line too, or it would overtake the message before it.
    for (const name of ["send", "close"]) {
      const native = WebSocket.prototype[name];
      WebSocket.prototype[name] = function (...values) {
        if (this.readyState !== WebSocket.OPEN) return native.apply(this, values);
        // The worker may fill its buffer anew as soon as this returns.
        const copies = values.map((value) => (typeof value === "object" ? structuredClone(value) : value));
        const text = typeof values[0] === "object" ? null : String(values[0]);
        self.recreplay.calls.push({ name, url: this.url, text, run: () => native.apply(this, copies) });
        self.recreplay.wake();
      };
    }
  }
  const held = self.recreplay;
  if (mayLeave) held.asked?.run();
  held.asked = null;
  for (;;) {
    while (!held.calls.length) await new Promise((wake) => (held.wake = wake));
    const call = held.calls.shift();
    if (call.name === "send") {
      held.asked = call;
      return [call.url, call.text];
    }
    call.run();
  }
}
