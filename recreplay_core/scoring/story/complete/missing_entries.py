"""Values that were entered and kept."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account
from recreplay_core.scoring.evidence.entries import Entry
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import Phrase, phrase, stems
from recreplay_core.scoring.language.quantities import quantities_in, unit_named
from recreplay_core.scoring.language.tokens import TIME
from recreplay_core.scoring.story.complete.omission import Omission

_FIELD_WORDS = [stems(group) for group in words.FIELD_WORDS]
_WORD = regex(r"\w+")
_LOOP = 3
_SENTENCE = 4
_NEAR = 2
"""A step may cite only the start of its work, so what follows as closely may still be its own."""


class Entries:
    def __init__(self, world: World) -> None:
        fields: dict[tuple[str, str], list[Entry]] = {}
        for entry in world.entries:
            # Where nothing is ever saved, as in a window of settings, a box saves itself.
            saves_itself = entry.moment.kind == "toggle" and entry.fate != "abandoned" and not world.commits
            if (entry.needs_telling or saves_itself) and entry.marks:
                fields.setdefault((entry.moment.place, entry.moment.label), []).append(entry)
        self._fields = list(fields.values())
        self._last_button = next((each.position for each in reversed(world.moments) if each.role == "AXButton"), 0)

    def omissions(self, account: Account) -> Iterator[Omission]:
        untold = [entries for entries in self._fields if not _is_told(entries, account)]
        for entries in untold:
            moment, value = entries[0].moment, phrase(entries[0].value)
            citing = account.citing(entry.moment for entry in entries)
            summed_up = any("summary" in step.said.senses or not step.placing.firm for step in citing)
            by_example = len(entries) >= _LOOP and (len(untold) < len(self._fields) or bool(citing))
            by_gist = len(value.terms) >= _SENTENCE and "writing" in account.senses
            # Tokens hold a time in digits only.
            by_gist = by_gist or ("spoken time" in account.senses and _is_a_time(value))
            literal = not value.tokens[0].isalpha() or (account.comparable and bool(value.specific))
            in_other_words = _may_be_paraphrased(entries[0], account) or _has_room_for(entries[0], account)
            where = f" in {shown(moment.label)}" if moment.label else ""
            sure = literal and entries[0].fate == "kept" and not (summed_up or by_example or by_gist or in_other_words)
            sure = sure or (account.english and account.passes_over(entry.moment for entry in entries))
            yield Omission(moment, shown(value.text) + where, sure)
        yield from self._after_the_last_citation(account)

    def _after_the_last_citation(self, account: Account) -> Iterator[Omission]:
        """One round is an example of the others only where a step says that there were more."""
        steps = account.steps
        if not (steps and account.english and all(step.cited and step.repeats == 1 for step in steps)):
            return
        if account.senses.isdisjoint({"several", "summary", "retry"}):
            reached = max(account.cited)
            for entry in (each for entries in self._fields for each in entries[-_LOOP:]):
                is_later = reached < entry.moment.position < self._last_button
                if is_later and entry.fate == "kept" and not entry.marks <= account.terms:
                    yield Omission(entry.moment, shown(entry.value), entry.moment.position - reached > _NEAR)


def _may_be_paraphrased(entry: Entry, account: Account) -> bool:
    """Whether a step calls the field by its last word or by a synonym, or leaves its value to the intent."""
    label = _label(entry)
    names = frozenset(label.tokens[-1:]).union(*[group for group in _FIELD_WORDS if group & label.terms])
    # A step that quotes its labels, or cites other events, is not about this field.
    free = [step for step in account.steps if not step.wording.quotations or not step.wording.is_routine]
    free = [step for step in free if not step.cited or entry.moment.position in step.cited]
    if any(not names.isdisjoint(phrase(step.wording.prose).terms) for step in free):
        return True
    return entry.marks <= account.goal.said.terms and any(not step.wording.is_routine for step in free)


def _has_room_for(entry: Entry, account: Account) -> bool:
    """Whether an uncited step about its form has a word or number of its own, which may stand for the value."""
    world, form = account.world, account.world.episode(entry.moment.position)
    for step in (each for each in account.steps if not each.cited):
        verbs = frozenset().union(*[clause.verb.terms for clause in step.wording.clauses])
        is_about_the_form = not step.placing.firm or any(at in form for at in step.placing.best)
        own = world.lacks(step.said.specific - verbs)
        if is_about_the_form and any(term[0].isdecimal() or not entry.value.isdecimal() for term in own):
            return True
    return False


def _is_told(entries: list[Entry], account: Account) -> bool:
    """Whether a step has some of the value, or names the field."""
    label = _label(entries[0]).terms
    # Where no step cites it, one of its words may be there by chance.
    needs_all = len(entries) == 1 and account.passes_over([entries[0].moment])
    if any(each.marks <= account.terms if needs_all else each.marks & account.terms for each in entries):
        return True
    # A month or an hour is no term of its own within a date or a time.
    part = entries[0].value
    if len(part) > 1 and any(part in _WORD.findall(step.said.text) for step in account.steps):
        return True
    return bool(label & account.terms) and (len(entries) > 1 or label <= account.terms)


def _label(entry: Entry) -> Phrase:
    """Without a unit or hint in brackets."""
    return phrase(entry.moment.label.partition("(")[0])


def _is_a_time(value: Phrase) -> bool:
    return value.tokens[0][0] == TIME or any(unit_named(each.unit) for each in quantities_in(value.text))
