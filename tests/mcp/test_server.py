"""`recreplay mcp` in its own process, driven by the SDK's client."""

import json
import os
import subprocess
import sys
import tomllib
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters
from mcp.server.mcpserver import AcceptedElicitation
from mcp.types import ElicitResult

from evals.apps.expenses import PASSWORD, USER, Expenses
from recreplay_core.mcp.sessions import Sessions
from recreplay_core.mcp.tools import Tools
from recreplay_core.recording import write_recording
from tests.desktop import Desktop, until
from tests.skills.samples import bill
from tests.support import ROOT, page, recording_of, typed

pytestmark = pytest.mark.anyio
COMMAND = [sys.executable, "-m", "recreplay_core", "mcp"]
RULES = "[masking.patterns]\nPROJECT = 'Kestrel-[0-9]+'\n"
IDLE = {"isRecording": False, "maxDurationSeconds": 1800}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def headless(tmp_path):
    return {"RECREPLAY_HOME": str(tmp_path / "home"), "HOME": str(tmp_path)}


@pytest.fixture
def desktop():
    with Desktop() as running:
        yield running
        running.recreplay("record", "--cancel")


def says(action, content=None):
    return lambda form: ElicitResult(action=action, content=content)


def codex_asking(form):
    """Codex shows a form only if it knows all its keys. Here the person then agrees."""
    if set(form) - {"$schema", "type", "properties", "required"}:
        return ElicitResult(action="cancel")
    return ElicitResult(action="accept", content=dict.fromkeys(form["required"], True))


def codex_with_full_access(form):
    """It asks nobody: it accepts a form with no fields, and declines any other."""
    return ElicitResult(action="decline") if form["properties"] else ElicitResult(action="accept", content={})


