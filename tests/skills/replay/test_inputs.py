"""What replay decides before it opens a browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.errors import InputError
from recreplay_core.skills import build_skill, store
from recreplay_core.skills.replay import read_inputs
from recreplay_core.skills.replay.script import script_of
from recreplay_core.skills.replay.value_forms import settled_dates
from tests.skills.replay.pages import opened, skill_with, step
from tests.skills.samples import SITE, bill, skill_of
from tests.support import click, page, typed

ROWS = [{"item": "Café, bar", "count": "2"}, {"item": "Tape", "count": "0"}]


@pytest.fixture(scope="module")
def order():
    rounds = [(typed("Item", name), typed("Count", count), click("Save row")) for name, count in ("A1", "B2")]
    return skill_of(page("Order – Books", f"{SITE}/orders/4471"), *(event for events in rounds for event in events))


def rows_from(skill, *pairs):
    return read_inputs(skill, ["order=7", *pairs], ask_secret=None).rows["rows"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", b'item,count\n"Caf\xc3\xa9, bar",2\nTape,0\n'),
        ("rows.csv", b"\xef\xbb\xbfItem;Count;\r\nCaf\xc3\xa9, bar;2;\r\nTape;0;\r\n;;\r\n"),
        ("rows.csv", b"sep=;\nItem;Count\nCaf\xc3\xa9, bar;2\nTape;0\n"),
        ("rows.csv", b'item, count\n "Caf\xc3\xa9, bar", "2"\nTape , 0 \n'),
        ("rows.csv", b"Order of May\n\nitem\tnote\tcount\nCaf\xc3\xa9, bar\tsoon\t2\nTape\t\t0\n"),
        ("rows.json", b'[{"item": "Caf\\u00e9, bar", "count": 2}, {"count": 0, "item": "Tape"}]'),
    ],
)
def test_rows_come_from_a_file_as_people_save_it(order, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert rows_from(order, f"rows={tmp_path / name}") == ROWS


def test_rows_come_from_repeated_inputs_and_one_value_serves_all(order):
    assert rows_from(order, "item=Café, bar", "count=2", "item=Tape", "count=0") == ROWS
    assert [row["count"] for row in rows_from(order, "item=a", "item=b", "count=5")] == ["5", "5"]


def test_a_json_number_keeps_its_digits(order, tmp_path):
    (tmp_path / "rows.json").write_text('[{"item": "a", "count": 10.50}]')
    assert rows_from(order, f"rows={tmp_path / 'rows.json'}")[0]["count"] == "10.50"


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (["item=a"], "recorded ones are never used. Add: --input count=NUMBER"),
        (["item=a", "count=many"], '"count" must be a number'),
        (["item=a", "cuont=1"], 'Did you mean "count"'),
        (["item"], "no equals sign"),
        (["item=a", "item=b", "item=c", "count=1", "count=2"], "given 2 times for 3 rows"),
        (["order=8"], "takes one value"),
    ],
)
def test_bad_values_are_refused(order, pairs, message):
    with pytest.raises(InputError, match=message):
        rows_from(order, *pairs)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,count\n", "has no rows"),
        ("item,count\na,1\nb,\n", 'rows.csv:3: "count" is empty. Fill it in, or remove the row.$'),
        ("item,count\n   ,1\n", '"item" is empty'),
        ("item,count,Count \na,1,2\n", 'both give "count"'),
        ("item\na\n", 'no column is named "count"'),
        ("item,count\na,1\nb,2\nTotal,3\n", "rows.csv:4: this looks like a line of totals"),
        ("no,item,count\n1,a,1\n,Total:,1\n", "rows.csv:3: this looks like a line of totals"),
        ("item,count\n\x1b[32ma,1\n", "control character"),
        ("a,1\n", "no line names the columns"),
        ("item,count\na,1,50\n", "rows.csv:2: a value has no column"),
        ("item,cuont\na,1\n", 'unknown column "cuont"'),
        ("item,count,count\na,1,2\n", 'both give "count"'),
        ('item,count\n"a,1\n', "not valid CSV"),
    ],
)
def test_a_bad_file_is_refused_whole(order, tmp_path, text, message):
    (tmp_path / "rows.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        rows_from(order, f"rows={tmp_path / 'rows.csv'}")


def test_an_input_never_overwrites_a_column_and_an_extra_column_is_named(order, tmp_path):
    file, warnings = tmp_path / "rows.csv", []
    file.write_text("item;count;note\na;1\u202f240,50;x\n", encoding="utf-8")
    rows = read_inputs(order, ["order=7", f"rows={file}"], None, warn=warnings.append).rows["rows"]
    assert (rows, 'the column "note"' in warnings[0]) == ([{"item": "a", "count": "1 240,50"}], True)
    with pytest.raises(InputError, match="both a column of this file and an --input"):
        rows_from(order, f"rows={file}", "count=5")
    file.write_text("item,count\nCafé,1\n", encoding="cp1252")
    with pytest.raises(InputError, match=r"rows\.csv:2: not UTF-8 text\. Save"):
        rows_from(order, f"rows={file}")


def test_a_column_s_certain_dates_settle_its_others():
    assert settled_dates(["31/01/2027", "04/01/2027", ""]) == ["31/01/2027", "2027-01-04", ""]
    assert settled_dates(["1/31/2027", "4/1/2027"]) == ["1/31/2027", "2027-04-01"]
    assert settled_dates(["04/01/2027"]) == ["04/01/2027"]


@given(text=st.text('item,count;"\n\r\0 1[]{}:'), suffix=st.sampled_from(["csv", "json"]))
def test_only_our_errors_come_from_a_file_of_rows(order, tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"rows.{suffix}"
    path.write_text(text)
    try:
        assert rows_from(order, f"rows={path}")
    except InputError as error:
        assert str(path) in str(error)


def test_a_value_stays_within_its_part_of_the_address_and_a_site_can_be_changed(order):
    pairs = ["order=../a b?c", "books_url=http://localhost:1/", "item={{count}}", "count=1"]
    moves = script_of(read_inputs(order, pairs, None))
    assert [move.step.value for move in moves[:2]] == ["http://localhost:1/orders/..%2Fa%20b%3Fc", "{{count}}"]
    with pytest.raises(InputError, match="neither http"):
        script_of(read_inputs(order, ["books_url=file:///", "order=1", "item=a", "count=1"], None))


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([step("fill", "Name", "x")], "step 1 opens no address"),
        ([opened(), step("drag", "Card", "Done")], "step 2 is a drag step"),
        ([opened(), step("click")], "step 2 has a control with no label"),
    ],
)
def test_a_skill_with_steps_that_replay_cannot_do_is_refused_up_front(cli, written, steps, reason):
    done = cli("replay", written(skill_with(steps, SITE)), "--yes", "--browser", "no-such-browser")
    assert (done.code, reason in done.err) == (2, True)


def test_a_missing_browser_or_secret_is_named(cli):
    skill = skill_of(*bill(typed("Password", "Tulip-orbit-7291", "AXSecureTextField")).events)
    folder, _ = store.save(skill, store.library())
    values = ["-i", "vendor=a", "-i", "amount=1", "-i", "category=b", "--browser", "no-such-browser"]
    assert "Set RECREPLAY_INPUT_PASSWORD" in cli("replay", folder, *values).err
    assert "no-such-browser was not found" in cli("replay", folder, *values, "-i", "password=x").err


def test_no_recorded_value_is_a_default():
    with pytest.raises(InputError, match="--input vendor=TEXT --input amount=NUMBER --input category=CHOICE"):
        read_inputs(build_skill(bill()), [], None)


@pytest.mark.parametrize("empty", ["", " "])
def test_an_empty_address_does_not_mean_the_recorded_site(empty):
    with pytest.raises(InputError, match='"site" is given, but empty'):
        read_inputs(skill_with([opened()], SITE), [f"site={empty}"], ask_secret=None)
