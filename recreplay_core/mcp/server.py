"""Serves the tools, and the skills as resources, over the official SDK."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ResourceError, ResourceNotFoundError, ToolError
from mcp.types import CallToolResult, InputRequiredResult, Resource, ToolAnnotations

from recreplay_core import __version__
from recreplay_core.errors import RecreplayError
from recreplay_core.mcp import consent
from recreplay_core.mcp.sessions import Sessions
from recreplay_core.mcp.tools import SKILL_URI, Tools
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.skills import store

Arguments = ParamSpec("Arguments")


def _read_skill(name: str) -> str:
    """A skill in the library, as it would be installed."""
    folder = store.in_library(name)
    if folder is None and name != store.OWN_SKILL:
        raise ResourceNotFoundError("no skill has that name. Call list_skills.")
    try:
        return (store.read_draft(folder) if folder else store.own_draft()).files[store.TEXT_FILE]
    except RecreplayError as error:
        raise ResourceError(str(error)) from None


def _as_tool(function: Callable[Arguments, object], mask: Callable[[str], str]) -> Callable[Arguments, str]:
    """Replies are JSON in one text item, as Codex's are. The SDK hides the message of any error but its own."""

    @wraps(function)
    def tool(*arguments: Arguments.args, **named: Arguments.kwargs) -> str:
        try:
            return json.dumps(function(*arguments, **named), ensure_ascii=False)
        except RecreplayError as error:
            raise ToolError(mask(str(error))) from None

    return tool


class _Server(MCPServer[None]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            if consent.is_unfilled_form(error):
                raise ToolError(consent.NOT_GIVEN) from None
            raise

    async def list_resources(self) -> list[Resource]:
        """Read afresh, since skills are also built on the command line."""
        described = {skill.name: skill.description for skill in store.load_all(store.library())[0]}
        return [
            Resource(uri=SKILL_URI.format(name=name), name=name, description=description, mime_type="text/markdown")
            for name, description in {store.OWN_SKILL: "How to use these tools.", **described}.items()
        ]


def make_server(rules: MaskingRules | None = None) -> MCPServer[None]:
    guide = SKILL_URI.format(name=store.OWN_SKILL)
    instructions = f"Records a person's demonstration and turns it into a skill. Read {guide} first."
    server = _Server("recreplay", version=__version__, instructions=instructions, log_level="WARNING")
    sessions = Sessions(rules)
    tools = Tools(sessions)
    offered: dict[Callable[..., object], ToolAnnotations] = {
        tools.event_stream_start: _hints(idempotent_hint=True),
        tools.event_stream_status: _hints(read_only_hint=True),
        tools.event_stream_stop: _hints(idempotent_hint=True),
        tools.describe_recording: _hints(read_only_hint=True),
        tools.build_skill: _hints(),
        tools.list_skills: _hints(read_only_hint=True),
    }
    for function, hints in offered.items():
        server.tool(annotations=hints, structured_output=False)(_as_tool(function, sessions.mask))
    server.resource(SKILL_URI, name="skill", mime_type="text/markdown")(_read_skill)
    return server


def _hints(*, read_only_hint: bool = False, idempotent_hint: bool = False) -> ToolAnnotations:
    return ToolAnnotations(
        read_only_hint=read_only_hint, idempotent_hint=idempotent_hint, destructive_hint=False, open_world_hint=False
    )
