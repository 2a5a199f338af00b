import pytest

from recreplay_core.analysis import Fact
from recreplay_core.scoring.claims.restatements import restates

FACTS = [
    Fact(action="set", target="Amount", value="12", record="HP-1"),
    Fact(action="set", target="Note", value="draft", outcome="undone"),
    Fact(action="set", target="Rush", value=True),
    Fact(action="open", target="Order 77 – Depot", value="https://depot.example/77"),
]


@pytest.mark.parametrize(
    "sentence",
    [
        "Entered “12” in “Amount”.",
        "Set “Amount” to “12” for “HP-1”",
        "Ticked “Rush”.",
        "Filled in “Amount” and “Rush”",
        "Opened “Order 77” on Depot at https://depot.example/77.",
    ],
)
def test_a_sentence_that_only_repeats_a_fact(sentence):
    assert restates(sentence, FACTS)


@pytest.mark.parametrize(
    "sentence",
    [
        "Entered “Amount” in “12”.",
        "Entered “12” in “Rush”.",
        "Entered “12” in “Amount” and paid it.",
        "Set “Amount” to “12” for “HP-2”",
        "Entered “draft” in “Note”.",
        "Unticked “Rush”.",
        "Clicked “Amount”.",
        "Filled in “Amount” and “Date”",
        "Opened “Order 7” on Depot",
        "Opened “Order 77” on Depot at https://depot.example/7.",
    ],
)
def test_any_other_is_left_to_be_read_as_prose(sentence):
    assert not restates(sentence, FACTS)
