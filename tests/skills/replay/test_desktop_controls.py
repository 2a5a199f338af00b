"""Lists, boxes, menus and starting an app, in real GTK and Qt programs."""

from functools import partial

import pytest

from tests.skills.replay.pages import step
from tests.support import program

SHORT_WAIT = "--timeout=10"


def on_desktop(app, kind, label="", value="", effect="read", **more):
    return step(kind, label, value, effect, "desktop", app=app, **more)


in_editor, in_thunar, in_qt = (partial(on_desktop, app) for app in ("Mousepad", "Thunar", "pcmanfm-qt"))


@pytest.fixture
def inbox(screen):
    (folder := screen.home / "Inbox").mkdir()
    for name in ("a.txt", "b.txt"):
        (folder / name).write_text("text", encoding="utf-8")
        (folder / name).chmod(0o644)
    return folder


def modes(folder):
    return [f"{path.stat().st_mode & 0o777:o}" for path in sorted(folder.iterdir())]


def test_an_app_is_started_for_a_file_though_one_of_that_name_is_open_and_its_list_and_boxes_are_set(screen, inbox):
    (inbox / "a.txt").write_text("cat Cat cat", encoding="utf-8")
    (namesake := screen.home / "a.txt").write_text("cat", encoding="utf-8")
    screen.start("mousepad", namesake)
    in_dialog = partial(in_editor, dialog="Find and Replace")
    steps = [
        in_editor("open", value="{{file}}"),
        in_editor("menu", "Search > Find and Replace..."),
        in_dialog("fill", "Search for", "cat", role="textbox"),
        in_dialog("fill", value="dog", role="textbox", nearby="Replace with"),
        in_dialog("check", "Match case", "on", role="checkbox"),
        in_dialog("check", "Wrap around", "on", role="checkbox"),
        in_dialog("choose", value="Up", role="combobox", nearby="Search direction"),
        in_dialog("click", "Find", role="button"),
        in_dialog("click", "Replace", effect="write", role="button"),
        in_dialog("click", "Close", role="button"),
        in_editor("press", value="control+s", effect="write"),
    ]
    done = screen.replay(steps, "--yes", file=inbox / "a.txt")
    assert done.returncode == 0, done.stdout + done.stderr
    assert [path.read_text(encoding="utf-8") for path in (inbox / "a.txt", namesake)] == ["cat Cat dog", "cat"]


def test_a_context_menu_is_for_its_item_alone_and_a_list_is_never_guessed(screen, inbox):
    screen.start("thunar", inbox)
    screen.xdotool("key", "ctrl+2", "ctrl+a")
    in_dialog = partial(in_thunar, dialog="b.txt - Properties")
    to_the_tab = [in_thunar("menu", "Properties...", "b.txt"), in_dialog("click", "Permissions", role="tab")]
    # The owner, the group and all others each have a list with this label.
    unclear = in_dialog("choose", "Access", "None", "write", role="combobox")
    done = screen.replay([*to_the_tab, unclear], "--yes", SHORT_WAIT)
    assert ("3 controls match" in done.stdout, modes(inbox)) == (True, ["644", "644"]), done.stdout
    # An older recording names a list by what it held.
    by_value = on_desktop("Thunar", "choose", "Read & Write", "None", "write", page="b.txt - Properties")
    done = screen.replay([by_value], "--yes")
    assert ("known only by what it held" in done.stdout, modes(inbox)) == (True, ["644", "644"]), done.stdout


def test_a_qt_apps_menu_list_and_box_are_used_and_a_menu_that_cannot_be_read_stops_the_run(screen, inbox):
    screen.start("pcmanfm-qt", inbox)
    done = screen.replay([in_qt("menu", "Delete", "b.txt", "write")], "--yes", SHORT_WAIT)
    assert "no menu opened whose items can be read" in done.stdout, done.stdout
    in_dialog = partial(in_qt, dialog="File Properties")
    steps = [
        in_qt("click", "b.txt", role="row"),
        in_qt("click", "File", role="menuitem"),
        in_qt("click", "File Properties", role="menuitem"),
        in_dialog("click", "Permissions", role="tab"),
        in_dialog("choose", value="Forbidden", role="combobox", nearby="Other"),
        in_dialog("check", "Make the file executable", "on", role="checkbox"),
        in_dialog("click", "OK", effect="write", role="button"),
    ]
    done = screen.replay(steps, "--yes")
    assert (done.returncode, modes(inbox)) == (0, ["644", "751"]), done.stdout + done.stderr


def test_an_app_with_no_window_is_started_and_one_that_is_not_there_is_named(screen):
    program("mousepad")
    assert screen.replay([in_editor("open")]).returncode == 0
    assert "Mousepad" in screen.front_title()
    assert "could not be started" in screen.replay([on_desktop("No Such Editor", "open")]).stdout
