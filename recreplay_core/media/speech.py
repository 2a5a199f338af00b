"""Turns a recording's audio into timed narration events, with Whisper."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from recreplay_core.errors import EvaluationError, InputError, MissingExtraError
from recreplay_core.recording import Event, Kind, read_recording, write_recording
from recreplay_core.text import command_line

AUDIO: Final = "audio"
"""Our recorder's folder of sound files, each named for its start in epoch milliseconds."""
MODEL_VARIABLE: Final = "RECREPLAY_WHISPER_MODEL"
# The smallest model that is dependable outside English.
DEFAULT_MODEL: Final = "small"
_PAUSE_SECONDS = 1.5
_SENTENCE_ENDS = (".", "?", "!", "。", "？", "！")


class _Word(NamedTuple):
    start: float
    end: float
    text: str


def awaits_transcript(folder: Path) -> bool:
    return bool(_clips(folder)) and all(event.kind != Kind.NARRATION for event in read_recording(folder).events)


def transcribe(folder: Path, model: str | None = None, language: str | None = None) -> int:
    """Adds the speech in `folder` to its events, in place of any earlier transcript. Returns how many were added."""
    recording = read_recording(folder)
    clips = _clips(folder)
    if not clips or recording.format != "codex":
        raise InputError(f"{folder}: holds no audio of ours. Record with: recreplay record --narrate")
    try:
        spoken = list(_sentences(clips, model or os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL, language))
    except ImportError:
        raise MissingExtraError.of("narration", "Transcribing") from None
    except Exception as error:  # The downloader, the decoder and the model each have errors of their own.
        cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
        again = f"Try again with: {command_line(['recreplay', 'transcribe', str(folder)])}"
        raise EvaluationError(f"{folder}: transcription failed ({cause}). The audio is kept. {again}") from None
    recording.events = [event for event in recording.events if event.kind != Kind.NARRATION]
    first = max((event.number for event in recording.events), default=0) + 1
    recording.events += [Event(n, Kind.NARRATION, time, text=text) for n, (time, text) in enumerate(spoken, first)]
    write_recording(recording, folder, private=True)
    return len(spoken)


def _clips(folder: Path) -> list[Path]:
    return sorted(file for file in (folder / AUDIO).glob("*.wav") if file.stem.isdecimal())


def _sentences(clips: list[Path], model: str, language: str | None) -> Iterator[tuple[float, str]]:
    from faster_whisper import WhisperModel

    whisper = WhisperModel(model, device="cpu", compute_type="int8")
    for clip in clips:
        # Whisper invents words for silence, which is most of a demonstration, so that is filtered out first.
        segments, _ = whisper.transcribe(
            str(clip), language=language, vad_filter=True, word_timestamps=True, condition_on_previous_text=False
        )
        words = [_Word(float(word.start), float(word.end), word.word) for segment in segments for word in segment.words]
        for remark in _remarks(words):
            yield int(clip.stem) / 1000 + remark[0].start, "".join(word.text for word in remark).strip()


def _remarks(words: list[_Word]) -> list[list[_Word]]:
    """Splits at sentence ends and pauses: with the silence gone, one of Whisper's segments can span minutes."""
    remarks: list[list[_Word]] = []
    for word in words:
        last = remarks[-1][-1] if remarks else None
        if last is None or word.start - last.end > _PAUSE_SECONDS or last.text.endswith(_SENTENCE_ENDS):
            remarks.append([])
        remarks[-1].append(word)
    return remarks
