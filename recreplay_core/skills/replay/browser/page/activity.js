// Knows when the page is at rest, so that replay waits for what is under way and no longer.

const nativeSetTimeout = window.setTimeout.bind(window);
const nativeClearTimeout = window.clearTimeout.bind(window);
const timers = new Map();
const firings = new Map();
const heartbeats = new Set();
const listeners = new WeakMap();
let touchedAt = null;
let handedOverAt = null;
let isLeaving = false;
let opensTab = false;
let wake = () => {};

window.setTimeout = function setTimeout(callback, delay, ...rest) {
  if (typeof callback !== "function") return nativeSetTimeout(callback, delay, ...rest);
  const length = Math.max(0, Number(delay) || 0);
  const id = nativeSetTimeout(() => {
    timers.delete(id);
    // A delay that keeps coming back with nobody acting is a poll or an animation, and never ends.
    firings.set(length, (firings.get(length) ?? 0) + 1);
    if (firings.get(length) * Math.max(length, 10) > 600 && firings.get(length) > 1) heartbeats.add(length);
    wake();
    callback.apply(window, rest);
  }, delay);
  timers.set(id, { length, isStartup: touchedAt === null });
  return id;
};

for (const name of ["clearTimeout", "clearInterval"]) {
  window[name] = id => {
    if (timers.delete(id)) wake();
    nativeClearTimeout(id);
  };
}

const nativeListen = EventTarget.prototype.addEventListener;
const listen = (type, handler) => nativeListen.call(window, type, handler, true);
EventTarget.prototype.addEventListener = function addEventListener(type, ...rest) {
  const target = this ?? window;
  listeners.set(target, (listeners.get(target) ?? new Set()).add(type));
  return nativeListen.call(target, type, ...rest);
};

const listensFor = (target, type) => !!(listeners.get(target)?.has(type) || target[`on${type}`]);
const hearsKeys = element => [element, ...ancestors(element), document, window]
  .some(each => ["keydown", "keypress", "keyup", "beforeinput"].some(type => listensFor(each, type)));

for (const type of ["pointerdown", "keydown", "input"]) {
  listen(type, () => {
    touchedAt = performance.now();
    firings.clear();
  });
}

// A worker's timers cannot be seen, and it does not say when it is done. So a message to one counts as a timer.
// Only one that follows an input does: a page may talk to its worker all the time.
const HAND_OVER_MS = 1500;
for (const kind of [window.Worker, window.ServiceWorker].filter(Boolean)) {
  const nativePost = kind.prototype.postMessage;
  kind.prototype.postMessage = function postMessage(...values) {
    if (touchedAt !== null && performance.now() - touchedAt < HAND_OVER_MS) handedOverAt = performance.now();
    return nativePost.apply(this, values);
  };
}

// The browser reports a navigation a moment after the page starts it.
window.navigation && nativeListen.call(navigation, "navigate", event => {
  nativeSetTimeout(() => { isLeaving ||= !event.destination.sameDocument && !event.defaultPrevented && !navigation.transition; });
});
const opensElsewhere = target => target === "_blank" || (!!target && !target.startsWith("_") && !window.frames[target]);
listen("submit", event => nativeSetTimeout(() => {
  if (event.defaultPrevented || event.target.getAttribute("method") === "dialog") return;
  isLeaving = true;
  opensTab ||= opensElsewhere(event.target.getAttribute("target"));
}));
listen("click", event => {
  const link = event.composedPath().find(each => each.localName === "a" && each.href);
  if (link) nativeSetTimeout(() => { opensTab ||= !event.defaultPrevented && !link.hasAttribute("download") && opensElsewhere(link.target); });
});
const nativeOpen = window.open;
window.open = function open(address, target, ...rest) {
  opensTab ||= opensElsewhere(target || "_blank");
  return nativeOpen.call(window, address, target, ...rest);
};

const nextTask = () => new Promise(resolve => nativeSetTimeout(resolve));

/**
 * Resolves once the page has loaded and its timers have run: those up to `longest` ms, and those up to
 * `longestAtStartup` that it set as it loaded. Says whether a navigation or a new tab is on its way.
 */
api.rest = async (longest, longestAtStartup, patience) => {
  const deadline = performance.now() + patience;
  const isAwaited = ({ length, isStartup }) =>
    !heartbeats.has(length) && length <= Math.max(longest, isStartup ? longestAtStartup : 0);
  const awaitsAWorker = () => handedOverAt !== null && performance.now() - handedOverAt < longest;
  const isBusy = () => document.readyState !== "complete" || awaitsAWorker() || [...timers.values()].some(isAwaited);
  await nextTask();
  while (!isLeaving && isBusy() && performance.now() < deadline) {
    await new Promise(resolve => {
      wake = resolve;
      nativeSetTimeout(resolve, 50);
    });
    await nextTask();
  }
  const coming = { isLeaving, opensTab };
  isLeaving = opensTab = false;
  return coming;
};
listen("load", () => wake());
