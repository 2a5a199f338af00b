"""Street addresses that their layout gives away."""

from recreplay_core.privacy.findings import ADDRESS
from recreplay_core.privacy.shapes import Shape
from recreplay_core.privacy.terms import names_a_reference

_NAME = r"[A-ZÀ-ÖØ-ÞŁŚŻČŠŽ][A-Za-zÀ-ž'’.-]{1,24}"
_NUMBER = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,3})?"
_START = r"(?<![\w#$€£.:/-])(?<!\d,)"
_END = r"(?![\wÀ-ÿ])"
_BREAK = r"(?:,? |,?\r?\n)"

_WAYS = "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Terrace|Crescent|Parkway|Pkwy|Highway|Hwy|Mews"
_WAYS_OR_WORDS = (
    "Drive|Dr|Court|Ct|Way|Place|Pl|Close|Square|Sq|Circle|Cir|Row|Walk|Gardens|Grove|Hill|Park|Trail|Loop|Plaza|Quay"
    "|Parade|Rise|Green|View|Wharf|Yard|Alley|Broadway"
)
"""These also end other names, such as "2 Google Drive", so they need a town after them."""
_WAYS_AT_AN_END = "Drive|Dr|Court|Ct|Close|Way|Place|Gardens|Grove|Row|Parade|Quay|Wharf|Yard"
_HOUSES = "Cottage|House|Farm|Lodge|Barn"
_NOT_ALONE = r"(?! [A-Z][a-z]| [a-z]{4,}s\b)"
_NO_DISK = "(?<!Google )(?<!Hard )(?<!Shared )(?<!Flash )(?<!USB )(?<!Test )"
_STREET = rf"{_NUMBER},? (?:[NSEW]{{1,2}}\.? )?(?:(?:{_NAME}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,4}}(?<! [A-Z]\. )"
_UNIT = r"(?:(?:Apt|Apartment|Flat|Suite|Ste|Unit|Floor)\.? #?|#)\w{1,5}"
_POSTCODE = (
    r"(?:[A-Z]{2,3},? \d{4,5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|(?:[A-Z]{2} )?[A-Z]\d[A-Z] ?\d[A-Z]\d)"
)
_TOWN = rf"\.?(?: [NS][EW]\b)?(?:{_BREAK}{_UNIT})?(?:{_BREAK}{_NAME}){{0,5}}{_BREAK}{_POSTCODE}"
_POSTCODE_FIRST = rf"(?:{_BREAK}\d{{4,5}}(?:-\d{{3}}| ?[A-Z]{{2}})? {_NAME})"

_ENDINGS = "stra(?:ß|ss)e|str\\.|weg|gasse|allee|platz|straat|laan|gracht|gatan|vägen|veien"
_ENDINGS_OF_WORDS_TOO = "damm|ufer|ring|plein|vej|gade|katu"
_ROMANCE_WAYS = "Calle|C/|Avenida|Avda\\.|Av\\.|Paseo|Carrer|Carrera|Rua|Travessa|Praça|Via|Viale|Piazza|Corso|ul\\."
_FRENCH_WAYS = "[Rr]ue|[Aa]venue|av\\.|[Bb]oulevard|[Bb]d|[Cc]hemin|[Ii]mpasse|[Aa]llée|[Qq]uai|place|route|cours"
_PARTICLES = r"(?:(?:de|del|della|delle|degli|dei|di|da|do|das|dos|du|des|la|las|los|le) |[ld]['’]){0,2}"


def _is_no_reference(text: str, start: int, end: int) -> bool:
    return not names_a_reference(text, start)


def _address(cue: str, pattern: str) -> Shape:
    return Shape(ADDRESS, cue, f"{_START}(?:{pattern}){_END}", _is_no_reference)