def as_codex_passes(env):
    """The variables that reach the server with the settings of docs/mcp.md."""
    settings = (ROOT / "docs/mcp.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    passed = {"HOME", "PATH", "LANG", *tomllib.loads(settings)["mcp_servers"]["recreplay"]["env_vars"]}
    return {name: value for name, value in env.items() if name in passed}


class Agent:
    def __init__(self, answer):
        self.answer, self.questions = answer, []

    async def asked(self, context, request):
        self.questions.append(request.message)
        return self.answer(request.requested_schema)

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        return json.loads(result.content[0].text)

    async def refused(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return result.content[0].text


@asynccontextmanager
async def connected(env, answer=codex_asking, mode="auto", cwd=None):
    agent, server = Agent(answer), StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=env, cwd=cwd)
    async with Client(server, mode=mode, elicitation_callback=answer and agent.asked, cache=None) as agent.client:
        yield agent


def demonstrate(desktop):
    desktop.catch_up()
    desktop.fill("Username", USER)
    desktop.fill("Password", PASSWORD)
    desktop.follow("button", "Sign in")
    desktop.follow("link", "New expense")
    desktop.fill("Merchant", "ana@corp.example")
    desktop.follow("button", "Save expense")


def test_an_agent_records_loses_its_connection_and_still_builds_the_skill(desktop):
    with Expenses() as app:
        desktop.browse(app.url)
        # The test's own Playwright holds this thread's event loop.
        with start_blocking_portal() as portal:
            started = portal.call(start_twice, as_codex_passes(desktop.env))
            demonstrate(desktop)
            portal.call(stop_and_build, desktop.env, started)


async def start_twice(env):
    async with connected(env) as agent:
        assert await agent.call("event_stream_status") == IDLE
        started = await agent.call("event_stream_start")
        assert started["isRecording"] and started["startedAt"] and Path(started["metadataPath"]).is_file()
        assert (await agent.call("event_stream_start"))["sessionID"] == started["sessionID"]
        assert len(agent.questions) == 1
        assert "still running" in await agent.refused("build_skill")
    return started


async def stop_and_build(env, started):
    async with connected(env, mode="legacy") as agent:
        assert (await agent.call("event_stream_status"))["isRecording"]
        stopped = await agent.call("event_stream_stop")
        assert (stopped["isRecording"], stopped["endReason"]) == (False, "tool_stopped") and stopped["endedAt"]
        assert stopped["eventsPath"] == started["eventsPath"]
        assert await agent.call("event_stream_stop") == stopped
        described = await agent.call("describe_recording", path=stopped["sessionDirectoryPath"])
        built = await agent.call("build_skill")
        text = (await agent.client.read_resource(built["uri"])).contents[0].text
    assert "expense" in described["intent"] and "{{merchant}}" in text
    seen = json.dumps([stopped, described, built, text]) + Path(stopped["eventsPath"]).read_text(encoding="utf-8")
    assert "[EMAIL_1]" in seen and "ana@corp" not in seen and PASSWORD not in seen
    assert str(Path(env["RECREPLAY_HOME"], "recordings")) not in seen


async def test_a_killed_or_cancelled_recording_is_reported_and_a_new_one_starts(desktop):
    async with connected(desktop.env, mode="legacy") as agent:
        await agent.call("event_stream_start")
        psutil.Process(desktop.status().pid).kill()
        until(lambda: "Not recording" in desktop.recreplay("record", "--status").stdout)
        assert (await agent.call("event_stream_status"))["endReason"] == "crashed"
        (warning,) = (await agent.call("describe_recording"))["warnings"]
        assert "may be missing" in warning and "recordings" not in warning
        assert (await agent.call("event_stream_start"))["isRecording"]
        desktop.recreplay("record", "--cancel").check_returncode()
        cancelled = await agent.call("event_stream_status")
        assert cancelled["endReason"] == "recording_controls_cancelled" and "eventsPath" not in cancelled
        assert "cancelled" in await agent.refused("build_skill")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_only_the_persons_own_yes_is_consent(headless, mode):
    others = [
        codex_with_full_access,
        says("decline"),
        says("cancel"),
        says("accept"),
        says("accept", {}),
        says("accept", {"record": False}),
        says("accept", {"record": "yes"}),
    ]
    async with connected(headless, mode=mode) as agent:
        for agent.answer in others:
            said = await agent.refused("event_stream_start")
            assert "did not consent" in said and "run `recreplay record` in a terminal" in said
        assert await agent.call("event_stream_stop") == IDLE


async def test_a_client_that_cannot_ask_is_told_the_other_way(headless):
    async with connected(headless, None) as agent:
        assert "run `recreplay record` in a terminal" in await agent.refused("event_stream_start")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere this would record the real desktop")
async def test_a_client_that_withholds_the_display_is_given_the_documented_line(headless):
    async with connected(headless) as agent:
        said = await agent.refused("event_stream_start")
    assert "DISPLAY is not set" in said
    assert said[said.index("env_vars = ") :] in (ROOT / "docs/mcp.md").read_text(encoding="utf-8")


def test_a_recording_that_ends_during_a_second_start_does_not_start_another_unasked(monkeypatch, tmp_path):
    monkeypatch.setenv("RECREPLAY_HOME", str(tmp_path))
    monkeypatch.setattr(Sessions, "start", lambda self: pytest.fail("it started without consent"))
    assert Tools(Sessions(None)).event_stream_start(AcceptedElicitation.model_construct(data=None)) == IDLE


async def test_any_recording_can_be_described_built_listed_and_read(headless, tmp_path):
    write_recording(bill(typed("Contact", "ana@corp.example")), tmp_path / "bill")
    write_recording(recording_of(page("Home", "https://a.example")), tmp_path / "little")
    async with connected(headless) as agent:
        assert "nothing has been recorded" in await agent.refused("describe_recording")
        assert "cannot name a skill" in await agent.refused("build_skill", path=str(tmp_path / "bill"), name="../up")
        assert "ana@corp" not in json.dumps(await agent.call("describe_recording", path=str(tmp_path / "bill")))
        assert (await agent.call("build_skill", path=str(tmp_path / "little")))["questions"]
        built = await agent.call("build_skill", path=str(tmp_path / "bill"), name="bill")
        assert [skill["uri"] for skill in (await agent.call("list_skills"))["skills"]] == [built["uri"]]
        uris = [resource.uri for resource in (await agent.client.list_resources()).resources]
        assert uris == ["skill://recreplay/SKILL.md", "skill://bill/SKILL.md"]
        guide, text = [(await agent.client.read_resource(uri)).contents[0].text for uri in uris]
        assert text == Path(built["path"], "SKILL.md").read_text(encoding="utf-8")
        assert all(f"`{tool.name}`" in guide for tool in (await agent.client.list_tools()).tools)
        with pytest.raises(MCPError, match="no skill has that name"):
            await agent.client.read_resource("skill://other/SKILL.md")


async def test_the_suites_masking_and_the_readers_warnings_reach_the_agent(headless, tmp_path):
    (tmp_path / "evals").mkdir()
    (tmp_path / "evals/suite.toml").write_text(RULES, encoding="utf-8")
    write_recording(bill(typed("Project", "Kestrel-77")), folder := tmp_path / "bill")
    with (folder / "events.jsonl").open("a", encoding="utf-8") as events:
        events.write('{"kind": "mouse.cl')
    async with connected(headless, cwd=tmp_path) as agent:
        described = await agent.call("describe_recording", path="bill")
        built = await agent.call("build_skill", path="bill", agent="generic")
        assert "unknown agent" in await agent.refused("build_skill", path="bill", agent="codx")
    assert "Kestrel" not in json.dumps([described, built]) and "[PROJECT_1]" in json.dumps(described)
    assert "events.jsonl" in described["warnings"][0] and len(built["warnings"]) > 1
    assert built["install"].endswith("--to generic")


def test_a_newer_client_with_unknown_capabilities_still_gets_the_tools(headless):
    capabilities = {"elicitation": {"form": {}, "later": {"a": [1]}}, "experimental": {"x": {"y": {}}}, "new": {"z": 1}}
    hello = {"protocolVersion": "2099-01-01", "capabilities": capabilities, "clientInfo": {"name": "c", "version": "9"}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, env=os.environ | headless, **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return "id" in message and json.loads(server.stdout.readline())["result"]

        assert send(id=1, method="initialize", params=hello)["serverInfo"]["name"] == "recreplay"
        send(method="notifications/initialized")
        tools = {tool["name"]: tool for tool in send(id=2, method="tools/list")["tools"]}
    assert not tools["event_stream_start"]["inputSchema"].get("properties")
    assert tools["event_stream_status"]["annotations"]["readOnlyHint"]
