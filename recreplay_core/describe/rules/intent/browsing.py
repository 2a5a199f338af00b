"""The goal of searching and browsing: what was looked for, and how it was narrowed down."""

import re

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import is_search
from recreplay_core.describe.rules.english import is_wordy, listed, lowered, topic_words
from recreplay_core.describe.rules.intent.facets import Facets, facets_of
from recreplay_core.describe.rules.intent.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.places import page_name, site_name
from recreplay_core.describe.rules.task import Action, Verb

_MOST_FILTERS = 4
_MOST_SECTIONS = 5


def is_shopping(actions: list[Action]) -> bool:
    clicks = [action.label for action in actions if action.verb == Verb.CLICK]
    return any(words.TO_LIST.search(label) or known.CHECKOUT.search(label) for label in clicks)


def is_query(fields: list[Action]) -> bool:
    """Whether the fields ask for something, rather than hold something to keep."""
    asking = (known.ORIGIN, known.DESTINATION, known.PLACE, known.LOW, known.HIGH, known.SORT)
    return all(
        is_search(field)
        or (not field.label and is_wordy(field.value))
        or any(kind.search(field.label) for kind in asking)
        for field in fields
    )


def goal(actions: list[Action]) -> Phrase | None:
    facets = facets_of(actions)
    verb, listing = _outcome(actions)
    subject, context = _subject(facets, actions, verb)
    if not subject and " " not in facets.deed:
        return None
    if facets.deed and verb == "Find" and not listing:
        verb, subject = _deed(facets.deed, subject)
    best = next((word for word, order in known.SUPERLATIVES.items() if order.search(facets.sort)), "")
    subject = f"{best} {subject.removeprefix('the ').removeprefix('a ')}" if best else subject
    details = [context, *_where(facets), *_when(facets), _price(facets)]
    chosen = _fresh([*facets.names, *facets.entered, *facets.filters], " ".join([subject, *details]))
    for link, form in (("for", known.PARTY), ("within", known.DISTANCE)):
        details += [f"{link} {value.lower()}" for value in chosen if form.fullmatch(value)][-1:]
        chosen = [value for value in chosen if not form.fullmatch(value)]
    where = at(actions[-1].spot)
    if listing and not any(details) and not chosen:
        return Phrase(f"Add {subject}", where=f"to the {listing} {where}")
    if chosen and all(known.FEATURE.search(name) for name in chosen):
        details.append(f"with {listed([name.lower() if name.istitle() else name for name in chosen[:_MOST_FILTERS]])}")
        chosen = []
    narrowed = f", filtered by {listed(chosen[:_MOST_FILTERS])}" * bool(chosen)
    order = f", sorted by {_sort(facets.sort)}" * bool(facets.sort and not best)
    return Phrase(
        f"{verb} {subject}", details, where, [narrowed, f", and add it to the {listing}" if listing else order]
    )


def _deed(deed: str, subject: str) -> tuple[str, str]:
    verb, _, what = clipped(deed, 6).partition(" ")
    if not what or topic_words(what) <= topic_words(subject):
        return verb, subject
    return verb, what if topic_words(subject) <= topic_words(what) else f"{what} for {subject}"


def _outcome(actions: list[Action]) -> tuple[str, str]:
    """What was done with the thing found: a verb, and the cart or list that it was added to."""
    clicks = [action for action in reversed(actions) if action.verb == Verb.CLICK]
    if listing := next(filter(None, (words.TO_LIST.search(click.label) for click in clicks)), None):
        return "Find", listing[2].strip().lower()
    for click in clicks[:4]:
        if known.CHECKOUT.search(click.label):
            return "Buy", ""
        if booking := known.BOOKING.match(click.label):
            return booking[1].capitalize(), ""
    return "Find", ""


