import pytest

from recreplay_core.recording import Element, Event, Kind, Place
from tests.skills.samples import SITE, bill
from tests.support import chose, click, page, pressed, ran, recording_of, typed, window


def test_other_values_and_another_order_of_fields_are_the_same_path(cli, recorded):
    other = recording_of(
        page("New bill – Books", f"{SITE}/bills/new"),
        chose("Category", "Postage"),
        typed("Amount", "48.20"),
        typed("Amount", "84.20"),
        typed("Vendor", "Larchway"),
        click("Save bill"),
    )
    done = cli("diff", recorded(), recorded(other, "other"))
    assert done.code == 0
    assert done.out.splitlines() == [
        "Both take the same 4 actions.",
        "",
        "Values that differ:",
        "  A: set “Vendor” to “Harbor Paper”",
        "  B: set “Vendor” to “Larchway”",
    ]


def test_it_names_the_event_at_which_they_part(cli, recorded):
    other = recording_of(*bill().events[:-1], click("Submit for approval"))
    done = cli("diff", recorded(), recorded(other, "other"))
    assert done.code == 1
    assert done.out.splitlines() == [
        "They part ways after 3 actions:",
        "  only in A, event 5: click “Save bill”",
        "  only in B, event 5: click “Submit for approval”",
    ]


def test_a_command_that_failed_in_one_is_a_difference(cli, recorded):
    runs = [recording_of(window("Terminal"), ran("git pull"), ran("git push", code)) for code in (0, 1)]
    assert "only in B, event 3: run “git push” (failed)" in cli("diff", recorded(runs[0]), recorded(runs[1], "b")).out


def test_masked_values_are_compared_and_never_shown(cli, recorded):
    first, second = (recorded(bill(typed("Contact", f"{name}@corp.example")), name) for name in ("ana", "ben"))
    done = cli("diff", first, second)
    assert "[EMAIL_2]" in done.out and "corp.example" not in done.out


def test_the_suites_own_masking_rules_apply(cli, recorded, tmp_path, monkeypatch):
    (tmp_path / "evals").mkdir()
    (tmp_path / "evals/suite.toml").write_text("[masking.patterns]\nPROJECT = 'Kestrel-[0-9]+'\n")
    monkeypatch.chdir(tmp_path)
    done = cli("diff", *(recorded(bill(vendor=f"Kestrel-{number}"), number) for number in "12"))
    assert "[PROJECT_2]" in done.out and "Kestrel" not in done.out


def test_a_folder_that_is_no_suite_is_refused_rather_than_masking_less(cli, recorded, tmp_path):
    done = cli("diff", recorded(), recorded(name="other"), "--suite", tmp_path)
    assert (done.code, "holds no suite" in done.err) == (2, True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_secret_that_either_recording_shows_is_masked_in_both(cli, recorded, order):
    plain = recorded(bill(typed("Note", "marsh-hen-52")), "plain")
    secret = recorded(bill(typed("Note", "none"), typed("Password", "marsh-hen-52")), "secret")
    done = cli("diff", *[plain, secret][::order])
    assert "“Note” to “[PASSWORD_1]”" in done.out and "marsh" not in done.out


def dragged_to(place):
    card, column = Element("AXGroup", title="Card"), Element("AXGroup", title=place)
    return Event(0, Kind.DRAG, target=card, destination=Place(target=column))


@pytest.mark.parametrize(
    ("act", "first", "second", "told"),
    [
        (lambda code: typed("Code", code), "ab-1", "AB-1", "B: set “Code” to “AB-1”"),
        (lambda end: typed("Note", "word " * 60 + end), "yes", "no", "word word no”"),
        (dragged_to, "Done", "Trash", "B: drag “Card” to “Trash”"),
        (lambda keys: pressed(keys, target=Element("AXButton", title="Go")), "command+s", "command+p", "“command+p”"),
    ],
)
def test_no_other_value_goes_unlisted(cli, recorded, act, first, second, told):
    assert told in cli("diff", recorded(bill(act(first))), recorded(bill(act(second)), "other")).out
