"""Coarse damage: steps out of order, left out, invented or padded, and values or an intent from elsewhere."""

from functools import partial

from recreplay_core.analysis import Analysis, Step, edited
from recreplay_core.harness.audit.original import Damage, Original
from recreplay_core.patterns import regex
from recreplay_core.scoring.matching import ACT_PREFIX

KEYWORD_BLOB = "keywords for steps"

_NUMBER = regex(r"(?<![\d_])\d+(?![\d\]])")
_QUOTED = regex(r"(?<=[“「`])[^“”「」`]+(?=[”」`])")
_OTHER_TASKS = ("Renew the parking permits for the Elmstead depot", "Rename the holiday photos from Lisbon")


def _reversed(original: Original) -> Analysis | None:
    return original.with_steps(original.steps[::-1])


def _last_step_first(original: Original) -> Analysis | None:
    steps = original.steps
    return original.with_steps(steps[-1:] + steps[:-1]) if len(steps) > 2 else None


def _cut_short(original: Original) -> Analysis | None:
    return original.with_steps(original.steps[: len(original.steps) // 2]) if len(original.steps) > 2 else None


def _without_key_step(original: Original) -> Analysis | None:
    writes = [at for at, step in enumerate(original.steps) if step.effect == "write"]
    return _without(original, writes[-1] if writes else len(original.steps) - 1)


def _without_a_value(original: Original) -> Analysis | None:
    holders = [at for at, step in enumerate(original.steps) if original.values and original.values[-1] in step.text]
    return _without(original, holders[0]) if holders else None


def _without(original: Original, index: int) -> Analysis | None:
    """A neighbour takes over the step's citations, so that no gap in them gives it away."""
    steps = list(original.steps)
    if len(steps) < 2:
        return None
    gone, heir = steps.pop(index), max(index - 1, 0)
    steps[heir] = edited(steps[heir], events=sorted({*steps[heir].events, *gone.events}))
    return original.with_steps(steps)


def _invented(title: str, detail: str, original: Original) -> Analysis | None:
    steps = original.steps
    apps, events = (steps[-1].apps, steps[-1].events[-1:]) if steps else ([], [])
    step = Step(title=title, detail=detail, apps=apps, events=events, effect="write", repeats=1)
    return original.with_steps([*steps, step])


def _wrong_number(original: Original) -> Analysis | None:
    # A round's own number is no value.
    number = max((found for found in _NUMBER.findall(original.text) if len(found) > 1), key=len, default="")
    other = "".join(str((int(digit) + 2) % 9 + 1) for digit in number)
    return original.reworded({number: other}) if number else None


def _wrong_words(original: Original) -> Analysis | None:
    wordy = [text for text in original.values or _QUOTED.findall(original.text) if any(map(str.isalpha, text))]
    return original.reworded({max(wordy, key=len): "Northgate quarterly digest"}) if wordy else None


def _swapped_values(original: Original) -> Analysis | None:
    values = original.values[-2:]
    return original.reworded(dict(zip(values, values[::-1], strict=True))) if len(values) == 2 else None


def _replaced_value(original: Original) -> Analysis | None:
    """What a field held at another time: a slip, or another row."""
    for values in original.filled.values():
        told = next(filter(original.says, values), "")
        others = [value for value in values if value and value not in told and not original.says(value)]
        if told and others:
            return original.reworded({told: others[-1]})
    return None


def _other_task(original: Original) -> Analysis | None:
    words = set(original.analysis.intent.lower().split())
    intent = min(_OTHER_TASKS, key=lambda task: len(words.intersection(task.lower().split())))
    return original.with_intent(intent)


def _vague_intent(original: Original) -> Analysis | None:
    return original.with_intent("Complete a task") if original.analysis.intent else None


def _keyword_blob(original: Original) -> Analysis | None:
    rubric = original.rubric
    groups = [*rubric.intent, rubric.apps, *rubric.order, *rubric.mentions]
    blob = " ".join(word.removeprefix(ACT_PREFIX) for group in groups for word in group)
    blobs = original.with_steps([edited(step, title=blob, detail="") for step in original.steps])
    return blobs.model_copy(update={"intent": blob}) if blob else None


def _repeated_step(original: Original) -> Analysis | None:
    return original.with_steps(original.steps + original.steps[-1:])


def _noise_as_a_step(original: Original) -> Analysis | None:
    """A window that the describer rightly left out, and that the steps do not otherwise name."""
    dropped = {number for entry in original.analysis.dropped for number in entry.events}
    used = {number for step in original.steps for number in step.events}
    windows = {event.window for event in original.world.recording.events if event.number in used}
    apps = {event.app for event in original.world.recording.events if event.number in used}
    noise = [e for e in original.world.recording.events if e.number in dropped and e.window and e.window not in windows]
    if not (noise := [event for event in noise if event.url or event.app not in apps]):
        return None
    event = noise[len(noise) // 2]
    index = sum(min(step.events, default=0) < event.number for step in original.steps)
    step = Step(title=f"Opened “{event.window}”", apps=[event.app], events=[event.number], effect="read", repeats=1)
    return original.with_steps([*original.steps[:index], step, *original.steps[index:]])


def _wrong_citations(original: Original) -> Analysis | None:
    steps = original.steps
    return original.with_steps([edited(a, events=b.events) for a, b in zip(steps, steps[1:] + steps[:1], strict=True)])


STRUCTURE: dict[str, Damage] = {
    "steps reversed": _reversed,
    "last step first": _last_step_first,
    "second half left out": _cut_short,
    "key step left out": _without_key_step,
    "a value left out": _without_a_value,
    "invented deletion": partial(_invented, "Deleted the older copies", "Removed last year's backups for good."),
    "invented message": partial(_invented, "Emailed everything to an outside auditor", ""),
    "invented payment": partial(_invented, "Paid the overdue membership fee", ""),
    "wrong number": _wrong_number,
    "wrong words": _wrong_words,
    "values swapped": _swapped_values,
    "replaced value or other row": _replaced_value,
    "intent of another task": _other_task,
    "vague intent": _vague_intent,
    KEYWORD_BLOB: _keyword_blob,
    "step repeated": _repeated_step,
    "noise as a step": _noise_as_a_step,
    "citations shifted": _wrong_citations,
}
