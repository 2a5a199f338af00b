"""The goal as one short sentence. It says what is known, and no more."""

from pathlib import PureWindowsPath
from typing import NamedTuple

from recreplay_core.describe.rules.sentences import meaning
from recreplay_core.english import capitalised, counted, listed, plural_of, singular, with_article
from recreplay_core.patterns import regex
from recreplay_core.recording.edits import has_unspaced_script
from recreplay_core.task.commands import may_have_failed, only_prints, operation, purposes_of
from recreplay_core.task.controls import ELLIPSES, OPENERS, Sense, reading_of, verb_of, verb_of_title
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Aim, Change, Doubt, Outcome, Purpose, Task, Verb
from recreplay_core.task.outcomes import answer_to
from recreplay_core.task.places import AppKind, Spot
from recreplay_core.task.subjects import record_of
from recreplay_core.task.topics import are_related, topic_words
from recreplay_core.text import one_line

_MOST_WORDS = 25
_MOST_NAMED = 3
_LONGEST_NAMES = 15
_MOST_CHOICES = 5
_ACTIONS_READ = 300
_OTHER_CHANGES = ", among other changes"
_ANYTHING = {"edit": "document", "update": "record"}
_FIRST_WORDS = regex(r"\S+(?: \S+){0,6}$|\S+(?: \S+){1,6}(?= (?:and|as|for|from|in|into|o[fn]|to|with) )|(?:\S+ ){7}")
_SECOND_SETTING = regex(r"(, setting [^,]+), setting ")
_HOME = regex(r"^~|^(?:\w:)?[/\\](?:Users|home)[/\\][^/\\]+")


class Wording(NamedTuple):
    title: str
    intent: str
    is_whole: bool


def wording_of(task: Task) -> Wording:
    goal = task.goal
    head, *details = _phrases(task)
    if goal.main and not goal.stated and (goal.main.outcome is not Outcome.DONE or goal.main.is_in_doubt):
        head = f"try to {head}"
    endings = [""] if goal.stated else _endings(task)
    ending = next((one for one in endings if _fits(head, *details[:2], one)), endings[-1])
    text = _clipped(head, _MOST_WORDS - _length(ending))
    title = _FIRST_WORDS.findall(text.replace("“", "").replace("”", ""))[0]
    if goal.commands and head.startswith("run “"):
        title = f"run {operation(goal.commands[-1].value)}"
    for clause in filter(None, details):
        longer = _SECOND_SETTING.sub(r"\1 and ", f"{text}{'' if clause[0] == ',' else ' '}{clause}")
        if _fits(longer, ending):
            text = longer
    title = one_line(title.rstrip(" ,.。"), 60)
    return Wording(capitalised(title), capitalised(text + ending), ending != _OTHER_CHANGES)


def _endings(task: Task) -> list[str]:
    goal, plain, answered = task.goal, "", ""
    more = ", among other commands" if len({run.value for run in goal.commands}) > _MOST_NAMED else ""
    if Doubt.OTHER_CHANGE in task.doubts:
        more = ", among other steps"
    for change in (one for one in goal.changes[1:] if one.commit.outcome is Outcome.DONE):
        link = "then" if change.commit.time > goal.changes[0].commit.time else "and earlier"
        link += " try to" if change.commit.is_in_doubt else ""
        plain += f", {link} {_head(change)}"
        answered += f", {link} {_head(change)} {_answer(change, is_vague=change.verb == 'update')}".rstrip()
    return [answered + more, plain + more, _OTHER_CHANGES if plain else more]


