"""A text inside a recording is masked at least as well as it is alone."""

import random
import textwrap

import pytest

from evals.masking import CASES, read_cases
from recreplay_core.privacy import Masker
from recreplay_core.privacy.event_texts import texts_of_event
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.privacy.sieve import Sieve
from tests.privacy.support import masked
from tests.support import copied, ran, typed, window

PLACES = {
    "clipboard": copied,
    "title": lambda text: window("Notes", text),
    "command": ran,
    "output": lambda text: ran("make", output=text),
    "field": lambda text: typed("Notes", text),
}


@pytest.mark.parametrize("place", PLACES)
def test_each_case_is_masked_wherever_it_stands(place):
    left = []
    for case in read_cases(CASES, seed=0):
        event = masked(copied("first"), PLACES[place](case.text), copied("last"))[1]
        shown, alone = "\n".join(texts_of_event(event)), Masker().mask(case.text)
        values = (case.text[value.start : value.stop] for value in case.go)
        left += [case.line for value in values if value in shown and value not in alone]
    assert left == []


@pytest.mark.parametrize("seed", range(5))
def test_each_case_is_masked_whatever_its_neighbours(seed):
    cases = random.Random(seed).sample(list(read_cases(CASES, seed)), 200)
    left = []
    for case, event in zip(cases, masked(*(copied(case.text) for case in cases)), strict=True):
        values = (case.text[value.start : value.stop] for value in case.go)
        left += [case.line for value in values if value in event.text and value not in Masker().mask(case.text)]
    assert left == []


@pytest.mark.parametrize("layout", ["    {}", "{}   ", "{}\r"])
def test_each_case_is_masked_with_space_round_its_lines(layout):
    left = []
    for case in read_cases(CASES, seed=0):
        spaced = "\n".join(map(layout.format, case.text.split("\n")))
        shown, alone = masked(copied("first"), copied(spaced))[1].text, Masker().mask(case.text)
        lines = (line for value in case.go for line in case.text[value.start : value.stop].split("\n"))
        left += [case.line for line in lines if line in shown and line not in alone]
    assert left == []


@pytest.mark.parametrize("indent", ["", "    "])
def test_an_indented_line_of_output_that_looks_like_a_prompt_does_not_end_it(indent):
    screen = "$ vault kv get -format=yaml kv/app\ndata:\n  note: 50% of traffic\n  dsn: {}\n$ ls\nnotes.txt"
    screen = textwrap.indent(screen, indent)
    assert Masker().mask(screen.format("heron77xq")) == screen.format("[SECRET_1]")


def test_what_an_indented_command_writes_to_a_secret_file_is_masked():
    text = "Run:\n\n    $ echo {} > /run/secrets/db"
    assert Masker().mask(text.format("heron77xq")) == text.format("[SECRET_1]")


def test_the_output_of_an_indented_command_ends_with_the_indent():
    text = "Run:\n\n    $ gh auth token\n    {}\n\nThen open the settings."
    assert Masker().mask(text.format("0123456789")) == text.format("[SECRET_1]")


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"CORP\\\w+", r"signed in as CORP\tsmith", "signed in as [STAFF_1]"),
        (r"社員番号：(\d+)", "社員番号：20481", "社員番号：[STAFF_1]"),
        (r"Ref–\d+", "Ref–20481", "[STAFF_1]"),
        (r"staff%3D(\d+)", "?next=staff%3D20481", "?next=staff%3D[STAFF_1]"),
        (r"EMP-\d+", "?id=EMP%2D20481", "?id=[STAFF_1]"),
        (r"(?-m)^EMP\d+$", "EMP20481", "[STAFF_1]"),
        (r"(?i-ms:^emp\d+$)", "EMP20481", "[STAFF_1]"),
    ],
)
def test_a_pattern_of_a_suite_matches_the_text_as_it_stands_and_decoded(pattern, text, expected):
    rules = MaskingRules(patterns={"staff": pattern})
    assert Masker(rules).mask(text) == expected
    assert masked(copied("first"), copied(text), copied("last"), rules=rules)[1].text == expected


@pytest.mark.parametrize("place", PLACES)
def test_a_value_that_masking_sets_free_is_masked_everywhere(place):
    joined = PLACES[place]("Tel. 030 901820Gr4nite-owl")
    events = masked(copied("030 901820 x"), joined, typed("Password", "Gr4nite-owl"))
    assert events[0].text == "[PHONE_1] x"
    assert "Tel. [PHONE_1][PASSWORD_1]" in texts_of_event(events[1])


def test_a_match_across_texts_holds_those_between_its_ends():
    sieve = Sieve(["a", "b", "c", "d", "e"])
    assert sieve.holding(lambda text: [(text.index("b"), text.index("d") + 1)]) == {"b", "c", "d"}
