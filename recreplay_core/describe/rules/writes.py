"""The intent of a task that changed something: by a form, a button or a command."""

from pathlib import PureWindowsPath

from recreplay_core.describe.rules.phrase import Phrase, at, clipped, named
from recreplay_core.english import counted, listed, plural_of, singular, with_article
from recreplay_core.patterns import regex
from recreplay_core.task.commands import operation, purposes_of
from recreplay_core.task.controls import OPENERS, thing_named, verb_of
from recreplay_core.task.model import PRESSES, Action, Change, Outcome, Verb
from recreplay_core.task.programs import DEEP_TOOLS
from recreplay_core.task.subjects import record_of

_ANYTHING = {"edit": "document", "update": "record"}
_MOST_NAMED = 3
_WORDS_OF_COMMANDS = 15
_HOME = regex(r"^~|^(?:\w:)?[/\\](?:Users|home)[/\\][^/\\]+")


def change_phrase(changes: tuple[Change, ...], how: str) -> Phrase:
    main, *others = changes
    head, page = _head(main), _page(main)
    saved = main.verb == "edit" and verb_of(main.command) == "save"
    clauses = ["and save it" if saved else "", page, at(main.commit.spot, after_a_page=bool(page)), how]
    done = [one for one in others if one.commit.outcome is Outcome.DONE and _head(one) != head]
    # Values leave room for the other changes, which matter more.
    clauses += _settings(main)[: 1 if done else _MOST_NAMED]
    for change in done[-_MOST_NAMED:]:
        link = "then" if change.commit.time > main.commit.time else "and earlier"
        clauses.append(f", {link} {_head(change)}")
    return Phrase(head, clauses)


def _head(change: Change) -> str:
    """The verb and its object where both are known, and otherwise the button's own words."""
    verb, noun = change.verb, change.noun
    if change.is_new and change.count > 1:
        return f"{verb} {counted(change.count, noun or 'item')}" if singular(noun) == noun else f"{verb} {noun}"
    if verb and change.subjects:
        link = "as" if verb in ("mark", "save") else "to"
        return f"{verb} {_records(change)}{f' {link} {named(change.to)}' if change.to else ''}"
    if change.count > 1:
        return f"{_as_recorded(change)} {'twice' if change.count == 2 else f'{change.count:,} times'}"
    command = change.command.lower() if change.command.isupper() else change.command
    if verb in OPENERS and not (change.fields or change.to or change.commit.messages):
        # "Add person" may only have opened a form.
        return _as_recorded(change)
    if verb != "update" and not change.is_new and command.lower().startswith(f"{verb} "):
        return f"{verb} {clipped(command[len(verb) :].rstrip('.…?'), 6)}"
    if change.is_new or (verb and noun) or verb in _ANYTHING or command.lower() in ("delete", "remove"):
        return f"{verb} {with_article(noun or _ANYTHING.get(verb, 'item'))}"
    return _as_recorded(change)


def _as_recorded(change: Change) -> str:
    """True whatever the button does. A label in another language gets its meaning."""
    commit, command, verb = change.commit, change.command, verb_of(change.command)
    parts = ["fill in a form"] if change.fields else []
    if commit.verb is Verb.DRAG:
        parts.append("move an item")
    elif commit.verb in (Verb.KEYS, Verb.SUBMIT):
        parts.append(f"press {commit.value.title() or 'Return'}")
    elif commit.verb in PRESSES:
        meaning = "" if verb.partition(" ")[0] in command.casefold() else f" ({verb})"
        parts.append(f"click {named(command) if command else 'an unnamed button'}{meaning}")
    return listed(parts)


def _records(change: Change) -> str:
    subjects, kind = change.subjects, singular(change.noun)
    if len(subjects) > _MOST_NAMED:
        return counted(len(subjects), kind or "item")
    names = listed([named(name.rpartition("/")[2] if name[:1] in "/~" else name) for name in subjects])
    if len(subjects) == 1 and len(change.row) > 1:
        # The first cell alone may be any column.
        kind, names = kind or "row", named(", ".join(change.row[:3]), 8)
    if not kind or (kind.lower() in subjects[0].lower() and not change.is_new):
        return names
    return f"the {kind if len(subjects) == 1 else plural_of(kind)} {names}"


