"""The intent of a task that changed something: by a form, a button or a command."""

import re
from pathlib import PureWindowsPath

from recreplay_core.describe.rules.phrase import Phrase, at, clipped, named
from recreplay_core.english import counted, listed, plural_of, singular, with_article
from recreplay_core.patterns import regex
from recreplay_core.task.commands import operation
from recreplay_core.task.controls import reading_of
from recreplay_core.task.effects import SAVE_KEYS, is_in_a_document
from recreplay_core.task.goals import is_unseen
from recreplay_core.task.model import Action, Change, Outcome, Verb
from recreplay_core.task.places import AppKind
from recreplay_core.task.programs import DEEP_TOOLS
from recreplay_core.task.purposes import is_secret

_OWN_NAMES = frozenset({"", "name", "title", "subject", "summary", "number", "id"})
_ANYTHING = {"edit": "a document", "update": "a record", "save": "changes"}
_MOST_SETTINGS = 3
_MOST_OTHERS = 3
_HOME = regex(r"^~|^(?:\w:)?[/\\](?:Users|home)[/\\][^/\\]+")
_SHELL_TITLE = regex(r"-?(?:zsh|bash|fish|pwsh|powershell|~|[\d×x]+)", re.IGNORECASE)


def change_phrase(changes: tuple[Change, ...]) -> Phrase:
    main = changes[0]
    head = _head(main) if main.commit.outcome is Outcome.DONE else f"try to {_head(main)}"
    saved = main.verb == "edit" and (main.commit.value in SAVE_KEYS or reading_of(main.commit.label).verb == "save")
    folder = main.commit.spot.kind is AppKind.FILES and not main.subjects and main.commit.spot.page
    clauses = ["and save it" if saved else f"in {named(folder)}" if folder else "", at(main.commit.spot)]
    clauses += _settings(main) if main.count == 1 else []
    done = [change for change in changes[1:] if change.verb and change.commit.outcome is Outcome.DONE]
    for change in done[-_MOST_OTHERS:]:
        link = "then" if change.commit.time > main.commit.time else "and also"
        clauses.append(f", {link} {_head(change, said=(*main.subjects, main.to))}")
    return Phrase(head, clauses)


def _head(change: Change, said: tuple[str, ...] = ()) -> str:
    """The verb and its object. `said` has the names that the sentence already gave."""
    verb, noun, spot = change.verb, change.noun, change.commit.spot
    sent = reading_of(change.commit.label).verb if change.commit.verb is Verb.CLICK else ""
    if verb == "create" and sent in ("submit", "send"):
        verb = f"create and {sent}"
    link = "as" if verb == "mark" or (verb == "save" and not spot.is_web) else "to"
    to = f" {link} {named(change.to)}" if change.to else ""
    names = _names(change, said)
    if verb and change.count > 1:
        return _of_several(change, verb) + to
    if names and change.is_new and noun:
        return f"{verb} the {noun} {names}" if _is_its_own_name(change) else f"{verb} {_a(noun)} for {names}"
    if verb and names and (not change.is_new or change.subjects == spot.parts[:1]):
        noun = noun or ("message" if verb == "send" and change.fields else "")
        return f"{verb} {_record(change, noun, names)}{to}"
    if noun or to:
        return f"{verb} {_a(noun)}{to}" if noun else verb + to
    return _of_something(change, briefly=bool(said))


def _of_several(change: Change, verb: str) -> str:
    # A page such as "Timesheet: Aiko Tanabe" or "Order 204" says what kind of record it shows.
    shown = re.match(r"[A-Za-z]{3,}(?=:| #?[A-Z-]*\d)", change.commit.spot.page)
    kind = shown[0].lower() if shown and not change.is_new else singular(change.noun)
    if change.fields and not kind and not change.to:
        return f"enter and {verb} {counted(change.count, 'row')}"
    return f"{verb} {counted(change.count, kind or 'item')}"


def _of_something(change: Change, *, briefly: bool) -> str:
    """Where nothing names the record or its kind."""
    verb, commit = change.verb, change.commit
    if verb in ("edit", "update") or not change.fields:
        return f"{verb} {_ANYTHING.get(verb, 'an item')}"
    form = f"the form {named(commit.spot.parts[0])}" if commit.spot.parts else "a form"
    if verb in ("save", "send", "submit"):
        return f"fill in and {verb} {form}"
    click = f"click {named(commit.label) if commit.label else 'an unnamed button'}"
    return click if briefly else f"fill in {form} and {click}"


def _names(change: Change, said: tuple[str, ...]) -> str:
    names = change.subjects
    if len(names) > _MOST_OTHERS:
        return counted(len(names), "item")
    if len(names) == 1 and any(name and name in names[0] for name in said):
        return "it"
    if len(names) == 1 and len(change.row) > 1:
        # The first cell alone may be any column.
        return f"{'' if change.noun else 'the row '}{named(', '.join(change.row[:3]), 8)}"
    return listed([named(name.rpartition("/")[2] if name[:1] in "/~" else name) for name in names])


