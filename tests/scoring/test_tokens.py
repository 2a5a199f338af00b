import pytest

from recreplay_core.scoring.language.phrases import phrase


@pytest.mark.parametrize(
    "spellings",
    [
        ("1284.50", "1,284.50", "$1284.5", "1.284,50", "1 284,50", "1'284.50", "１２８４.５"),
        ("2026-10-15", "15 October 2026", "Oct. 15th, 2026", "15.10.2026", "10/15/2026", "15 octobre 2026"),
        ("10月15日", "October 15"),
        ("14:30", "2:30 pm", "2.30PM", "14:30:00"),
        ("five", "5", "05"),
        ("v2.4.0", "2.4.0"),
        ("copy", "Copied", "copies", "copying"),
        ("send", "sent"),
        ("approve", "approval", "approved"),
        ("Zoë", "zoe"),
    ],
)
def test_spellings_of_one_thing_are_equal(spellings):
    assert len({phrase(spelling).terms for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("one", "other"), [("38.90", "389"), ("490", "49"), ("2026-10-15", "2026-10-16"), ("noted", "not"), ("100", "1")]
)
def test_different_things_stay_different(one, other):
    assert phrase(one).tokens != phrase(other).tokens


@pytest.mark.parametrize("word", ["51d7e40", "1d7e40", "4096f2"])
def test_a_hash_that_begins_with_digits_is_one_token(word):
    assert phrase(f"reverted {word}").tokens[1:] == (word,)
