import sys
from difflib import SequenceMatcher
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont

from recreplay_core.loading import load_recording
from recreplay_core.media import frames, painting
from recreplay_core.media.layout import Layout
from recreplay_core.media.ocr import Box, Cell, read_cells
from recreplay_core.privacy import PLACEHOLDER, Masker
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.recording import Kind, write_recording
from recreplay_core.recording.screens import masked_frame, row_key
from tests.privacy.planted import token
from tests.support import START, page, recording_of, typed

THEMES = [("white", "#202020"), ("#1e1f24", "#d8d8d8")]
SIZES = [(640, 480, 13), (800, 600, 15), (1024, 768, 18), (1280, 800, 22), (1920, 1080, 30)]
ORDINARY = ["Quarterly supplier review", "Invoice INV-20418 for Juniper Foods", "Total $1,284.50 due 2027-03-15"]
TYPED_PASSWORD = "Heron-Marsh-71"


def render(rows, theme=THEMES[0], size=SIZES[0]):
    """A tab in a row starts a second column."""
    (background, ink), (width, height, points) = theme, size
    image = Image.new("RGB", (width, height), background)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(points)
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row.split("\t")):
            draw.text((points * (2 + 14 * column), points * 2.2 * line), cell, ink, font)
    return image


def record(folder, *images):
    write_recording(recording_of(page("Suppliers", "https://erp.example"), typed("Password", TYPED_PASSWORD)), folder)
    (folder / "frames").mkdir()
    for second, image in enumerate(images, 5):
        image.save(folder / f"frames/{int((START + second) * 1000)}.png")
    return folder


def screens(recording):
    return [event for event in recording.events if event.kind == Kind.SCREEN]


def planted(seed):
    key, password = token("ghp_", 36, seed), token("Wren#4", 5, seed)
    choices = [
        ("Contact {} today", f"dana.reyes{seed}@example.com"),
        ("export GH_TOKEN={}", key),
        ("Card\t{}", "4012 8888 8888 1881"),
        ("Password\t{}", password),
        ("Noted {} on paper", TYPED_PASSWORD),
        ("Your verification code is {}", str(482913 + 7919 * seed)),
        ("Pay to {}", "DE89 3704 0044 0532 0130 00"),
        ("Desk {}", "+1 415 555 0132"),
        ("API key\n{}", token("k7", 14, seed)),
    ]
    return [choices[(seed + step) % len(choices)] for step in (0, 2, 5)]


def longest_part(value, text):
    return SequenceMatcher(None, row_key(value), row_key(text), autojunk=False).find_longest_match().size


@pytest.mark.parametrize("seed", range(20))
def test_a_second_reading_finds_no_secret_and_most_ordinary_text(seed, tmp_path):
    secrets = planted(seed)
    rows = [*ORDINARY, *"\n".join(row.format(value) for row, value in secrets).split("\n")]
    recording = load_recording(record(tmp_path, render(rows, THEMES[seed % 2], SIZES[seed % 5])), frames=True)

    (screen,) = screens(recording)
    reread = Layout(read_cells(Image.open(BytesIO(masked_frame(recording, screen))))).text
    words = " ".join([*ORDINARY, *(row.format("") for row, _ in secrets)]).split()
    for text in (screen.text, reread):
        assert [value for _, value in secrets if longest_part(value, text) >= 5] == []
        assert sum(row_key(word) in row_key(text) for word in words) >= 0.9 * len(words)


@pytest.fixture
def ocr(monkeypatch):
    """Stands in for OCR: each reading gives the next of the texts put in this list."""
    texts = []

    def read(image):
        if isinstance(text := texts.pop(0), Exception):
            raise text
        return [Cell(text, Box(0, 0, 200, 20))] if text else []

    monkeypatch.setattr(frames, "read_cells", read)
    monkeypatch.setattr(painting, "read_cells", read)
    return texts


def test_a_frame_gets_the_front_window_and_repeats_are_dropped(tmp_path, ocr):
    ocr += ["Suppliers", "Suppliers.", "Orders"]
    recording = load_recording(record(tmp_path, *(render([text]) for text in "aabc")), frames=True)
    assert [(each.number, each.window, each.text, each.frame) for each in screens(recording)] == [
        (3, "Suppliers", "Suppliers", "masked-frames/3.jpg"),
        (4, "Suppliers", "Orders", "masked-frames/4.jpg"),
    ]


