"""A step in words, for SKILL.md and for the terminal."""

from collections.abc import Callable

from recreplay_core.recording.model import Expectation
from recreplay_core.recording.selectors import readable_selector
from recreplay_core.skills.command_line import outside_quotes
from recreplay_core.skills.model import Shown, Step, Target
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
_EXPECTED = {
    Expectation.VISIBLE: "{control} is shown",
    Expectation.ABSENT: "{control} is not shown",
    Expectation.CHECKED: "{control} is ticked",
    Expectation.UNCHECKED: "{control} is not ticked",
    Expectation.TEXT: "{control} shows {value}",
    Expectation.VALUE: "{control} holds {value}",
    Expectation.URL: "the page's address is {value}",
    Expectation.TITLE: "the page's title is {value}",
}


def quoted(text: str) -> str:
    return f"“{text}”"


def sentence(step: Step, quote: Quote = quoted) -> str:
    text = _action(step, quote)
    if step.times > 1:
        text += f" {step.times} times"
    if step.output:
        text += _kept(step, quote)
    if step.example:
        text += f" (in the recording: {quote(literal(step.example))})"
    if step.when:
        text = f"If {quote(placeholder(step.when))} is true, {text[0].lower()}{text[1:]}"
    return f"If another row follows, {text[0].lower()}{text[1:]}" if step.between_rows else text


def control_in_words(step: Step, quote: Quote = quoted) -> str:
    """The control, with the row, group, dialog and frame that hold it."""
    target = step.target
    places = [
        ("under the heading", target.column if target.row else ""),
        ("in the row of", target.row),
        ("in the group", target.group),
        ("in the dialog", target.dialog),
        ("in the frame from", target.frame_site),
    ]
    words = [_named(step, quote), *(f"{where} {quote(text)}" for where, text in places if text)]
    if target.in_frame and not target.frame_site:
        words.append("in a frame of the page")
    return " ".join(words)


def expected(shown: Shown, quote: Quote = quoted) -> str:
    """What should follow a step. Empty if the recording showed nothing."""
    signs = [("the message", shown.message), ("the title", shown.title), ("an address with the path", shown.path)]
    return " and ".join(f"{sign} {quote(text)}" for sign, text in signs if text)


def _named(step: Step, quote: Quote) -> str:
    target = step.target
    typed_in = target.role == "combobox" and step.kind in ("fill", "press")
    noun = "field" if typed_in else _NOUNS.get(target.role, target.role)
    if target.cell:
        return f"the cell {quote(target.cell)}"
    if target.label:
        return f"the {noun or 'item'} {quote(target.label)}"
    noun = noun or "control"
    selector = readable_selector(target.selectors[0]) if target.selectors and not target.row else ""
    handles = [
        ("beside", target.nearby),
        ("whose id is", literal(target.identifier)),
        ("whose name is", literal(target.name)),
        ("that matches", literal(selector)),
    ]
    return next((f"the {noun} {how} {quote(text)}" for how, text in handles if text), f"the unnamed {noun}")


def _kept(step: Step, quote: Quote) -> str:
    name = quote(placeholder(step.output))
    if step.pattern:
        return f", and keep {name} from the line {quote(step.pattern)}"
    return f", and keep {'it' if step.kind == 'copy' else 'the result'} as {name}"


def _window(target: Target, quote: Quote) -> str:
    if not target.page:
        return quote(target.app or target.site)
    return f"{quote(target.page)} in {quote(target.app)}" if target.app else quote(target.page)


def _filling(step: Step, quote: Quote) -> str:
    field, value = control_in_words(step, quote), quote(step.value)
    match step.edit:
        case "replace":
            return f"Fill {field} with {value}" if step.value else f"Empty {field}"
        case "append":
            return f"Add {value} at the end of {field}, and keep the text that is there"
        case "prepend":
            return f"Add {value} at the start of {field}, and keep the text that is there"
        case "swap":
            change = f"replace {quote(step.old)} with {value}" if step.value else f"delete {quote(step.old)}"
            return f"In {field}, {change}, and keep the rest"


def _answering(step: Step, quote: Quote) -> str:
    dialog = f"the dialog {quote(step.target.label)}" if step.target.label else "the dialog that opens"
    if step.reply:
        return f"Enter {quote(step.reply)} in {dialog}, and {step.value} it"
    return f"{step.value.capitalize()} {dialog}"


def _action(step: Step, quote: Quote) -> str:
    target, value, is_named = step.target, quote(step.value), step.target.is_named
    named, place = control_in_words(step, quote), quote(target.page or target.app or target.site)
    match step.kind:
        case "open":
            return f"Open {value}" if step.value else f"Switch to {_window(target, quote)}"
        case "click":
            return f"{_CLICKS.get(step.value, 'Click')} {named}"
        case "hover":
            return f"Rest the pointer on {named}"
        case "fill":
            return _filling(step, quote)
        case "choose":
            return f"Choose {value} in {named if is_named else 'the list that offers it'}"
        case "check" if names_in(step.value):
            return f"Set {named} to {value}"
        case "check":
            return f"{'Tick' if step.value in ('on', 'true') else 'Untick'} {named}"
        case "attach":
            return f"Attach the file {value} to {named}"
        case "press":
            return f"Press {value}" + (f" in {named}" if is_named else "")
        case "menu":
            return f"Choose {quote(target.label)} from the menu" + (f" of {value}" if step.value else "")
        case "answer":
            return _answering(step, quote)
        case "drag":
            return f"Drag {named} to {value if step.value else 'where it belongs'}"
        case "select":
            return f"Select {named if is_named else value}"
        case "copy":
            return f"Copy the value of {named}" if is_named else f"Copy what is needed from {place}"
        case "paste":
            return f"Paste {value if step.value else 'it'} into {named if is_named else place}"
        case "run":
            return f"Run {quote(outside_quotes(step.value))}" + (f" in {quote(step.cwd)}" if step.cwd else "")
        case "look":
            return f"Read {named if is_named else 'what is shown'}"
        case "expect":
            check = _EXPECTED[step.expectation or Expectation.VISIBLE]
            return f"Check that {check.format(control=named if is_named else 'the page', value=value)}"
