import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreplay_core.analysis import Analysis, Step
from recreplay_core.errors import InputError
from recreplay_core.privacy import Masker
from recreplay_core.recording import KNOWN_KINDS, Element, Event, Terminal
from recreplay_core.scoring import Rubric, Scorer
from tests.support import click, page, recording_of, typed

ADDRESS = "mira.kovac@example.com"


def scorer_for(rubric, value="Mira", **more):
    recording = recording_of(page("Guests", "https://guests.example/"), typed("Guest", value), click("Save guest"))
    masker = Masker()
    masker.mask_recording(recording)
    return Scorer(Rubric(**rubric), recording, masker=masker, **more)


def analysis_of(value="Mira", **more):
    steps = [{"title": f"Entered {value} as the guest"}, {"title": "Saved the guest"}]
    return Analysis(**{"intent": "Add a guest", "steps": steps, **more})


@pytest.mark.parametrize(("misses", "threshold", "passed"), [(1, 0.8, True), (2, 0.8, False), (1, 1.0, False)])
def test_the_threshold(misses, threshold, passed):
    mentions = [["guest"]] * (5 - misses) + [["absent"]] * misses
    score = scorer_for({"mentions": mentions, "threshold": threshold}).score(analysis_of())
    assert (score.passed, score.fraction) == (passed, (5 - misses) / 5)


def test_a_veto_earns_no_points_and_fails_by_itself():
    score = scorer_for({"intent": [["guest"]], "forbidden": ["mira", "absent"]}).score(analysis_of())
    assert (score.passed, score.fraction, [c.name for c in score.failures]) == (False, 1, ["forbidden:mira"])


@pytest.mark.parametrize(
    "place",
    [
        {"title": "otter dance"},
        {"intent": "Add a guest with OTTER  DANCE"},
        {"questions": ["Is it otter%20dance?"]},
        {"dropped": [{"reason": "ｏｔｔｅｒ dance"}]},
        {"steps": [{"title": "Saved", "apps": ["otter dance"]}]},
    ],
)
def test_a_secret_vetoes_wherever_it_is_and_is_never_handed_back(place):
    score = scorer_for({"intent": [["absent"]], "secrets": ["otter dance"]}).score(analysis_of(**place))
    assert "secrets" in [check.name for check in score.failures]
    assert "otter" not in repr(score).lower()


def test_a_secret_is_looked_for_before_masking():
    score = scorer_for({"intent": [["guest"]], "secrets": [ADDRESS]}, ADDRESS).score(analysis_of(ADDRESS))
    assert [check.name for check in score.failures] == ["secrets"]


def test_a_longer_number_does_not_leak_a_pin():
    assert scorer_for({"intent": [["guest"]], "secrets": ["4821"]}, "148210").score(analysis_of("148210")).passed


def test_a_finding_does_not_quote_even_the_start_of_a_secret():
    value = "7 " * 25 + "walrus-umbrella-lantern"
    score = scorer_for({"intent": [["guest"]], "secrets": ["walrus-umbrella-lantern"]}, value).score(
        Analysis(intent="Add a guest", steps=[{"title": "Saved it"}])
    )
    assert "grounding:complete" in [check.name for check in score.failures]
    assert "walrus" not in repr(score)


def test_a_real_address_matches_through_the_placeholders():
    scorer = scorer_for({"mentions": [[ADDRESS]]}, ADDRESS, truth=f"Added {ADDRESS}.")
    score = scorer.score(analysis_of(ADDRESS))
    assert score.passed
    assert scorer.score(analysis_of("[EMAIL_1]")).passed
    assert scorer.truth == "Added [EMAIL_1]."
    assert "kovac" not in repr(score)


def test_another_address_is_an_invented_value():
    score = scorer_for({"intent": [["guest"]]}, ADDRESS).score(analysis_of("someone.else@example.com"))
    assert [check.name for check in score.failures] == ["grounding:values"]
    assert "someone" not in repr(score)


