"""A strict stand-in for the pyobjc frameworks. It has only what the back end may use, and refuses wrong calls.

It shows that the back end's logic holds given the documented behaviour, not that macOS behaves so.
"""

import plistlib
import threading
from contextlib import nullcontext
from types import ModuleType, SimpleNamespace

from tests.recorder.fake_cocoa import Cocoa

CONSTANTS = {
    "Quartz": {
        "kCGEventFlagMaskShift": 1 << 17, "kCGEventFlagMaskControl": 1 << 18, "kCGEventFlagMaskAlternate": 1 << 19,
        "kCGEventFlagMaskCommand": 1 << 20, "kCGEventLeftMouseDown": 1, "kCGEventLeftMouseUp": 2,
        "kCGEventRightMouseDown": 3, "kCGEventRightMouseUp": 4, "kCGEventMouseMoved": 5, "kCGEventKeyDown": 10,
        "kCGEventScrollWheel": 22, "kCGEventTapOptionListenOnly": 1, "kCGHeadInsertEventTap": 0,
        "kCGSessionEventTap": 1, "kCGKeyboardEventKeycode": 9, "kCGNullWindowID": 0,
        "kCGWindowListOptionOnScreenOnly": 1, "kCGWindowAlpha": "kCGWindowAlpha", "kCGWindowBounds": "kCGWindowBounds",
        "kCGWindowOwnerName": "kCGWindowOwnerName", "kCGWindowOwnerPID": "kCGWindowOwnerPID",
        "kCGWindowLayer": "kCGWindowLayer",
    },
    "ApplicationServices": {
        "kAXErrorCannotComplete": -25204, "kAXValueTypeCGPoint": 1, "kAXValueTypeCGSize": 2,
        "kAXValueTypeCFRange": 4, "kAXErrorSuccess": 0,
        "kAXTrustedCheckOptionPrompt": "AXTrustedCheckOptionPrompt",
    },
    "CoreFoundation": {"kCFRunLoopDefaultMode": "kCFRunLoopDefaultMode"},
    "AppKit": {
        "NSApplicationActivationPolicyRegular": 0, "NSPasteboardTypeString": "public.utf8-plain-text",
        "NSApplicationActivationPolicyAccessory": 1, "NSBackingStoreBuffered": 2, "NSEventMaskAny": 2**64 - 1,
        "NSScreenSaverWindowLevel": 1000, "NSTextAlignmentCenter": 1, "NSWindowStyleMaskNonactivatingPanel": 128,
        "NSWindowCollectionBehaviorCanJoinAllSpaces": 1, "NSWindowCollectionBehaviorFullScreenAuxiliary": 256,
    },
    "objc": {},
}  # fmt: skip
_MODULE_BY_PREFIX = {"CG": "Quartz", "AX": "ApplicationServices", "CF": "CoreFoundation"}
DISABLED_BY_TIMEOUT, DEAD, NO_SUCH_ATTRIBUTE, NO_ANSWER = 4294967294, -25202, -25205, -25204


class Node:
    def __init__(self, role, parent=None, pid=None, **attributes):
        self.pid, self.error = pid or parent.pid, 0
        window = parent and (parent if parent.attributes["AXRole"] == "AXWindow" else parent.attributes["AXWindow"])
        self.attributes = {"AXRole": role, "AXParent": parent, "AXWindow": window}
        self.attributes |= {f"AX{name}": value for name, value in attributes.items()}
        if parent:
            parent.attributes.setdefault("AXChildren", []).append(self)
        if role == "AXRow":
            parent.attributes.setdefault("AXRows", []).append(self)
        if role == "AXWindow":
            parent.attributes |= {"AXFocusedWindow": self, "AXMainWindow": self}


class Endless(list):
    """A sheet's cells. They can be counted, but an app that is asked for them hangs."""

    def __len__(self):
        return 2**34


class Url:
    def __init__(self, text):
        self.absoluteString = lambda: text