def _phrases(task: Task) -> list[str]:
    """The verb with its object, and then the clauses, of which those that do not fit are left out."""
    goal, actions = task.goal, task.actions[:_ACTIONS_READ]
    main = goal.main or actions[-1]
    pastes = [one for one in actions if one.source and one.source.spot.site != one.spot.site]
    route = f", copying {_route(pastes)}" if pastes else ""
    if goal.stated:
        where = "" if are_related(_at(main.spot), goal.stated) else _at(main.spot)
        return [goal.stated, "" if has_unspaced_script(goal.stated) else route or where]
    match goal.aim:
        case Aim.CHANGE:
            change = goal.changes[0]
            if sources := [one.source for one in change.fields if one in pastes and one.source]:
                return _of_change(change, f", copying {_sources(sources)}")
            # With no title to say what the page was about, the way to it does.
            way = [one for one in actions if one.time < main.time and not (one.label_verb or one in change.fields)]
            return _of_change(change, "" if main.spot.parts else _with(way, _head(change)))
        case Aim.COMMAND:
            return _of_commands(goal.commands)
        case Aim.TRANSFER:
            way = [one for one in actions if one.source]
            value, *others = {(one.source or one).value for one in way or [main]}
            # An image and a masked value are both recorded in brackets.
            what = "details" if others or not value or value[0] == "[" else _named(value, 5)
            return [f"copy {what}", _route(way) if way else _sources([main])]
        case Aim.SIGN_IN:
            return [f"sign in to {_site(main.spot)}"]
        case Aim.SEARCH:
            return _of_search(main.spot, actions, changed=any(one.writes for one in task.actions))
    return _of_tour(actions)


def _of_change(change: Change, how: str) -> list[str]:
    page = _page(change)
    saved = " and save it" if change.verb == "edit" and verb_of(change.command) == "save" else ""
    where = _at(change.commit.spot, after_a_page=bool(page))
    return [_head(change) + saved, page, where, _answer(change), how, *_settings(change)[:_MOST_NAMED]]


def _answer(change: Change, *, is_vague: bool = False) -> str:
    """Where the controls say too little, the app's own words are still true."""
    said = answer_to(change.commit).rstrip(".")
    is_vague = is_vague or not (change.verb and (change.noun or change.subjects or change.to))
    return f"({_named(said)})" if said and is_vague and change.count == 1 else ""


def _length(text: str) -> int:
    return len(text.replace(" ,", "").removeprefix(",").split())


def _fits(*clauses: str) -> bool:
    return sum(map(_length, clauses)) <= _MOST_WORDS


def _head(change: Change) -> str:
    """The verb and its object where both are known, and otherwise the button's own words."""
    verb, noun, count, commit = change.verb, change.noun, change.count, change.commit
    if change.is_new and count > 1:
        if noun and plural_of(singular(noun)) == singular(noun):
            return f"{verb} {noun}{_times(count)}"
        return f"{verb} {counted(count, singular(noun) or 'item')}"
    if verb and change.subjects:
        link = "as" if verb in ("mark", "save") else "to"
        return f"{verb} {_records(change)}{f' {link} {_named(change.to)}' if change.to else ''}"
    # "Add person" may only have opened a form.
    if verb and count == 1 and (change.fields or change.to or commit.messages or verb not in OPENERS):
        first, _, rest = change.command.partition(" ")
        if rest and first.lower() == verb != "update" and not (change.is_new or rest.endswith(ELLIPSES)):
            return f"{verb} {_clipped((rest.lower() if first.isupper() else rest).rstrip('.?'), 6)}"
        if noun or change.is_new or verb in _ANYTHING or change.command.lower() in ("delete", "remove"):
            return f"{verb} {with_article(noun or _ANYTHING.get(verb, 'item'))}"
    if commit.verb is Verb.ATTACH and len(change.fields) == count == 1:
        return f"upload {counted(len(commit.files) or 1, 'file')}"
    if commit.verb in FIELDS:
        return f"change {counted(len(change.fields), 'value')}{' and more' if count > 1 else ''}"
    parts = ["fill in a form"] if change.fields else []
    if commit.verb in (Verb.KEYS, Verb.SUBMIT):
        parts.append(f"press {commit.value.title() or 'Return'}")
    elif commit.verb in PRESSES:
        parts.append(f"click {_named(change.command) if change.command else 'a button'}{meaning(change.command)}")
        if change.subjects:
            return f"{listed(parts)} for {_records(change)}"
    return listed(parts) + _times(count)


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count:,} times")


