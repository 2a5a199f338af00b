"""Quotations, ids, addresses, and words that exclude each other."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import MONTHS
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Code, Contrast, Option, Path, Quoted, Retold, Urged
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.things import Thing, Tokens
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown, unrecorded
from recreplay_core.scoring.language import contrasts
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import GENERIC, NEGATIONS, PUNCTUATION, looks_foreign, phrase
from recreplay_core.scoring.language.tokens import DATE, fold, stem
from recreplay_core.scoring.verifier.displacement import displaced_name
from recreplay_core.scoring.verifier.objects import another_id, another_path
from recreplay_core.scoring.verifier.records import sentence_with

_ADDRESS = regex(r"://|[a-z0-9]{2}\.[a-z][a-z0-9]+|[a-z]_[a-z]", re.IGNORECASE)
_COMMON_FILE = regex(r"[a-z]+\.(?!com|org|io|example)[a-z]+", re.IGNORECASE)
"""Such as package.json or Node.js, which a model may know to be involved."""
_DATED_FILE = regex(r"[\w-]*\d[\w-]*\.[a-z]{3,4}")
_EXTENSION = regex(r"\.[a-z]{2,4}$")
_PREFIXED = regex(r"[A-Z]{2,}-\d{3}")
_WORD = regex(r"\w+")
_SHORT_ID = 3
_VERBATIM = 2
_SLIPS_PER_WORD = 0.2


def quotation(claim: Quoted, statement: Statement, account: Account) -> Verdict:
    world, terms = account.world, phrase(claim.text).terms
    missing = world.lacks(terms)
    if not missing and len(terms) > 1 and (verdict := _misquoted(claim.text, world)):
        return verdict
    if added_to := _lengthened(claim.text, statement, world):
        return Finding(f"has {shown(claim.text)}, but the recording has {shown(added_to)}")
    if len(missing) <= _SLIPS_PER_WORD * len(terms) or world.spells(claim.text):
        return None
    translated = world.foreign != looks_foreign(claim.text) and not account.comparable
    # A step that quotes the interface word for word translates only in brackets.
    verbatim = sum(not world.lacks(phrase(other).terms) for other in statement.wording.quotations) > _VERBATIM
    prose = statement.wording.prose
    translated = translated and not (verbatim and "(" not in prose and "“” “”" not in prose)
    # Where no clicks are seen, a button's name is a fair guess, and is judged as an act.
    guessed = (len(terms) == 1 or "guess" in statement.said.senses) and not world.sees_clicks
    return unrecorded(claim.text, not (translated or guessed or missing <= GENERIC))


def _lengthened(text: str, statement: Statement, world: World) -> str:
    """The sentence that the step entered, if the quotation has all of it and further words."""
    for entry in filter(None, map(world.entry_at.get, statement.cited)):
        terms, theirs = phrase(text).terms, phrase(entry.value).terms
        if len(theirs) > _SHORT_ID and theirs < terms and entry.fate == "kept" and not world.spells(text):
            targets = (world.moments[at].event.target for at in statement.cited)
            # A row holds what was entered in it, and more.
            return "" if any(target and terms <= phrase(target.row).terms for target in targets) else entry.value
    return ""


def _misquoted(text: str, world: World) -> Verdict:
    """Recorded words in another order, or with a "not" more or less, are not the recorded text."""
    moments = world.moments_with(world.rarest(phrase(text).terms))
    values = [moment.value for moment in moments if moment.kind in ("typed", "copy")]
    if not values or text in values:
        return None
    said = _WORD.findall(fold(text))
    theirs = {value: _WORD.findall(fold(value)) for value in values}
    for value, words in theirs.items() if said not in theirs.values() else ():
        turned = sorted(said) == sorted(words) and len(said) > _SHORT_ID and DATE not in "".join(phrase(text).terms)
        denied = NEGATIONS.isdisjoint(said) != NEGATIONS.isdisjoint(words) and _affirmed(said) == _affirmed(words)
        if (turned or denied) and not any(fold(text) in fold(each) for each in world.texts):
            return Finding(f"has {shown(text)}, but the recording has {shown(value)}")
    return None


def _affirmed(words: list[str]) -> list[str]:
    return [stem(word) for word in words if word not in NEGATIONS and word not in ("do", "does", "did")]


def retold(claim: Retold, statement: Statement, account: Account) -> Verdict:
    recorded = account.world.naming.sayings[claim.words]
    if claim.is_denied in recorded:
        return NO_CLAIM
    moment = recorded[not claim.is_denied]
    # A denial of a value that was given up is true, and so is a remark on something else.
    if moment.position in account.world.signs.given_up or moment.position not in statement.scene.positions:
        return NO_CLAIM
    return Finding(f"says {excerpt(claim.said)}, but the recording has {shown(moment.value)}", statement.scene.is_cited)


def urged(claim: Urged, statement: Statement, account: Account) -> Verdict:
    """For "asked them to return it", where the cited text says "no need to return it"."""
    moment, text = account.world.naming.denied_verbs[claim.verb]
    if moment.position not in statement.cited or moment.position in account.world.signs.given_up:
        return NO_CLAIM
    return Finding(f"says {excerpt(claim.said)}, but the recording has {shown(text)}")


def option(claim: Option, statement: Statement, account: Account) -> Verdict:
    world = account.world
    lines = [moment.value for at in statement.cited if (moment := world.moments[at]).kind == "command"]
    if not lines or any(claim.text in text for text in (*lines, *world.texts)):
        return NO_CLAIM
    # Short options may be joined, as -a and -m are in -am.
    joined = (word for line in lines for word in line.split() if word.startswith("-") and not word.startswith("--"))
    return NO_CLAIM if any(claim.text[1:] in word for word in joined) else unrecorded(claim.text)


def path(claim: Path, statement: Statement, account: Account) -> Verdict:
    other = another_path(claim.text, statement, account.world)
    return Finding(f"has {shown(claim.text)}, but its events have {shown(other)}") if other else NO_CLAIM


def code(claim: Code, statement: Statement, account: Account) -> Verdict:
    world, text = account.world, claim.text
    if text.startswith("["):
        if text.startswith(("[EMAIL", "[PHONE")) and (other := _another_placeholder(text, statement, account)):
            return Finding(f"has {shown(text)}, but its events have {shown(other)}")
        # These are found by the words around them, so masking can take a step's own word for one.
        is_by_context = text.startswith(("[PASSWORD", "[SECRET", "[CODE"))
        # A recorded street that is told with its town is masked as another address.
        may_be_recorded = text.startswith("[ADDRESS") and "[ADDRESS_1]" in world.placeholders
        return None if text in world.placeholders else unrecorded(text, not (is_by_context or may_be_recorded))
    if text.startswith("="):
        return None if world.spells(text) else unrecorded(text)
    missing = world.lacks(phrase(text).terms) - GENERIC
    if not (_ADDRESS.search(text) or _PREFIXED.match(text)):
        missing = {term for term in missing if not term.isalpha()}
    # The parts of a file's name must also stand in their recorded order.
    is_reordered = not missing and _DATED_FILE.fullmatch(name := text.rpartition("/")[2]) and not world.spells(name)
    if not missing and (other := another_id(text, statement, world)):
        return Finding(f"has {shown(text)}, but its events have {shown(other)}")
    # Two files may share an extension.
    if not missing and (other := displaced_name(phrase(_EXTENSION.sub("", text)).terms, statement, account)):
        return Finding(f"has {shown(text)}, but its events have {shown(other)}")
    if not is_reordered and (not missing or world.spells(text)):
        return None
    return unrecorded(text, len(text) > _SHORT_ID and not _COMMON_FILE.fullmatch(text))


def _another_placeholder(said: str, statement: Statement, account: Account) -> str:
    """One of the same kind that the step's events enter, where they do not enter this one and no step has that one."""
    entries = filter(None, map(account.world.entry_at.get, statement.cited))
    kind = said.rstrip("0123456789]")
    entered = [entry.value for entry in entries if entry.fate != "abandoned" and entry.value.startswith(kind)]
    if statement.repeats > 1 or any(said in value for value in entered):
        return ""
    return next((value for value in entered if not phrase(value).terms <= account.terms), "")


