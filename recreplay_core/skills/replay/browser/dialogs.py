"""Answers the browser's own dialogs: alert, confirm and prompt."""

import re
from contextlib import suppress
from itertools import takewhile

from playwright.async_api import Dialog
from playwright.async_api import Error as BrowserError

from recreplay_core.skills.model import Step
from recreplay_core.skills.replay.app_words import is_plain_confirmation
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
        reply = self._reply_to(dialog.type, dialog.message)
        with suppress(BrowserError):
            await (dialog.dismiss() if reply is None else dialog.accept(reply or dialog.default_value))

    def _reply_to(self, kind: str, message: str) -> str | None:
        """None to dismiss it."""
        move = self._move
        if kind == "beforeunload" or move is None:
            return ""
        answer = self._answers[0] if self._answers else None
        if kind == "alert":
            self.alerts.append(_brief(message))
            if answer and (answer.kind == "click" or not _question_of(answer) or _asks(answer, message)):
                return self._give_answer(message)
            return ""
        if answer and _question_of(answer):
            if _asks(answer, message):
                return self._give_answer(message)
        elif answer:
            return self._reply_to_unrecorded_question(move, answer, kind, message)
        elif kind == "confirm":
            # Chrome's recorder, which is the one that gives selectors, does not record dialogs.
            may_be_unrecorded = self._gate.agreed_to_all and move.writes and bool(move.step.target.selectors)
            if (may_be_unrecorded and is_plain_confirmation(message, move.step.target.label)) or self._agrees(message):
                return ""
        self._gate.refuse(
            f"the page said “{_brief(message)}”, which the skill does not expect. "
            "If it should be accepted, add an answer step to SKILL.json"
        )
        return None

    def _reply_to_unrecorded_question(self, move: Move, answer: Step, kind: str, message: str) -> str | None:
        """The recording shows that a dialog came here, but not what it asked."""
        if answer.value == "dismiss":
            # Playwright's codegen writes that for every dialog. After a write, it would undo the step in silence.
            is_settled = not move.writes and answer.effect != "write"
        elif kind == "prompt":
            is_settled = bool(answer.reply)
        else:
            is_settled = is_plain_confirmation(message, move.step.target.label)
        if is_settled or self._gate.is_dry_run:
            return self._give_answer(message, is_rehearsed=not is_settled)
        if self._agrees(message):
            self._answers[0] = answer.model_copy(update={"value": "accept"})
            return self._give_answer(message)
        self._gate.refuse(
            f"the page asked “{_brief(message)}”, and the recording does not show that this was agreed to. "
            f"If it should be, make step {move.number + self.answered + 1} of SKILL.json an answer step "
            "with that question as its label and accept as its value"
        )
        return None

    def _give_answer(self, message: str, *, is_rehearsed: bool = False) -> str | None:
        answer, gate = self._answers.pop(0), self._gate
        needs_consent = answer.effect == "write" and not gate.may_change and not gate.is_dry_run
        if needs_consent and not gate.ask(f"Accept the dialog “{_brief(message)}”. This changes something."):
            gate.refuse("it was not confirmed")
            return None
        self.answered += 1
        is_rehearsed = is_rehearsed or (gate.is_dry_run and answer.effect == "write")
        return None if answer.value == "dismiss" or is_rehearsed else answer.reply

    def _agrees(self, message: str) -> bool:
        """Puts a question that the skill does not know to the person, if there is one."""
        gate = self._gate
        return not (gate.is_unattended or gate.is_dry_run) and gate.ask(f"The page asks “{one_line(message)}”.")


def _may_answer(step: Step) -> bool:
    """A recorder that sees the screen stores a dialog's answer as a click on OK."""
    return step.kind == "answer" or (step.kind == "click" and step.target.label == "OK")


def _question_of(answer: Step) -> str:
    return answer.target.label if answer.kind == "answer" else answer.target.dialog


def _asks(answer: Step, message: str) -> bool:
    # All of it must match, since a sentence more may be a warning that the person never saw.
    return shows(_NUMBER.sub("0", _question_of(answer)), _NUMBER.sub("0", message), whole=True)


def _brief(message: str) -> str:
    return one_line(message, _MESSAGE_KEPT)
