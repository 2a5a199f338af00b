"""Reads the text in an image, with rapidocr. Its models come in its wheel, so nothing is downloaded."""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Character(NamedTuple):
    at: int
    """Its place in the cell's text."""
    box: Box


class Cell(NamedTuple):
    """A stretch of one line, with no wide gap in it."""

    text: str
    box: Box
    characters: tuple[Character, ...] = ()

    def box_around(self, start: int, end: int) -> Box:
        """From the character before this part of the text to the one after, since OCR places each only roughly."""
        margin = self.box.height / 8
        left = max((box.right for at, box in self.characters if at < start), default=self.box.left - margin)
        right = min((box.left for at, box in self.characters if at >= end), default=self.box.right + margin)
        return Box(min(left, right), self.box.top, max(left, right), self.box.bottom)


def read_cells(image: "Image") -> list[Cell]:
    result = _engine()(image, return_word_box=True, return_single_char_box=True)
    if not result.txts:
        return []
    lines = zip(result.txts, result.boxes, result.word_results, strict=True)
    return [Cell(text, _box(corners), _characters(text, parts)) for text, corners, parts in lines if text.strip()]


def _characters(text: str, found: Any) -> tuple[Character, ...]:
    characters, after = [], 0
    for character, _, corners in found:
        if corners is not None and (at := text.find(character, after)) >= 0:
            after = at + 1
            characters.append(Character(at, _box(corners)))
    return tuple(characters)


def _box(corners: Any) -> Box:
    xs, ys = zip(*corners, strict=True)
    return Box(float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys)))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # Screens are upright. Doubtful lines are kept, as a key is what OCR is least sure of.
    return RapidOCR(params={"Global.log_level": "error", "Global.use_cls": False, "Global.text_score": 0.3})
