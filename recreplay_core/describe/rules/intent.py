"""The goal as one sentence. It says what is known, and no more."""

import re

from recreplay_core.describe.rules.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.writes import change_phrase, command_phrase
from recreplay_core.english import counted, listed
from recreplay_core.patterns import regex
from recreplay_core.task.controls import Sense, reading_of, terms_of
from recreplay_core.task.model import CLICKS, Action, Aim, Outcome, Purpose, Task, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot
from recreplay_core.task.topics import are_related, has_unspaced_script, topic_words

_ACTIONS_READ = 300
_MOST_CHOICES = 5
_CHOSEN = frozenset({Verb.CLICK, Verb.MENU, Verb.TOGGLE, Verb.PICK})
_WRAPPING = regex(r"^(?:view|show|see|visit|open|browse|select|go to)(?: all| the)? |\s*\([\d,.]+\)$", re.IGNORECASE)
"""What a label has around the name of the thing: "View all", or a count of results."""


def intent_of(task: Task) -> Phrase:
    goal, actions = task.goal, task.actions[:_ACTIONS_READ]
    main = goal.main or actions[-1]
    pastes = [one for one in actions if one.source and one.source.spot.site != one.spot.site]
    if goal.stated:
        where = "" if are_related(at(main.spot), goal.stated) else at(main.spot)
        return Phrase(goal.stated, [] if has_unspaced_script(goal.stated) else [_route(pastes) or where])
    match goal.aim:
        case Aim.CHANGE:
            phrase, fields = change_phrase(*goal.changes), goal.changes[0].fields
            if sources := [one.source for one in fields if one in pastes and one.source]:
                phrase.clauses.insert(3, f", copying {_sources(sources)}")
            elif main.spot.is_web and not main.spot.parts:
                # With no title to say what the page was about, the way to it does.
                way = [one for one in actions if one.time < main.time and not reading_of(one.label).verb]
                phrase.clauses.insert(3, _narrowed([one for one in way if one not in fields], phrase.head))
        case Aim.COMMAND:
            phrase = command_phrase(goal.commands)
            phrase.clauses.append(_route([paste for paste in pastes if paste.verb is not Verb.RUN]))
        case Aim.TRANSFER:
            phrase = _transfer(main, actions)
        case Aim.SIGN_IN:
            phrase = Phrase(f"sign in to {clipped(main.spot.site_name, 4) or 'an app'}")
        case Aim.SEARCH:
            phrase = _search(main, actions, changed=any(one.writes for one in task.actions))
        case Aim.UNKNOWN:
            phrase = _tour(actions)
    if main.outcome is not Outcome.DONE:
        phrase.head = f"try to {phrase.head}"
    return phrase


def _route(pastes: list[Action]) -> str:
    """Where data was carried from and to."""
    sources = [one.source for one in pastes if one.source and one.spot.site == pastes[-1].spot.site]
    return f", copying {_sources(sources)} into {_destination(pastes[-1].spot)}" if sources else ""


def _transfer(last: Action, actions: list[Action]) -> Phrase:
    """What was pasted where the last paste went or, with no paste, the last copy."""
    copies = [one.source for one in actions if one.source and one.spot.site == last.spot.site]
    copies = list(dict.fromkeys(copies)) or [last.source or last]
    value = copies[0].value
    what = "an image" if value.startswith("[image") else named(value, 5) if value else "a selection"
    into = f"into {_destination(last.spot)}" if last.source else ""
    return Phrase(f"copy {what if len(copies) == 1 else 'details'}", [_sources(copies), into])


def _destination(spot: Spot) -> str:
    site = clipped(spot.site_name, 3) or "a window"
    noun = f"the {spot.kind} " if spot.kind in WRITTEN_IN - {AppKind.DOCUMENT} else ""
    return f"{noun}{named(spot.parts[0], 5)} in {site}" if spot.parts else site


def _sources(copies: list[Action]) -> str:
    sites = list(dict.fromkeys(clipped(copy.spot.site_name, 3) or "a window" for copy in copies))
    pages = {copy.spot.parts[:1] for copy in copies}
    spot = copies[0].spot
    if len(sites) > 1 or len(pages) > 1 or not spot.parts or spot.kind is AppKind.TERMINAL:
        return f"from {listed(sites) if len(sites) <= 3 else counted(len(sites), 'site')}"
    return f"from {named(spot.parts[0], 5)} {at(spot)}"


