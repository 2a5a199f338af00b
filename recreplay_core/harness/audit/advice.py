"""The rubric line that would catch a damaged analysis. Each one offered has been tried on both analyses."""

import json
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from recreplay_core.analysis import Analysis, Step
from recreplay_core.patterns import regex
from recreplay_core.scoring import Rubric, Scorer
from recreplay_core.scoring.keywords import KeywordChecks
from recreplay_core.scoring.matching import Keyword, Searchable

_QUOTE_MARK = regex('[“”„"`「」]')
_EDGES = "'.,;:() "
_LONG = 12
_SHORTEST_VETO = 4
_LONGEST_PHRASE = 5
_MOST_STEPS = 50
_ALL_REQUIRED = "threshold = 1.0"


def advice(scorer: Scorer, right: Analysis, wrong: Analysis) -> str:
    """Empty if no keyword tells the two apart."""
    if _tells_apart(scorer.keywords, right, wrong):
        return _ALL_REQUIRED
    for key, value in _candidates(right, wrong, scorer.grounding.world.spells):
        if _tells_apart(KeywordChecks(Rubric.model_validate({"steps": {}, key: value}), str), right, wrong):
            written = json.dumps(value, ensure_ascii=False)
            if isinstance(value, dict):
                written = "{{ min = {min}, max = {max} }}".format(**value)
            vetoes = key == "forbidden" or scorer.rubric.threshold == 1
            return f"{key} = {written}" + ("" if vetoes else f" with {_ALL_REQUIRED}")
    return ""


def _tells_apart(checks: KeywordChecks, right: Analysis, wrong: Analysis) -> bool:
    return not any(check.failed for check in checks.run(right)) and any(check.failed for check in checks.run(wrong))


def _candidates(right: Analysis, wrong: Analysis, recorded: Callable[[str], bool]) -> Iterator[tuple[str, object]]:
    if word := _only_in([right.intent], [wrong.intent], recorded):
        yield "intent", [[word]]
    if word := _only_in(_texts(right.steps), _texts(wrong.steps), recorded):
        yield "mentions", [[word]]
    # A short word begins too many others.
    if len(word := _only_in(_headlines(wrong), _headlines(right))) >= _SHORTEST_VETO:
        yield "forbidden", [word]
    steps = right.steps[:_MOST_STEPS]
    marks = [_only_in(_texts([step]), _texts(steps[:at] + steps[at + 1 :]), recorded) for at, step in enumerate(steps)]
    for first, second in pairwise(filter(None, marks)):
        yield "order", [[first], [second]]
    count, other = len(right.steps), len(wrong.steps)
    yield "steps", {"min": other + 1 if other < count else 1, "max": other - 1 if other > count else count * 2 + 1}


def _only_in(texts: list[str], others: list[str], recorded: Callable[[str], bool] | None = None) -> str:
    """The shortest phrase of `texts` that `others` lack: at best a recorded one, and of those one with a digit."""
    elsewhere = Searchable(*others)
    lines = [part.split() for text in islice(texts, 3 * _MOST_STEPS) for part in _QUOTE_MARK.split(text)]
    for length in range(1, _LONGEST_PHRASE + 1):
        phrases = [" ".join(line[at : at + length]).strip(_EDGES) for line in lines for at in range(len(line))]
        own = [text for text in phrases if len(text) > 1 and "…" not in text and not Keyword(text).is_in(elsewhere)]
        if own and recorded:
            return max(own, key=lambda text: (recorded(text), any(map(str.isdigit, text)), min(len(text), _LONG)))
        if own:
            return own[0]
    return ""


def _texts(steps: list[Step]) -> list[str]:
    return [text for step in steps for text in (step.title, step.detail, *step.apps)]


def _headlines(analysis: Analysis) -> list[str]:
    return [analysis.intent, *(text for step in analysis.steps for text in (step.title, *step.apps))]
