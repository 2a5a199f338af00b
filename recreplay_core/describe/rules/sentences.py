"""One action as a sentence, and as the facts that the sentence states."""

import re

from recreplay_core.analysis import Act, Fact
from recreplay_core.analysis import Outcome as FactOutcome
from recreplay_core.english import listed, quoted
from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.task.accounts import verb_of
from recreplay_core.task.model import Action, Outcome, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.subjects import cells_beside
from recreplay_core.text import one_line

_LONGEST_VALUE = 240
_LONGEST_LABEL = 100
_OUTPUT_READ = 20_000
_LINES_SHOWN = 3
_UNNAMED = {"AXButton": "button", "AXLink": "link", "AXCheckBox": "box", "AXTextField": "field", "AXTextArea": "field"}
_WORD_BREAK = regex(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_TICKS = {True: "Ticked", False: "Unticked", None: "Clicked"}
_FAILURE = regex(r"error|fail|fatal|denied|refused|expired|exception|not found|cannot|must", re.IGNORECASE)
_RESULT = regex(r"\b(?:total|pass|success|deployed|created|wrote|saved|done|complete|found|error|http|first)", re.I)
_ACTS = {
    **dict.fromkeys([Verb.ENTER, Verb.CHOOSE, Verb.TOGGLE, Verb.PICK], Act.SET),
    **dict.fromkeys([Verb.CLICK, Verb.CONTEXT, Verb.MENU, Verb.ANSWER], Act.CLICK),
    Verb.SUBMIT: Act.PRESS, Verb.KEYS: Act.PRESS, Verb.RUN: Act.RUN, Verb.COPY: Act.COPY, Verb.PASTE: Act.PASTE,
    Verb.VISIT: Act.OPEN, Verb.DRAG: Act.MOVE, Verb.ATTACH: Act.ATTACH,
}  # fmt: skip


def facts_of(action: Action) -> list[Fact]:
    """A selection and what the screen showed are no acts, so they have none."""
    if (act := _ACTS.get(action.verb)) is None:
        return []
    target, stated = action.label or name_of(action.target), _stated_value(action)
    if act is Act.OPEN or (act is Act.PASTE and not target):
        target = action.spot.title or action.spot.app
    elif act is Act.SET and stated is None:
        act = Act.CLICK
    facts, events = [], action.events
    if action.refused:
        facts = [fact for refused in action.refused for fact in facts_of(refused)]
        events = list(set(events).difference(*(refused.events for refused in action.refused)))
    outcome = FactOutcome.DONE if action.outcome is Outcome.DONE else FactOutcome.FAILED
    record, events = action.target.row.strip() if action.target else "", sorted(events)
    for one in action.files or (stated,):
        facts.append(Fact(action=act, target=target, value=one, record=record, outcome=outcome, events=events))
    return facts


def _stated_value(action: Action) -> str | bool | None:
    match action.verb:
        case Verb.ENTER:
            return action.change.added.strip() or action.value if action.change else action.value
        case Verb.TOGGLE | Verb.PICK | Verb.ANSWER:
            return action.checked
        case Verb.SUBMIT:
            return "return"
        case Verb.VISIT:
            return action.spot.url or None
    return action.value or None


def place(spot: Spot) -> str:
    """Such as: “Pricing” on Acme."""
    page, site = spot.page, one_line(spot.site_name, _LONGEST_LABEL)
    if page and site:
        return f"{quoted(page, 80)} {'on' if spot.url else 'in'} {site}"
    return quoted(page, 80) if page else site or "a window"


def control(action: Action, limit: int = _LONGEST_LABEL) -> str:
    if action.label:
        return quoted(action.label, limit)
    kind, name = _UNNAMED.get(action.role, "control"), name_of(action.target)
    words = one_line(_WORD_BREAK.sub(" ", name).lower(), limit)
    return f"an unlabelled {kind} (its id says {words})" if words else f"an unnamed {kind}"


def value(action: Action, limit: int = _LONGEST_VALUE) -> str:
    if action.value.startswith("[image"):
        return "an image"
    if not action.value.strip():
        return "something that the recording does not show"
    return quoted(action.value.replace("\t", " · "), limit)


def keys(action: Action) -> str:
    return one_line(action.value.title(), _LONGEST_LABEL)


def sentence(action: Action) -> str:
    """The clause, and all that came of it."""
    text = clause(action)
    if action.arrival and action.arrival.page and action.verb is not Verb.DRAG and action.outcome is Outcome.DONE:
        text += f", which opened {place(action.arrival)}"
    for refused in action.refused[:1]:
        text += f". An earlier try was refused{_refusal(refused)}"
    if action.verb is Verb.RUN:
        text += _ending(action)
    elif action.outcome is Outcome.FAILED:
        text += f". It was refused{_refusal(action)}"
    elif action.messages:
        text += f". The app said {quoted(action.messages[-1].text, _LONGEST_VALUE)}"
    return text if text.endswith(".”") else f"{text}."


def _refusal(commit: Action) -> str:
    said = commit.messages[0].text if commit.messages else commit.arrival.page if commit.arrival else ""
    return f": {quoted(said, _LONGEST_VALUE)}" if said else ""


def clause(action: Action, limit: int = _LONGEST_VALUE) -> str:
    """What was done, with each value cut to `limit` characters."""
    match action.verb:
        case Verb.ENTER:
            return _entry(action, limit)
        case Verb.CLICK:
            return f"{'Double-clicked' if action.clicks > 1 else 'Clicked'} {control(action)}{_row(action)}"
        case Verb.VISIT:
            return _visit(action, with_address=limit == _LONGEST_VALUE)
        case Verb.CONTEXT:
            return f"Right-clicked {control(action)}"
        case Verb.MENU:
            menu = action.path[0].label if action.path else ""
            return f"Chose {control(action)} from the menu{f' of {quoted(menu)}' if menu else ''}"
        case Verb.CHOOSE:
            is_news = limit == _LONGEST_VALUE and action.typed.casefold() not in action.value.casefold()
            typed = f" after typing {quoted(action.typed)}" if is_news else ""
            return f"Chose {value(action, limit)}{f' for {control(action)}' if action.label else ''}{typed}"
        case Verb.TOGGLE:
            return f"{_TICKS[action.checked]} {control(action)}{_row(action)}"
        case Verb.PICK:
            return f"Chose {control(action)}" if action.checked else f"Left {control(action)} for another option"
        case Verb.ATTACH:
            return f"Attached {listed([quoted(file, limit) for file in action.files]) or 'a file'} to {control(action)}"
        case Verb.SUBMIT:
            return "Pressed Return"
        case Verb.KEYS:
            return f"Pressed {keys(action)}"
        case Verb.ANSWER:
            answer = f" with {value(action, limit)}" if action.value else ""
            return f"Confirmed the dialog {quoted(action.label, limit)}{answer}"
        case Verb.DRAG:
            return f"Dragged {control(action)}{f' to {value(action, limit)}' if action.value else ''}"
        case Verb.SELECT if action.label:
            return f"Selected {control(action)}{f', holding {value(action, limit)}' if action.value else ''}"
        case Verb.SELECT:
            return f"Highlighted {value(action, limit)}"
        case Verb.COPY:
            return f"Copied {value(action, limit)} from {_origin(action)}"
        case Verb.PASTE:
            return f"Pasted {value(action, limit)} into {control(action) if action.label else place(action.spot)}"
        case Verb.SEE:
            return f"The screen showed {value(action, limit)}{f' for {control(action)}' if action.label else ''}"
    return f"Ran {value(action, limit)}"


def _row(action: Action) -> str:
    cells = cells_beside(action)
    if cells and action.verb is Verb.CLICK and action.role != "AXButton" and not verb_of(action.label):
        # A click on a record's own name needs no row.
        return ""
    return f" in the row {quoted(', '.join(cells[:3]))}" if cells else ""


def _entry(action: Action, limit: int) -> str:
    field = f" in {control(action)}{_row(action)}" if action.label or name_of(action.target) else ""
    if action.is_unseen:
        return f"Typed something{field} that the recording does not show"
    if change := action.change:
        added, removed = quoted(change.added, limit), quoted(change.removed, limit)
        if not change.removed.strip():
            return f"Added {added} to {'the' if change.tail.strip() else 'the end of the'} text{field}"
        return f"Replaced {removed} with {added}{field}" if change.added.strip() else f"Removed {removed}{field}"
    if not action.value.strip():
        return f"Cleared {control(action)}"
    origin = f", copied from {_origin(action.source)}" if action.source and limit == _LONGEST_VALUE else ""
    return f"Entered {value(action, limit)}{field}{origin}"


def _origin(copy: Action) -> str:
    if not copy.label or copy.label == copy.value:
        return place(copy.spot)
    return f"{'cell ' if copy.role == 'AXCell' else ''}{quoted(copy.label)} of {place(copy.spot)}"


def _visit(visit: Action, *, with_address: bool) -> str:
    spot = visit.spot
    if "?" in spot.url and spot.query:
        return f"Searched {spot.site_name} for {quoted(spot.query)}"
    address = f" at {one_line(spot.url.partition('?')[0].partition('#')[0], 120)}" if spot.url and with_address else ""
    return (
        f"{'Edited' if visit.shows_edits else 'Went back to' if visit.is_return else 'Opened'} {place(spot)}{address}"
    )


def _ending(run: Action) -> str:
    if run.terminal is None:
        return ""
    text = f" in {one_line(run.terminal.cwd, _LONGEST_LABEL)}" if run.terminal.cwd else ""
    if run.outcome is Outcome.FAILED:
        text += f". It failed with exit status {run.terminal.exit_code}"
    elif run.outcome is Outcome.INTERRUPTED:
        text += ". It was interrupted"
    elif run.is_retry:
        text += ". This time it succeeded"
    lines = [one_line(line, 160) for line in run.terminal.output[-_OUTPUT_READ:].splitlines() if line.strip()]
    if len(lines) > _LINES_SHOWN:
        # The cause of a failure or the result of a success: its first lines that say so, and its last.
        telling = [line for line in lines if (_FAILURE if run.outcome is Outcome.FAILED else _RESULT).search(line)]
        lines = (telling[: _LINES_SHOWN - 1] + telling[_LINES_SHOWN - 1 :][-1:]) or lines[-_LINES_SHOWN + 1 :]
    return f"{text}. Output: {quoted(' / '.join(lines), 500)}" if lines else text
