"""How shops, timetables and catalogues word their controls."""

import re

from recreplay_core.describe.rules.words import pattern

MONTHS = {
    month[:3].lower(): month
    for month in "January February March April May June July August September October November December".split()
}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
DATE = re.compile(
    rf"\b{_MONTH}\.? \d{{1,2}}\b|\b\d{{1,2}} {_MONTH}\b|\b\d{{1,2}}/\d{{1,2}}/\d{{2,4}}|\b\d{{4}}-\d\d-\d\d",
    re.IGNORECASE | re.ASCII,
)
TIME = re.compile(r"\d{1,2}(?::\d\d ?(?:[ap]\.?m\b\.?)?| ?[ap]m\b)", re.IGNORECASE)
WEEKDAY_INSIDE = re.compile(r"(?<=\d), \w+day,(?= )")
"""As in "10, Monday, April"."""
TIME_SPAN = re.compile(rf"({TIME.pattern}) ?(?:[-–—]|to) ?({TIME.pattern})", re.IGNORECASE)
POSTCODE = re.compile(r"\d{5}")

ORIGIN = pattern(r"from, origin, depart\w*, leaving, start(?:ing)? (?:point|location), von, départ, origen, 出発")
DESTINATION = pattern(r"to, destination, arriv\w*, going, nach, destino, 到着")
PLACE = pattern(
    "^pick.?up$, location, city, zip, postal, postcode, where, address, near, airport, store, region, state"
)
LOW = pattern("min, minimum, ^from$, (?:price|year) from, lowest, lower")
HIGH = pattern("max, maximum, ^to$, (?:price|year|up) to, highest, upper, budget")

SORT = pattern(r"sort\w*, order by")
SORT_PREFIX = re.compile(r"^.{0,12}?\bsort(?:ed)?(?: by)?:? ", re.IGNORECASE)
ORDERING = pattern(
    r"(?:low|high)\w* to (?:low|high)\w*, (?:low|high)est, cheapest, newest, oldest, ascending, descending,"
    r"(?:name|title) a-z, newly listed, soonest, (?:long|short)\w* to (?:long|short)\w*,"
    r"most (?:popular|recent|reviewed|viewed), sort(?:ed)? by \w+, \w+est first"
)
CRITERION = re.compile(
    r"[$€£]\s?\d|\d ?(?:\"|%|\+|stars?|inch|gb|tb|hours?|miles?|km)"
    r"|\b(?:free|in stock|on sale|only|under|up to|less than|& up)\b",
    re.IGNORECASE,
)
NAME = pattern("name, make, model, year, title, brand")
FEATURE = re.compile(r"^free |^\d\S* \w{3}|\w (?:delivery|shipping|pickup|\w+(?:ation|ility))$", re.IGNORECASE)
"""A filter that reads well after "with"."""
PARTY = re.compile(r"\d+ (?:guests?|adults?|people|persons?|travell?ers?|passengers?|tickets?|children)", re.IGNORECASE)
DISTANCE = re.compile(r"\d+ (?:miles?|mi|km)", re.IGNORECASE)
NO_CHOICE = pattern("all, any, none, select, default, relevance")