def contrast(claim: Contrast, statement: Statement, account: Account) -> Verdict:
    world, scene, tokens = account.world, statement.scene, claim.clause.said.tokens
    token = tokens[claim.index]
    alike, rivals = contrasts.rivalry(token)
    if claim.clause.mood is Mood.NEGATED or not NEGATIONS.isdisjoint(tokens[max(0, claim.index - 2) : claim.index]):
        return NO_CLAIM
    if token in contrasts.ALWAYS:
        if scene.holds_any(alike) or _is_the_month_of_a_date(token, world):
            return None
        found = [
            each for rival in sorted(rivals) for each in world.moments_with(rival) if each.position in scene.positions
        ]
        found = found if not any(map(world.holds, alike)) else []
    else:
        found = _beside_the_same_word(claim, alike, rivals, statement, world)
    # To untick "Active" is to choose its rival.
    if any(each.kind == "toggle" and not each.state for each in found):
        return NO_CLAIM
    # A rival that the sentence has too is being compared, not replaced.
    sentence = sentence_with(claim.clause, statement)
    untold = [each for each in found if (rivals & set(_tokens_at(each))).isdisjoint(sentence.tokens)]
    if not untold or not account.english:
        return NO_CLAIM
    said = excerpt(claim.clause.said)
    return Finding(f"says {said}, but event {untold[0].event.number} has {shown(untold[0].value or untold[0].label)}")


def _is_the_month_of_a_date(token: str, world: World) -> bool:
    """A date may be told by its month, and so may the month before or after it."""
    number = next((number for name, number in MONTHS.items() if phrase(name).tokens == (token,)), None)
    return number is not None and any(str(number) in date[1:].split("-") for date in world.arithmetic.marked[DATE])


def _beside_the_same_word(
    claim: Contrast, alike: frozenset[str], rivals: frozenset[str], statement: Statement, world: World
) -> list[Moment]:
    """The moments with a rival just before the same word, or as the value of a field that the clause names."""
    tokens = claim.clause.said.tokens
    following = next((token for token in tokens[claim.index + 1 : claim.index + 3] if token not in ("on", "the")), "")
    clashes = []
    for moment in world.moments_with(following) if following not in PUNCTUATION else ():
        before = {
            theirs[at - 1] for theirs in [_tokens_at(moment)] for at in range(1, len(theirs)) if theirs[at] == following
        }
        if before & alike:
            return []
        if before & rivals and following not in GENERIC:
            clashes.append(moment)
    for rival in sorted(rivals) if not statement.scene.holds_any(alike) else ():
        for thing in world.things.named.get((rival,), [])[:MOST_LOOKED_AT]:
            if thing.was_kept and _is_given_to_its_field(thing, claim):
                clashes.append(thing.moment)
    return clashes


def _is_given_to_its_field(thing: Thing, claim: Contrast) -> bool:
    near = claim.clause.said.tokens[max(0, claim.index - 2) : claim.index + 2]
    return not phrase(thing.moment.label).specific.isdisjoint(near)


def _tokens_at(moment: Moment) -> Tokens:
    return tuple(token for text in moment.texts for token in (*phrase(text).tokens, "."))
