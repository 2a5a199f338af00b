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


class Word(NamedTuple):
    start: int
    end: int
    """Its place in the cell's text."""
    box: Box


class Cell(NamedTuple):
    """A stretch of one line, with no wide gap in it."""

    text: str
    box: Box
    words: tuple[Word, ...] = ()

    def box_around(self, start: int, end: int) -> Box:
        """From the word before this part of the text to the word after, since OCR places a word only roughly."""
        left = max((word.box.right for word in self.words if word.end <= start), default=None)
        right = min((word.box.left for word in self.words if word.start >= end), default=None)
        margin = self.box.height / 8
        return Box(
            self.box.left - margin if left is None else left + margin / 2,
            self.box.top,
            self.box.right + margin if right is None else right - margin / 2,
            self.box.bottom,
        )


def read_cells(image: "Image") -> list[Cell]:
    result = _engine()(image, return_word_box=True)
    if not result.txts:
        return []
    lines = zip(result.txts, result.boxes, result.word_results, strict=True)
    return [Cell(text, _box(corners), _words(text, words)) for text, corners, words in lines if text.strip()]


def _words(text: str, found: Any) -> tuple[Word, ...]:
    words, end = [], 0
    for word, _, corners in found:
        if corners is not None and (start := text.find(word, end)) >= 0:
            end = start + len(word)
            words.append(Word(start, end, _box(corners)))
    return tuple(words)


def _box(corners: Any) -> Box:
    xs, ys = zip(*corners, strict=True)
    return Box(float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys)))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # Screens are upright. Doubtful lines are kept, as a key is what OCR is least sure of.
    return RapidOCR(params={"Global.log_level": "error", "Global.use_cls": False, "Global.text_score": 0.3})
