"""How shops, timetables and catalogues word their controls."""

import re

from recreplay_core.describe.rules.words import pattern

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
DATE = re.compile(
    rf"\b{_MONTH}\.? \d{{1,2}}\b|\b\d{{1,2}} {_MONTH}\b|\b\d{{1,2}}/\d{{1,2}}/\d{{2,4}}|\b\d{{4}}-\d\d-\d\d",
    re.IGNORECASE,
)
TIME = re.compile(r"\d{1,2}(?::\d\d ?(?:[ap]\.?m\b\.?)?| ?[ap]m\b)", re.IGNORECASE)
POSTCODE = re.compile(r"\d{5}")

ORIGIN = pattern("from, origin, depart\\w*, leaving, start(?:ing)? (?:point|location), von, départ, origen, 出発")
DESTINATION = pattern("to, destination, arriv\\w*, going, nach, destino, 到着")
PLACE = pattern("location, city, zip, postal, postcode, where, address, near, airport, store, region, state")
LOW = pattern("min, minimum, from, lowest")
HIGH = pattern("max, maximum, to, highest, budget")
FLYING = pattern("fly\\w*, flights?, airports?, airlines?")

SORT = pattern("sort\\w*, order by")
SORT_PREFIX = re.compile(r"^.{0,12}?\bsort(?:ed)?(?: by)?:? ", re.IGNORECASE)
ORDERING = pattern(
    "(?:low|high)\\w* to (?:low|high)\\w*, (?:low|high)est, cheapest, newest, oldest, ascending, descending, a-z,"
    "most (?:popular|recent|reviewed|viewed), sort(?:ed)? by \\w+, \\w+est first"
)
CRITERION = re.compile(
    r"[$€£]\s?\d|\d ?(?:\"|%|\+|stars?|inch|gb|tb|hours?|miles?|km)|\b(?:free|in stock|on sale|only|under|up to|less than|& up)\b",
    re.IGNORECASE,
)
NO_CHOICE = pattern("all, any, none, select, default, relevance")

FURNITURE = pattern(
    "(?:main |site |navigation |nav )?(?:menu|drawer|navigation|toggle), home, all, more, less, next(?: \\w+)?,"
    "prev(?:ious)?(?: \\w+)?, back, close(?: \\w+)?, dismiss, ok(?:ay)?, yes, no, done, go, continue(?: \\w+)*, skip,"
    "got it, accept(?: all)?(?: cookies)?, apply(?: \\w+)?, submit(?: \\w+)*, update(?: \\w+)?, search\\w*(?: .*)?, find,"
    "(?:\\d+ )?results?, details?, shop, browse, explore, select, choose, view, see, show, open, expand(?: \\w+)?,"
    "(?:read|learn|load) more, products?, departments?, categories, add, remove, plus, minus, increase.*, decrease.*,"
    "increment.*, decrement.*, on, off, edit, change(?: \\w+)?, clear(?: \\w+)?, reset, icon, logo, button, link,"
    "get started, start, cart, bag, basket, undo, redo, \\w, deals?, now"
)
"""Controls that say nothing of what was wanted."""
FACET_HEADING = pattern(
    "(?:\\w+ )?filters?(?: .*)?, refine(?: \\w+)?, sort\\w*(?: by)?(?::? .*)?, (?:\\w+ )?(?:price|rating|type|size|class)s?,"
    "price range, brands?, colou?rs?, condition, category, material, style, genres?, format, features?, availability,"
    "status, gender, duration, amenities, dates?, guests?, travell?ers?, passengers?"
)
OPENS_PICKER = pattern("selected, current(?:ly)? \\w+ is, calendar, date picker")
JUNK = re.compile(r"[{}<>]|^[\w]+(?:[-_]\w+){2,}$|^[a-z]+[-_]\d+$|^\W|https?:")
COUNT = re.compile(r"\s*\(\s*[\d,.]+[k+]?\s*(?:\w+\s*)?\)|\s[\d,]+ (?:items?|results?|products?)\b.*", re.IGNORECASE)
WRAPPING = re.compile(
    r"^(?:(?:visit|go to|open|load|browse|view|see|show|shop|explore|select|toggle|click to|icon of|image of|find)"
    r"(?: (?:all|the|an?|by|our))*|(?:refine|filter) by[^:]*:)\s+"
    r"|\s(?:page|menu|submenu|select|button|link|icon|tab|logo)$",
    re.IGNORECASE,
)
CHECKOUT = pattern("check ?out, place (?:your )?order, buy(?: it)? now")
BOOKING = pattern("book, reserve, schedule, rent")