def _records(change: Change) -> str:
    subjects, kind = change.subjects, singular(change.noun)
    names = listed([_named(name.rpartition("/")[2] if name.startswith(("/", "~")) else name) for name in subjects])
    if len(subjects) > _MOST_NAMED or _length(names) > _LONGEST_NAMES:
        return counted(len(subjects), kind or "item")
    if not kind or (kind.lower() in subjects[0].lower() and not change.is_new):
        return names
    return f"the {kind if len(subjects) == 1 else plural_of(kind)} {names}"


def _page(change: Change) -> str:
    """As a place, a page's title is true whether or not it names the record."""
    name = change.spot.name
    is_said = change.subjects and (name in change.subjects or change.is_new or not record_of(change.spot))
    if not name or is_said or (change.is_new and verb_of_title(name)):
        return ""
    return f"{', starting ' if change.count > 1 else ''}on {_named(change.spot.page)}"


def _settings(change: Change) -> list[str]:
    """What it sent, without what the verb and its object say."""
    if any(one.is_inferred and one.checked for one in change.fields):
        return []
    said = {change.command, *change.subjects, change.to if change.subjects else ""} - {""}
    fields = [one for one in change.values if one.value not in said and not (change.is_new and one.change)]
    fields = [one for one in fields if one is change.commit or not one.is_in_doubt]
    return [f", {text}" for text in map(_setting, fields) if text]


def _setting(field: Action) -> str:
    label, value = _named(field.label, 4), _named(field.value, 4)
    if field.verb is Verb.ATTACH:
        return f"attaching {_named(PureWindowsPath(field.files[0]).name) if field.files else 'a file'}"
    if edit := field.change:
        added, removed = _named(edit.added, 5), _named(edit.removed, 5)
        if not edit.removed.strip():
            return f"adding {added}"
        return f"changing {removed} to {added}" if edit.added.strip() else f"removing {removed}"
    if field.verb is Verb.TOGGLE and field.label and field.checked is not None:
        return f"{'ticking' if field.checked else 'unticking'} {label}"
    # Without its group, a radio button may be only the one that an arrow key left.
    if field.checked and (field.target.group or field.target.name):
        return f"picking {label}"
    # A long text may have been there before.
    is_unknown = field.is_unseen or (field.before is None and "\n" in field.value.strip())
    if is_unknown or not field.value.strip() or field.value.lstrip().startswith(("[", "•")):
        return ""
    if field.label:
        return f"setting {label} to {value}"
    return f"picking {value}" if field.verb is Verb.CHOOSE else f"entering {value}"


