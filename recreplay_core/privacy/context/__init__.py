"""Values that only their label gives away: `password=…`, `--token …`, "your code is …", "Passport no. …"."""

from collections.abc import Iterator

from recreplay_core.privacy.context.codes import codes_at
from recreplay_core.privacy.context.credentials import credential_at, credential_near
from recreplay_core.privacy.context.identifiers import identifier_at
from recreplay_core.privacy.context.links import Link, Style, links_after
from recreplay_core.privacy.context.personal import address_at, birth_date_at
from recreplay_core.privacy.context.tables import find_in_columns
from recreplay_core.privacy.findings import ADDRESS, BIRTH_DATE, CODE, PASSWORD, SECRET, Finding
from recreplay_core.privacy.terms import terms_in

_BEHIND, _AHEAD = 80, 600
_REMEMBERED = 1000
_FINDERS = {PASSWORD: credential_at, SECRET: credential_at, BIRTH_DATE: birth_date_at, ADDRESS: address_at}


def find_labelled(text: str) -> Iterator[Finding]:
    if not (terms := list(terms_in(text))):
        return
    if "\n" in text:
        yield from find_in_columns(text, (start for start, _, _ in terms))
    covered = 0
    # Logs repeat themselves, and a label in the same surroundings gives the same answer.
    fruitless: set[str] = set()
    for start, end, term in terms:
        if start < covered or (surroundings := text[max(start - _BEHIND, 0) : end + _AHEAD]) in fruitless:
            continue
        links = list(links_after(text, start, end, term))
        if found := next(filter(None, map(_values_at, links)), None):
            yield from found
            covered = found[-1].end
        elif links and (span := credential_near(links[0])):
            yield Finding(*span, term.kind)
        elif start >= _BEHIND and end + _AHEAD <= len(text) and len(fruitless) < _REMEMBERED:
            fruitless.add(surroundings)


def _values_at(link: Link) -> list[Finding]:
    kind = link.term.kind
    if kind == CODE:
        if codes := [Finding(*span, CODE) for span in codes_at(link)]:
            return codes
        # OAuth's `code` and an authenticator's seed are keys.
        kind, span = SECRET, credential_at(link) if link.style in (Style.ASSIGNED, Style.COLON) else None
    else:
        span = _FINDERS.get(kind, identifier_at)(link)
    return [Finding(*span, kind)] if span else []