def _search(last: Action, actions: list[Action], *, changed: bool) -> Phrase:
    """Saying "Find" promises that nothing was changed."""
    asked = [one for one in actions if one.purpose is Purpose.SEARCH and (one.typed or one.verb is Verb.ENTER)]
    queries = _distinct([*map(_chosen_text, asked)] or [last.spot.query])
    sought = [named(query) for query in queries[-3:]] or _choices(actions, "")
    head = f"{'search for' if changed else 'find'} {listed(sought) or 'results'}"
    final = actions[-1]
    if final.writes and final.label and final.verb in CLICKS:
        ending = f", then click {named(final.label)}"
        return Phrase(head, [at(last.spot), ending, _narrowed(actions[:-1], head + ending)])
    return Phrase(head, [at(last.spot), _narrowed(actions, head)])


def _tour(actions: list[Action]) -> Phrase:
    """All that can be said when nothing shows a purpose."""
    where = at(actions[-1].spot)
    if chosen := _choices(actions, ""):
        typed = {named(action.value, 4) for action in actions if action.verb is Verb.ENTER}
        verb = "choose" if any(action.writes for action in actions) else "browse"
        return Phrase(f"{'enter' if typed.issuperset(chosen) else verb} {listed(chosen)}", [where])
    pages = list(dict.fromkeys(page for action in actions if (page := (action.arrival or action.spot).page)))
    if any(action.verb is not Verb.VISIT for action in actions):
        return Phrase("use the controls", [f"of {named(pages[-1])}" if pages else "", where])
    sites = list(dict.fromkeys(clipped(action.spot.site_name, 3) for action in actions if action.spot.site))
    seen = listed([named(page, 5) for page in pages[-3:]]) or "pages"
    return Phrase(f"look at {seen}", [where if len(sites) < 2 else f"in {listed(sites[:3])}"])


def _narrowed(actions: list[Action], said: str) -> str:
    """True of a filter, a tab, an option and a result alike."""
    chosen = _choices(actions, said)
    return f", with {listed(chosen)}" if chosen else ""


def _choices(actions: list[Action], said: str) -> list[str]:
    """A few values and names that add something to what has been said: what was entered, and the last clicks."""
    told = topic_words(said)
    texts = {_chosen_text(action): action for action in actions if action.purpose in (Purpose.WORK, Purpose.SEARCH)}
    fresh = [text for text in _distinct(list(texts)) if not _topics(text) <= told and text[:20] not in said]
    # A button among other choices has mostly just opened a list of them.
    best = sorted(fresh, key=lambda text: (texts[text].verb is not Verb.CLICK, texts[text].role != "AXButton"))
    return [named(text, 4) for text in fresh if text in best[-_MOST_CHOICES:]]


def _chosen_text(action: Action) -> str:
    if action.verb in (Verb.ENTER, Verb.CHOOSE):
        # Whole words as the person typed them say it more briefly than the suggestion that they picked.
        words = re.findall(r"\w+", action.value.casefold())
        typed = action.typed if set(action.typed.casefold().split()).issubset(words) else ""
        return "" if action.value.startswith("[") else typed or action.value
    if action.verb not in _CHOSEN:
        return ""
    reading = reading_of(action.label)
    is_a_control = reading.sense in (Sense.AGREE, Sense.PROCEED, Sense.BACK, Sense.SIGN_IN)
    is_furniture = is_a_control or (reading.is_plain and reading.sense is not Sense.PLACE and not action.writes)
    is_furniture = is_furniture or not {"menu", "sort", "icon"}.isdisjoint(terms_of(action.label))
    return "" if is_furniture or len(action.label) < 3 else _WRAPPING.sub("", action.label)


def _distinct(texts: list[str]) -> list[str]:
    """Without each text whose words a later one repeats: "Fishing", then "Fishing Reels"."""
    texts = [text for text in texts if text.strip()][-20:]
    topics = list(map(_topics, texts))
    return [
        text for index, text in enumerate(texts) if not any(topics[index] <= later for later in topics[index + 1 :])
    ]


def _topics(text: str) -> set[str]:
    return topic_words(text[:300]) or {text}
