"""Values that only their label gives away: `password=…`, `--token …`, "your code is …", "Passport no. …"."""

from collections.abc import Iterator

from recreplay_core.privacy.context.codes import codes_at
from recreplay_core.privacy.context.credentials import credential_at, credential_near
from recreplay_core.privacy.context.identifiers import identifier_at
from recreplay_core.privacy.context.links import Link, links_after
from recreplay_core.privacy.context.tables import find_in_columns
from recreplay_core.privacy.findings import CODE, PASSWORD, SECRET, Finding
from recreplay_core.privacy.labels import terms_in


def find_labelled(text: str) -> Iterator[Finding]:
    if "\n" in text:
        yield from find_in_columns(text)
    covered = 0
    for start, end, term in terms_in(text):
        links = list(links_after(text, start, end, term)) if start >= covered else []
        if found := next(filter(None, map(_values_at, links)), None):
            yield from found
            covered = found[-1].end
        elif links and (span := credential_near(links[0])):
            yield Finding(*span, term.kind)


def _values_at(link: Link) -> list[Finding]:
    kind = link.term.kind
    if kind == CODE:
        if codes := [Finding(*span, CODE) for span in codes_at(link)]:
            return codes
        # OAuth's `code` and an authenticator's seed are keys.
        kind, span = SECRET, credential_at(link) if link.style == "=" else None
    else:
        span = credential_at(link) if kind in (PASSWORD, SECRET) else identifier_at(link)
    return [Finding(*span, kind)] if span else []