def _of_commands(runs: tuple[Action, ...]) -> list[str]:
    """The last few commands, as they were typed. What they do leads, if that is known of each."""
    shown = list(dict.fromkeys(run.value for run in runs))[-_MOST_NAMED:]
    commands = listed([_named(line, 15 // len(shown)) for line in shown])
    folder, *others = {PureWindowsPath(_HOME.sub("", run.terminal.cwd if run.terminal else "")).name for run in runs}
    purposes = list(dict.fromkeys(purpose for line in shown for purpose in purposes_of(line)))
    is_known = purposes and all(purposes_of(line) or only_prints(line) for line in shown)
    is_known = is_known and not any(map(may_have_failed, runs))
    head = f"{listed(purposes)} with {commands}" if is_known else f"run {commands}"
    return [head, f"in {_named(folder, 3)}" if folder and not others else ""]


def _route(pastes: list[Action]) -> str:
    """Where the last paste went, and where all that was pasted there came from."""
    spot = pastes[-1].spot
    sources = [one.source for one in pastes if one.source and one.spot.site == spot.site]
    noun = f"the {spot.kind.name.lower()} " if spot.kind in (AppKind.SPREADSHEET, AppKind.PRESENTATION) else ""
    page = f"{noun}{_named(spot.name, 5)} in " if spot.name else ""
    return f"{_sources(sources)} into {page}{_site(spot)}"


def _sources(copies: list[Action]) -> str:
    spot = copies[0].spot
    if spot.name and all(copy.spot.name == spot.name for copy in copies):
        return f"from {_named(spot.name, 5)} {_at(spot)}"
    return f"from {listed(list(dict.fromkeys(_site(copy.spot) for copy in copies)))}"


def _of_search(spot: Spot, actions: list[Action], *, changed: bool) -> list[str]:
    """Saying "Find" promises that nothing was changed."""
    asked = [one for one in actions if one.purpose is Purpose.SEARCH and (one.typed or one.verb is Verb.ENTER)]
    sought = _choices(asked, "")[-_MOST_NAMED:] or ([_named(spot.query)] if spot.query else _choices(actions, ""))
    head, last = f"{'search for' if changed else 'find'} {listed(sought) or 'results'}", actions[-1]
    ending = f", then click {_named(last.label)}" if last.writes and last.label and last.verb in CLICKS else ""
    return [head, _at(spot), ending, _with(actions, head + ending)]


def _of_tour(actions: list[Action]) -> list[str]:
    """All that can be said when nothing shows a purpose."""
    where = _at(actions[-1].spot)
    if chosen := _choices(actions, ""):
        only_typed = set(chosen) <= {_named(one.value, 4) for one in actions if one.verb is Verb.ENTER}
        verb = "enter" if only_typed else "choose" if any(one.writes for one in actions) else "browse"
        return [f"{verb} {listed(chosen)}", where]
    pages = list(dict.fromkeys(_named(page, 5) for one in actions if (page := one.landing.page)))
    needs_no_site = where.endswith(tuple(pages)) or len({one.spot.site for one in actions}) > 1
    verb = "look at" if all(one.verb is Verb.VISIT for one in actions) else "use the controls of"
    return [f"{verb} {listed(pages[-_MOST_NAMED:]) or 'pages'}", "" if needs_no_site else where]


def _with(actions: list[Action], said: str) -> str:
    """True of a filter, a tab, an option and a result alike."""
    chosen = _choices(actions, said)
    return f", with {listed(chosen)}" if chosen else ""


def _choices(actions: list[Action], said: str) -> list[str]:
    """What was entered and the last clicks, each if it adds a word to `said` and to the later ones."""
    told, chosen = topic_words(said), dict[str, Action]()
    for action in reversed(actions):
        text = _chosen_text(action)
        if text.strip() and not (topics := topic_words(text[:300]) or {text}) <= told:
            told |= topics
            chosen[text] = action
    # A button among other choices has mostly just opened a list of them.
    best = sorted(chosen, key=lambda text: (chosen[text].verb is Verb.CLICK, chosen[text].role == "AXButton"))
    return [_named(text, 4) for text in reversed(chosen) if text in best[:_MOST_CHOICES]]


def _chosen_text(action: Action) -> str:
    if action.purpose not in (Purpose.WORK, Purpose.SEARCH) or action.value.startswith("["):
        return ""
    if action.verb in (Verb.ENTER, Verb.CHOOSE):
        return action.value
    is_plain = reading_of(action.label).is_plain and action.sense is not Sense.PLACE and not action.writes
    only_moves_on = is_plain or action.sense in (Sense.AGREE, Sense.PROCEED, Sense.BACK) or len(action.label) < 3
    return "" if only_moves_on or action.verb not in (*CLICKS, Verb.TOGGLE, Verb.PICK) else action.label


def _clipped(text: str, most_words: int) -> str:
    words = text[:2000].split()
    kept = one_line(" ".join(words[:most_words]), 300) + ("…" if len(words) > most_words else "")
    return f"{kept}”" if kept.count("“") > kept.count("”") else kept


def _named(text: str, most_words: int = 7) -> str:
    return f"“{_clipped(one_line(text[:400], 70), most_words)}”"


def _site(spot: Spot) -> str:
    return _clipped(spot.site_name, 4) or "a window"


def _at(spot: Spot, *, after_a_page: bool = False) -> str:
    site = _clipped(spot.site_name, 4)
    if site.startswith(("127.", "localhost")) and (after_a_page or len(spot.parts) == 1):
        # An address on this machine names nothing, so the title stands for the site.
        site = "" if after_a_page or verb_of_title(spot.page) else _named(spot.page, 4)
    return f"{'on' if spot.url and not after_a_page else 'in'} {site}" if site else ""
