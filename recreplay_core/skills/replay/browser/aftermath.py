"""What was seen before and after a step."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct

from recreplay_core.recording.urls import parts_of
from recreplay_core.skills.model import Shown
from recreplay_core.skills.replay.browser.traffic import Reply
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.replay.value_forms import shows
from recreplay_core.task.news import tells_of_failure, tells_of_success

_REDIRECTS = range(300, 400)


class Message(Struct):
    text: str
    tone: Literal["error", "alert", "status", "success"]
    """As the page marked it."""


class Signs(Struct, rename="camel"):
    """What one frame shows."""

    document: str
    title: str
    url: str
    text: str
    messages: list[Message]
    lines: list[str]
    """Text outside tables and controls, where a page that marks no message would put one."""
    invalid_field: str
    marked_fields: list[str]
    asks_for_password: bool
    offers_to_post: bool
    """It shows a button that would send a form."""
    values: str
    changes: int
    stores: int


@dataclass
class Aftermath:
    move: Move
    before: list[Signs]
    after: list[Signs]
    """The frame that was acted in comes first."""
    replies: list[Reply]
    alerts: list[str]
    was_sent: bool
    """A change left, or the step is a write and caused a request."""
    form_is_back: bool = False
    """A new document shows the fields that were just sent."""
    entered: tuple[str, ...] = ()

    @property
    def is_change(self) -> bool:
        """A write that sent nothing and has another after it only led up to that one, as by opening a dialog."""
        if self.was_sent:
            # A link whose address names a command may only lead to the form that confirms it.
            has_only_loaded = bool(self.replies) and not any(reply.is_change for reply in self.replies)
            opened_a_form = has_only_loaded and any(signs.offers_to_post for signs in self.after[:1])
            return self.move.writes or not (self.move.template.kind == "open" or opened_a_form)
        is_last_write = not any(step.effect == "write" for step in self.move.following)
        has_stored = sum(signs.stores for signs in self.after) != sum(signs.stores for signs in self.before)
        return self.move.writes and (is_last_write or has_stored)

    @property
    def has_changed(self) -> bool:
        def states(frames: list[Signs]) -> list[tuple[str, int, int, str, str]]:
            return sorted((signs.document, signs.changes, signs.stores, signs.url, signs.values) for signs in frames)

        return states(self.before) != states(self.after) or bool(self.alerts)

    @property
    def new_messages(self) -> list[Message]:
        old = {message.text for signs in self.before for message in signs.messages}
        marked = [message for signs in self.after for message in signs.messages if message.text not in old]
        return [*marked, *(Message(text, "alert") for text in self.alerts)]

    @property
    def new_lines(self) -> list[str]:
        old = {line for signs in self.before for line in signs.lines}
        return [line for signs in self.after for line in signs.lines if line not in old]

    @property
    def unforeseen_title(self) -> str:
        """The page's title, if it is new and is not the one that the recording showed."""
        title, recorded = self.after[0].title if self.after else "", self.move.step.shows.title
        is_old = any(signs.title == title for signs in self.before)
        return "" if is_old or (recorded and shows(recorded, title)) else title

    @property
    def path(self) -> str:
        return parts_of(self.after[0].url).path if self.after else ""

    @property
    def was_redirected(self) -> bool:
        return any(reply.status in _REDIRECTS for reply in self.replies)

    @property
    def has_moved_on(self) -> bool:
        return bool(self.before) and self.path != parts_of(self.before[0].url).path and not self.form_is_back

    @property
    def reached_recorded_page(self) -> bool:
        return self.has_moved_on and self.shows_page(self.move.step.shows)

    def is_bad_news(self, text: str) -> bool:
        return tells_of_failure(self._without_values(text))

    def is_good_news(self, text: str) -> bool:
        return tells_of_success(self._without_values(text))

    def matches(self, recorded: str, text: str) -> bool:
        """“Not saved” holds “Saved”, and is not the same message."""
        return shows(recorded, text) and (not self.is_bad_news(text) or self.is_bad_news(recorded))

    def shows_message(self, message: str) -> bool:
        lines = [line for signs in self.after for line in signs.text.splitlines()]
        if any(self.matches(message, text) for text in [*lines, *(each.text for each in self.new_messages)]):
            return True
        runs_over_lines = not any(shows(message, line) for line in lines)
        return runs_over_lines and any(shows(message, signs.text) for signs in self.after)

    def shows_page(self, shown: Shown) -> bool:
        """A title may hold a record's name, and a path its id, so either of them is enough."""
        for signs in self.after:
            if shown.title and shows(shown.title, signs.title):
                return True
            recorded, path = (unquote(each).rstrip("/") for each in (shown.path, parts_of(signs.url).path))
            if shown.path and shows(recorded, path, whole=True):
                return True
        return False

    def shows_what_was_recorded(self) -> bool:
        shown = self.move.step.shows
        if shown.message:
            return self.shows_message(shown.message)
        return not (shown.title or shown.path) or self.shows_page(shown)

    def _without_values(self, text: str) -> str:
        # A ticket may well be called "Export failed".
        for value in self.entered:
            text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "", text)
        return text
