"""The goal of searching and browsing: what was looked for, and how it was narrowed down."""

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_search
from recreplay_core.describe.rules.english import listed, topic_words
from recreplay_core.describe.rules.intent.facets import Facets, facets_of
from recreplay_core.describe.rules.intent.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.places import page_name, site_name
from recreplay_core.describe.rules.task import Action, Verb

_MOST_FILTERS = 4
_MOST_SECTIONS = 5


def is_shopping(actions: list[Action]) -> bool:
    clicks = [action.label for action in actions if action.verb == Verb.CLICK]
    return any(words.TO_LIST.match(label) or known.CHECKOUT.search(label) for label in clicks)


def is_query(fields: list[Action]) -> bool:
    """Whether the fields ask for something, rather than hold something to keep."""
    asking = (known.ORIGIN, known.DESTINATION, known.PLACE, known.LOW, known.HIGH, known.SORT)
    return all(
        is_search(field) or not field.label or any(kind.search(field.label) for kind in asking) for field in fields
    )


def goal(actions: list[Action]) -> Phrase | None:
    facets = facets_of(actions)
    verb, ending = _verb(actions)
    subject, context = _subject(facets, actions, verb)
    if not subject:
        return None
    details = [*_where(facets), *_when(facets), _price(facets), context]
    chosen = _fresh([*facets.entered, *facets.filters], " ".join([subject, *details]))[:_MOST_FILTERS]
    if chosen:
        details.append(f"with {listed(chosen)}")
    order = f", sorted by {_sort(facets.sort)}" if facets.sort else ""
    if ending:
        return (
            Phrase(
                f"Find {subject}",
                details,
                at(actions[-1].spot),
                [order, f"{',' * bool(order)} and add it {ending}".strip()],
            )
            if len(" ".join(details).split()) > 3 or order
            else Phrase(f"Add {subject}", details, f"{ending} {at(actions[-1].spot)}")
        )
    return Phrase(f"{verb} {subject}", details, at(actions[-1].spot), [order])


def _verb(actions: list[Action]) -> tuple[str, str]:
    """What was done with the thing found."""
    for action in reversed(actions):
        if action.verb != Verb.CLICK:
            continue
        if known.CHECKOUT.search(action.label):
            return "Order", ""
        if listing := words.TO_LIST.match(action.label):
            return "Add", f"to the {listing[2].strip().lower()}"
        if (booking := known.BOOKING.search(action.label)) and commit_verb(action.label):
            return booking[0].capitalize(), ""
    return "Find", ""


def _subject(facets: Facets, actions: list[Action], verb: str) -> tuple[str, str]:
    """The thing itself, and the clause that says where in the site it is."""
    path = _distinct(facets.path)
    if facets.query:
        parts = _fresh(facets.parts, facets.query)
        query = clipped(facets.query, 10)
        if parts and verb == "Find" and not facets.filters and not facets.sort and len(parts) == 1:
            return f"{parts[0]} for {query}", _under(path[-1:], query)
        facets.filters[:0] = parts
        return query, _under(path[-1:], query)
    facets.filters[:0] = facets.parts
    if verb == "Order" and path and all(action.role != "AXLink" for action in actions):
        return listed(path[:3]), ""
    if len(path) > _MOST_SECTIONS and not any(action.arrival or action.role == "AXLink" for action in actions):
        return "", ""
    if path:
        return path[-1], _under(path[-3:-1], path[-1])
    if facets.origin and facets.destination:
        flying = any(known.FLYING.search(f"{action.label} {action.value} {action.spot.title}") for action in actions)
        return "flights" if flying else "a trip", ""
    if facets.item:
        return named(facets.item), ""
    if facets.entered and not facets.entered[0][-1].isdigit():
        return facets.entered.pop(0), ""
    if facets.place or facets.origin or facets.filters or facets.entered or facets.dates or facets.sort:
        return "options" if verb in ("Find", "Add", "Order") else "a place", ""
    return "", ""


def _distinct(names: list[str]) -> list[str]:
    """Without each section whose name a later one repeats: "Fishing", then "Fishing Reels"."""
    topics = [topic_words(name) or {name} for name in names]
    return [
        name for index, name in enumerate(names) if not any(topics[index] <= later for later in topics[index + 1 :])
    ]


def _fresh(names: list[str], said: str) -> list[str]:
    return [clipped(name, 6) for name in _distinct(names) if not (topic_words(name) or {name}) <= topic_words(said)]


def _under(sections: list[str], subject: str) -> str:
    wider = _fresh(sections, subject)
    return f"in {' under '.join(reversed(wider))}" if wider else ""


def _where(facets: Facets) -> list[str]:
    origin, destination, place = (clipped(name, 5) for name in (facets.origin, facets.destination, facets.place))
    near = "near" if place[:1].isdigit() else "in"
    return [origin and f"from {origin}", destination and f"to {destination}", place and f"{near} {place}"]


def _when(facets: Facets) -> list[str]:
    dates, times = list(dict.fromkeys(facets.dates))[-2:], list(dict.fromkeys(facets.times))
    days = f"from {dates[0]} to {dates[1]}" if len(dates) == 2 else f"on {dates[0]}" if dates else ""
    return [days, f"at {listed(times[:2])}" if times else ""]


def _price(facets: Facets) -> str:
    if facets.low and facets.high:
        return f"between {facets.low} and {facets.high}"
    return f"under {facets.high}" if facets.high else f"over {facets.low}" if facets.low else ""


def _sort(order: str) -> str:
    return clipped(" ".join(order.lower().translate(str.maketrans(":()", "   ")).split()), 6)


def tour(actions: list[Action]) -> Phrase:
    """All that can be said when nothing shows a purpose."""
    sites = list(dict.fromkeys(clipped(site_name(action.spot), 3) for action in actions if action.spot.site))[:3]
    pages = [page for action in actions if (page := page_name(action.arrival or action.spot))]
    if sum(action.verb == Verb.CLICK for action in actions) > _MOST_SECTIONS:
        return Phrase(
            "Work through the controls" + (f" of {named(pages[-1])}" if pages else ""), where=at(actions[-1].spot)
        )
    if pages and len(sites) == 1:
        return Phrase(f"Look at {named(pages[-1])}", where=at(actions[-1].spot))
    return Phrase(
        f"Look through {'pages' if actions[0].spot.url else 'windows'}", where=f"in {listed(sites)}" * bool(sites)
    )
