import asyncio
from types import SimpleNamespace

import pytest

from recreplay_core.recording import Element
from recreplay_core.skills.replay.desktop.cua_client import Window
from recreplay_core.skills.replay.desktop.entering import enter
from recreplay_core.skills.replay.driver import StopError
from tests.skills.replay.pages import fill


@pytest.mark.parametrize(
    ("app", "title"),
    [("soffice", "Untitled 1 — LibreOffice Writer"), ("TextEdit", "Letter.rtf"), ("Microsoft Word", "Letter")],
)
def test_a_swap_that_would_lose_a_documents_formatting_stops_before_it_touches_the_app(app, title):
    move = SimpleNamespace(step=fill("", "June", edit="swap", old="May", surface="desktop"))
    body = SimpleNamespace(element=Element("AXTextArea"), value="Due in May")
    with pytest.raises(StopError, match="lose its formatting"):
        asyncio.run(enter(None, Window(1, 1, app, title), move, body))
