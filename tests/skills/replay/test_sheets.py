"""Cells and rows that are read from a sheet which is open in Gnumeric. The test bed does the same in Calc."""

import pytest

from evals.testbed.apps.documents import write_gnumeric
from recreplay_core.skills.model import Input, Sheet
from recreplay_core.skills.replay import sheet_rows
from recreplay_core.skills.replay.desktop.pressing import Clipboard
from recreplay_core.skills.replay.driver import StopError
from tests.skills.replay.pages import step

COLUMNS = [Input(name="name", label="Vendor"), Input(name="city", label="City")]
RECORDED = Sheet(app="Gnumeric", cells={"name": "A2", "city": "B2"})
NOTE_ROW = step("run", value="echo {{name}}/{{city}} >> rows.txt", effect="write", surface="terminal", for_each="rows")


def layout(*rows, recorded=RECORDED):
    return sheet_rows.layout_of([row.split(",") for row in rows], COLUMNS, recorded)


def test_headings_vouch_for_the_recorded_columns_wherever_the_recording_began():
    late = Sheet(cells={"name": "A57", "city": "B57"})
    assert layout("Our vendors,", "Vendor,CITY", "Elm,Ely", recorded=late) == (["name", "city"], 3, "")
    assert layout("City,Notes,Name", "Ely,,Elm", recorded=Sheet(cells={})) == (["City", "Notes", "Name"], 2, "")


@pytest.mark.parametrize("headings", ["City,Name", "Id,Name", "Company,Town", "Elm,Ely"])
def test_other_headings_leave_a_doubt(headings):
    assert f"name from column A (“{headings.split(',')[0]}”)" in layout(headings, "Fir,Luton").doubt


def test_a_recorded_column_that_is_gone_is_named():
    with pytest.raises(StopError, match='"city" was copied from B2'):
        layout("Name", "Elm")


@pytest.fixture
def opened(screen):
    def open_sheet(*rows):
        write_gnumeric(path := screen.home / "vendors.gnumeric", [list(row) for row in rows])
        screen.start("gnumeric", path)
        return path

    return open_sheet


def test_chosen_rows_are_read_and_the_clipboard_is_kept(screen, opened):
    sheet = opened(["Name", "City"], ["Old", "Hull"], ['"Big" Co', "Ely"], ["", ""], ["Zoë", "St Ives"])
    screen.spawn("sh", "-c", "printf mine | xclip -selection clipboard")
    screen.await_clipboard("mine")
    pasted = step("run", value="xclip -o -selection clipboard > pasted.txt", surface="terminal", cwd=str(screen.home))
    in_home = NOTE_ROW.model_copy(update={"cwd": str(screen.home)})
    done = screen.replay([pasted, in_home], "--yes", sheet=RECORDED, rows=f"{sheet}#3-")
    assert done.returncode == 0, done.stdout + done.stderr
    assert (screen.home / "rows.txt").read_text(encoding="utf-8") == '"Big" Co/Ely\nZoë/St Ives\n'
    assert (screen.home / "pasted.txt").read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("kind", ["image/png", "application/x-drawing"])
def test_a_clipboard_that_could_not_be_put_back_stops_the_run_and_is_left_alone(screen, opened, kind):
    sheet = opened(["Name", "City"], ["Elm", "Ely"])
    screen.spawn("sh", "-c", f"printf picture | xclip -selection clipboard -t {kind}")
    screen.await_clipboard("picture")
    done = screen.replay([NOTE_ROW], "--yes", sheet=RECORDED, rows=sheet)
    assert (done.returncode, "could not be put back" in " ".join(done.stderr.split())) == (2, True), done.stderr
    assert screen.run("xclip", "-o", "-selection", "clipboard", "-t", kind).stdout == "picture"


@pytest.mark.parametrize(
    ("text", "types", "is_text"),
    [
        ("", "", True),
        ("", "TARGETS UTF8_STRING", True),
        ("Elm", "text/plain text/html", True),
        ("Elm", "public.utf8-plain-text public.rtf public.tiff", True),
        ("a.png", "public.utf8-plain-text public.tiff", False),
        ("/home/u/a.pdf", "text/plain text/uri-list", False),
    ],
)
def test_only_text_is_taken_off_the_clipboard(text, types, is_text):
    assert Clipboard(text, types.split()).is_text == is_text


def test_a_line_break_that_would_make_a_row_of_its_own_is_refused(screen, opened):
    sheet = opened(["Name"], ["Elm\nGlass"], ["Fir"])
    done = screen.replay([NOTE_ROW], "--yes", rows=sheet, city="Ely")
    assert (done.returncode, "a line break" in done.stderr) == (2, True), done.stdout + done.stderr


def test_a_cell_is_copied_as_it_shows_and_an_input_is_never_run_as_a_formula(screen, opened):
    opened(["Item"], ["Paper"])

    def in_cell(kind, cell, value="", **more):
        return step(kind, value=value, surface="desktop", app="Gnumeric", cell=cell, **more)

    steps = [
        in_cell("fill", "B2", "=6*7", effect="write"),
        in_cell("copy", "B2", output="sum"),
        step("run", value="echo {{sum}} > sum.txt", surface="terminal", cwd=str(screen.home)),
        in_cell("fill", "A3", "{{item}}", effect="write"),
    ]
    done = screen.replay(steps, "--yes", item="=1+1")
    assert "would run it as a formula" in done.stdout, done.stdout + done.stderr
    assert (screen.home / "sum.txt").read_text(encoding="utf-8") == "42\n"
