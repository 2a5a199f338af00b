"""A step's address and control, as templates in which the record worked on is an input."""

import re
from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import unquote, unquote_plus

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Pane
from recreplay_core.recording.dates import read_date
from recreplay_core.recording.ids import has_record_part, ids_in
from recreplay_core.recording.labels import clean_label, row_name
from recreplay_core.recording.roles import role_of
from recreplay_core.recording.urls import parts_of, query_of
from recreplay_core.skills.model import ANY_TEXT, Target
from recreplay_core.skills.placeholders import literal, names_in
from recreplay_core.skills.planning.scope import FILE_NAME, Scope, short
from recreplay_core.task.controls import reading_of, verb_of_title
from recreplay_core.task.model import Action, Purpose, Verb
from recreplay_core.task.places import WRITTEN_IN, Spot
from recreplay_core.task.subjects import cells_beside, name_in
from recreplay_core.task.topics import are_related

_COUNTER = regex(r"\s?\(\d+\)$")
_BADGE = regex(r" \d+$")
"""As in the tab "Issues 7", whose page is titled without it."""
_GENERIC_LINK = regex(r"(?i)(?:view|show|open|edit|details|more|next|previous|back|continue)\b")
_AFTER_A_NUMBER = regex(r"(/\d+)/[^/]+$")
_NUMBERED = regex(r"#\d")
"""As in "#1 - {{issue}}", where the number is the recorded record's."""
_PICKS_A_ROW = regex(r"(?i)(?:select|check|tick)\b")
_PICKER = regex(r"(?i)choose|select|pick")
_NAMED_BY_THEIR_FIELD = {Verb.ENTER, Verb.CHOOSE, Verb.ATTACH, Verb.SUBMIT, Verb.PASTE}
_NOT_COLLECTIONS = "settings preferences options tools docs apps admin s us status analytics reports".split()
_NOT_RECORDS = frozenset(
    """new add create edit import export search list all index home overview dashboard pending
    open closed draft inbox compose upload archive login view form""".split()
)


def place_of(spot: Spot, pane: Pane | None, scope: Scope) -> Target:
    target = Target(app=spot.app, site=_site_of(spot.url, spot.site_name, scope))
    # Where an input names the document, its recorded title would find the wrong window.
    if not (spot.kind in WRITTEN_IN and scope.known(spot.page)):
        target.page = short(spot.page)
    if pane:
        target.tab, target.frame = pane.tab, list(pane.frame)
        target.frame_selectors = list(pane.frame_selectors)
        target.frame_site = _site_of(pane.frame_url, "frame", scope)
    return target


def control_of(rounds: list[Action], scope: Scope, before: Action | None = None) -> Target:
    action, elements = rounds[0], [one.target for one in rounds]
    target, element = place_of(action.spot, action.pane, scope), action.target
    target.role, target.column = role_of(element), short(element.column)
    if cells := [one.cell for one in elements if element.cell]:
        target.cell = scope.fixed(_shared(cells)) or item_named(cells, scope, "cell")
        return target
    rows = list(map(_row_of, rounds))
    # A control may be called after its row or column, or after the text that is copied from it.
    is_borrowed = not element.title and action.label in (rows[0], clean_label(element.column))
    is_text = target.role in ("", "text") or action.label == action.value
    is_copied = action.verb is Verb.COPY and is_text
    label = "" if is_borrowed or is_copied else _label(rounds, before, scope)
    is_beside = action.label == clean_label(element.nearby)
    target.label, target.nearby = ("", label) if is_beside else (label, "")
    if all(rows) and (not names_in(label) or action.verb is Verb.PICK):
        target.row = _row_named(rows, action, scope)
    target.group = _context([one.group for one in elements], scope)
    target.dialog = _context([one.dialog for one in elements], scope)
    target.name = "" if target.row else _shared([one.name for one in elements])
    # The recorded id and selectors would find the recorded record, whichever was asked for.
    if not names_in(label + target.row):
        target.identifier = _shared([one.identifier for one in elements])
        shared = [text for text in element.selectors if all(text in one.selectors for one in elements)]
        target.selectors = [text for text in shared if not _holds_a_value(text, action)]
    return target


def _row_named(rows: list[str], action: Action, scope: Scope) -> str:
    """Two rows that only share a cell, such as a date or an owner, are two records."""
    cells, met = set(cells_beside(action)), scope.listed.setdefault((scope.rows, rows[0]), [])
    for others, asked in met:
        if (ids_in(rows[0]) and not read_date(rows[0])) or cells <= others or others <= cells:
            return asked
    met.append((cells, item_named(rows, scope, how="by any cell that only its row holds", is_another=bool(met))))
    return met[-1][1]


