"""What goes around the steps: preconditions, the person's reasons, how to verify and when to stop."""

from bisect import bisect_left
from collections.abc import Iterator

from recreplay_core.describe.rules import words as speech
from recreplay_core.describe.rules.english import listed, quoted
from recreplay_core.describe.rules.places import kind_of, page_name, site_name
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.skills.model import Rule, Step
from recreplay_core.skills.placeholders import placeholder
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.text import one_line

_LONGEST_RULE = 400
_MOST_RULES = 30
_MOST_NAMED = 5


def rules_of(actions: list[Action], starts: list[tuple[float, int]]) -> list[Rule]:
    """`starts` gives the time and number of each step. A reason given in a later round bears on no one step."""
    starts = sorted(starts)
    rules: dict[str, Rule] = {}
    for action in actions:
        for note in action.notes:
            if speech.REASON.search(note.text) or words.OBLIGATION.search(note.text):
                index = bisect_left(starts, (action.time, 0))
                step = starts[index][1] if index < len(starts) and starts[index][0] == action.time else None
                text = one_line(PLACEHOLDER.sub("…", speech.FILLER.sub("", note.text) or note.text), _LONGEST_RULE)
                rules.setdefault(text, Rule(text=text, step=step))
    return list(rules.values())[:_MOST_RULES]


def preconditions_of(actions: list[Action], steps: list[Step], scope: Scope) -> Iterator[str]:
    signs_in = {action.spot.site for action in actions if speech.SIGN_IN.search(action.label)}
    pages = [action.spot for action in actions if action.spot.url and action.spot.site not in signs_in]
    if sites := list({spot.site: site_name(spot) for spot in reversed(pages)}.values())[::-1]:
        yield f"The browser can reach {_named(sites)}, and is signed in where that is needed."
    if apps := [step.target.app for step in steps if step.surface in ("desktop", "files") and step.target.app]:
        yield f"You can see and operate {_named(apps)}."
    folders = [action.terminal.cwd for action in actions if action.terminal and action.terminal.cwd]
    if folders:
        yield f"The shell starts in {scope.constant('working folder', folders[0])}."
    sheets = [a.source.spot for a in actions if a.source and kind_of(a.source.spot) == "spreadsheet"]
    if sheets and (rows := next((step.for_each for step in steps if step.for_each), "")):
        yield f"You have {placeholder(rows)}. In the recording they came from {quoted(page_name(sheets[0]))}."


def verification_of(actions: list[Action], steps: list[Step], scope: Scope) -> Iterator[str]:
    writes = [action for action in actions if action.writes]
    if any(step.kind == "run" for step in steps):
        yield "Every command ended with status 0, and its output reports no error."
    if writes and writes[-1].verb != Verb.RUN:
        shown = [placeholder(item.name) for item in scope.inputs if item.type not in ("secret", "boolean")]
        place = site_name(writes[-1].spot) or "The app"
        yield f"{place} shows the change, with no error message" + (f": look for {_named(shown)}." if shown else ".")
        last = actions[-1].spot if actions[-1].verb == Verb.VISIT else writes[-1].arrival
        if last and page_name(last):
            yield f"The recording ended on {quoted(page_name(last))}. Expect its like, with this run's values."
    elif not writes:
        yield "Report what the last step shows."
    if any(step.for_each and step.effect == "write" for step in steps):
        yield "Each row was handled exactly once: count them."


def stop_conditions_of(steps: list[Step]) -> Iterator[str]:
    if any(step.kind != "run" for step in steps):
        yield "A control is missing, or several match. Do not pick a similar one."
    if any(step.kind == "run" for step in steps):
        yield "A command fails. Do not go on to the next, and do not add options that force it."
    if changing := [str(number) for number, step in enumerate(steps, 1) if step.effect == "write"]:
        yield "What you are about to create or change is already there."
        yield (
            f"You cannot tell whether step {listed(changing, 'or')} took effect. "
            "Look for its result first, and never do it again just to be sure."
        )
    if any(step.for_each and step.effect == "write" for step in steps):
        yield "A row fails. Say which rows are done, so that a second run can leave them out."


def _named(names: list[str]) -> str:
    return listed(list(dict.fromkeys(names))[:_MOST_NAMED])
