"""Answers the browser's own dialogs: alert, confirm and prompt."""

import re
from contextlib import suppress
from itertools import takewhile

from playwright.async_api import Dialog
from playwright.async_api import Error as BrowserError

from recreplay_core.skills.model import Step
from recreplay_core.skills.replay.cues import is_plain_confirmation
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.script import Move, filled
from recreplay_core.skills.replay.value_forms import shows
from recreplay_core.text import one_line

_MESSAGE_KEPT = 200
_NUMBER = re.compile(r"\d+")


class Dialogs:
    def __init__(self, gate: Gate) -> None:
        self.count = 0
        self.answered = 0
        """How many of the following steps have been done, as answers to dialogs."""
        self.alerts: list[str] = []
        self._gate = gate
        self._move: Move | None = None
        self._answers: list[Step] = []

    def begin(self, move: Move) -> None:
        self._move, self.alerts, self.answered = move, [], 0
        self._answers = [filled(step, move.values) for step in takewhile(_may_answer, move.following)]

    async def on_dialog(self, dialog: Dialog) -> None:
        self.count += 1
        reply = self._reply_to(dialog.type, one_line(dialog.message, _MESSAGE_KEPT))
        with suppress(BrowserError):
            await (dialog.dismiss() if reply is None else dialog.accept(reply or dialog.default_value))

    def _reply_to(self, kind: str, message: str) -> str | None:
        """None to dismiss it."""
        move, gate = self._move, self._gate
        if kind == "beforeunload" or move is None:
            return ""
        if self._answers and _is_the_recorded_one(self._answers[0], message):
            answer = self._answers.pop(0)
            if kind == "alert":
                self.alerts.append(message)
            needs_consent = answer.effect == "write" and not gate.may_change and not gate.is_dry_run
            if needs_consent and not gate.ask(f"Accept the dialog “{message}”. This changes something."):
                gate.refuse("it was not confirmed")
                return None
            self.answered += 1
            is_rehearsed = gate.is_dry_run and answer.effect == "write"
            return None if answer.value == "dismiss" or is_rehearsed else answer.reply
        if kind == "alert":
            self.alerts.append(message)
            return ""
        if kind == "confirm" and not self._answers and not gate.is_dry_run:
            # Chrome's recorder, which is the one that gives selectors, does not record dialogs.
            may_be_unrecorded = move.writes and bool(move.step.target.selectors)
            if gate.agreed_to_all and may_be_unrecorded and is_plain_confirmation(message, move.step.target.label):
                return ""
            if not gate.is_unattended and gate.ask(f"The page asks “{message}”."):
                return ""
        gate.refuse(
            f"the page said “{message}”, which the skill does not expect. "
            "If it should be accepted, add an answer step to SKILL.json"
        )
        return None


def _may_answer(step: Step) -> bool:
    """A recorder that sees the screen stores a dialog's answer as a click on OK."""
    return step.kind == "answer" or (step.kind == "click" and step.target.label == "OK")


def _is_the_recorded_one(answer: Step, message: str) -> bool:
    recorded = answer.target.label if answer.kind == "answer" else ""
    # All of it must match, since a sentence more may be a warning that the person never saw.
    pattern = _NUMBER.sub("0", one_line(recorded, _MESSAGE_KEPT))
    return not recorded or shows(pattern, _NUMBER.sub("0", message), whole=True)