def item_named(
    names: Sequence[str], scope: Scope, noun: str = "", how: str = "as it is listed", *, is_another: bool = False
) -> str:
    """The placeholder for a record or file that was picked by its name."""
    if noun in ("", "item"):
        changed = "".join(change.noun for change in scope.goal.changes[:1])
        noun = "file" if FILE_NAME.fullmatch(names[0]) else singular(changed) or "item"
    return (scope.ask if is_another else scope.need)(f"The {noun}, {how}", names, "text", noun)


def names_a_record(action: Action) -> bool:
    """Whether the whole label is one record's or option's name."""
    role = role_of(action.target)
    if role in ("link", "text"):
        return bool(_noun_opened(action)) or has_record_part(action.label)
    is_item = role in ("row", "cell") or (role == "img" and bool(FILE_NAME.fullmatch(action.label)))
    return action.verb is Verb.PICK or (is_item and action.verb not in (Verb.ENTER, Verb.MENU))


def _label(rounds: list[Action], before: Action | None, scope: Scope) -> str:
    action, labels = rounds[0], [_COUNTER.sub("", one.label) for one in rounds]
    if action.arrival and not action.arrival.ids and all(_BADGE.sub("", one) == action.arrival.name for one in labels):
        labels = [action.arrival.name]
    label, group = labels[0], action.target.group
    if action.verb is Verb.PICK and label:
        # An arrow key leaves one option for another, and a recording may show only the first.
        seen = [one.label for one in rounds if one.checked is not False]
        return scope.ask(group or "The option to pick", seen, "choice", group or "option")
    if len(set(labels)) > 1:
        return scope.varying(labels, lambda names: item_named(names, scope, _noun_opened(action)))
    if action.verb is Verb.SEE:
        return scope.known(label) or scope.recall(label)
    if not label or action.verb in _NAMED_BY_THEIR_FIELD:
        return scope.fixed(label)
    if before and before.verb is Verb.CLICK and not (before.role or before.arrival):
        # It may be a picker that the recorder did not know for one.
        if label.isdecimal():
            return scope.ask("The day, in the month that the page first shows", labels, "text", "day")
        if _PICKER.match(before.label) and not (action.role or action.label_verb):
            return scope.ask("The option to pick", labels, "text", "option")
    is_a_result = before and before.purpose is Purpose.SEARCH and action.role == "AXLink"
    is_a_result = is_a_result and not _GENERIC_LINK.fullmatch(label)
    if is_a_result or names_a_record(action):
        return item_named(labels, scope, _record_noun(action.arrival or Spot()))
    if action.verb is Verb.TOGGLE and _PICKS_A_ROW.match(label) and (quoted := name_in(label)):
        item_named(quoted, scope)
    for name in scope.records:
        # A link that is only the name of a page, as in a menu, has been judged by its address.
        if name and name in label and not (action.arrival and name == label):
            item_named([name], scope)
    if action.role == "AXButton" and action.target.dialog and not action.spot.is_web:
        # Its record was picked before the dialog opened, so a number of its own is a part of its name.
        return scope.recall(label)
    return scope.generalise(label)


def _noun_opened(click: Action) -> str:
    """The kind of record that the click opened by its name, if any."""
    page, label = click.arrival, click.label
    if page is None or click.writes or (click.label_verb and label not in page.parts[1:]) or _GENERIC_LINK.match(label):
        return ""
    last = page.url.rstrip("/").rpartition("/")[2]
    is_numbered = bool(re.search(r"[?\d]", page.url.split("/", 3)[-1]))
    if is_numbered and click.target.column and not reading_of(label).is_plain:
        return _record_noun(page) or "item"
    if verb_of_title("".join(page.parts[:1])) and not has_record_part(label):
        return ""
    # A word in an address may as well name a form, so there the label must be that word.
    # Many pages are titled by their id alone, and are opened by a link that gives their subject.
    is_its_name = are_related(label, f"{page.page} {last}" if is_numbered else last)
    return _record_noun(page) if is_its_name or (has_record_part(last) and " " in label) else ""


def _row_of(action: Action) -> str:
    """The name of the record whose row holds the control, if any."""
    first = row_name(action.target).strip()
    if first == action.target.nearby.strip():
        return first
    # The first cell may be one that many rows share. An id is not, nor is what the app names next.
    shown = " ".join([(action.arrival or Spot()).title, *(said.text for said in action.messages)])
    cells = cells_beside(action)
    return next((cell for cell in cells if ids_in(cell) or cell in shown), "".join(cells[:1]))


