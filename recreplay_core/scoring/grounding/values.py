"""An invented value: an amount, date, id, address, name or quotation that the recording does not hold."""

import re
from functools import cached_property
from itertools import pairwise

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account, Claim, Finding, Findings, quotations, shown
from recreplay_core.scoring.grounding.amounts import Amounts
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.phrases import GENERIC, looks_foreign, phrase, stems
from recreplay_core.scoring.grounding.tokens import MONTHS, mark_dates, plain

_PLACEHOLDER = re.compile(r"\[[A-Z][A-Z_]*_\d+\]")
_CUT_WORD = re.compile(r"[^\s“„«「`\"']{0,60}(?:…|\.\.\.)")
_PIECE = re.compile(r"[a-z0-9][a-z0-9_./:@#%&=?+~-]*")
_ADDRESS = re.compile(r"://|[a-z0-9]{2}\.[a-z][a-z0-9]+|[a-z]_[a-z]")
_ID = re.compile(r"^[a-z][^0-9]*\d|\d[a-z]+\d|\d-[a-z]{1,2}$")
_PREFIXED = re.compile(r"\b[A-Z]{2,}-\d+")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_WHOLE_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+){1,2}\b")
_NEVER_NAMES = stems(words.NEVER_NAMES) | stems(" ".join(MONTHS)) | GENERIC
_SHORT_ID = 3
_SLIPS_PER_WORD = 0.2


class Values:
    expected = "every amount, date, id, address and quotation is in the recording"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._amounts = Amounts(evidence)

    def findings(self, account: Account) -> Findings:
        for claim in (*account.claims, account.goal, account.heading):
            unknown = {term for term in claim.said.terms if not self._evidence.holds(term)}
            if not unknown and "[" not in claim.said.text and "-" not in claim.said.text:
                continue
            for value, sure in self._doubts(claim, unknown, account):
                yield Finding(f"{claim.name} has {shown(value)}, which the recording does not show", sure)

    def _doubts(self, claim: Claim, unknown: set[str], account: Account) -> Findings:
        text = (
            _CUT_WORD.sub(" ", claim.said.text)
            if "…" in claim.said.text or "..." in claim.said.text
            else claim.said.text
        )
        for placeholder in _PLACEHOLDER.findall(text):
            if placeholder not in self._placeholders:
                yield Finding(placeholder)
        for prefixed in _PREFIXED.findall(text):
            if not unknown.isdisjoint(phrase(prefixed).terms) and not self._evidence.spells(prefixed):
                yield Finding(prefixed, len(prefixed.partition("-")[2]) > _SHORT_ID - 1)
        if not unknown:
            return
        for quoted in quotations(text):
            yield from self._quotation(quoted, unknown, account)
        folded = plain(_PLACEHOLDER.sub(" ", text))
        if not "".join(unknown).isalpha():
            folded = mark_dates(folded)
            yield from self._amounts.doubts(folded, unknown, claim.said)
        yield from self._ids(folded, unknown)
        if account.comparable:
            yield from self._names(claim, unknown, account)

    def _quotation(self, quoted: str, unknown: set[str], account: Account) -> Findings:
        terms = phrase(quoted).terms
        missing = terms & unknown
        if len(missing) > _SLIPS_PER_WORD * len(terms) and not self._evidence.spells(quoted):
            translated = self._evidence.foreign != looks_foreign(quoted) and not account.comparable
            # Where no clicks are seen, a button's name is a fair guess, and the action check judges it.
            guessed = len(terms) == 1 and not self._evidence.sees_clicks
            yield Finding(quoted, not (translated or guessed or missing <= GENERIC))

    def _ids(self, folded: str, unknown: set[str]) -> Findings:
        for piece in _PIECE.findall(folded):
            piece = piece.rstrip(".:?")
            if piece.isalpha() or not ((address := _ADDRESS.search(piece)) or _ID.search(piece)):
                continue
            missing = (phrase(piece).terms & unknown) - GENERIC
            if not address:
                missing = frozenset(term for term in missing if not term.isalpha() and len(term) > 1)
            if missing and not self._evidence.spells(piece):
                yield Finding(piece, len(piece) > _SHORT_ID and not piece.endswith((".js", ".net")))

    def _names(self, claim: Claim, unknown: set[str], account: Account) -> Findings:
        """A strange name may be general knowledge, unless it stands where a recorded one was left out."""
        for name in _NAME.findall(claim.prose):
            terms = phrase(name).terms - _NEVER_NAMES
            if terms and terms <= unknown and len(terms) > 1 and not is_title_case(claim.step.title):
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


def is_title_case(text: str) -> bool:
    return all(not word.islower() or len(word) <= 4 for _, word in pairwise(text.split()))


def strange_names(claim: Claim, known: frozenset[str], evidence: Evidence) -> list[str]:
    """Capitalised words inside a sentence that are neither in the recording nor among `known`."""
    if is_title_case(claim.prose):
        return []
    names = [word for name in _NAME.findall(claim.prose) for word in name.split()]
    return [name for name in names if phrase(name).terms - _NEVER_NAMES - known and not evidence.spells(name)]
