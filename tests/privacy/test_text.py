import json
import runpy
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.privacy import Masker, vendor_keys
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.validation import validate
from tests.privacy.planted import secrets, token
from tests.support import ROOT

masking_eval = runpy.run_path(str(ROOT / "evals/masking.py"))
PARTS = ["password", "token", "code", "PIN", "phone", " is ", ": ", "=", " ", "\n", '"', "%40", "&", ",", "-", "[", "]"]
PARTS += ["[EMAIL_1]", "Heron77x", "482913", "marigold", "＠", "\ud800", "İ", "\\n", "\t"]
texts = st.lists(st.sampled_from(PARTS) | st.text(max_size=3) | secrets.map(lambda pair: pair[0])).map("".join)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_masking_eval_passes_with_other_random_values(seed):
    assert masking_eval["main"](seed=seed) == 0


def test_the_masking_eval_names_each_fault(tmp_path, capsys):
    (tmp_path / "cases.txt").write_text("⟦plain⟧\n⟪dana@example.com⟫\n", encoding="utf-8")
    assert masking_eval["main"](tmp_path / "cases.txt") == 1
    out, err = capsys.readouterr()
    assert "recall 0.0% (0/1)" in out
    assert "cases.txt:1: a value is left" in err
    assert "cases.txt:2: a look-alike is masked" in err


@given(texts)
@settings(max_examples=300)
def test_masking_twice_changes_nothing(text):
    once = Masker().mask(text)
    assert Masker().mask(once) == once


def test_one_value_has_one_placeholder_however_it_is_written():
    masker = Masker()
    text = "Dana@Example.com dana%40example.com omar@example.com 4111-1111-1111-1111 4111111111111111"
    assert masker.mask(text) == "[EMAIL_1] [EMAIL_1] [EMAIL_2] [CARD_1] [CARD_1]"
    assert masker.counts == {"EMAIL": 2, "CARD": 1}


def test_later_text_gets_the_same_placeholders():
    masker = Masker()
    for number in range(40):
        masker.mask(f"password=marigold{number}x")
    assert masker.mask("marigold0x, marigold39x") == "[PASSWORD_1], [PASSWORD_40]"


def test_a_fork_knows_the_values_and_keeps_its_own():
    masker = Masker()
    masker.mask("password=marigold")
    assert masker.fork().mask("marigold, password=larkspur") == "[PASSWORD_1], password=[PASSWORD_2]"
    assert (masker.mask("larkspur"), masker.counts) == ("larkspur", {"PASSWORD": 1})


@pytest.mark.parametrize(
    ("read", "masked"),
    [
        ("note: Her0n Marsh-7I saved", "note: [PASSWORD_1] saved"),
        ("note: Heron-Mrsh-71", "note: [PASSWORD_1]"),
        ("typing Heron-Ma", "typing [PASSWORD_1]"),
        ("to dana.reyes@exa", "to [EMAIL_1]"),
        ("Dana Reyes saw a heron at example.com", "Dana Reyes saw a heron at example.com"),
    ],
)
def test_known_values_are_found_on_screen_though_misread_or_half_typed(read, masked):
    masker = Masker()
    masker.mask("password=Heron-Marsh-71 dana.reyes@example.com")
    assert masker.apply(read, masker.find_on_screen(read)) == masked


def test_a_known_code_is_not_cut_out_of_a_longer_number():
    assert Masker().mask("OTP 482913, order 94829131") == "OTP [CODE_1], order 94829131"


def test_vendor_rules_need_no_network(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert Masker().mask("é " + token("dp.pt.", 43)) == "é [TOKEN_1]"


def test_a_failing_detector_stops_everything_and_quotes_nothing(monkeypatch):
    def fail(text, found):
        raise RuntimeError(text)

    monkeypatch.setattr(vendor_keys, "find_vendor_tokens", fail)
    with pytest.raises(EvaluationError, match="masking failed") as raised:
        Masker().mask(token("x", 40))
    assert token("x", 40) not in str(raised.value)


@pytest.mark.parametrize("patterns", [{"id": "(?<=x)1"}, {"staff id": "x"}])
def test_a_bad_pattern_is_refused_by_name(patterns):
    with pytest.raises(InputError, match=next(iter(patterns))):
        validate(MaskingRules, {"patterns": patterns}, "suite.toml")


@pytest.mark.parametrize(
    ("read", "masked"),
    [
        ("{key}\nkemo\nDone", "[TOKEN_1]\n[TOKEN_1]\nDone"),
        ("Keys  {key}  Copy\nBilling  x7Q", "Keys  [TOKEN_1]  Copy\nBilling  [TOKEN_1]"),
        ("use k9_Tq\n{key}", "use [TOKEN_1]\n[TOKEN_1]"),
        ("Your token\n{key}\nkeep it safe", "Your token\n[TOKEN_1]\nkeep it safe"),
    ],
)
def test_the_ends_of_a_key_that_wraps_on_screen_go_with_it(read, masked):
    masker, read = Masker(), read.format(key=token("ghp_", 30))
    assert masker.apply(read, masker.find_on_screen(read)) == masked


def test_the_recorded_cases_pass_and_a_miss_is_counted(tmp_path):
    measure = runpy.run_path(str(ROOT / "evals/masking_recordings.py"))["measure"]
    leaked, hidden, lost, kept = measure(ROOT / "evals/masking-recordings.jsonl")
    assert (leaked, lost) == (0, 0)
    assert min(hidden, kept) > 50

    events = [{"kind": "clipboard.changed", "clipboard": {"text": "dana@example.com plain"}}]
    case = {"name": "wrong", "events": events, "hide": ["dana@example.com plain"], "keep": ["dana"]}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case), encoding="utf-8")
    assert measure(tmp_path / "cases.jsonl") == (1, 1, 1, 1)


def test_suspects_include_every_text_in_which_something_is_found():
    masker = Masker()
    masker.mask("password: Heron-77")
    found = {"typed Heron-77", "dana%40example.com", "PIN: 7391"}
    assert masker.suspects([*found, "Saved the row", ""]) == found
