"""The MCP server: recording, describing and skills for an agent, which sees masked text only."""
