"""The goal as one sentence. It says what is known, and no more."""

from recreplay_core.describe.rules.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.writes import change_phrase, command_phrase
from recreplay_core.english import listed
from recreplay_core.patterns import regex
from recreplay_core.task.controls import Sense, reading_of
from recreplay_core.task.model import CLICKS, Action, Aim, Outcome, Purpose, Task, Verb
from recreplay_core.task.places import AppKind
from recreplay_core.task.topics import are_related, has_unspaced_script, topic_words

_ACTIONS_READ = 300
_MOST_CHOICES = 5
_CHOSEN = CLICKS | {Verb.TOGGLE, Verb.PICK}
_ONLY_MOVES_ON = {Sense.AGREE, Sense.PROCEED, Sense.BACK, Sense.SIGN_IN}
_FURNITURE = regex(r"(?i)\b(?:menu|sort|icon)\b|^.{0,2}$")
_WRAPPING = regex(r"(?i)^(?:view|show|see|visit|open|browse|select|go to)(?: all| the)? |\s*\([\d,.]+\)$")
"""What a label has around the name of the thing: "View all", or a count of results."""


def intent_of(task: Task) -> Phrase:
    goal, actions = task.goal, task.actions[:_ACTIONS_READ]
    main = goal.main or actions[-1]
    pastes = [one for one in actions if one.source and one.source.spot.site != one.spot.site]
    route = f", copying {_route(pastes)}" if pastes else ""
    if goal.stated:
        where = "" if are_related(at(main.spot), goal.stated) else at(main.spot)
        return Phrase(goal.stated, [] if has_unspaced_script(goal.stated) else [route or where])
    match goal.aim:
        case Aim.CHANGE:
            fields = goal.changes[0].fields
            sources = [one.source for one in fields if one in pastes and one.source]
            how = f", copying {_sources(sources)}" if sources else ""
            if not sources and not main.spot.parts:
                # With no title to say what the page was about, the way to it does.
                way = [one for one in actions if one.time < main.time and not one.label_verb]
                how = _narrowed([one for one in way if one not in fields], f"{main.label} {goal.changes[0].noun}")
            phrase = change_phrase(goal.changes, how)
        case Aim.COMMAND:
            phrase = command_phrase(goal.commands)
            phrase.clauses.append(route if pastes and pastes[-1].verb is not Verb.RUN else "")
        case Aim.TRANSFER:
            phrase = _transfer(main, [one for one in actions if one.source] if main.source else [])
        case Aim.SIGN_IN:
            phrase = Phrase(f"sign in to {clipped(main.spot.site_name, 4) or 'an app'}")
        case Aim.SEARCH:
            phrase = _search(main, actions, changed=any(one.writes for one in task.actions))
        case Aim.UNKNOWN:
            phrase = _tour(actions)
    if main.outcome is not Outcome.DONE:
        phrase.head = f"try to {phrase.head}"
    return phrase


def _transfer(last: Action, pastes: list[Action]) -> Phrase:
    """What was pasted or, with no paste, the last copy."""
    values = {one.source.value for one in pastes if one.source} or {last.value}
    text = values.pop() if len(values) == 1 else ""
    # An image and a masked value are both recorded in brackets.
    what = named(text, 5) if text and not text.startswith("[") else "details"
    return Phrase(f"copy {what}", [_route(pastes) if pastes else _sources([last])])


def _route(pastes: list[Action]) -> str:
    """Where the last paste went, and where all that was pasted there came from."""
    spot = pastes[-1].spot
    sources = [one.source for one in pastes if one.source and one.spot.site == spot.site]
    noun = f"the {spot.kind} " if spot.kind in (AppKind.SPREADSHEET, AppKind.PRESENTATION) else ""
    page = f"{noun}{named(spot.parts[0], 5)} in " if spot.parts else ""
    return f"{_sources(sources)} into {page}{clipped(spot.site_name, 3) or 'a window'}"


