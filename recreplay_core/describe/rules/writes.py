"""The intent of a task that changed something: by a form, a button or a command."""

import re
from pathlib import PureWindowsPath

from recreplay_core.describe.rules.phrase import Phrase, at, named
from recreplay_core.english import counted, listed, plural_of, singular, with_article
from recreplay_core.patterns import regex
from recreplay_core.task.commands import operation
from recreplay_core.task.controls import reading_of
from recreplay_core.task.effects import SAVE_KEYS
from recreplay_core.task.model import Action, Change, Outcome, Verb
from recreplay_core.task.programs import DEEP_TOOLS
from recreplay_core.task.purposes import is_secret

_OWN_NAME = regex(r"(?:(?:enter|the|new|full) )*(?:name|title|subject|summary|number|id)?", re.I)
_ANYTHING = {"edit": "a document", "update": "a record", "save": "changes"}
_MOST_NAMED = 3
_HOME = regex(r"^~|^(?:\w:)?[/\\](?:Users|home)[/\\][^/\\]+")
_SHELL_TITLE = regex(r"-?(?:zsh|bash|fish|pwsh|powershell|~|[\d×x]+|\S+@.*)", re.I)


def change_phrase(main: Change, *others: Change) -> Phrase:
    commit = main.commit
    saved = main.verb == "edit" and (commit.value in SAVE_KEYS or reading_of(commit.label).verb == "save")
    clauses = ["and save it" if saved else "", at(commit.spot), *_settings(main)]
    done = [change for change in others if change.verb and change.commit.outcome is Outcome.DONE]
    done = [one for one in done if (one.verb, one.subjects) != (main.verb, main.subjects) or one.is_new]
    for change in done[-_MOST_NAMED:]:
        link = "then" if change.commit.time > commit.time else "and also"
        clauses.append(f", {link} {_head(change, said=(*main.subjects, main.to))}")
    return Phrase(_head(main), clauses)


def _head(change: Change, said: tuple[str, ...] = ()) -> str:
    """The verb and its object. `said` has the names that the sentence already gave."""
    verb, noun, commit = change.verb, change.noun, change.commit
    link = "as" if verb == "mark" or (verb == "save" and not commit.spot.is_web) else "to"
    to = f" {link} {named(change.to)}" if change.to else ""
    if verb and change.count > 1:
        # A page such as "Timesheet: Aiko Tanabe" or "Order 204" says what kind of record it shows.
        shown = not change.is_new and re.match(r"[A-Za-z]{3,}(?=:| #?[A-Z-]*\d)", commit.spot.page)
        kind = shown[0].lower() if shown else singular(noun) or ("row" if change.fields else "item")
        return f"{verb} {counted(change.count, kind)}{to}"
    if verb and change.subjects:
        is_said = len(change.subjects) == 1 and any(name and name in change.subjects[0] for name in said)
        return f"{verb} {'it' if is_said and singular(noun) in commit.spot.title.lower() else _record(change)}{to}"
    if noun or to:
        return f"{verb} {_a(noun)}{to}" if noun else verb + to
    if verb in ("edit", "update", "delete", "remove") or not change.fields:
        return f"{verb} {_ANYTHING.get(verb, 'an item')}"
    form = f"the form {named(commit.spot.parts[0])}" if commit.spot.parts else "a form"
    if verb in ("save", "send", "submit"):
        return f"fill in and {verb} {form}"
    click = f"click {named(commit.label) if commit.label else 'an unnamed button'}"
    return click if said else f"fill in {form} and {click}"


def _record(change: Change) -> str:
    """The noun is the kind of the record if its page says so, and else of something that it has."""
    subjects, noun, spot = change.subjects, change.noun, change.commit.spot
    if not noun and change.fields and (change.verb == "send" or (change.is_new and subjects != spot.parts[:1])):
        noun = "message" if change.verb == "send" else "record"
    kind = singular(noun).lower()
    if len(subjects) > _MOST_NAMED:
        return counted(len(subjects), kind or "item")
    names = listed([named(name.rpartition("/")[2] if name[:1] in "/~" else name) for name in subjects])
    if len(subjects) == 1 and len(change.row) > 1:
        # The first cell alone may be any column.
        kind, names = kind or "row", named(", ".join(change.row[:3]), 8)
    if change.is_new:
        # A bill's "Title" names the bill, and its "Vendor" or "Customer name" names someone else.
        label = next((field.label for field in change.fields if field.value == subjects[0]), "")
        is_its_kind = bool(_OWN_NAME.fullmatch(label)) or kind.rpartition(" ")[2] in label.casefold()
    elif kind in subjects[0].lower() and len(subjects) == 1:
        return names
    else:
        is_its_kind = (
            bool(change.row) or kind in f"{spot.title} {spot.url}".lower() or change.verb in ("delete", "remove")
        )
    if kind and is_its_kind:
        return f"the {kind if len(subjects) == 1 else plural_of(kind)} {names}"
    return f"{f'the {noun}' if change.verb == 'update' else _a(noun)} for {names}" if kind else names


def _a(noun: str) -> str:
    return with_article(noun) if noun.islower() else f"the {noun}"


def _settings(change: Change) -> list[str]:
    """What an edit changed. Of a new record with a name, only its attachments."""
    files = [field for field in change.fields if field.verb is Verb.ATTACH]
    tells_all = change.verb in ("update", "edit", "save") or not change.subjects
    others = [one for one in change.fields if tells_all and one not in files and not is_secret(one)]
    texts = [_setting(field) for field in files + others if not change.to or field.value != change.to]
    return [f", {text}" for text in texts if text and change.count == 1][:_MOST_NAMED]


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
    if field.checked and field.target and field.verb is Verb.PICK and (field.target.group or field.target.name):
        return f"picking {label}"
    if field.is_unseen or not lines or field.value.startswith("["):
        return ""
    if field.before is None and len(lines) > 1:
        return f"ending it with {named(lines[-1], 5)}"
    if field.label:
        return f"setting {label} to {named(field.value, 4)}"
    return f"{'picking' if field.verb is Verb.CHOOSE else 'entering'} {named(field.value, 4)}"


def command_phrase(main: Change, *others: Change) -> Phrase:
    run, project = main.commit, _project(main.commit)
    where = f"in {project}" if project else ""
    service = DEEP_TOOLS.get(operation(run.value).partition(" ")[0])
    if not main.verb or not (main.noun or project):
        # With no known purpose, no command outranks the others.
        lines = dict.fromkeys(change.commit.value for change in (*others, main))
        head = f"run {listed([named(line, 6) for line in list(lines)[-_MOST_NAMED:]])}"
        return Phrase(head, [where, f"on {service}" if service else ""])
    also = dict.fromkeys(
        f"{one.verb} {one.noun and _a(one.noun)}".strip() for one in others if one.verb not in ("", main.verb)
    )
    clauses = [
        where if main.noun else "",
        f"with {named(run.value)}",
        f"on {service}" if service else "",
        f", and also {listed(list(also)[-_MOST_NAMED:])}" if also and run.writes else "",
    ]
    return Phrase(f"{main.verb} {_a(main.noun) if main.noun else project}", clauses)


def _project(run: Action) -> str:
    folder = PureWindowsPath(_HOME.sub("", run.terminal.cwd)).name if run.terminal else ""
    name = folder or next((part for part in run.spot.parts if not _SHELL_TITLE.fullmatch(part)), "")
    return name and named(name, 3)