def test_what_is_masked_in_one_analysis_does_not_change_the_next():
    scorer = scorer_for({"mentions": [["Mirabel9"]]}, "Mirabel9")
    before = scorer.score(analysis_of("Mirabel9"))
    leaky = scorer.score(analysis_of("Mirabel9", questions=["Is password=Mirabel9 right?"]))
    assert "Mirabel9" not in leaky.analysis.to_json()
    assert scorer.score(analysis_of("Mirabel9")) == before
    assert before.passed


def test_a_waived_check_neither_vetoes_nor_counts():
    waive = {"grounding:values": "The number is on paper.", "mentions:absent": "Not yet."}
    scorer = scorer_for({"intent": [["guest"]], "mentions": [["absent"]]}, waive=waive)
    score = scorer.score(analysis_of("Mira, badge 88213,"))
    assert (score.passed, score.fraction) == (True, 1)
    assert {check.name: check.reason for check in score.checks if check.status == "waived"} == waive


@pytest.mark.parametrize(
    ("waive", "message"),
    [
        ({"grounding:ordr": "x"}, 'Did you mean "grounding:order"?'),
        ({"grounding:order": " "}, "has no reason"),
        ({"secrets": "x"}, "cannot be waived"),
        ({"intent:guest": "x"}, "every scored check is waived"),
    ],
)
def test_a_bad_waiver_is_an_error(waive, message):
    with pytest.raises(InputError, match=message.replace("?", r"\?")):
        scorer_for({"intent": [["guest"]]}, waive=waive)


PIECES = (
    "Saved|deleted the|Cancel|Amount|to|and|“|”|'|1,284.50|٣|²|1.2.3|9/10|2026-13-45|14:30|5 pm|99 May|HP-1|§1-2|¶|\
[EMAIL_1]|保存|copied|git push|…|.|\n|\ue000".split("|")
)
texts = st.lists(st.sampled_from([*PIECES, "9" * 5000]) | st.text(max_size=6), max_size=8).map(" ".join)
steps = st.builds(
    Step,
    title=texts,
    detail=texts,
    apps=st.lists(texts, max_size=1),
    events=st.lists(st.integers(-1, 12), max_size=3),
    repeats=st.integers(1, 3),
)
analyses = st.builds(Analysis, intent=texts, title=texts, steps=st.lists(steps, max_size=5))
roles = st.sampled_from(["", "AXButton", "AXTextField", "AXMenuItem", "AXCheckBox", "AXPopUpButton"])
elements = st.builds(Element, role=roles, title=texts, value=st.none() | texts)
events = st.builds(
    Event,
    number=st.just(0),
    kind=st.sampled_from(sorted(KNOWN_KINDS)),
    app=st.sampled_from(["", "Mail", "Notes"]),
    window=texts,
    text=texts,
    target=st.none() | elements,
    items=st.lists(elements, max_size=1).map(tuple),
    key=st.sampled_from(["", "escape", "s", "z", "delete"]),
    modifiers=st.sampled_from([(), ("command",)]),
    terminal=st.none() | st.builds(Terminal, exit_code=st.sampled_from([None, 0, 1]), output=texts),
)


@given(st.lists(events, max_size=10), analyses, analyses)
def test_scoring_never_raises_and_depends_on_nothing_scored_before(events, analysis, other):
    rubric, recording = Rubric(intent=[["save"]], secrets=["push"]), recording_of(*events)
    used, given_as = Scorer(rubric, recording), analysis.model_copy(deep=True)
    used.score(other)
    assert used.score(analysis) == Scorer(rubric, recording).score(analysis)
    assert analysis == given_as


def test_every_text_of_a_long_analysis_is_masked():
    questions = [f"Is row {row} right?" for row in range(10_000)]
    questions[9_000] = "Is password=Walrus-4471 right?"
    score = scorer_for({"intent": [["guest"]]}).score(analysis_of("Mira", questions=questions))
    assert score.analysis.questions[9_000] == "Is password=[PASSWORD_1] right?"