SHAPES = (
    _address(
        rf" (?:{_WAYS}|{_WAYS.upper()}|{_WAYS_OR_WORDS})\b",
        rf"(?:{_UNIT},? )?{_STREET}(?:(?:{_WAYS}|{_WAYS.upper()}|{_WAYS_OR_WORDS}){_TOWN}"
        rf"|(?:{_WAYS}|{_WAYS_OR_WORDS})\.?,? {_UNIT}|(?:{_WAYS})\b{_NOT_ALONE}"
        rf"|{_NO_DISK}(?:{_WAYS_AT_AN_END})(?=, [A-Z][a-z]|[.\"\t\r\n]|$))|{_UNIT},? {_STREET}(?:{_WAYS_OR_WORDS})",
    ),
    # A house with a name in place of a number.
    _address(rf" (?:{_HOUSES}), ", rf"{_NAME} (?:{_HOUSES}), (?:{_NAME} ){{1,3}}(?:{_WAYS}|{_WAYS_AT_AN_END})"),
    # After a flat and a house number, any name is a street's.
    _address(r"\b(?:Flat|Apartment|Apt\.?) \w+, \d", rf"{_UNIT}, {_STREET}{_NAME}"),
    _address(r"(?i)\bP\.? ?O\.? Box \d", rf"(?i:P\.? ?O\.? Box) \d{{1,6}}(?:{_TOWN})?"),
    _address(
        rf"(?:{_ENDINGS_OF_WORDS_TOO}) \d+\w?[,\n]\s?\d{{4}}",
        rf"{_NAME}(?:{_ENDINGS_OF_WORDS_TOO}) \d{{1,3}}[a-h]?{_POSTCODE_FIRST}",
    ),
    # Typed in small letters, it needs its state and its ZIP code.
    _address(r", [a-z]{2} \d{5}", rf"(?i:{_STREET}(?:{_WAYS}|{_WAYS_OR_WORDS}){_TOWN})"),
    # Any name, where a house number, a postcode and a town follow as they do in much of Europe.
    _address(r" \d{1,3}[a-h]?, \d{5} \S", rf"{_NAME}(?: (?:de[mnr] )?{_NAME})? \d{{1,3}}[a-h]?, \d{{5}} {_NAME}"),
    # Germany, the Netherlands and the Nordic countries.
    _address(
        rf"(?i)(?:{_ENDINGS}) ?\d",
        rf"(?:{_NAME}(?:{_ENDINGS})|{_NAME}[ -](?:Stra(?:ß|ss)e|Str\.|Allee|Weg|Gasse)) ?\d{{1,3}}(?: ?[a-h]\b)?"
        rf"(?![.,:]\d){_POSTCODE_FIRST}?",
    ),
    _address(
        rf"\d(?: ?bis| ?ter)?,? (?:{_FRENCH_WAYS}) ",
        rf"\d{{1,4}}(?: ?bis| ?ter)?,? (?:{_FRENCH_WAYS}) {_PARTICLES}{_NAME}(?: {_PARTICLES}{_NAME}){{0,3}}"
        rf"{_POSTCODE_FIRST}?",
    ),
    # Spain, Portugal, Italy, Poland and Latin America. "Via Slack 2" has no town.
    _address(
        rf"(?:{_ROMANCE_WAYS}) [^\n]+\d",
        rf"(?:{_ROMANCE_WAYS})(?: {_PARTICLES}{_NAME}){{1,4}},? (?:n[º°.] ?)?\d{{1,4}}[A-Z]?(?:, \d[º°ª]? ?\w{{0,4}})?"
        rf"{_POSTCODE_FIRST}|(?!(?:Via|Corso) [A-Z])(?:{_ROMANCE_WAYS})(?: {_PARTICLES}{_NAME}){{1,4}},? \d{{1,3}}"
        r"(?:, (?:apto?|piso|int|andar)\.? \w{1,4})?",
    ),
    # Japan and China, where an address runs on from the words around it.
    Shape(
        ADDRESS,
        r"[市区町村][^\s]*\d+(?:丁目|-\d|番|号)",
        r"(?:〒?\d{3}-\d{4} ?)?[\u4e00-\u9fff]{1,8}[市区町村][\u4e00-\u9fffヶケの]{0,12}"
        r"\d{1,4}(?:丁目|番地?|号|-\d{1,4})(?:-?\d{1,4}[番号]?){0,3}",
    ),
)
