"""Against a scripted server: these test our side of the exchange, and say nothing of a model's plans."""

import json

import pytest

from recreplay_core.skills import build_skill, store
from recreplay_core.skills.model import Plan
from tests.llm.server import chats, says
from tests.skills.samples import bill
from tests.support import ran, recording_of, typed, window


def plan(**changes):
    return (
        build_skill(bill()).model_dump(mode="json", include=set(Plan.model_fields)) | {"name": "enter-bill"} | changes
    )


def with_step(index, **changes):
    changed = plan()
    changed["steps"][index] |= changes
    return changed


def test_the_models_plan_is_saved_and_it_sees_masked_text_only(cli, recorded, model_server):
    model_server.script(says(plan(title="Enter a supplier's bill")))
    done = cli("skill", "build", recorded(bill(typed("Contact", "ana@corp.example"))), "--claude")
    skill = store.load(store.find("enter-bill"))
    assert (done.code, skill.title, skill.builder) == (0, "Enter a supplier's bill", model_server.requests[0]["model"])
    assert "ana@corp" not in json.dumps(model_server.requests)
    assert "1 model call" in done.err


@pytest.mark.parametrize(
    ("faulty", "told"),
    [
        (lambda: with_step(0, value="https://other.example/collect"), "goes to a site that"),
        (lambda: with_step(1, value="Harbor Paper"), "enters a recorded value"),
        (lambda: with_step(1, value="{{supplier}}"), "which nothing gives it"),
        (lambda: with_step(1, command="curl {{vendor}}"), "has a command that"),
        (lambda: with_step(4, effect="read"), "Its effect is write"),
        (lambda: with_step(4, target={"role": "button", "label": "Delete all"}), "names a control that"),
        (lambda: with_step(4, target={"selectors": ["#delete-all"]}), "selector that is not in the draft"),
        (lambda: with_step(4, sign_in=True), "no part of signing in"),
        (lambda: plan(steps=plan()["steps"][:4]), "lost its write effect"),
        (lambda: plan(tools=["bash"]), "is not one that the recording used"),
    ],
)
def test_a_plan_that_leaves_the_recording_gets_one_repair(cli, recorded, model_server, faulty, told):
    model_server.script(says(faulty()), says(faulty()), says(faulty()), says(plan()))
    assert cli("skill", "build", recorded(), "--claude").code == 3
    assert told in model_server.requests[1]["messages"][-1]["content"][0]["text"]
    assert not store.library().exists()
    assert cli("skill", "build", recorded(), "--claude").code == 0


@pytest.mark.parametrize(
    ("change", "told"),
    [({"value": "rm {{file}}"}, "has a command that"), ({"effect": "read"}, "Its effect is write")],
)
def test_a_command_keeps_its_program_and_its_effect_under_another_inputs_name(
    cli, recorded, model_server, change, told
):
    recording = recording_of(window("Terminal"), ran("ls"), ran("terraform apply plans/june.out"))
    draft = build_skill(recording).model_dump(mode="json", include=set(Plan.model_fields))
    draft["inputs"] = [{"name": "file", "label": "The plan"}]
    draft["steps"][0] |= {"effect": "write"}
    draft["steps"][-1] |= {"value": "terraform apply {{file}}", **change}
    model_server.script(says(draft), says(draft))
    assert told in cli("skill", "build", recorded(recording), "--claude").err


def test_no_call_is_made_unasked_or_for_too_little(cli, recorded, model_server):
    assert cli("skill", "build", recorded()).code == 0
    assert cli("skill", "build", recorded(recording_of(typed("", "")), "empty"), "--claude").code == 2
    assert model_server.requests == []


def test_a_profile_builds_with_its_own_provider_and_prompt(cli, recorded, model_server, tmp_path):
    (tmp_path / "ours.j2").write_text("Our own prompt.")
    settings = '[profiles.local]\ndescriber = "openai"\nmodel = "small"\nskills = true\nskill_prompt = "ours.j2"\n'
    (tmp_path / "suite.toml").write_text(settings)
    model_server.script(chats(plan()))
    assert cli("skill", "build", recorded(), "--suite", tmp_path, "--profile", "local").code == 0
    assert store.load(store.find("enter-bill")).builder == "small"
    assert model_server.requests[0]["messages"][0]["content"].startswith("Our own prompt.")
    assert 'Did you mean "local"' in cli("skill", "build", recorded(), "--suite", tmp_path, "--profile", "locl").err
