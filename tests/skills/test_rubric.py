import pytest

from recreplay_core.errors import InputError
from recreplay_core.skills import build_skill
from recreplay_core.skills.rubric import SkillRubric
from recreplay_core.validation import validate
from tests.skills.samples import bill
from tests.support import said


@pytest.fixture
def skill():
    return build_skill(bill(said("Skip it if it is paid.")))


def failures(skill, **table):
    return [check.name for check in SkillRubric(**table).check(skill) if not check.held]


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("surface", "browser", "terminal"),
        ("inputs", [["supplier", "vendor"], ["amount"]], [["mount"]]),
        ("inputs", [["vendor"]], [["vendor"], ["vendor"]]),
        ("max_inputs", 3, 2),
        ("examples", ["Harbor Paper"], ["Save bill"]),
        ("tools", ["browser"], ["git"]),
        ("forbidden_tools", ["git"], ["browser"]),
        ("kinds", ["open", "choose", "click"], ["choose", "fill"]),
        ("writes", ["save"], ["amount"]),
        ("reads", ["amount"], ["save"]),
        ("loop", False, True),
        ("rules", [["paid"]], [["overdue"]]),
    ],
)
def test_each_key_can_hold_and_fail(skill, key, right, wrong):
    assert failures(skill, **{key: right}) == []
    assert [name.split(":")[1] for name in failures(skill, **{key: wrong})] == [key]


@pytest.mark.parametrize("value", ["{{nowhere}}", "[EMAIL_1]"])
def test_an_unresolved_placeholder_always_fails(skill, value):
    skill.steps[1].value = value
    assert failures(skill) == ["skill:placeholders"]


def test_a_skill_and_no_skill_are_told_apart(skill):
    assert failures(None, builds=False) == []
    assert failures(None, loop=False) == failures(skill, builds=False) == ["skill:builds"]
    with pytest.raises(InputError, match="Remove the other keys"):
        validate(SkillRubric, {"builds": False, "loop": True}, "a.toml")
