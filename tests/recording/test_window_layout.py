"""What the recorder and replay both read from a window: its title's marks, and the order of its controls."""

import pytest

from recreplay_core.recording.reading_order import is_listed_backwards
from recreplay_core.recording.titles import shows_edits, steady_title


@pytest.mark.parametrize("title", ["*a.txt - Pad", "a.txt* - Pad", "a.txt ● - Pad", "a.txt - Pad — Bearbeitet"])
def test_a_mark_of_unsaved_changes_is_known_wherever_it_stands(title):
    assert (shows_edits(title), steady_title(title)) == (True, "a.txt - Pad")


@pytest.mark.parametrize("title", ["Inbox • Mail", "2 * 3 - Calculator", "Edited notes - Pad"])
def test_the_same_signs_elsewhere_are_part_of_the_title(title):
    assert (shows_edits(title), steady_title(title)) == (False, title)


@pytest.mark.parametrize("later", [(120, 4, 90, 30), (120, 0, 90, 200), (0, 39, 90, 30)])
def test_controls_are_read_along_a_line_and_then_down(later):
    earlier = (10, 10, 90, 30)
    assert (is_listed_backwards(earlier, later), is_listed_backwards(later, earlier)) == (False, True)
