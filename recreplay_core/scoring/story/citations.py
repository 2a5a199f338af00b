"""Citations that do not exist, or that do not support their step."""

from recreplay_core.analysis import Dropped
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Findings
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS


class Citations:
    def __init__(self, world: World) -> None:
        self._world = world

    def findings(self, account: Account) -> Findings:
        known = self._world.position_of
        lists: list[Statement | Dropped] = [*account.steps, *account.analysis.dropped]
        for citing in lists:
            for number in citing.events:
                if number not in known:
                    name = citing.name if isinstance(citing, Statement) else "the dropped list"
                    yield Finding(f"{name} cites event {number}, which the recording does not have")
        for step in account.steps:
            # Facts are checked against their own events, which says more than any match of words.
            if step.cited and not _facts_cite_its_events(step):
                yield from self._unsupported(step)

    def _unsupported(self, step: Statement) -> Findings:
        world = self._world
        terms = step.said.specific or step.said.terms
        is_supported = any(not terms.isdisjoint(world.terms[at]) for at in step.cited)
        # A button such as Add has no specific word.
        labels = (phrase(world.moments[at].label).terms for at in step.cited if world.moments[at].kind == "click")
        is_supported = is_supported or any(label and label <= step.said.terms for label in labels)
        kinds = (kind for each in step.wording.clauses for kind in each.kinds if ACTS[kind].weight)
        is_supported = is_supported or any(world.signs.done[kind].intersection(step.cited) for kind in kinds)
        pastes = "paste" in step.wording.verbs and any(at in world.pastes for at in step.cited)
        saves = "save" in step.wording.verbs and not world.writes.isdisjoint(step.cited)
        if is_supported or pastes or saves or not step.placing.firm:
            return
        if set(step.placing.best).isdisjoint(step.cited):
            moments = [world.moments[at] for at in step.cited]
            # A step may be named after its window, and an unnamed control could be anything.
            around = frozenset().union(*[phrase(f"{moment.window} {moment.event.app}").terms for moment in moments])
            matched = terms & world.terms[step.placing.best[0]]
            sure = not matched <= around and any(moment.label or moment.value for moment in moments)
            number = world.moments[step.placing.best[0]].event.number
            yield Finding(f"{step.name} cites events that show something else; it reads like event {number}", sure)


def _facts_cite_its_events(statement: Statement) -> bool:
    theirs = {number for fact in statement.facts for number in fact.events}
    return bool(statement.facts) and theirs.issubset(statement.events)
