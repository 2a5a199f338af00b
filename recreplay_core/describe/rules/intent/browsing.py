"""The goal of searching and browsing: what was looked for, and how it was narrowed down."""

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import is_search
from recreplay_core.describe.rules.english import is_wordy, listed, lowered, ordinal, topic_words
from recreplay_core.describe.rules.intent.clicks import facets_of
from recreplay_core.describe.rules.intent.facets import Facets
from recreplay_core.describe.rules.intent.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.intent.subject import MOST_SECTIONS, fresh, subject_of
from recreplay_core.describe.rules.places import page_name, site_name
from recreplay_core.describe.rules.task import Action, Verb

_MOST_FILTERS = 4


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
    subject, context = subject_of(facets, actions, verb, listed_item=bool(listing))
    if not subject and " " not in facets.deed:
        return None
    if facets.deed and verb == "Find" and not listing:
        verb, subject = _deed(facets.deed, subject)
    best = next((word for word, order in known.SUPERLATIVES.items() if order.search(facets.sort)), "")
    subject = f"{best} {subject.removeprefix('the ').removeprefix('a ')}" if best else subject
    details = [context, *_where(facets), _when(facets), _price(facets)]
    said = " ".join([subject, *details])
    chosen = fresh([*facets.names, *facets.entered, *facets.parts, *facets.filters], said)
    for link, form in (("for", known.PARTY), ("within", known.DISTANCE)):
        details += [f"{link} {value.lower()}" for value in chosen if form.fullmatch(value)][-1:]
        chosen = [value for value in chosen if not form.fullmatch(value)]
    chosen = [value for value in chosen if not (value.isdecimal() and len(value) < 4)]
    if chosen and all(known.FEATURE.search(name) for name in chosen):
        details.append(f"with {listed([name.lower() if name.istitle() else name for name in chosen[:_MOST_FILTERS]])}")
        chosen = []
    where = at(actions[-1].spot)
    if listing:
        return Phrase(f"Add {subject}", details, f"to the {listing} {where}", [_choosing(chosen)])
    order = f", sorted by {_sort(facets.sort)}" * bool(facets.sort and not best)
    return Phrase(f"{verb} {subject}", details, where, [_narrowed(chosen, facets, actions), order])


def about(actions: list[Action], noun: str) -> str:
    """The clause that says what the links on the way to a form had picked."""
    if all(action.role != "AXLink" for action in actions):
        return ""
    facets = facets_of(actions)
    thing = facets.query or facets.scope or "".join(facets.path[-1:])
    thing = thing * (not topic_words(thing) & topic_words(noun))
    return " ".join(filter(None, [thing and f"for {named(thing)}", *_where(facets), _when(facets)]))


def _narrowed(chosen: list[str], facets: Facets, actions: list[Action]) -> str:
    last = actions[-1]
    opens = last.verb == Verb.CLICK and last.role in ("AXLink", "AXHeading") and facets.parts
    if opens and len(chosen) == 1 and chosen[0].casefold() in last.label.casefold():
        return f", and open {named(chosen[0])}"
    return _choosing(chosen, "filtered by") if facets.filters else _choosing(chosen)


def _choosing(chosen: list[str], link: str = "choosing") -> str:
    """ "Choosing" is true of a filter, a tab, an option and a result alike."""
    return f", {link} {listed(chosen[:_MOST_FILTERS])}" if chosen else ""


def _deed(deed: str, subject: str) -> tuple[str, str]:
    verb, _, what = clipped(deed, 8).partition(" ")
    if not what or topic_words(what) <= topic_words(subject):
        return verb, subject
    if topic_words(subject) <= topic_words(what) or " for " in what:
        return verb, what
    return verb, f"{lowered(what)} for {subject}"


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


def _where(facets: Facets) -> list[str]:
    origin, destination, place = (clipped(name, 5) for name in (facets.origin, facets.destination, facets.place))
    near = "near" if place[-1:].isdigit() else "in"
    return [origin and f"from {origin}", destination and f"to {destination}", place and f"{near} {place}"]


def _when(facets: Facets) -> str:
    dates, times = list(dict.fromkeys(facets.dates))[-2:], facets.times[:2]
    if not dates and len(facets.days) == 2:
        dates = [f"the {ordinal(int(day))}" for day in facets.days]
    if len(dates) == 2:
        ends = [f"{date} at {time}" if time else date for date, time in zip(dates, [*times, "", ""], strict=False)]
        return f"from {ends[0]} to {ends[1]}"
    hours = f"from {times[0]} to {times[1]}" if len(set(times)) == 2 else f"at {times[0]}" if times else ""
    return " ".join(filter(None, [f"on {dates[0]}" if dates else "", hours]))


def _price(facets: Facets) -> str:
    low, high = facets.low if facets.low.lstrip("$€£") != "0" else "", facets.high
    if low and high:
        return f"between {low} and {high}" if low != high else f"from {low}"
    return f"under {high}" if high else f"over {low}" if low else ""


def _sort(order: str) -> str:
    return clipped(" ".join(order.lower().translate(str.maketrans(":()", "   ")).split()), 6)


def tour(actions: list[Action]) -> Phrase:
    """All that can be said when nothing shows a purpose."""
    sites = list(dict.fromkeys(clipped(site_name(action.spot), 3) for action in actions if action.spot.site))[:3]
    pages = [page for action in actions if (page := page_name(action.arrival or action.spot))]
    if sum(action.verb == Verb.CLICK for action in actions) > MOST_SECTIONS:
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
