"""An invented value: an amount, date, id, address, name or quotation that the recording does not hold."""

import re
from functools import cached_property

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.amounts import Amounts
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.phrases import GENERIC, looks_foreign, phrase, stems
from recreplay_core.scoring.grounding.tokens import MONTHS, mark_dates, plain
from recreplay_core.scoring.grounding.wording import quotations

_PLACEHOLDER = re.compile(r"\[[A-Z][A-Z_]*_\d+\]")
_CUT_WORD = re.compile(r"[^\s“„«「`\"']{0,60}(?:…|\.\.\.)")
_JOINED = re.compile(r"(?<!\S)\S*(?:[._/]\w|-\d)\S*")
_PIECE = re.compile(r"[a-z0-9][a-z0-9_./:@#%&=?+~-]*")
_ADDRESS = re.compile(r"://|[a-z0-9]{2}\.[a-z][a-z0-9]+|[a-z]_[a-z]")
_ID = re.compile(r"^[a-z][^0-9]*\d|\d[a-z]+\d|\d-[a-z]{1,2}$")
_COMMON_FILE = re.compile(r"[a-z]+\.(?!com|org|io|example)[a-z]+")
"""Such as package.json or Node.js, which a model may know to be involved."""
_PREFIXED = re.compile(r"\b[A-Z]{2,}-\d+")
_WHOLE_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+){1,2}\b")
_NEVER_NAMES = stems(words.NEVER_NAMES) | stems(" ".join(MONTHS)) | GENERIC
_SHORT_ID = 3
_VERBATIM = 2
_SLIPS_PER_WORD = 0.2


class Values:
    expected = "every amount, date, id, address and quotation to be in the recording"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._amounts = Amounts(evidence)

    def findings(self, account: Account) -> Findings:
        for claim in (*account.claims, account.goal, account.heading):
            for value, sure in self._doubts(claim, account):
                yield Finding(f"{claim.name} has {shown(value)}, which the recording does not show", sure)

    def _doubts(self, claim: Claim, account: Account) -> Findings:
        text = claim.said.text
        if "…" in text or "..." in text:
            text = _CUT_WORD.sub(" ", text)
        for placeholder in _PLACEHOLDER.findall(text) if "[" in text else ():
            if placeholder not in self._placeholders:
                # These are found by the words around them, so masking can take a step's own word for one.
                yield Finding(placeholder, not placeholder.startswith(("[PASSWORD", "[SECRET", "[CODE")))
        if not (unknown := self._evidence.lacks(claim.said.terms)):
            return
        has_digits = not "".join(unknown).isalpha()
        if not unknown <= GENERIC:
            for quoted in claim.wording.quotations if text is claim.said.text else quotations(text):
                yield from self._quotation(quoted, claim, unknown, account)
            yield from self._names(claim, unknown, account) if account.comparable and len(unknown) > 1 else ()
        if has_digits or any(unknown & phrase(piece).specific for piece in _JOINED.findall(text)):
            folded = mark_dates(plain(_PLACEHOLDER.sub(" ", text)))
            yield from self._amounts.doubts(folded, unknown, claim, account) if has_digits else ()
            yield from self._ids(text, folded, unknown)

    def _quotation(self, quoted: str, claim: Claim, unknown: set[str], account: Account) -> Findings:
        terms = phrase(quoted).terms
        missing = terms & unknown
        if len(missing) > _SLIPS_PER_WORD * len(terms) and not self._evidence.spells(quoted):
            translated = self._evidence.foreign != looks_foreign(quoted) and not account.comparable
            # A step that quotes the interface word for word translates only in brackets.
            verbatim = sum(unknown.isdisjoint(phrase(other).terms) for other in claim.wording.quotations) > _VERBATIM
            translated = translated and not (verbatim and "(" not in claim.prose and "“” “”" not in claim.prose)
            # Where no clicks are seen, a button's name is a fair guess, and the action check judges it.
            guessed = (len(terms) == 1 or "guess" in claim.said.senses) and not self._evidence.sees_clicks
            yield Finding(quoted, not (translated or guessed or missing <= GENERIC))

    def _ids(self, text: str, folded: str, unknown: set[str]) -> Findings:
        for prefixed in _PREFIXED.findall(text):
            if not unknown.isdisjoint(phrase(prefixed).terms) and not self._evidence.spells(prefixed):
                yield Finding(prefixed, len(prefixed.partition("-")[2]) >= _SHORT_ID)
        for piece in _PIECE.findall(folded):
            piece = piece.rstrip(".:?")
            if piece.isalpha() or not ((address := _ADDRESS.search(piece)) or _ID.search(piece)):
                continue
            missing = (phrase(piece).terms & unknown) - GENERIC
            if not address:
                missing = frozenset(term for term in missing if not term.isalpha() and len(term) > 1)
            if missing and not self._evidence.spells(piece):
                yield Finding(piece, len(piece) > _SHORT_ID and not _COMMON_FILE.fullmatch(piece))

    def _names(self, claim: Claim, unknown: set[str], account: Account) -> Findings:
        """A strange name may be general knowledge, unless it stands where a recorded one was left out."""
        for name in claim.wording.names:
            terms = phrase(name).terms - _NEVER_NAMES
            if terms and terms <= unknown and len(terms) > 1:
                omitted = any(recorded.isdisjoint(account.terms) for recorded in self._recorded_names)
                yield Finding(name, omitted and terms.isdisjoint(account.apps))

    @cached_property
    def _recorded_names(self) -> list[frozenset[str]]:
        values = [entry.value for entry in self._evidence.entries if entry.fate == "kept"]
        values += [copy.value for copy in self._evidence.pastes.values()]
        return [phrase(name[0]).terms for value in dict.fromkeys(values) if (name := _WHOLE_NAME.match(value))]

    @cached_property
    def _placeholders(self) -> frozenset[str]:
        return frozenset(found for text in self._evidence.texts if "[" in text for found in _PLACEHOLDER.findall(text))


def strange_names(claim: Claim, known: frozenset[str], evidence: Evidence) -> list[str]:
    """Capitalised words that are neither in the recording nor among `known`."""
    names = [word for name in claim.wording.names for word in name.split()]
    return [name for name in names if phrase(name).terms - _NEVER_NAMES - known and not evidence.spells(name)]
