"""What reports show of a scenario: its words, its timeline and its frames, all masked."""

from math import ceil

from recreplay_core.describe.outside.sources import digest_of_file
from recreplay_core.harness.results import Row, ScenarioView
from recreplay_core.harness.scenario import Prepared
from recreplay_core.recording import KNOWN_KINDS, Event, Kind, Recording, chronological
from recreplay_core.recording.screens import masked_frame
from recreplay_core.recording.summary import summarise
from recreplay_core.text import one_line

MAX_ROWS = 2000
MAX_FRAMES = 24
_ROW_TEXT = 240
_UNCUT = 1 << 30
_SHOWN_KINDS = KNOWN_KINDS - {Kind.STARTED, Kind.ENDED}


def view_of(prepared: Prepared) -> ScenarioView:
    scenario, recording, scorer = prepared.scenario, prepared.recording, prepared.scorer
    events = [event for event in chronological(recording.events) if event.kind in _SHOWN_KINDS]
    shown = events[:MAX_ROWS]
    start = next((event.time for event in shown if event.time is not None), 0)
    has_secrets = bool(scenario.rubric.secrets)
    # A frame is painted only where the masker found something, so it could show a secret that the masker missed.
    exposed = has_secrets and any(scorer.hide_secrets(event.text) != event.text for event in events if event.frame)
    images = {} if exposed else _images(recording, shown)

    def row(event: Event) -> Row:
        seconds = None if event.time is None else round(event.time - start, 1)
        # Secrets are hidden before the text is cut, or half of one could stay.
        texts = event.app, event.window, summarise(event, _UNCUT if has_secrets else _ROW_TEXT)
        app, window, text = map(scorer.hide_secrets, texts) if has_secrets else texts
        frame = event.frame if event.frame in images else ""
        return Row(event.number, seconds, _cut(app), _cut(window), _cut(text), frame)

    return ScenarioView(
        title=scorer.conceal(scenario.title),
        truth=scorer.truth,
        tags=list(map(scorer.conceal, scenario.tags)),
        has_skill_rubric=scenario.skill is not None,
        warnings=recording.warnings,
        timeline=list(map(row, shown)),
        rows_left_out=len(events) - len(shown),
        images=images,
        digest=digest_of_file(scenario.path),
    )


def shows_a_secret(prepared: Prepared) -> bool:
    """Whether the masked recording still holds one of the rubric's secrets."""
    if not prepared.scenario.rubric.secrets:
        return False
    texts = (text for event in prepared.recording.events for text in (event.window, summarise(event, _UNCUT)))
    return any(prepared.scorer.hide_secrets(text) != text for text in texts)


def _cut(text: str) -> str:
    return text if len(text) <= _ROW_TEXT else one_line(text, _ROW_TEXT)


def _images(recording: Recording, events: list[Event]) -> dict[str, bytes]:
    framed = [event for event in events if event.frame]
    spread = framed[:: ceil(len(framed) / MAX_FRAMES)] if framed else []
    return {event.frame: image for event in spread if (image := masked_frame(recording, event))}
