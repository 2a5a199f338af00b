"""The one verifier: each claim, from a fact or from prose, is verified, false or unchecked."""

from collections.abc import Callable, Iterator
from typing import Any

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims import model
from recreplay_core.scoring.claims.reader import Reader
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict
from recreplay_core.scoring.verifier import (
    acts,
    boxes,
    denials,
    effects,
    extent,
    facts,
    fields,
    names,
    numbers,
    outcomes,
    replacements,
    steps,
    strangers,
    substitution,
    texts,
    times,
)

VALUES, FIELDS, ACTIONS = "grounding:values", "grounding:fields", "grounding:actions"

_Rule = Callable[[Any, Statement, Account], Verdict]
_RULES: dict[type[model.Claim], tuple[str, _Rule]] = {
    model.Number: (VALUES, numbers.number),
    model.Day: (VALUES, times.day),
    model.Clock: (VALUES, times.clock),
    model.Quoted: (VALUES, texts.quotation),
    model.Code: (VALUES, texts.code),
    model.Option: (VALUES, texts.option),
    model.Path: (VALUES, texts.path),
    model.Retold: (VALUES, texts.retold),
    model.Urged: (VALUES, texts.urged),
    model.Paired: (FIELDS, substitution.paired),
    model.Called: (FIELDS, substitution.called),
    model.CommandLine: (VALUES, substitution.command_line),
    model.Denied: (FIELDS, denials.denied_field),
    model.Name: (VALUES, names.name),
    model.Contrast: (VALUES, texts.contrast),
    model.Handled: (FIELDS, fields.handled),
    model.OwnValues: (FIELDS, strangers.own_values),
    model.Given: (FIELDS, fields.given),
    model.InCell: (FIELDS, fields.in_cell),
    model.Together: (FIELDS, fields.together),
    model.Box: (FIELDS, boxes.box),
    model.SomeBox: (FIELDS, boxes.some_box),
    model.NamedBox: (FIELDS, boxes.named_box),
    model.Turned: (FIELDS, fields.turned),
    model.Directed: (FIELDS, replacements.directed),
    model.Stated: (ACTIONS, facts.stated),
    model.Did: (ACTIONS, acts.did),
    model.Every: (ACTIONS, extent.every),
    model.Ended: (ACTIONS, outcomes.ended),
    model.Route: (ACTIONS, steps.route),
    model.InApps: (ACTIONS, steps.in_apps),
    model.HasEffect: (ACTIONS, effects.has_effect),
    model.Repeats: ("grounding:padding", steps.repeats),
}
"""By kind of claim, the check that a false one fails, and the rule that decides."""
# An analysis's title is a heading, so its first word is no verb.
_IN_A_HEADING = (model.Number, model.Day, model.Clock, model.Quoted, model.Code)


class Verifier:
    def __init__(self, world: World) -> None:
        self._reader = Reader(world)

    def verdicts(self, account: Account) -> Iterator[tuple[str, Verdict]]:
        """For each claim, the name of its check and the verdict."""
        for statement in (*account.steps, account.goal, account.heading):
            claims = self._reader.claims(statement)
            if statement is account.heading:
                claims = [claim for claim in claims if isinstance(claim, _IN_A_HEADING)]
            for claim in claims:
                check, rule = _RULES[type(claim)]
                verdict = rule(claim, statement, account)
                if verdict is not NO_CLAIM:
                    yield check, verdict and Finding(f"{statement.name} {verdict.text}", verdict.sure)