def _context(texts: list[str], scope: Scope) -> str:
    """The name of a group or dialog, unless it changes in a way that no input explains."""
    template = scope.recall(_shared(texts[:1]))
    if _NUMBERED.search(template):
        return ""
    return template if names_in(template) or (_shared(texts) and not has_record_part(template)) else ""


def _shared(names: list[str]) -> str:
    return names[0] if len(set(names)) == 1 and not PLACEHOLDER.search(names[0]) else ""


def _holds_a_value(selector: str, action: Action) -> bool:
    values = [action.value, action.before, *action.files] if selector.startswith(("aria/", "text/")) else []
    return bool(PLACEHOLDER.search(selector)) or any(one in selector for one in values if one)


def _site_of(url: str, name: str, scope: Scope) -> str:
    """The placeholder for the scheme and host. Credentials are left out."""
    parts = parts_of(url)
    origin = f"{parts.scheme or 'https'}://{parts.netloc.rpartition('@')[2]}"
    name = name.lower().partition(":")[0] if name.isascii() and name[:1].isalpha() else "site"
    return url and scope.constant(f"{name} url", origin)


def address_of(spots: list[Spot], scope: Scope) -> str:
    """`spots` has the page of each round."""
    spot, urls = spots[0], [spot.url for spot in spots]
    if len(set(urls)) > 1:
        return scope.ask(f"The address of a page on {spot.site_name}", urls, "url", "page url")
    parts, site = parts_of(spot.url), _site_of(spot.url, spot.site_name, scope)
    address = site + "/".join(_segment(text, noun, scope) for text, noun in _nouns(parts.path))
    if parts.query:
        address += "?" + "&".join(_parameter(pair, spot, scope) for pair in parts.query.split("&"))
    return f"{address}#{scope.recall(parts.fragment)}" if parts.fragment else address


def steady_path(url: str, scope: Scope) -> str:
    """With ANY_TEXT for each segment that may name a record, as words with hyphens often do."""
    return "/".join(
        ANY_TEXT if noun or "-" in text or scope.steady_part(unquote(text)) != text else text
        for text, noun in _nouns(parts_of(url).path)
    )


def _record_noun(spot: Spot) -> str:
    """The kind of record at an address: "ticket" for /tickets/41 and /tickets/41/edit."""
    parts = parts_of(spot.url)
    path = f"{parts.path}/{parts.fragment}".rstrip("/")
    # After a record's number, a last segment only names it again or says what is done with it.
    _, noun = _nouns(_AFTER_A_NUMBER.sub(r"\1", path))[-1]
    has_an_id = any(key.lower().endswith("id") for key in query_of(spot.url))
    return noun or ("item" if has_an_id else "")


def _nouns(path: str) -> list[tuple[str, str]]:
    """Each segment, with the kind of record that it names, if any."""
    return [(text, _noun(before.lower(), text)) for before, text in pairwise(["", *path.split("/")])]


def _noun(before: str, text: str) -> str:
    noun = singular(before) if before.isalpha() and before not in _NOT_COLLECTIONS else ""
    if _is_an_id(text) or text.isdigit():
        return noun or "item"
    is_a_name = text and _NOT_RECORDS.isdisjoint(re.split("[-_]", text.lower()))
    return noun if is_a_name and noun != before and not text.endswith(("s", ".html", ".php")) else ""


def _segment(text: str, noun: str, scope: Scope) -> str:
    value = unquote(text)
    if noun := noun or ("item" if value and value in scope.confirmed else ""):
        return scope.need(f"The {noun}, as its address names it", [value], "text", noun)
    return scope.recall(value) if value and scope.known(value) else literal(text)


def _parameter(pair: str, spot: Spot, scope: Scope) -> str:
    key, _, value = pair.partition("=")
    value = unquote_plus(value)
    if value and value.replace("_", " ") == spot.name and value != spot.query and key.lower() != "id":
        return f"{scope.recall(key)}={scope.need('The page, as its address names it', [value], 'text', 'page')}"
    if not value or not (value == spot.query or key.lower() == "id" or _is_an_id(value)):
        return scope.recall(pair)
    label = "Search terms" if value == spot.query or key == "q" else key
    return f"{scope.recall(key)}={scope.need(label, [value])}"


def _is_an_id(text: str) -> bool:
    return has_record_part(text) or bool(PLACEHOLDER.search(text))
