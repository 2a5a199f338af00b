"""A step in words, for SKILL.md and for the terminal."""

from collections.abc import Callable

from recreplay_core.skills.model import Step, Target
from recreplay_core.skills.placeholders import literal, names_in, placeholder

Quote = Callable[[str], str]

_CLICKS = {"right": "Right-click", "double": "Double-click"}
_NOUNS = {
    "textbox": "field",
    "searchbox": "search field",
    "spinbutton": "number field",
    "combobox": "list",
    "radio": "radio button",
    "menuitem": "menu item",
}


def quoted(text: str) -> str:
    return f"“{text}”"


def control(step: Step, quote: Quote = quoted) -> str:
    target = step.target
    typed_in = target.role == "combobox" and step.kind in ("fill", "press")
    noun = "field" if typed_in else _NOUNS.get(target.role, target.role) or ("item" if target.label else "control")
    return f"the {noun} {quote(target.label)}" if target.label else f"the unnamed {noun}"


def sentence(step: Step, quote: Quote = quoted) -> str:
    text = _action(step, quote)
    if step.output:
        text += f", and keep {'it' if step.kind == 'copy' else 'the result'} as {quote(placeholder(step.output))}"
    if step.example:
        text += f" (in the recording: {quote(literal(step.example))})"
    if step.when:
        text = f"If {quote(placeholder(step.when))} is true, {text[0].lower()}{text[1:]}"
    return f"If another row follows, {text[0].lower()}{text[1:]}" if step.between_rows else text


def _window(target: Target, quote: Quote) -> str:
    if not target.page:
        return quote(target.app or target.site)
    return f"{quote(target.page)} in {quote(target.app)}" if target.app else quote(target.page)


def _action(step: Step, quote: Quote) -> str:
    target, value = step.target, quote(step.value)
    named, place = control(step, quote), quote(target.page or target.app or target.site)
    match step.kind:
        case "open":
            return f"Open {value}" if step.value else f"Switch to {_window(target, quote)}"
        case "click":
            return f"{_CLICKS.get(step.value, 'Click')} {named}"
        case "fill":
            return f"Fill {named} with {value}" if step.value else f"Empty {named}"
        case "choose":
            return f"Choose {value} in {named if target.label else 'the list that offers it'}"
        case "check" if names_in(step.value):
            return f"Set {named} to {value}"
        case "check":
            return f"{'Tick' if step.value in ('on', 'true') else 'Untick'} {named}"
        case "press":
            return f"Press {value}" + (f" in {named}" if target.label else "")
        case "menu":
            return f"Choose {quote(target.label)} from the menu" + (f" of {value}" if step.value else "")
        case "drag":
            return f"Drag {named} to {value}"
        case "select":
            return f"Select {named if target.label else value}"
        case "copy":
            return f"Copy the value of {named}" if target.label else f"Copy what is needed from {place}"
        case "paste":
            return f"Paste {value if step.value else 'it'} into {named if target.label else place}"
        case "run":
            return f"Run {value}"
        case "look":
            return f"Read {named if target.label else 'what is shown'}"
