"""Narration and frames, from capture to text."""

import os
import subprocess
import sys
import wave
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from PIL import Image, ImageDraw

from recreplay_core.media import speech
from recreplay_core.recorder import bounds, camera, microphone
from recreplay_core.recorder.backend import Requirement, Sight, Window
from recreplay_core.recorder.session import Options, Session
from recreplay_core.recording import Event, Kind, read_recording, write_recording
from tests.recorder.fakes import BROWSER, FakeBackend
from tests.support import START, click, page, program, recording_of, typed, unavailable


@pytest.fixture
def narrate(monkeypatch, tmp_path):
    """Records with a microphone that gives these samples, or raises this error."""

    def run(heard):
        def open_stream(rate, *, channels, dtype, callback):
            if isinstance(heard, Exception):
                raise heard
            return SimpleNamespace(start=lambda: callback(heard, len(heard) // 2, None, None), stop=list, close=list)

        monkeypatch.setitem(sys.modules, "sounddevice", SimpleNamespace(RawInputStream=open_stream))
        monkeypatch.setattr(microphone, "narration_requirement", lambda: Requirement("narration"))
        session = Session(Options(tmp_path / "task", narrate=True), FakeBackend())
        return session.run(lambda status: session.end())

    return run


def test_what_the_microphone_hears_is_kept_for_transcription(narrate):
    ended = narrate(b"\x01\x02" * 800)
    [clip] = (ended.folder / speech.AUDIO).iterdir()
    with wave.open(str(clip)) as sound:
        assert (sound.getframerate(), sound.getnframes()) == (16_000, 800)
    assert (ended.narrated, ended.warnings, clip.stat().st_mode & 0o077) == (True, [], 0)
    assert speech.awaits_transcript(ended.folder)


@pytest.mark.parametrize(("heard", "says"), [(bytes(1600), "pure silence"), (OSError("no device"), "no microphone")])
def test_without_a_microphone_the_recording_goes_on_and_says_so(narrate, heard, says):
    ended = narrate(heard)
    assert (ended.end_reason, ended.narrated) == ("stopped", False)
    assert says in ended.warnings[0]
    assert not speech.awaits_transcript(ended.folder)


@pytest.fixture
def spoken(tmp_path):
    """A recording with real synthesised speech."""
    events = page("Vendors", "https://books.example/vendors"), typed("Phone", "ext 12"), click("Save", time=9)
    write_recording(recording_of(*events), folder := tmp_path / "task")
    (folder / speech.AUDIO).mkdir()
    words = "I want to update the phone number of our paper supplier."
    clip = folder / speech.AUDIO / f"{START * 1000:.0f}.wav"
    subprocess.run([program("espeak-ng"), "-v", "en-us", "-s", "135", "-w", clip, words], check=True)
    return folder


def test_a_failed_transcription_keeps_the_audio(cli, spoken, tmp_path):
    (broken := tmp_path / "model").mkdir()
    failed = cli("transcribe", spoken, "--model", broken)
    assert failed.code == 3 and f"recreplay transcribe {spoken}" in failed.err
    assert speech.awaits_transcript(spoken)


def test_real_speech_reaches_the_fixture_and_leads_the_intent(cli, spoken, tmp_path):
    if not os.environ.get(speech.MODEL_VARIABLE):
        unavailable(f"set {speech.MODEL_VARIABLE} to tiny, or to what scripts/whisper-tiny.sh prints")
    (tmp_path / "evals/scenarios").mkdir(parents=True)
    assert cli("fixture", "add", spoken, "--name", "phone", "--suite", tmp_path / "evals").code == 0
    assert cli("transcribe", spoken, "--language", "en").code == 0
    for folder in (spoken, fixture := tmp_path / "fixtures/phone"):
        [remark] = [event for event in read_recording(folder).events if event.kind == Kind.NARRATION]
        assert "phone number" in remark.text and START <= remark.time < START + 2
    assert not (fixture / speech.AUDIO).exists()
    assert '"intent":"update the phone number' in cli("describe", fixture, "--json").out.lower().replace('": "', '":"')


def screen(text, caret=False):
    image = Image.new("RGB", (200, 100), "white")
    draw = ImageDraw.Draw(image)
    draw.text((10, 10), text, "black", font_size=16)
    if caret:
        draw.line((150, 10, 150, 30), "black", 2)
    return image


def test_frames_follow_key_events_and_the_clock_but_skip_repeats_and_secrets(monkeypatch, tmp_path):
    monkeypatch.setattr(camera, "frame_requirements", lambda ask: [])
    seen = SimpleNamespace(visible=None, visible_at=float("inf"))
    taking = camera.Camera(tmp_path, seen, pytest.fail)
    script = {0: screen("Total 10"), 1: screen("Total 18"), 5: screen("Total 18", caret=True), 8: screen("Paid")}
    script[20] = screen("Unlocked")
    for second in range(40):
        monkeypatch.setattr(
            camera, "grab", lambda window, bounds, now=second: script[max(at for at in script if at <= now)]
        )
        seen.visible = None if 20 <= second < 30 else Sight(BROWSER)
        taking.tick(second)
        if second in (0, 5, 21):
            taking.notice(Event(0, Kind.CLICK, second))
    assert sorted(int(file.stem) // 1000 for file in (tmp_path / "frames").iterdir()) == [0, 2, 16, 30]


def test_a_frame_is_dropped_if_a_password_prompt_came_up_meanwhile(monkeypatch, tmp_path):
    monkeypatch.setattr(camera, "frame_requirements", lambda ask: [])
    seen = SimpleNamespace(visible=Sight(BROWSER), visible_at=0)
    monkeypatch.setattr(camera, "grab", lambda window, bounds: setattr(seen, "visible", None) or screen("Password"))
    camera.Camera(tmp_path, seen, pytest.fail).tick(0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("pid", [0, 77])
def test_a_window_that_another_programs_covers_whole_is_not_pictured(monkeypatch, tmp_path, pid):
    stack = [Window("Chat", pid=pid, bounds=(0, 0, 800, 600)), BROWSER]
    shot = SimpleNamespace(size=(200, 100), bgra=bytes(200 * 100 * 4))
    screens = SimpleNamespace(monitors=[{"left": 0, "top": 0, "width": 800, "height": 600}], grab=lambda box: shot)
    monkeypatch.setattr("mss.MSS", lambda: nullcontext(screens))
    monkeypatch.setattr(camera, "frame_requirements", lambda ask: [])
    monkeypatch.setattr(camera, "covering", lambda window: bounds.covering(window, stack))
    warnings = []
    taking = camera.Camera(tmp_path, SimpleNamespace(visible=Sight(BROWSER), visible_at=float("inf")), warnings.append)
    taking.tick(0)
    assert (list(tmp_path.iterdir()), len(warnings)) == ([], 1)
    stack.reverse()
    taking.tick(20)
    assert len(list(tmp_path.glob("frames/*.png"))) == 1
