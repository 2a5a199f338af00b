"""The goal of carrying data from one place to another."""

from collections import Counter

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.contents import kind_of_record, kind_of_text
from recreplay_core.describe.rules.english import counted, has_unspaced_script, listed, topic_words
from recreplay_core.describe.rules.intent.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.places import Spot, is_web, kind_of, page_name, search_query, site_name
from recreplay_core.describe.rules.task import Action, Stage, Verb

_ROUNDS_READ = 20


def goal(stages: list[Stage]) -> Phrase | None:
    pastes = _pastes(stages)
    if not pastes:
        copies = _sample(stages, Verb.COPY)
        return Phrase(f"Look up and copy {_contents(copies)}", [_sources(copies)]) if copies else None
    target = _main_target(pastes)
    copies = [copy for copy in _sample(stages, Verb.COPY) if copy.spot.site != target.site]
    copies = copies or [paste.source for paste in pastes if paste.source]
    into, moved = f"into {destination(target)}", _contents(copies)
    searches = [query for action in _sample(stages, Verb.VISIT) if (query := search_query(action.spot))]
    if len(set(searches)) > 2 or (len(set(searches)) > 1 and len({copy.spot.site for copy in copies}) == 1):
        head = f"Look up {moved} {at(copies[0].spot)} and copy them"
        return Phrase(head, where=into, name=f"Look up {moved}")
    if searches and len({copy.spot for copy in copies}) > 1:
        head = f"Research {named(searches[0])} and collect {moved}"
        return Phrase(head, where=f"in {destination(target)}", name=f"Research {searches[0]}")
    if new := words.NEW_RECORD.fullmatch(page_name(target)):
        several = any(stage.loop for stage in stages) and len({copy.spot.site for copy in copies}) == 1
        head = f"Enter {'each' if several else 'a'} new {new[1].lower()}"
        return Phrase(head, where=at(target), after=[f", copying {moved} {_sources(copies)}"])
    return Phrase(f"Copy {moved}", [_sources(copies)], into, name=f"Copy {moved} into {site_name(target)}")


def after(said: Phrase, stages: list[Stage]) -> Phrase:
    """The person's own goal, followed by the route that the data took."""
    pastes = _pastes(stages)
    if not pastes or has_unspaced_script(said.head):
        return said
    target = _main_target(pastes)
    copies = [paste.source for paste in pastes if paste.source and paste.spot.site == target.site]
    repeats_itself = len(topic_words(page_name(target)) & topic_words(said.head)) > 1
    into = f"into {clipped(site_name(target), 3) if repeats_itself else destination(target)}"
    routes = [
        f", copying {_sources(copies)} {into}",
        f", copying {_sources(copies, briefly=True)} {into}",
        f", copying {into}",
    ]
    fitting = [route for route in routes if len(f"{said.head}{route}".split()) <= 25]
    return Phrase(said.head, fitting[:1])


def with_commands(moved: Phrase, run: Phrase, actions: list[Action]) -> Phrase:
    """Whichever of the two came last is what the other was for."""
    last = next(action for action in reversed(actions) if action.verb in (Verb.RUN, Verb.PASTE, Verb.COPY))
    if not moved.where:
        return run
    clause = f"{moved.head[0].lower()}{moved.head[1:]} {moved.where}"
    if last.verb == Verb.RUN:
        return Phrase(f"{moved.head} {moved.where}", [f", then {run.head[0].lower()}{run.head[1:]}"], name=run.title)
    return Phrase(run.head, run.extras[:1], after=[f", then {clause}"], name=run.title)


def destination(spot: Spot) -> str:
    page, site, kind = page_name(spot).partition(" – ")[0], clipped(site_name(spot), 3), kind_of(spot)
    if not page or (is_web(spot) and words.NEW.fullmatch(page)):
        return site
    noun = f"the {kind} " if kind in ("spreadsheet", "presentation", "document", "notes") else ""
    return f"{noun}{named(page, 6)} in {site}"


def _sample(stages: list[Stage], verb: str) -> list[Action]:
    moves = [move for stage in stages for move in stage.moves if move.first.verb == verb][:_ROUNDS_READ]
    return [action for move in moves for action, _ in zip(move.rounds.values(), range(_ROUNDS_READ), strict=False)]


def _pastes(stages: list[Stage]) -> list[Action]:
    used = _sample(stages, Verb.PASTE) + _sample(stages, Verb.ENTER)
    return sorted((action for action in used if action.source), key=lambda action: action.time)


def _main_target(pastes: list[Action]) -> Spot:
    counts = Counter(paste.spot.site for paste in pastes)
    return max(reversed(pastes), key=lambda paste: counts[paste.spot.site]).spot


def _contents(copies: list[Action]) -> str:
    kind = kind_of_text(copies)
    if len(copies) == 1:
        return (
            named(copies[0].value, 5)
            if kind in ("", "row", "quote") and copies[0].value
            else f"the {kind or 'selection'}"
        )
    return "contact details" if kind == "contact" else f"{kind or 'detail'}s"


def _sources(copies: list[Action], *, briefly: bool = False) -> str:
    sites = list(dict.fromkeys(clipped(site_name(copy.spot), 3) for copy in copies))
    pages = {page_name(copy.spot) for copy in copies}
    spot = copies[0].spot
    if len(sites) > 1 or briefly or not page_name(spot) or kind_of(spot) == "terminal":
        return f"from {listed(sites) if len(sites) <= 3 else counted(len(sites), 'site')}"
    if len(pages) > 1 and (record := kind_of_record(spot)):
        return f"from each {record} {at(spot)}"
    others = " and other pages" if len(pages) > 1 and is_web(spot) else " and others" * (len(pages) > 1)
    return f"from {named(page_name(spot).partition(' – ')[0], 6)}{others} {'on' if spot.url else 'in'} {sites[0]}"
