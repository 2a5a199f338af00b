"""`recreplay mcp`."""

from importlib.util import find_spec

from recreplay_core.cli.suite_option import SuiteOption, masking_rules
from recreplay_core.errors import MissingExtraError


def mcp(suite: SuiteOption = None) -> None:
    """Serve recording, describing and skills to an agent, over standard input and output."""
    if find_spec("mcp") is None:
        raise MissingExtraError.of("mcp", "The MCP server")
    from recreplay_core.mcp.server import make_server

    make_server(masking_rules(suite)).run()
