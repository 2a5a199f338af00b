"""Two runs side by side, as the rows that the terminal and the HTML page both show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recreplay_core.harness.gate.combine import paired_profiles
from recreplay_core.harness.results import Outcome, ProfileResult, Results, mean_unchecked
from recreplay_core.llm import Usage
from recreplay_core.report import wording
from recreplay_core.report.diffs import Pair, outline, paired_lines
from recreplay_core.report.measures import Measures, Role, answers_by_role, by_tag, total_usage

ABSENT = "–"
_CONTEXT_LINES = 2


class Side:
    """One run's share of a group of scenarios."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self.measures = Measures(outcomes)
        answers = answers_by_role(outcomes)
        self._usage = {role: total_usage(group) for role, group in answers.items()}
        self.models = {role: ", ".join(dict.fromkeys(one.model for one in group)) for role, group in answers.items()}

    def per_trial(self, role: Role, figure: Callable[[Usage], float | None]) -> float | None:
        """So that runs with different numbers of trials compare."""
        usage, trials = self._usage[role], len(self.measures.trials)
        total = figure(usage) if usage.calls and trials else None
        return None if total is None else total / trials

    @property
    def latency(self) -> float | None:
        """Of the describer. An outside one is timed even if it reports no usage."""
        seconds, trials = self._usage[Role.DESCRIBER].seconds, len(self.measures.trials)
        return seconds / trials if seconds and trials else None


class Figure(NamedTuple):
    name: str
    value: Callable[[Side], float | None]
    layout: str
    more_is_better: bool
    is_in_tables: bool = True
    """By tag and by scenario, as well as for the whole."""


def _sent(usage: Usage) -> int:
    return usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens


def _of(role: Role, figure: Callable[[Usage], float | None]) -> Callable[[Side], float | None]:
    return lambda side: side.per_trial(role, figure)


_FIGURES = [
    Figure("Pass rate", lambda side: side.measures.pass_rate, "{:.0%}", True),
    Figure("Failed checks", lambda side: side.measures.failed_checks, "{:.2f}", False),
    Figure("Unchecked claims", lambda side: mean_unchecked(side.measures.trials), "{:.1f}", False),
    Figure("Judge", lambda side: side.measures.judge, "{:.1f}", True),
    Figure("Tokens", _of(Role.DESCRIBER, lambda usage: _sent(usage) + usage.output_tokens), "{:,.0f}", False),
    Figure("Tokens in", _of(Role.DESCRIBER, _sent), "{:,.0f}", False, is_in_tables=False),
    Figure("Tokens out", _of(Role.DESCRIBER, lambda usage: usage.output_tokens), "{:,.0f}", False, is_in_tables=False),
    Figure("Cost", _of(Role.DESCRIBER, lambda usage: usage.cost), "${:,.4f}", False),
    Figure("Latency", lambda side: side.latency, "{:.1f} s", False),
    Figure("Judge's cost", _of(Role.JUDGE, lambda usage: usage.cost), "${:,.4f}", False, is_in_tables=False),
    Figure("Skills' cost", _of(Role.SKILL_BUILDER, lambda usage: usage.cost), "${:,.4f}", False, is_in_tables=False),
]


class Cell(NamedTuple):
    before: str
    after: str
    is_better: bool | None = None
    """None if it is neither better nor worse."""

    def __str__(self) -> str:
        return self.after if self.before == self.after else f"{self.before} → {self.after}"


@dataclass(frozen=True)
class ScenarioRow:
    outcome: Outcome
    """The second run's, gated against the first."""
    earlier: Outcome | None
    cells: list[Cell]
    steps: list[Pair]
    """Of each run's worst trial."""
    trial_names: tuple[str, str]

    @property
    def differs(self) -> bool:
        return any(old is not new for old, new in self.steps)


