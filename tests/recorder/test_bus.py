import sys
from types import SimpleNamespace

import pytest

from recreplay_core.recorder.tree import MOST_CHILDREN


@pytest.mark.skipif(sys.platform != "linux", reason="the accessibility bus is Linux's")
@pytest.mark.parametrize(
    ("count", "is_listed"), [(3, True), (MOST_CHILDREN + 1, False), (2**31 - 1, False), (-1, False)]
)
def test_an_app_is_never_asked_to_list_a_sheets_children(monkeypatch, count, is_listed):
    from recreplay_core.recorder.linux import bus

    asked = []

    def answer(connection, node, interface, method, *typed):
        asked.append(method)
        return ("i", count) if method == "Get" else []

    monkeypatch.setattr(bus, "_connect", lambda: None)
    monkeypatch.setattr(bus, "_call", answer)
    bus.Bus().children((":1.1", "/sheet"))
    assert ("GetChildren" in asked) == is_listed


@pytest.mark.skipif(sys.platform != "linux", reason="the accessibility bus is Linux's")
@pytest.mark.parametrize("listed", [slice(None), slice(None, None, -1)])
@pytest.mark.parametrize("count", [2, 4])
def test_a_grids_children_are_in_reading_order_however_they_are_listed(listed, count):
    from recreplay_core.recorder.linux.nodes import Nodes

    places = {"Town": (0, 8, 80, 14), "town": (90, 0, 200, 30), "County": (0, 38, 80, 14), "county": (90, 30, 200, 30)}
    in_order = list(places)[:count]
    bus = SimpleNamespace(
        children=lambda _: in_order[listed], bounds=places.get, role=lambda _: "panel", attributes=lambda _: {}
    )
    assert Nodes(bus, None).children("grid") == in_order


@pytest.mark.skipif(sys.platform != "linux", reason="the accessibility bus is Linux's")
@pytest.mark.parametrize("children", [["text", "page tab"], ["page tab", "text"], ["text", "filler"], ["page tab"]])
def test_a_tab_has_the_focus_only_if_nothing_else_claims_it(children):
    from recreplay_core.recorder.linux.bus import State
    from recreplay_core.recorder.linux.finder import Finder

    bus = SimpleNamespace(
        listen=lambda *_: None,
        role=lambda node: node,
        state=lambda node: State.SHOWING if node == "frame" else State.SHOWING | State.FOCUSED,
        children=lambda node: children if node == "frame" else [],
    )
    assert Finder(bus, bus)._search_focus("frame") == ("text" if "text" in children else "page tab")