class Mac:
    def __init__(self, applications=None):
        self.applications, self.now, self.seconds_a_call = applications, 1.0, 0
        self.cocoa = Cocoa()
        self.key_app, self.windows, self.asleep = None, [], {}
        self.granted = {"Input Monitoring", "Accessibility", "Screen Recording"}
        self.prompts, self.reads, self.queued = [], [], []
        self.apps, self.front, self.hits, self.secure_input = {}, None, [], False
        self.pasteboard, self.change_count = {}, 0
        self.callback = self.timeout = None
        self.mask, self.is_on, self.has_source, self._in_callback = 0, False, False, False
        self._system, self._port = object(), object()

    def modules(self):
        modules = {name: ModuleType(name) for name in CONSTANTS}
        for name, module in modules.items():
            vars(module).update(CONSTANTS[name])
        for name in dir(self):
            if name[:2] in _MODULE_BY_PREFIX:
                setattr(modules[_MODULE_BY_PREFIX[name[:2]]], name, getattr(self, name))
        board = SimpleNamespace(
            changeCount=lambda: self.change_count,
            types=lambda: list(self.pasteboard),
            stringForType_=lambda kind: self.pasteboard.get(kind),
        )
        workspace = SimpleNamespace(
            frontmostApplication=self._frontmost, runningApplications=lambda: list(map(self._running, self.apps))
        )
        vars(modules["AppKit"]).update(
            self.cocoa.classes(),
            NSPasteboard=SimpleNamespace(generalPasteboard=lambda: board),
            NSWorkspace=SimpleNamespace(sharedWorkspace=lambda: workspace),
            NSRunningApplication=SimpleNamespace(runningApplicationWithProcessIdentifier_=self._running),
        )
        modules["objc"].autorelease_pool = nullcontext
        return modules

    def launch(self, name, policy=0, *, opens=(), bundle="", is_electron=False):
        """`opens` are the schemes of the links that it offers to open."""
        pid = 1000 + len(self.apps)
        app = Node("AXApplication", pid=pid, ManualAccessibility=False if is_electron else None)
        (contents := self.applications / f"{name}.app/Contents").mkdir(parents=True, exist_ok=True)
        (contents / "Info.plist").write_bytes(plistlib.dumps({"CFBundleURLTypes": [{"CFBundleURLSchemes": opens}]}))
        self.apps[pid] = app, name, policy, bundle or f"test.{name}"
        return app

    def show(self, app, bounds, alpha=1.0, layer=0):
        """Lists a window in front of the others."""
        place = dict(zip(("X", "Y", "Width", "Height"), map(float, bounds), strict=True))
        owner = {"kCGWindowOwnerPID": app.pid, "kCGWindowOwnerName": self.apps[app.pid][1]}
        self.windows.insert(0, {**owner, "kCGWindowBounds": place, "kCGWindowAlpha": alpha, "kCGWindowLayer": layer})

    def put_to_sleep(self, app, container):
        """Chromium shows nothing inside a page's container until the app's role and then its own have been read."""
        self.asleep[container] = [(app, "AXRole"), (container, "AXRole")]

    def _as_shown(self, node):
        inside = node
        while inside and not self.asleep.get(inside):
            inside = inside.attributes["AXParent"]
        return inside or node

    def _system_focus(self):
        """A panel such as Spotlight's takes the keys while another app stays frontmost."""
        app = self.key_app or self.front
        if app.attributes.get("AXManualAccessibility") is False:
            return NO_ANSWER, None
        return self.AXUIElementCopyAttributeValue(app, "AXFocusedUIElement", None)

    def copy(self, text, *marks):
        self.pasteboard = {"public.utf8-plain-text": text, **dict.fromkeys(marks, "")}
        self.change_count += 1

    def post(self, kind, *, at=(0.0, 0.0), flags=0, code=0, text=""):
        if self.is_on and self.mask >> kind & 1 and not (kind == 10 and self.secure_input):
            self.queued.append((kind, SimpleNamespace(at=at, flags=flags, code=code, text=text)))

    def _frontmost(self):
        assert threading.current_thread() is threading.main_thread()
        return self.front and self._running(self.front.pid)

    def _running(self, pid):
        if pid not in self.apps:
            return None
        _, name, policy, bundle = self.apps[pid]
        return SimpleNamespace(
            localizedName=lambda: name,
            bundleIdentifier=lambda: bundle,
            bundleURL=lambda: SimpleNamespace(path=lambda: str(self.applications / f"{name}.app")),
            processIdentifier=lambda: pid,
            activationPolicy=lambda: policy,
        )

    def _ask(self, permission):
        self.prompts.append(permission)
        return permission in self.granted

    def CGPreflightListenEventAccess(self, /):
        return "Input Monitoring" in self.granted

    def CGRequestListenEventAccess(self, /):
        return self._ask("Input Monitoring")

    def CGPreflightScreenCaptureAccess(self, /):
        return "Screen Recording" in self.granted

    def CGRequestScreenCaptureAccess(self, /):
        return self._ask("Screen Recording")

    def AXIsProcessTrustedWithOptions(self, options, /):
        return self._ask("Accessibility") if options["AXTrustedCheckOptionPrompt"] else "Accessibility" in self.granted

    def CGEventTapCreate(self, location, placement, options, mask, callback, refcon, /):
        assert (location, placement, options) == (1, 0, 1), "the tap must only listen"
        assert mask < 1 << 32
        self.mask, self.callback = mask, callback
        return self._port if "Input Monitoring" in self.granted else None

    def CGEventTapEnable(self, port, on, /):
        assert port is self._port
        self.is_on = on

    def CGEventTapIsEnabled(self, port, /):
        return self.is_on

    def CGEventGetFlags(self, event, /):
        return event.flags

    def CGEventGetLocation(self, event, /):
        return event.at

    def CGEventGetIntegerValueField(self, event, field, /):
        return {9: event.code}[field]

    def CGEventKeyboardGetUnicodeString(self, event, most, length, text, /):
        assert length is text is None
        return len(event.text), event.text[:most]

    def CFMachPortCreateRunLoopSource(self, allocator, port, order, /):
        return "source", port

    def CFMachPortInvalidate(self, port, /):
        self.has_source = False

    def CFRunLoopGetCurrent(self, /):
        return threading.current_thread()

    def CFRunLoopAddSource(self, loop, source, mode, /):
        self.has_source = (loop, source, mode) == (
            threading.main_thread(),
            ("source", self._port),
            "kCFRunLoopDefaultMode",
        )

    def CFRunLoopRunInMode(self, mode, seconds, return_early, /):
        assert self.has_source and mode == "kCFRunLoopDefaultMode"
        self._in_callback = True
        while self.queued:
            kind, event = self.queued.pop(0)
            assert self.callback(None, kind, event, None) is event
        self._in_callback = False
        return 3

    def AXUIElementCreateSystemWide(self, /):
        return self._system

    def AXUIElementCreateApplication(self, pid, /):
        return self.apps[pid][0]

    def AXUIElementSetMessagingTimeout(self, element, seconds, /):
        self.timeout = seconds if element is self._system else self.timeout
        return 0

    def AXUIElementSetAttributeValue(self, element, name, value, /):
        assert name == "AXManualAccessibility", "nothing else in another app may be changed"
        if element.attributes[name] is None:
            return NO_SUCH_ATTRIBUTE
        element.attributes[name] = value
        return 0

    def AXUIElementCopyAttributeValue(self, element, name, value, /):
        assert value is None and self.timeout and not self._in_callback
        assert isinstance(element, Node) or element is self._system
        if element is self._system:
            return {"AXFocusedUIElement": self._system_focus}[name]()
        self.reads.append((element, name))
        self.now += self.seconds_a_call
        for waking_reads in self.asleep.values():
            if waking_reads[:1] == [(element, name)]:
                del waking_reads[0]
        if element.error:
            return element.error, None
        held = None if name == "AXChildren" and self.asleep.get(element) else element.attributes.get(name)
        assert not isinstance(held, Endless), "the app would hang"
        return (NO_SUCH_ATTRIBUTE, None) if held is None else (0, self._as_shown(held) if "Focused" in name else held)

    def AXUIElementGetAttributeValueCount(self, element, name, count, /):
        assert count is None
        return (element.error, 0) if element.error else (0, len(element.attributes.get(name, ())))

    def CGWindowListCopyWindowInfo(self, option, window, /):
        assert (option, window) == (1, 0)
        return self.windows

    def AXUIElementCopyElementAtPosition(self, root, x, y, element, /):
        assert element is None and not self._in_callback
        found = [node for node in self.hits if root is self._system or node.pid == root.pid]
        return (0, self._as_shown(found[0])) if found else (-25212, None)

    def AXUIElementGetPid(self, element, pid, /):
        return 0, element.pid

    def AXValueGetValue(self, value, kind, struct, /):
        return (True, value[1]) if value[0] == kind else (False, None)