def _is_its_own_name(change: Change) -> bool:
    """A bill's "Title" names the bill, and its "Vendor" or "Customer name" names someone else."""
    label = next((field.label for field in change.fields if field.value == change.subjects[0]), "")
    label = re.sub(r"^(?:enter |the |new |full )+", "", label.casefold())
    return label in _OWN_NAMES or change.noun.split()[-1] in label.removesuffix("name").split()


def _a(noun: str) -> str:
    return with_article(noun) if noun.islower() else f"the {noun}"


def _record(change: Change, noun: str, names: str) -> str:
    """The noun is the kind of the record if its page says so, and otherwise of something that belongs to it."""
    kind, spot = singular(noun).lower(), change.commit.spot
    if not kind or (kind in change.subjects[0].lower() and len(change.subjects) == 1):
        return names
    if names == "it":
        return "it" if kind in spot.title.lower() else f"its {noun}"
    if change.row or kind in f"{spot.title} {spot.url}".lower() or change.verb in ("delete", "remove"):
        return f"the {kind if len(change.subjects) == 1 else plural_of(kind)} {names}"
    return f"{f'the {noun}' if change.verb == 'update' else _a(noun)} for {names}"


def _settings(change: Change) -> list[str]:
    """What an edit changed. Of a new record with a name, only its attachments."""
    tells_all = change.verb in ("update", "edit", "save") or not change.subjects
    fields = [field for field in change.fields if (tells_all or field.verb is Verb.ATTACH) and not is_secret(field)]
    fields = [field for field in fields if field.value != change.to or not change.to]
    fields.sort(key=lambda field: field.verb is not Verb.ATTACH)
    return [f", {text}" for field in fields if (text := _setting(field))][:_MOST_SETTINGS]


def _setting(field: Action) -> str:
    label = named(field.label, 4) if field.label else ""
    if field.verb is Verb.ATTACH:
        return f"attaching {named(PureWindowsPath(field.files[0]).name) if field.files else 'a file'}"
    if field.change:
        added, removed = field.change.added.strip(), field.change.removed.strip()
        if not removed or not added:
            return f"adding {named(added, 5)}" if added else f"removing {named(removed, 5)}"
        return f"changing {named(removed, 4)} to {named(added, 4)}"
    if field.verb is Verb.TOGGLE:
        return f"{'ticking' if field.checked else 'unticking'} {label}" if label and field.checked is not None else ""
    if field.verb is Verb.PICK:
        # Without its group, it may be only the button that an arrow key left.
        in_a_group = field.target and (field.target.group or field.target.name)
        return f"picking {label}" if in_a_group and field.checked else ""
    if field.verb is Verb.CHOOSE and field.value and is_unseen(field):
        return "picking a date"
    if field.before is None and field.role == "AXTextArea" and len(lines := field.value.strip().splitlines()) > 1:
        return f"ending it with {named(lines[-1], 5)}"
    if is_unseen(field) or not field.value.strip() or field.value.startswith("["):
        return ""
    if label and (not is_in_a_document(field) or field.role != "AXTextArea"):
        return f"setting {label} to {named(field.value, 4)}"
    return f"{'picking' if field.verb is Verb.CHOOSE else 'entering'} {named(field.value, 4)}"


def command_phrase(changes: tuple[Change, ...], first: Action) -> Phrase:
    main, run = changes[0], changes[0].commit
    project, command = _project(run), named(run.value)
    service = DEEP_TOOLS.get(operation(run.value).partition(" ")[0])
    others = [change for change in changes[1:] if change.commit.value != run.value]
    if not main.verb:
        # With no known purpose, no command outranks the others.
        lines = dict.fromkeys(change.commit.value for change in sorted(changes, key=lambda one: one.commit.time))
        phrase = Phrase(f"run {listed([named(line, 6) for line in list(lines)[-_MOST_OTHERS:]])}")
        phrase.clauses, others = [f"in {project}" if project else ""], []
    elif main.noun:
        phrase = Phrase(f"{main.verb} {main.noun}", [f"in {project}" if project else "", f"with {command}"])
    else:
        phrase = Phrase(f"{main.verb} {project or 'the project'}", [f"with {command}"])
    phrase.clauses.append(f"on {service}" if service else "")
    # The ticket or message that the work began from.
    if first.verb is Verb.VISIT and first.spot.parts and len(first.spot.parts[0].split()) > 2:
        phrase.clauses.append(f", after reading {named(first.spot.parts[0])}")
    also = dict.fromkeys(f"{one.verb} {one.noun}".strip() for one in others if one.verb not in ("", main.verb))
    if also and run.writes:
        phrase.clauses.append(f", and also {listed(list(also)[-_MOST_OTHERS:])}")
    if run.outcome is not Outcome.DONE:
        phrase.head = f"try to {phrase.head}"
    return phrase


def _project(run: Action) -> str:
    folder = PureWindowsPath(_HOME.sub("", run.terminal.cwd)).name if run.terminal else ""
    name = folder or next((part for part in run.spot.parts if not _SHELL_TITLE.fullmatch(part)), "")
    return name and f"“{clipped(name, 3)}”"
