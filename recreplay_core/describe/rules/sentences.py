"""One action as a sentence, and as the facts that the sentence states."""

from collections.abc import Iterable

from recreplay_core import analysis
from recreplay_core.analysis import Act, Fact
from recreplay_core.english import listed, quoted
from recreplay_core.patterns import regex
from recreplay_core.recording import Terminal
from recreplay_core.recording.labels import given_name
from recreplay_core.task.controls import reading_of, verb_of
from recreplay_core.task.model import CLICK, ENTER, FIELDS, PASTE, RUN, VISIT, Action, Outcome, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.subjects import cells_beside
from recreplay_core.text import one_line

SHORT = 60
"""How much of a value a title has."""
_LONG = 240
_LONGEST_LABEL = 100
_OUTPUT_READ = 20_000
_LINES_SHOWN = 3
_UNNAMED = {"AXButton": "button", "AXLink": "link", "AXCheckBox": "box", "AXTextField": "field", "AXTextArea": "field"}
_WORD_BREAK = regex(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_TICKS = {True: "Ticked", False: "Unticked", None: "Clicked"}
_TELLING = regex(
    r"(?i)error|fail|fatal|denied|refused|expired|exception|cannot|must"
    r"|\b(?:total|pass|success|deployed|created|wrote|saved|done|complete|found|http|first)"
)
"""In a command's output, the cause of a failure or the result of a success."""
_ACTS = {
    **dict.fromkeys(FIELDS, Act.SET),
    **dict.fromkeys([Verb.CLICK, Verb.CONTEXT, Verb.MENU, Verb.ANSWER], Act.CLICK),
    Verb.SUBMIT: Act.PRESS, Verb.KEYS: Act.PRESS, Verb.RUN: Act.RUN, Verb.COPY: Act.COPY,
    Verb.PASTE: Act.PASTE, VISIT: Act.OPEN, Verb.DRAG: Act.MOVE, Verb.ATTACH: Act.ATTACH,
}  # fmt: skip
"""A selection and what the screen showed are no acts."""
_OUTCOMES = dict.fromkeys(Outcome, analysis.Outcome.FAILED) | {Outcome.DONE: analysis.Outcome.DONE}


def facts_of(actions: Iterable[Action]) -> list[Fact]:
    facts: list[Fact] = []
    for action in actions:
        if action.refused:
            facts += facts_of(action.refused)
        if act := _ACTS.get(action.verb):
            for stated in action.files or [action.value]:
                facts.append(_fact(action, act, stated))
    return facts


def _fact(action: Action, act: Act, value: str) -> Fact:
    verb, spot, target = action.verb, action.spot, action.label or given_name(action.target)
    stated = value or None if action.checked is None else action.checked
    if verb is ENTER:
        stated = (action.change and action.change.added.strip()) or value
    elif verb is VISIT:
        target, stated = spot.title or spot.app, spot.url or None
    elif verb is PASTE:
        target = target or spot.title or spot.app
    elif stated is None and verb in (Verb.SUBMIT, Verb.KEYS):
        stated = "return"
    elif stated is None and act is Act.SET:
        act = Act.CLICK
    return Fact(act, target, stated, action.target.row.strip(), _OUTCOMES[action.outcome], sorted(action.events))


def meaning(label: str) -> str:
    """What follows a label in another language, such as " (delete)"."""
    verb = reading_of(label).verb
    return "" if verb.partition(" ")[0] in label.casefold() else f" ({verb})"


def place(spot: Spot) -> str:
    """Such as: “Pricing” on Acme."""
    page, site = spot.page, spot.site_name[:_LONGEST_LABEL]
    if page and site:
        return f"{quoted(page, 80)} {'on' if spot.url else 'in'} {site}"
    return quoted(page, 80) if page else site or "a window"


def control(action: Action) -> str:
    if action.label:
        return quoted(action.label, _LONGEST_LABEL)
    kind, name = _UNNAMED.get(action.role, "control"), given_name(action.target)
    words = one_line(_WORD_BREAK.sub(" ", name).lower(), _LONGEST_LABEL)
    return f"an unlabelled {kind} (its id says {words})" if words else f"an unnamed {kind}"


def value(action: Action, limit: int = _LONG) -> str:
    if action.value.startswith("[image"):
        return "an image"
    if not action.value.strip():
        return "something that the recording does not show"
    return quoted(action.value.replace("\t", " · "), limit)


def sentence(action: Action, text: str = "") -> str:
    """The clause, which `text` may have already, and all that came of it."""
    text, spot = text or clause(action), action.spot
    if action.verb is VISIT and spot.url and not spot.query:
        text += f" at {one_line(spot.url.partition('?')[0].partition('#')[0], 120)}"
    elif action.source and action.verb is ENTER:
        text += f", copied from {_origin(action.source)}"
    elif action.typed and action.typed.casefold() not in action.value.casefold():
        text += f" after typing {quoted(action.typed)}"
    if action.arrival and action.arrival.page and action.outcome is Outcome.DONE:
        text += f", which opened {place(action.arrival)}"
    if action.refused:
        text += f". An earlier try was refused{_refusal(action.refused[0])}"
    if action.terminal:
        text += _ending(action, action.terminal)
    elif action.outcome is Outcome.FAILED:
        text += f". It was refused{_refusal(action)}"
    elif action.messages:
        text += f". The app said {quoted(action.messages[-1].text, _LONG)}"
    return text if text.endswith(".”") else f"{text}."


def clause(action: Action, limit: int = _LONG) -> str:
    """What was done, with each value cut to `limit` characters."""
    verb = action.verb
    if verb is VISIT:
        if query := action.spot.query:
            return f"Searched {action.spot.site_name} for {quoted(query)}"
        return f"{'Edited' if action.shows_edits else 'Opened'} {place(action.spot)}"
    if verb is RUN:
        return f"Ran {value(action, limit)}"
    it = control(action)
    if verb is CLICK:
        # A click on a record's own name needs no row.
        row = _row(action) if action.role == "AXButton" or verb_of(action.label) else ""
        return f"{'Double-clicked' if action.clicks > 1 else 'Clicked'} {it}{row}"
    if verb is ENTER:
        return _entry(action, it, limit)
    what, for_it = value(action, limit), f" for {it}" if action.label else ""
    match verb:
        case Verb.CONTEXT:
            return f"Right-clicked {it}"
        case Verb.MENU:
            return f"Chose {it} from the menu{f' of {quoted(action.path[0].label)}' if action.path[0].label else ''}"
        case Verb.CHOOSE:
            return f"Chose {what}{for_it}"
        case Verb.TOGGLE:
            return f"{_TICKS[action.checked]} {it}{_row(action)}"
        case Verb.PICK:
            return f"Chose {it}" if action.checked else f"Left {it} for another option"
        case Verb.ATTACH:
            return f"Attached {listed([quoted(file, limit) for file in action.files]) or 'a file'} to {it}"
        case Verb.SUBMIT | Verb.KEYS:
            return f"Pressed {one_line(action.value.title(), limit) or 'Return'}"
        case Verb.ANSWER:
            dialog = f"the dialog {it}" if action.label else "a dialog"
            return f"{'Confirmed' if action.checked else 'Answered'} {dialog}{f' with {what}' if action.value else ''}"
        case Verb.COPY:
            return f"{'Cut' if action.writes else 'Copied'} {what} from {_origin(action)}"
        case Verb.PASTE:
            return f"Pasted {what} into {it if action.label else place(action.spot)}"
        case Verb.DRAG:
            return f"Dragged {it} to {what}" if action.value else f"Dragged {it}"
        case Verb.SELECT:
            return f"Selected {it}" if action.label else f"Highlighted {what}"
    return f"The screen showed {what}{for_it}"


def _entry(action: Action, it: str, limit: int) -> str:
    field = f" in {it}{_row(action)}" if action.label or given_name(action.target) else ""
    if action.value.startswith("[") and action.is_unseen:
        return f"Typed something{field} that the recording does not show"
    if change := action.change:
        added, removed = quoted(change.added, limit), quoted(change.removed, limit)
        if not change.removed.strip():
            return f"Added {added} to {'the' if change.tail.strip() else 'the end of the'} text{field}"
        return f"Replaced {removed} with {added}{field}" if change.added.strip() else f"Removed {removed}{field}"
    return f"Entered {value(action, limit)}{field}" if action.value.strip() else f"Cleared {it}"


def _row(action: Action) -> str:
    cells = cells_beside(action)
    return f" in the row {quoted(', '.join(cells))}" if cells else ""


def _origin(copy: Action) -> str:
    if copy.label in ("", copy.value):
        return place(copy.spot)
    return f"{'cell ' if copy.role == 'AXCell' else ''}{quoted(copy.label)} of {place(copy.spot)}"


def _refusal(commit: Action) -> str:
    said = commit.messages[0].text if commit.messages else commit.arrival and commit.arrival.page
    return f": {quoted(said, _LONG)}" if said else ""


def _ending(run: Action, terminal: Terminal) -> str:
    text = f" in {one_line(terminal.cwd, _LONGEST_LABEL)}" if terminal.cwd else ""
    if run.outcome is Outcome.FAILED:
        text += f". It failed with exit status {terminal.exit_code}"
    elif run.outcome is Outcome.INTERRUPTED or run.is_retry:
        text += ". This time it succeeded" if run.is_retry else ". It was interrupted"
    lines = [one_line(line, 160) for line in terminal.output[-_OUTPUT_READ:].splitlines() if line.strip()]
    if len(lines) > _LINES_SHOWN:
        telling = list(filter(_TELLING.search, lines))
        lines = telling[:2] + telling[2:][-1:] or lines[-2:]
    return f"{text}. Output: {quoted(' / '.join(lines), 500)}" if lines else text
