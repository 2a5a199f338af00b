"""Values that were entered and kept."""

from collections.abc import Iterator

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account
from recreplay_core.scoring.grounding.complete.omission import Omission
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import shown
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.phrases import Phrase, phrase, stems

_FIELD_WORDS = [stems(group) for group in words.FIELD_WORDS]
_LOOP = 3
_SENTENCE = 4


class Entries:
    def __init__(self, evidence: Evidence) -> None:
        fields: dict[tuple[str, str], list[Entry]] = {}
        for entry in evidence.entries:
            if entry.fate == "kept" and entry.marks:
                fields.setdefault((entry.moment.place, entry.moment.label), []).append(entry)
        self._fields = list(fields.values())

    def omissions(self, account: Account) -> Iterator[Omission]:
        untold = [entries for entries in self._fields if not _is_told(entries, account)]
        for entries in untold:
            moment, value = entries[0].moment, phrase(entries[0].value)
            citing = account.citing(entry.moment for entry in entries)
            summed_up = any("summary" in claim.said.senses or not claim.placing.firm for claim in citing)
            by_example = len(entries) >= _LOOP and (len(untold) < len(self._fields) or bool(citing))
            by_gist = len(value.terms) >= _SENTENCE and "writing" in account.senses
            literal = not value.tokens[0].isalpha() or (account.comparable and bool(value.specific))
            in_other_words = _may_be_paraphrased(entries[0], account)
            where = f" in {shown(moment.label)}" if moment.label else ""
            sure = literal and not (summed_up or by_example or by_gist or in_other_words)
            yield Omission(moment, shown(value.text) + where, sure)


def _may_be_paraphrased(entry: Entry, account: Account) -> bool:
    """Whether a step calls the field by its last word or by a synonym, or leaves its value to the intent."""
    label = _label(entry)
    names = frozenset(label.tokens[-1:]).union(*[group for group in _FIELD_WORDS if group & label.terms])
    # A step that quotes its labels, or cites other events, is not about this field.
    free = [claim for claim in account.claims if not claim.wording.quotations or not claim.wording.is_routine]
    free = [claim for claim in free if not claim.cited or entry.moment.position in claim.cited]
    if any(not names.isdisjoint(phrase(claim.prose).terms) for claim in free):
        return True
    return entry.marks <= account.goal.said.terms and any(not claim.wording.is_routine for claim in free)


def _is_told(entries: list[Entry], account: Account) -> bool:
    """Whether a step has some of the value, or names the field."""
    if any(not entry.marks.isdisjoint(account.terms) for entry in entries):
        return True
    label = _label(entries[0]).terms
    return bool(label & account.terms) and (len(entries) > 1 or label <= account.terms)


def _label(entry: Entry) -> Phrase:
    """Without a unit or hint in brackets."""
    return phrase(entry.moment.label.partition("(")[0])
