"""What a search or a walk through a site was after: the object of the intent's verb."""

import re

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules.english import listed, topic_words
from recreplay_core.describe.rules.intent.facets import Facets, names_an_aspect
from recreplay_core.describe.rules.intent.phrase import clipped, named
from recreplay_core.describe.rules.task import Action

MOST_SECTIONS = 5


def subject_of(facets: Facets, actions: list[Action], verb: str, *, listed_item: bool) -> tuple[str, str]:
    """The thing itself, and the clause that says what it belongs to. Takes from the facets what it uses."""
    path = _distinct(facets.path)
    scope = f"for {clipped(facets.scope, 6)}" * bool(facets.scope)
    if any(known.JOBS.search(name) for name in path):
        facets.filters[:0] = [name for name in path if not known.JOBS.search(name)]
        return f"{clipped(facets.query, 6)} jobs".strip(), ""
    if facets.reference:
        name = facets.take_name()
        return facets.reference, f"for {named(name)}" * bool(name)
    if verb == "Find" and not (facets.deed or listed_item) and (aspect := _aspect(facets, path)):
        return aspect, ""
    if sought := _bookable(facets, actions, path, verb):
        return sought, scope
    if facets.queries:
        return listed([named(query, 10) for query in facets.queries[-2:]]), scope or _within(path, facets.query)
    if listed_item and facets.item:
        return named(facets.item, 10), scope
    if facets.names and not facets.origin and verb != "Buy":
        name = named(facets.take_name())
        return f"{facets.sought} for {name}" if facets.sought else name, scope
    if verb == "Buy" and path and all(action.role != "AXLink" for action in actions):
        facets.entered, facets.filters, facets.names, facets.parts = [], [], [], []
        return listed(path[:3]), ""
    if len(path) > MOST_SECTIONS and not any(action.arrival or action.role == "AXLink" for action in actions):
        return "", ""
    if facets.sought:
        places = [name for name in path[:-3:-1] if len(name.split()) < 3]
        facets.parts[:0] = [name for name in path[-1:] if name not in places]
        return facets.sought, f"in {', '.join(places)}" * bool(places)
    if path:
        return named(path[-1]), scope or _within(path[:-1], path[-1])
    narrowed = facets.searched or facets.filters or facets.dates or facets.sort or facets.high
    thing = _entered_thing(facets) or (narrowed and (_kind(actions) or "results"))
    return (thing, scope) if thing else (named(facets.scope) * bool(facets.scope), "")


def _aspect(facets: Facets, path: list[str]) -> str:
    """ "The reviews for X": a section that tells about what was chosen before it, or else just after."""
    sections = [*path, *facets.parts]
    found = [index for index, name in enumerate(sections) if names_an_aspect(name)]
    if not found or (facets.queries and found[-1] < len(path)):
        return ""
    aspect = sections[found[-1]]
    before = [name for name in sections[: found[-1]] if not names_an_aspect(name)]
    after = sections[found[-1] + 1 :]
    owner = named(facets.query, 10) if facets.queries else facets.scope or "".join(before[-1:])
    if not owner and facets.names:
        owner = named(facets.take_name())
    if not owner and facets.entered and " " in facets.entered[0]:
        owner = facets.entered.pop(0)
    owner = owner or (after.pop(0) if after and not facets.place else "")
    facets.parts = after
    return f"the {aspect.lower().replace('faq', 'FAQ')}" + f" for {owner}" * bool(owner)


def _bookable(facets: Facets, actions: list[Action], path: list[str], verb: str) -> str:
    """A search by place, date or party is for a kind of thing, and what was clicked or typed only narrows it."""
    party = next((value for value in facets.entered if known.PARTY.fullmatch(value)), "")
    if "ticket" in party.casefold():
        facets.entered.remove(party)
        facets.parts[:0] = path[-1:]
        return party.lower()
    by_place = facets.place and not (facets.queries or facets.names)
    if not (facets.origin or facets.dates or facets.times or party or (by_place and len(path) < 2)):
        return ""
    kind = facets.sought or _kind(actions)
    # A store is also chosen on the way to its shelves.
    if not kind or (kind == "a store" and (facets.filters or facets.sort)):
        return ""
    cue = known.THINGS.get(kind)
    facets.parts[:0] = [name for name in path[-2:] if not (cue and cue.search(name))]
    is_table = kind == "a restaurant" and verb != "Find"
    if facets.queries:
        return f"{'a table at ' * is_table}{kind} matching {named(facets.query)}"
    return "a table" if is_table else kind


def _entered_thing(facets: Facets) -> str:
    """With no search or section to name it: what was picked from lists, such as a make, or what was opened."""
    names = [value for value in facets.entered if len(value.split()) <= 2 and not re.search(r"\s\d|\d\s|^\W", value)]
    if any(name[0].isalpha() for name in names[:3]):
        facets.entered = [value for value in facets.entered if value not in names[:3]]
        return named(" ".join(names[:3]))
    if facets.entered and facets.entered[0][0].isupper() and not facets.item:
        return named(facets.entered.pop(0))
    return named(facets.item) if facets.item else ""


def _kind(actions: list[Action]) -> str:
    shown = " ".join(f"{action.label[:100]} {action.spot.title[:100]}" for action in actions[:50])
    return next((thing for thing, cue in known.THINGS.items() if cue.search(shown)), "")


def _within(sections: list[str], subject: str) -> str:
    wider = fresh(sections, subject)
    return f"in {named(wider[-1])}" if wider else ""


def _distinct(names: list[str]) -> list[str]:
    """Without each section whose name a later one repeats: "Fishing", then "Fishing Reels"."""
    topics = list(map(_topics, names))
    return [
        name for index, name in enumerate(names) if not any(topics[index] <= later for later in topics[index + 1 :])
    ]


def fresh(names: list[str], said: str) -> list[str]:
    """The names that add something to what has been said."""
    told = _topics(said)
    return [clipped(name, 6) for name in _distinct(names) if not _topics(name) <= told]


def _topics(name: str) -> set[str]:
    return topic_words(name) | set(re.findall(r"\d+", name)) or {name}