def _sources(copies: list[Action]) -> str:
    spot = copies[0].spot
    if spot.parts and all(copy.spot.parts[:1] == spot.parts[:1] for copy in copies):
        return f"from {named(spot.parts[0], 5)} {at(spot)}"
    sites = dict.fromkeys(clipped(copy.spot.site_name, 3) or "a window" for copy in copies)
    return f"from {listed(list(sites))}"


def _search(last: Action, actions: list[Action], *, changed: bool) -> Phrase:
    """Saying "Find" promises that nothing was changed."""
    asked = [one for one in actions if one.purpose is Purpose.SEARCH and (one.typed or one.verb is Verb.ENTER)]
    queries = _distinct([*map(_chosen_text, asked)] or [last.spot.query])
    sought = [named(query) for query in queries[-3:]] or _choices(actions, "")
    head = f"{'search for' if changed else 'find'} {listed(sought) or 'results'}"
    final = actions[-1]
    ending = f", then click {named(final.label)}" if final.writes and final.label and final.verb in CLICKS else ""
    return Phrase(head, [at(last.spot), ending, _narrowed(actions, head + ending)])


def _tour(actions: list[Action]) -> Phrase:
    """All that can be said when nothing shows a purpose."""
    where = at(actions[-1].spot)
    if chosen := _choices(actions, ""):
        verb = "choose" if any(action.writes for action in actions) else "browse"
        typed = {named(action.value, 4) for action in actions if action.verb is Verb.ENTER}
        return Phrase(f"{'enter' if typed.issuperset(chosen) else verb} {listed(chosen)}", [where])
    pages = list(dict.fromkeys(named(page, 5) for action in actions if (page := action.landing.page)))
    if any(action.verb is not Verb.VISIT for action in actions):
        page = f"of {pages[-1]}" if pages and pages[-1] not in where else ""
        return Phrase("use the controls", [page, where])
    is_one_site = len({action.spot.site for action in actions}) == 1
    return Phrase(f"look at {listed(pages[-3:]) or 'pages'}", [where if is_one_site else ""])


def _narrowed(actions: list[Action], said: str) -> str:
    """True of a filter, a tab, an option and a result alike."""
    chosen = _choices(actions, said)
    return f", with {listed(chosen)}" if chosen else ""


def _choices(actions: list[Action], said: str) -> list[str]:
    """What was entered and the last clicks, where they add to what has been said."""
    told = topic_words(said)
    texts = {_chosen_text(one): one for one in actions if one.purpose in (Purpose.WORK, Purpose.SEARCH)}
    fresh = [text for text in _distinct(list(texts)) if not _topics(text) <= told and text[:20] not in said]
    # A button among other choices has mostly just opened a list of them.
    best = sorted(fresh, key=lambda text: (texts[text].verb is not Verb.CLICK, texts[text].role != "AXButton"))
    return [named(text, 4) for text in fresh if text in best[-_MOST_CHOICES:]]


def _chosen_text(action: Action) -> str:
    if action.verb in (Verb.ENTER, Verb.CHOOSE):
        # Whole words as the person typed them say it more briefly than the suggestion that they picked.
        typed = action.typed if _topics(action.typed) <= _topics(action.value) else ""
        return "" if action.value.startswith("[") else typed or action.value
    is_plain = reading_of(action.label).is_plain and action.sense is not Sense.PLACE and not action.writes
    is_furniture = is_plain or action.sense in _ONLY_MOVES_ON or _FURNITURE.search(action.label)
    return "" if action.verb not in _CHOSEN or is_furniture else _WRAPPING.sub("", action.label)


def _distinct(texts: list[str]) -> list[str]:
    """Without each text whose words a later one repeats: "Fishing", then "Fishing Reels"."""
    texts = [text for text in texts if text.strip()][-20:]
    topics = list(map(_topics, texts))
    return [text for at, text in enumerate(texts) if not any(map(topics[at].issubset, topics[at + 1 :]))]


def _topics(text: str) -> set[str]:
    return topic_words(text[:300]) or {text}
