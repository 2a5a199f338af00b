import pytest
from skills_ref import validate

from recreplay_core.skills import build_skill, store
from recreplay_core.skills.agents import Ability, agents, fitted, shortfalls
from recreplay_core.skills.model import Skill, Step
from recreplay_core.skills.render import render, render_tools
from tests.skills.samples import SITE, bill


def skill_with(*steps, tools=()):
    return Skill(name="s", title="T", description="D", surface="mixed", tools=list(tools), steps=list(steps))


def step(kind, surface, **more):
    return Step(kind=kind, surface=surface, effect="read", **more)


@pytest.mark.parametrize("name", agents())
def test_every_agent_has_sources_a_shell_and_a_valid_skill(name, tmp_path):
    assert agents()[name].sources and Ability.SHELL in agents()[name].tools
    assert validate(store.save(fitted(build_skill(bill()), name), tmp_path)[0]) == []


def test_each_step_is_given_a_tool_of_the_agent_or_is_named_as_missing(snapshot):
    web = step("click", "browser")
    skill = skill_with(web, web, step("run", "terminal", value="ls"), step("click", "desktop"), web)
    assert "\n\n".join(render_tools(fitted(skill, name)) for name in agents()) == snapshot
    assert [len(shortfalls(fitted(skill, name))) for name in ("claude", "copilot", "generic")] == [0, 0, 2]


def test_a_command_makes_the_desktop_needless():
    rename = step("press", "files", value="f2", command="mv -n -- a b", covers=2)
    skill = fitted(skill_with(rename, step("fill", "files"), tools=["mv", "desktop"]), "generic")
    assert (skill.tools, shortfalls(skill)) == (["mv"], [])
    assert "Do steps 1 to 2 with the shell." in render(skill)


def test_pages_that_are_only_read_are_fetched_where_there_is_no_browser():
    skill = skill_with(step("open", "browser", value=SITE), step("look", "browser"), tools=["browser"])
    assert "with an HTTP GET request" in render(fitted(skill, "generic"))
    assert fitted(skill, "claude").tools == ["browser"]


def test_building_and_installing_say_what_the_agent_lacks(cli, recorded, tmp_path):
    assert "has no browser tool for steps 1 to 5" in cli("skill", "build", recorded(), "--name=b", "--to=generic").err
    installed = cli("skill", "install", "b", "--to=copilot", "--dir", tmp_path / "skills", "--yes")
    assert (installed.code, installed.err) == (0, "")
    assert "playwright" in (tmp_path / "skills/b/SKILL.md").read_text(encoding="utf-8")
    assert 'Did you mean "codex"' in cli("skill", "build", recorded(), "--to=codx").err


def test_an_edited_text_keeps_its_edit_and_never_names_another_agents_tools(cli, tmp_path):
    for agent in ("", "claude"):
        skill = build_skill(bill())
        folder, _ = store.save(fitted(skill, agent) if agent else skill, tmp_path / f"for-{agent}")
        with (folder / "SKILL.md").open("a", encoding="utf-8") as text:
            text.write("\nAsk Ana first.\n")
        done = cli("skill", "install", folder, "--to=codex")
        if agent:
            assert "its tools cannot be changed" in done.err
        else:
            assert "Ask Ana first." in done.out and "the Chrome plugin" in done.out