FURNITURE = pattern(
    "(?:main |site |navigation |nav |global |more )?(?:menu|drawer|navigation|toggle|dropdown), main, home, all,"
    r"more, less, next(?: \w+)?, prev(?:ious)?(?: \w+)?, back, close(?: \w+)?, dismiss, ok(?:ay)?, yes, no, done,"
    r"go, skip, continue(?: \w+)*, got it, accept(?: all)?(?: cookies)?, apply(?: \w+)*, submit(?: \w+)*,"
    r"update(?: \w+)?, search\w*(?: .*)?, find, (?:[\d+]+ )?results?, shop, browse, explore, select, choose,"
    r"view, see, show, open, expand(?: \w+)?, (?:read|learn|load|show|see) more, products?, departments?,"
    "categories, add, remove, plus, minus, increase.*, decrease.*, increment.*, decrement.*, on, off, edit,"
    r"change(?: \w+)?, clear(?: \w+)?, reset, icon, logo, button, link, get started, start, cart, bag, basket,"
    r"undo, redo, \w, now, only, us, ellipsis, featured, (?:list|grid|gallery|compact|map) view, best match,"
    r"(?:show|see|view) [\d+]+.*, play/pause, pause, mute, (?:proceed|go) to .*, (?:view|see) (?:deal|details?),"
    r"(?:\w+ )?details?(?: of .*)?, (?:\w+ )?anywhere, any \w+, \W?[\d+]+ (?:more|items?),"
    r"(?:shopping |view )?(?:cart|bag|basket)\b.*, more .*, no\W+thanks.*, look up, done \w+, enter .*, when,"
    "where, check.in.*, (?:best|top) match(?:es)?, all stores, relevance, sidebar, discover,"
    "(?:mon|tue|wed|thu|fri|sat|sun)(?:day)?, (?:see|show|view|shop) all, .* below, flexible dates?"
)
"""Controls that say nothing of what was wanted."""
FACET_HEADING = pattern(
    r"(?:\w+ )?filters?(?: .*)?, refine(?: \w+)?, sort\w*(?: by)?(?::? .*)?, price range, brands?, colou?rs?,"
    r"condition, (?:[\w/]+ )?(?:[\w/]+ )?(?:price|rating|type|size|class|option)s?, category, material, style, genres?,"
    "format, features?, availability, gender, duration, amenities, dates?, guests?, travell?ers?, passengers?,"
    r"make, model, year, form, discount, distance, activity, topic, platform, location, \w+ for, shape, city,"
    r"fare, state(?: / \w+)?, store, (?:\w+ )?(?:age|status|capacity|format|history|language|length), flavou?r,"
    r"memory, author, add (?:guests|dates), \w+ per \w+, by \w+(?: or \w+)?"
)
FACET_WORD = pattern("range, type, rating, size, options?, level, by")
ASPECT = pattern(
    "stats, statistics, scores?, scoreboard, standings, rankings?, schedules?, roster, news, bio, biography,"
    "odds, reviews?, ratings, photos, videos, trailers?, maps?, menus?, hours, directions, weather, alerts,"
    "history, results, info, information, polic(?:y|ies), faqs?, guides?, showtimes, specs, specifications,"
    "fixtures, events, deals, offers, warnings, ingredients, gallery, profile, calendar, cast,"
    "injuries, leaders, inventory, settings, conditions, prices, pricing, fees"
)
"""Sections that tell about some other thing."""
THINGS = {
    "flights": pattern(r"origin, fly\w*, flights?, airlines?, round-?trip, one-?way"),
    "a rental car": pattern(
        "vehicles?, renter, driver'?s? age, car (?:type|class|rentals?|hire), pick-? ?up (?:location|time|date)"
    ),
    "a restaurant": pattern("restaurants?, cuisines?, party of, dining, dinner, lunch"),
    "a place to stay": pattern("stays, nights?, check.in"),
    "a hotel": pattern("hotels?, property, rooms?"),
    "jobs": pattern("jobs?, careers?, positions"),
    "a train": pattern("trains?, stations?"),
    "tickets": pattern("tickets?, seats?"),
    "things to do": pattern("tours?, activit(?:y|ies), attractions, things to do, where to"),
    "a store": pattern("stores?"),
}
"""What a search is for, by the words on its controls, where nothing typed says so."""
SUPERLATIVES = {
    "the cheapest": pattern(r"price.*low\w* to high\w*, price.*lowest, lowest price, cheapest, price.*ascending"),
    "the most expensive": pattern(r"price.*high\w* to low\w*, price.*highest, highest price, price.*descending"),
    "the newest": pattern("newest, most recent, newly listed"),
    "the most popular": pattern("most popular, popularity"),
    "the highest rated": pattern(r"(?:highest|top|best) (?:rated|rating|reviewed), rating.*high\w* to low\w*"),
}
JOBS = pattern("careers?, jobs?, positions, vacancies")
DEEDS = frozenset(
    "build calculate compare contact design donate follow get join listen play rate read retrieve sell share track"
    " trade watch".split()
)
"""Verbs that a last click may begin with, and which then say what the visit was for."""
REFERENCE = pattern(r"(?:booking|confirmation|order|reservation|tracking|ticket|case) (?:number|reference|code|id)")
FINDS = re.compile(r"(?:find|locate|search for) (an? [a-z]+|[a-z]+s)(?: (?:by|near)\b.*)?", re.IGNORECASE)
"""A control that names what it finds: "Find a store"."""
SUBMITS = re.compile(r"(?:browse|show|search|see|view|find) [a-z]+", re.IGNORECASE)
"""The button of a search form: "Show flights"."""
CURRENT_PLACE = re.compile(r"(?:location|city|near):? \w", re.IGNORECASE)
"""A button that shows the place chosen so far, and opens a list of others."""
OPENS_PICKER = pattern(r"selected, current(?:ly)? \w+ is, calendar, date picker")
JUNK = re.compile(
    r"[{}<>]|^\w+(?:[-_]\w+){2,}$|^[a-z]+[-_]\d+$|^[^\w$€£]|https?:|[?!]$|^[A-Z]{3} [\d,.]+$|^\$\$|^[\d.]+$"
)
COUNT = re.compile(
    r"\s*\(\s*[\d,.]+[k+]?\s*(?:\w+\s*)?\)|\s[\d,]+ (?:items?|results?|products?)\b.*|^[\d,]+ (?=reviews)",
    re.IGNORECASE,
)
WRAPPING = re.compile(
    r"^(?:(?:visit|go to|open|load|browse|view|see|show|shop|explore|select|toggle|click to|find|check(?! in))"
    r"(?: (?:all|the|by|our))*|icon of|image of"
    r"|(?:refine|filter) by[^:]*:|(?:\w+ )?(?:poster|photo|picture|thumbnail) (?:of|for))\s+"
    r"|\s(?:link )?opens in a new (?:window|tab).*"
    r"|\s(?:page|submenu|select|button|link|icon|image|tab|logo|dropdown)$",
    re.IGNORECASE,
)
OPENED_MENU = re.compile(r"^(?:open|load|toggle|expand) (.+) menu$", re.IGNORECASE)
CHECKOUT = re.compile(r"^(?:\w+ (?:to |& )?)?checkout\b|^check out$|^place (?:your )?order|^buy now", re.IGNORECASE)
BOOKING = re.compile(r"(?:go to |continue to )?\b(book|reserve|rent|schedule(?= ))\b", re.IGNORECASE)
