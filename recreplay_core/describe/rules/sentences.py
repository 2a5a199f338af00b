"""One action in words: the sentences that a step's detail is made of."""

from recreplay_core.describe.rules.commands import telling_output
from recreplay_core.describe.rules.controls import is_option, is_unseen
from recreplay_core.describe.rules.english import quoted
from recreplay_core.describe.rules.places import Spot, is_web, page_name, search_query, site_name
from recreplay_core.describe.rules.task import Action, Note, Status, Verb
from recreplay_core.text import one_line

_LONGEST_VALUE = 240
_LONGEST_LABEL = 100
_COMING = {Status.RETURN: "Went back to", Status.EDITED: "Edited"}
_UNNAMED = {"AXButton": "an unnamed button", "AXLink": "an unnamed link", "AXCheckBox": "an unnamed box"}


def place(spot: Spot) -> str:
    """Such as: “Pricing” on Acme."""
    page, site = page_name(spot), one_line(site_name(spot), _LONGEST_LABEL)
    if page and site:
        return f"{quoted(page, 80)} {'on' if spot.url else 'in'} {site}"
    return quoted(page, 80) if page else site or "a window"


def control(action: Action, limit: int = _LONGEST_LABEL) -> str:
    return quoted(action.label, limit) if action.label else _UNNAMED.get(action.role, "an unnamed control")


def value(action: Action, limit: int = _LONGEST_VALUE) -> str:
    if action.value.startswith("[image"):
        return "an image"
    return quoted(action.value.replace("\t", " · "), limit) if action.value.strip() else "the clipboard's contents"


def keys(action: Action) -> str:
    return one_line(action.value.title(), _LONGEST_LABEL)


def origin(copy: Action) -> str:
    named = copy.label and copy.label != copy.value
    return f"{'cell ' if copy.role == 'AXCell' else ''}{quoted(copy.label)} of " * bool(named) + place(copy.spot)


def sentence(action: Action) -> str:
    arrival = action.arrival
    led_to = f", which opened {place(arrival)}" if arrival and page_name(arrival) and action.verb != Verb.DRAG else ""
    text = _clause(action) + led_to
    return text if text.endswith(".”") else f"{text}."


def coming(visit: Action) -> str:
    return _COMING.get(visit.status) or ("Opened" if is_web(visit.spot) or visit.spot.title else "Went to")


def remark(note: Note) -> str:
    return f"{'Said' if note.spoken else 'Noted'}: {quoted(note.text, _LONGEST_VALUE)}"


def _clause(action: Action) -> str:
    field = f" {'for' if action.verb == Verb.CHOOSE else 'in'} {control(action)}" if action.label else ""
    match action.verb:
        case Verb.VISIT:
            return _visit(action)
        case Verb.CLICK if is_option(action):
            return f"Chose {control(action)}"
        case Verb.CLICK:
            return f"{'Double-clicked' if action.status == Status.DOUBLE else 'Clicked'} {control(action)}"
        case Verb.CONTEXT:
            return f"Right-clicked {control(action)}"
        case Verb.MENU:
            return f"Chose {control(action)} from the menu" + f" of {quoted(action.typed)}" * bool(action.typed)
        case Verb.ENTER if is_unseen(action):
            return f"Typed something{field} that the recording does not show"
        case Verb.ENTER if not action.value:
            return f"Cleared {control(action)}"
        case Verb.ENTER:
            return f"Entered {value(action)}{field}" + (
                f", copied from {origin(action.source)}" if action.source else ""
            )
        case Verb.CHOOSE:
            typed = action.typed and action.typed.casefold() not in action.value.casefold()
            return f"Chose {value(action)}{field}" + (f" after typing {quoted(action.typed)}" if typed else "")
        case Verb.TOGGLE:
            return f"{'Ticked' if action.value == 'on' else 'Unticked'} {control(action)}"
        case Verb.SUBMIT:
            return "Pressed Return"
        case Verb.KEYS:
            return f"Pressed {keys(action)}"
        case Verb.DRAG:
            return f"Dragged {control(action)}" + f" to {value(action)}" * bool(action.value)
        case Verb.SELECT if action.label:
            return f"Selected {control(action)}" + f", holding {value(action)}" * bool(action.value)
        case Verb.SELECT:
            return f"Highlighted {value(action)}"
        case Verb.COPY:
            return f"Copied {value(action)} from {origin(action)}"
        case Verb.PASTE:
            return f"Pasted {value(action)} into {control(action) if action.label else place(action.spot)}"
        case Verb.SEE:
            return f"The screen showed {value(action)}" + f" for {control(action)}" * bool(action.label)
    return _run(action)


def _visit(visit: Action) -> str:
    spot = visit.spot
    if query := search_query(spot):
        return f"Searched {site_name(spot)} for {quoted(query)}"
    address = f" at {one_line(spot.url.partition('?')[0].partition('#')[0], 120)}" if spot.url else ""
    return f"{coming(visit)} {place(spot)}{address}"


def _run(run: Action) -> str:
    output, folder = telling_output(run), run.terminal.cwd if run.terminal else ""
    ran = f"Ran {value(run)}" + f" in {one_line(folder, _LONGEST_LABEL)}" * bool(folder)
    if run.status == Status.FAILED and run.terminal:
        ran += f". It failed with exit status {run.terminal.exit_code}"
    elif run.status:
        ran += ". It was interrupted" if run.status == Status.INTERRUPTED else ". This time it succeeded"
    return ran + f". Output: {quoted(output, 500)}" * bool(output)
