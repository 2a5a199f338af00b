"""A missing key action: a save, a command that changed something, or a value that was entered and kept."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from recreplay_core.scoring.grounding import keyactions, words
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.carrying import Carrying
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.moments import Moment
from recreplay_core.scoring.grounding.phrases import Phrase, phrase

Missing = Iterator[tuple[Moment, str, bool]]
"""Where it happened, what it was, and whether it is surely left out."""

_LOOP = 3
_SENTENCE = 4
_MANY = 50
_MOST_STEPS = 200
_FINAL = frozenset({"save", "commit"})


class Complete:
    expected = "every save, changing command and kept value is in a step"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._fields = keyactions.kept_fields(evidence)
        self._saves = keyactions.saves(evidence)
        self._commands = keyactions.changing_commands(evidence)
        self._reports = keyactions.reports(evidence)
        self._carrying = Carrying(evidence)

    def findings(self, account: Account) -> Findings:
        looks = [self._values, self._buttons, self._runs, self._notes]
        if len(account.claims) > _MOST_STEPS:
            yield Finding(f"with over {_MOST_STEPS} steps, only values are looked for", sure=False)
            looks = [self._values]
        for look in looks:
            for moment, what, sure in look(account):
                sure = sure and not self._may_be_detour(moment, account)
                yield Finding(f"no step tells of {what} (event {moment.event.number})", sure)
        yield from self._carrying.findings(account)

    def _values(self, account: Account) -> Missing:
        untold = [entries for entries in self._fields if not _is_told(entries, account)]
        for entries in untold:
            moment, value = entries[0].moment, phrase(entries[0].value)
            citing = account.citing(entry.moment for entry in entries)
            summed_up = any("summary" in claim.said.senses or not claim.placing.firm for claim in citing)
            # A loop is told by an example, and a sentence by its gist.
            loose = len(entries) >= _LOOP and (len(untold) < len(self._fields) or bool(citing))
            loose = loose or (len(value.terms) >= _SENTENCE and "writing" in account.senses)
            literal = not value.tokens[0].isalpha() or (account.comparable and bool(value.specific))
            where = f" in {shown(moment.label)}" if moment.label else ""
            yield moment, shown(value.text) + where, literal and not (summed_up or loose)

    def _buttons(self, account: Account) -> Missing:
        for moments, entries in self._saves:
            label, citing = phrase(moments[0].label), account.citing(moments)
            claims = citing + account.claims[_last_to_enter(entries, account) :]
            if not any(self._tells_of_button(claim, label, entries) for claim in claims):
                maybe = any(not claim.wording.is_routine for claim in citing)
                maybe = maybe or any(self._might_tell(claim, moments[0], entries) for claim in claims)
                yield moments[0], shown(label.text), account.english and not maybe

    def _tells_of_button(self, claim: Claim, label: Phrase, entries: list[Entry]) -> bool:
        verbs = {term for term in label.terms if phrase(term).senses & _FINAL} or label.terms
        acts = label.senses & words.ACTS.keys()
        if claim.wording.is_routine:
            # "Entered the refund amount" has the button's word, and does not press it.
            entered = frozenset().union(*[self._evidence.terms[entry.moment.position] for entry in entries[-_MANY:]])
            quoted = [phrase(text) for text in claim.wording.quotations]
            translated = self._evidence.foreign and any(text.senses & _FINAL and text.text.isascii() for text in quoted)
            named = any(verbs & text.terms and text.terms <= label.terms for text in quoted)
            return named or translated or bool((verbs - entered) & phrase(claim.prose).terms)
        if (
            verbs & claim.said.terms
            or acts & claim.said.senses
            or {f"{act} sign" for act in acts} & claim.wording.verbs
        ):
            return True
        abroad = self._evidence.foreign and claim.wording.verbs & {"commit", *words.ACTS}
        return bool(abroad or "handed in" in claim.wording.verbs or (entries and "finished" in claim.wording.verbs))

    def _might_tell(self, claim: Claim, moment: Moment, entries: list[Entry]) -> bool:
        """Whether it is a freely worded step that nothing ties to another part of the recording."""
        if claim.cited or claim.wording.is_routine:
            return False
        start = entries[-1].moment.position if entries else moment.position - 1
        return not claim.placing.firm or any(start <= at <= moment.position + 1 for at in claim.placing.best)

    def _runs(self, account: Account) -> Missing:
        for command in self._commands:
            claims = [claim for claim in account.claims if not (command.retried and _is_mere_failure(claim))]
            if not any(self._tells_of_run(claim, command) for claim in claims):
                free = account.citing(command.moments) + [claim for claim in claims if not claim.cited]
                maybe = any(not claim.placing.firm and (claim.cited or not claim.wording.is_routine) for claim in free)
                maybe = maybe or any("summary" in claim.said.senses for claim in free if claim.cited)
                first = command.moments[0]
                yield first, f"the successful {shown(first.value)}", account.english and not maybe

    def _tells_of_run(self, claim: Claim, command: keyactions.Command) -> bool:
        if not command.verbs.isdisjoint(claim.said.tokens):
            return True
        for synonym in command.synonyms & claim.said.terms:
            # "Release" tells of a deploy, but not in the "release notes" that the recording has too.
            if not self._evidence.holds(synonym) or any(
                synonym in clause.verb.terms for clause in claim.wording.clauses
            ):
                return True
        if (
            command.retried
            and "success" in claim.said.senses
            and ("failure" in claim.said.senses or "retry" in claim.wording.verbs)
        ):
            return True
        return claim.placing.firm and command.moments[0].position in claim.placing.best

    def _notes(self, account: Account) -> Missing:
        for marker in self._reports:
            done = keyactions.done_in(marker.value)
            signs = {"handed in", *(f"{act} sign" for act in done)}
            # To have "saved" something may be no more than to have pasted it.
            signs |= {"paste", "finished"} if "saved" in marker.value.lower() else set()
            told = account.senses & done or any(signs & claim.wording.verbs for claim in account.claims)
            if not told:
                maybe = any(self._might_tell(claim, marker, []) for claim in account.claims[-1:])
                maybe = maybe or any(not claim.wording.is_routine for claim in account.citing([marker]))
                yield marker, f"the marker {shown(marker.value)}", account.comparable and not maybe

    def _may_be_detour(self, moment: Moment, account: Account) -> bool:
        """Whether it happened in a minor place that nothing was carried to and that the analysis leaves out."""
        if moment.kind in ("command", "marker", "copy") or moment.place in self._fed_places:
            return False
        minor = self._moments_by_place[moment.place] * 2 < len(self._evidence.moments)
        return minor and (phrase(moment.place).specific - self._elsewhere(moment.place)).isdisjoint(account.terms)

    def _elsewhere(self, place: str) -> frozenset[str]:
        main = self._moments_by_place.most_common(1)[0][0]
        return phrase(main).terms if main != place else frozenset()

    @cached_property
    def _moments_by_place(self) -> Counter[str]:
        return Counter(moment.place for moment in self._evidence.moments)

    @cached_property
    def _fed_places(self) -> set[str]:
        copied = {moment.value for moment in self._evidence.moments if moment.kind == "copy"}
        sources = {moment.place for moment in self._evidence.moments if moment.kind == "copy"}
        return sources | {entry.moment.place for entry in self._evidence.entries if entry.value in copied}


def _is_told(entries: list[Entry], account: Account) -> bool:
    """Whether a step has some of the value, or names the field."""
    label = phrase(entries[0].moment.label.partition("(")[0]).terms
    if label and (label <= account.terms or (len(entries) > 1 and label & account.terms)):
        return True
    return any(not _marks(entry).isdisjoint(account.terms) for entry in entries)


def _marks(entry: Entry) -> frozenset[str]:
    value = phrase(entry.value)
    return value.specific or value.terms


def _last_to_enter(entries: list[Entry], account: Account) -> int:
    """The step by which the values were in. A save told before that is some other action."""
    marks = [_marks(entry) for entry in entries[-_LOOP:] if entry.fate == "kept"]
    steps = range(len(account.claims))
    return max((next((at for at in steps if mark <= account.claims[at].said.terms), 0) for mark in marks), default=0)


def _is_mere_failure(claim: Claim) -> bool:
    return "failure" in claim.said.senses and claim.said.senses.isdisjoint({"success", "goes on"})
