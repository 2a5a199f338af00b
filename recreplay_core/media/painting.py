"""Paints over the sensitive text in a frame, and reads the frame again to see that it is gone."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from recreplay_core.media.layout import Layout
from recreplay_core.media.ocr import Box, read_cells
from recreplay_core.privacy import Masker
from recreplay_core.privacy.findings import Finding

_LONGEST_SIDE = 1600
_MOST_COATS = 3
_PAINT = (90, 90, 90)


def painted(image: Image.Image, layout: Layout, findings: list[Finding], masker: Masker) -> bytes | None:
    """A JPEG with a placeholder over each finding. None if a value can still be read after every coat."""
    draw = ImageDraw.Draw(image)
    covered: list[tuple[Box, str]] = []
    for _ in range(_MOST_COATS):
        if not findings:
            break
        for finding in findings:
            placeholder = masker.apply(layout.text[finding.start : finding.end], [_from_start(finding)])
            for box in layout.boxes(finding.start, finding.end):
                draw.rectangle(box, fill=_PAINT)
                covered.append((box, placeholder))
        layout = Layout(read_cells(image))
        findings = masker.find_known_on_screen(layout.text)
    if findings:
        return None
    for box, placeholder in covered:
        _write(draw, box, placeholder)
    return _jpeg(image)


def _from_start(finding: Finding) -> Finding:
    return finding._replace(start=0, end=finding.end - finding.start)


def _write(draw: ImageDraw.ImageDraw, box: Box, text: str) -> None:
    font = ImageFont.load_default(max(box.height * 0.55, 6))
    if draw.textlength(text, font) <= box.right - box.left:
        draw.text(((box.left + box.right) / 2, (box.top + box.bottom) / 2), text, "white", font, anchor="mm")


def _jpeg(image: Image.Image) -> bytes:
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    # The source's comment and other metadata were never masked.
    image.info.clear()
    image.save(out := BytesIO(), "JPEG", quality=80)
    return out.getvalue()