def _page(change: Change) -> str:
    """As a place, a page's title is true whether or not it names the record."""
    spot = change.spot
    first = "".join(spot.parts[:1])
    is_the_form = change.noun and singular(change.noun) in (thing_named(first), singular(first.lower()))
    is_said = first in change.subjects or (change.subjects and (change.is_new or not record_of(spot)))
    if not first or is_said or (is_the_form and change.verb and (change.is_new or change.count == 1)):
        return ""
    return f"{', starting ' if change.count > 1 else ''}on {named(spot.page)}"


def _settings(change: Change) -> list[str]:
    """What it sent, with the attachments first, and without what the verb and its object say."""
    only_picks_rows = change.subjects and not change.is_new and change.verb not in ("update", "edit", "save")
    has_doubtful_ticks = any(one.is_inferred and one.verb is Verb.TOGGLE for one in change.fields)
    if only_picks_rows or has_doubtful_ticks or change.count > 1:
        return []
    said = set(filter(None, [change.to, change.command, *change.subjects]))
    fields = sorted(change.fields, key=lambda field: field.verb is not Verb.ATTACH)
    return [f", {text}" for one in fields if one.value not in said and (text := _setting(one))]


def _setting(field: Action) -> str:
    label, lines = named(field.label, 4), field.value.strip().splitlines()
    if field.verb is Verb.ATTACH:
        return f"attaching {named(PureWindowsPath(field.files[0]).name) if field.files else 'a file'}"
    if field.change:
        added, removed = field.change.added.strip(), field.change.removed.strip()
        if not removed or not added:
            return f"adding {named(added, 5)}" if added else f"removing {named(removed, 5)}"
        return f"changing {named(removed, 4)} to {named(added, 4)}"
    if field.verb is Verb.TOGGLE and field.label and field.checked is not None:
        return f"{'ticking' if field.checked else 'unticking'} {label}"
    # Without its group, a radio button may be only the one that an arrow key left.
    if field.checked and (field.target.group or field.target.name):
        return f"picking {label}"
    if field.is_unseen or not lines or field.value.startswith(("[", "•")):
        return ""
    if field.before is None and len(lines) > 1:
        return f"ending it with {named(lines[-1], 5)}"
    if field.label:
        return f"setting {label} to {named(field.value, 4)}"
    if field.before and field.verb is Verb.ENTER:
        return f"changing {named(field.before, 4)} to {named(field.value, 4)}"
    return f"{'picking' if field.verb is Verb.CHOOSE else 'entering'} {named(field.value, 4)}"


def command_phrase(runs: tuple[Action, ...]) -> Phrase:
    """The last few commands, as they were typed. What they do leads, if that is known of the last."""
    lines = list(dict.fromkeys(run.value for run in runs))
    shown, project = lines[-_MOST_NAMED:], _project(runs[-1])
    commands = listed([named(line, _WORDS_OF_COMMANDS // len(shown)) for line in shown])
    where = f"in {project}" if project and _project(runs[0]) == project else ""
    service = DEEP_TOOLS.get(lines[-1].partition(" ")[0])
    clauses = [where, f"on {service}" if service else "", ", among other commands" if shown != lines else ""]
    if runs[-1].writes and purposes_of(lines[-1]):
        done = listed(list(dict.fromkeys(purpose for line in shown for purpose in purposes_of(line))))
        return Phrase(f"{done} with {commands}", clauses, gist=done)
    return Phrase(f"run {commands}", clauses, gist=f"run {listed(list(dict.fromkeys(map(operation, shown))))}")


def _project(run: Action) -> str:
    folder = PureWindowsPath(_HOME.sub("", run.terminal.cwd)).name if run.terminal else ""
    return folder and named(folder, 3)