def _subject(facets: Facets, actions: list[Action], verb: str) -> tuple[str, str]:
    """The thing itself, and the clause that says what it belongs to."""
    path, parts = _distinct(facets.path), _fresh(facets.parts, facets.query)
    aspect = next((name for name in reversed(path + parts) if known.ASPECT.fullmatch(name.split()[-1])), "")
    path = [name for name in path if name != aspect and not (aspect and known.ASPECT.fullmatch(name))]
    parts = [name for name in parts if name != aspect]
    aspect = aspect if verb == "Find" and not facets.deed else ""
    if (
        facets.query
        and len(parts) == 1
        and not (aspect or facets.filters or facets.sort)
        and _ends_on_a_section(actions)
    ):
        return f"{parts[0]} for {named(facets.query, 10)}", ""
    facets.filters[:0] = parts
    if any(known.JOBS.search(name) for name in path):
        facets.filters[:0] = [name for name in path if not known.JOBS.search(name)]
        return f"{clipped(facets.query, 6)} jobs".strip(), ""
    if facets.query:
        thing, wider = named(facets.query, 10), path[-1:]
    elif facets.names and not facets.origin and verb != "Buy":
        thing, wider, facets.names = named(" ".join(facets.names[:3])), [], []
    elif verb == "Buy" and path and all(action.role != "AXLink" for action in actions):
        facets.entered, facets.filters = [], []
        return listed(path[:3]), ""
    elif len(path) > _MOST_SECTIONS and not any(action.arrival or action.role == "AXLink" for action in actions):
        return "", ""
    elif (facets.origin or facets.dates or facets.times) and not aspect and (sought := _sought(actions)):
        facets.filters[:0] = [
            name for name in path[-2:] if len(name.split()) > 1 or not known.THINGS[sought].search(name)
        ]
        return sought, ""
    elif path:
        thing, wider = path[-1] if aspect or path[-1][0].islower() else named(path[-1]), path[-3:-1]
    else:
        thing, wider = _entered_thing(facets), []
    if aspect:
        return f"the {lowered(aspect.capitalize())}" + f" for {thing}" * bool(thing), _under(wider[-1:], thing)
    narrowed = facets.place or facets.origin or facets.filters or facets.entered or facets.dates or facets.sort
    return thing or (narrowed and (_sought(actions) or "results")) or "", _under(wider, thing)


def _ends_on_a_section(actions: list[Action]) -> bool:
    return actions[-1].verb == Verb.CLICK and actions[-1].role in ("AXLink", "AXHeading", "AXRadioButton")


def _entered_thing(facets: Facets) -> str:
    """With no search or section to name it: what was picked from lists, such as a make, or what was opened."""
    names = [value for value in facets.entered if len(value.split()) <= 2 and not re.search(r"\s\d|\d\s|^\W", value)][
        :3
    ]
    if any(name[0].isalpha() for name in names):
        facets.entered = [value for value in facets.entered if value not in names]
        return " ".join(names)
    return named(facets.item) if facets.item else ""


def _sought(actions: list[Action]) -> str:
    shown = " ".join(f"{action.label[:100]} {action.spot.title[:100]}" for action in actions[:50])
    return next((thing for thing, cue in known.THINGS.items() if cue.search(shown)), "")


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
    near = "near" if place[-1:].isdigit() else "in"
    return [origin and f"from {origin}", destination and f"to {destination}", place and f"{near} {place}"]


def _when(facets: Facets) -> list[str]:
    dates, times = list(dict.fromkeys(facets.dates))[-2:], list(dict.fromkeys(facets.times))
    days = f"from {dates[0]} to {dates[1]}" if len(dates) == 2 else f"on {dates[0]}" if dates else ""
    if not dates and len(facets.days) == 2:
        days = f"from day {facets.days[0]} to {facets.days[1]}"
    return [days, f"at {listed(times[:2])}" if times else ""]


def _price(facets: Facets) -> str:
    if facets.low.lstrip("$€£") not in ("", "0") and facets.high:
        return f"between {facets.low} and {facets.high}" if facets.low != facets.high else f"from {facets.low}"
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
    if 1 < len(set(pages)) <= 3:
        return Phrase(f"Look at {listed([named(page, 5) for page in dict.fromkeys(pages)])}", [f"in {listed(sites)}"])
    return Phrase(
        f"Look through {'pages' if actions[0].spot.url else 'windows'}", where=f"in {listed(sites)}" * bool(sites)
    )