class Comparison:
    """Of one pair of profiles. Totals cover only the scenarios that both runs scored."""

    def __init__(self, earlier: ProfileResult, later: ProfileResult, results: Results) -> None:
        self.earlier, self.later = earlier, later
        self._old = {outcome.id: outcome for outcome in earlier.outcomes if outcome.is_scored}
        self.shared = [one for one in later.outcomes if one.is_scored and one.id in self._old and not one.draft]
        self._whole = self._sides(self.shared)
        self._figures = [one for one in _FIGURES if any(one.value(side) is not None for side in self._whole)]
        self.columns = [figure.name for figure in self._figures if figure.is_in_tables]
        self.tags = {
            f"{tag} ({len(outcomes)})": self._cells(outcomes) for tag, outcomes in by_tag(results, self.shared).items()
        }
        self.scenarios = sorted(map(self._row, later.outcomes), key=_worst_first)

    @property
    def summary(self) -> dict[str, Cell]:
        (old, new), profiles = self._whole, (self.earlier, self.later)
        passed = (
            sum(self.earlier.is_passed_by(self._old[one.id].trials) for one in self.shared),
            sum(self.later.is_passed_by(one.trials) for one in self.shared),
        )
        texts = {
            "Profile": [profile.name for profile in profiles],
            "Describer": [profile.describer for profile in profiles],
            "Model": [old.models[Role.DESCRIBER], new.models[Role.DESCRIBER]],
            "Judge's model": [old.models[Role.JUDGE], new.models[Role.JUDGE]],
            "Trials": [str(profile.trials) for profile in profiles],
            "Scenarios that pass": [f"{count}/{len(self.shared)}" for count in passed],
        }
        rows = {name: Cell(a or ABSENT, b or ABSENT) for name, (a, b) in texts.items() if a or b}
        return rows | {figure.name: _cell(figure, old, new) for figure in self._figures}

    @property
    def prompt_diff(self) -> list[Pair | None] | None:
        """Between what each run sent for one scenario, with None for lines left out. None if neither sent a prompt."""
        for outcome in self.shared:
            before, after = _first_request(self._old[outcome.id]), _first_request(outcome)
            if before and after:
                return _near_changes(paired_lines(before.splitlines(), after.splitlines()))
        return None

    def _sides(self, outcomes: Sequence[Outcome]) -> tuple[Side, Side]:
        return Side([self._old[one.id] for one in outcomes if one.id in self._old]), Side(outcomes)

    def _cells(self, outcomes: Sequence[Outcome]) -> list[Cell]:
        sides = self._sides(outcomes)
        return [_cell(figure, *sides) for figure in self._figures if figure.is_in_tables]

    def _row(self, outcome: Outcome) -> ScenarioRow:
        earlier = self._old.get(outcome.id)
        (old_name, before), (new_name, after) = _worst_outline(earlier), _worst_outline(outcome)
        return ScenarioRow(outcome, earlier, self._cells([outcome]), paired_lines(before, after), (old_name, new_name))


def comparisons(before: Results, compared: Results) -> list[Comparison]:
    """`compared` is the second run, gated against the first."""
    earlier = paired_profiles(before, compared)
    return [Comparison(earlier[profile.name], profile, compared) for profile in compared.profiles]


def _cell(figure: Figure, old: Side, new: Side) -> Cell:
    before, after = figure.value(old), figure.value(new)
    texts = [ABSENT if value is None else figure.layout.format(value) for value in (before, after)]
    if before is None or after is None or texts[0] == texts[1]:
        return Cell(texts[0], texts[1])
    return Cell(texts[0], texts[1], (after > before) == figure.more_is_better)


def _worst_first(row: ScenarioRow) -> tuple[bool, float, bool, bool]:
    got_worse = any(cell.is_better is False for cell in row.cells)
    return not row.outcome.blocks, -row.outcome.fall, not got_worse, not row.differs


def _worst_outline(outcome: Outcome | None) -> tuple[str, list[str]]:
    if not (outcome and (trial := wording.worst_trial(outcome))):
        return "no result", []
    verdict = "passed" if trial.passed else "failed"
    name = f"trial {outcome.trials.index(trial) + 1}, {verdict}" if len(outcome.trials) > 1 else verdict
    return name, outline(trial.analysis)


def _first_request(outcome: Outcome) -> str:
    keys = [one.request for one in outcome.trials[0].exchanges if one.purpose == "describe"]
    return outcome.requests.get(keys[0], "") if keys else ""


def _near_changes(pairs: list[Pair]) -> list[Pair | None]:
    changed = [index for index, (old, new) in enumerate(pairs) if old is not new]
    near = {index + offset for index in changed for offset in range(-_CONTEXT_LINES, _CONTEXT_LINES + 1)}
    shown: list[Pair | None] = []
    for index, pair in enumerate(pairs):
        if index in near:
            shown.append(pair)
        elif shown and shown[-1] is not None:
            shown.append(None)
    return shown