def test_a_frame_is_withheld_if_painting_does_not_hide_the_value(tmp_path, ocr):
    ocr += [f"Noted {TYPED_PASSWORD}"] * 4
    recording = load_recording(record(tmp_path, render([])), frames=True)
    assert [(each.text, each.frame) for each in screens(recording)] == [("Noted [PASSWORD_1]", "")]
    assert recording.images == {}
    assert "withheld" in recording.warnings[0]


@pytest.mark.parametrize("readings", [[RuntimeError(TYPED_PASSWORD)], [TYPED_PASSWORD, RuntimeError()], [""]])
def test_a_frame_is_withheld_if_ocr_fails(tmp_path, ocr, readings):
    ocr += readings
    recording = load_recording(record(tmp_path, render([])), frames=True)
    assert recording.images == {}
    assert "at 5 s is withheld" in recording.warnings[0]
    assert TYPED_PASSWORD not in repr(recording)


def test_a_damaged_frame_is_withheld_and_the_others_are_read(tmp_path, ocr):
    ocr += ["Orders"]
    (record(tmp_path, render([])) / f"frames/{int(START * 1000)}.png").write_bytes(b"\x89PNG")
    recording = load_recording(tmp_path, frames=True)
    assert (len(recording.images), len(recording.warnings)) == (1, 1)


def test_without_the_extra_every_frame_is_withheld(tmp_path, monkeypatch):
    record(tmp_path, render(ORDINARY))
    monkeypatch.setitem(sys.modules, "PIL", None)
    recording = load_recording(tmp_path, frames=True)
    assert screens(recording) == []
    assert "recreplay[frames]" in recording.warnings[0]


def test_a_stored_frame_needs_no_ocr_and_is_withheld_once_its_text_is_sensitive(cli, tmp_path, ocr):
    ocr += ["Badge EMP-204817"]
    assert cli("scrub", record(tmp_path / "raw", render([])), "--frames", "--out", tmp_path / "copy").code == 0
    assert not (tmp_path / "copy/frames").exists()

    stored = load_recording(tmp_path / "copy", frames=True)
    assert masked_frame(stored, screens(stored)[0]).startswith(b"\xff\xd8")
    stricter = load_recording(tmp_path / "copy", masker=Masker(MaskingRules(patterns={"staff": r"EMP-\d+"})))
    assert masked_frame(stricter, screens(stricter)[0]) is None


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ([["Customer", "Juniper Foods"]], "Customer: Juniper Foods"),
        ([["SO-4401", "Juniper", "$12"]], "SO-4401  Juniper  $12"),
        ([["Password", "Forgot it?"], ["wren#41"]], "Forgot it?\nPassword: wren#41"),
        ([["Wi-Fi password"], ["plum otter 88"]], "Wi-Fi password: plum otter 88"),
        ([["Password"], ["Continue"]], "Password\nContinue"),
        ([["User", "PIN"], ["Dana", "4821"], ["Omar", "9034"]], "User\nDana  PIN: 4821\nOmar  PIN: 9034"),
    ],
)
def test_values_are_put_next_to_their_labels(rows, text):
    cells = [
        Cell(cell, Box(200 * x, 30 * y, 200 * x + 100, 30 * y + 20))
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
    assert Layout(cells[::-1]).text == text


@pytest.mark.parametrize("tail", [2, 5, 9, 14])
@pytest.mark.parametrize("prefix", ["export GH_TOKEN=ghp_", "API key: "])
def test_the_end_of_a_wrapped_key_is_painted(prefix, tail, tmp_path):
    key = token("", 36, seed=tail)
    image = render([ORDINARY[0], prefix + key[:-tail], key[-tail:], "Done"], size=SIZES[2])
    recording = load_recording(record(tmp_path, image), frames=True)
    [screen] = screens(recording)
    rows = screen.text.split("\n")
    assert PLACEHOLDER.fullmatch(rows[2])
    assert (rows[0], rows[3]) == (ORDINARY[0], "Done")
    painted = Image.open(BytesIO(masked_frame(recording, screen))).convert("RGB")
    assert row_key(key[-tail:]) not in [row_key(cell.text) for cell in read_cells(painted)]
