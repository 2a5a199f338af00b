"""A request in the shape of OpenAI's Chat Completions API."""

import json
import os
from typing import Any
from urllib.parse import urlsplit

from recreplay_core.llm.settings import ModelSettings

_OPENAI_HOSTS = (".openai.com", ".azure.com")


def chat_body(body: dict[str, Any], settings: ModelSettings, grammar: dict[str, Any] | None) -> dict[str, Any]:
    output = body["output_config"]
    schema = output["format"]["schema"]
    # Local servers turn the schema into a grammar and never show it to the model, which would miss its descriptions.
    shape = {
        "type": "text",
        "text": f"Reply with JSON on one line, to this schema: {json.dumps(schema, ensure_ascii=False)}",
    }
    turns: list[dict[str, Any]] = [{"role": "system", "content": [*body.get("system", []), shape]}, *body["messages"]]
    is_hosted = is_openai_or_azure(settings)
    # Azure refuses a schema with bounds, and both prepare each new schema slowly.
    enforced = schema if is_hosted else grammar or schema
    optional = {
        # OpenAI's reasoning models refuse the older key, and Ollama ignores the newer.
        "max_completion_tokens" if is_hosted else "max_tokens": body.get("max_tokens"),
        "reasoning_effort": output.get("effort"),
        "temperature": body.get("temperature"),
    }
    return {
        "model": body["model"],
        "messages": [{"role": turn["role"], "content": _content(turn["content"])} for turn in turns],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": enforced},
        },
        **{key: value for key, value in optional.items() if value is not None},
    }


def is_openai_or_azure(settings: ModelSettings) -> bool:
    address = settings.base_url or os.environ.get("OPENAI_BASE_URL")
    return not address or (urlsplit(address).hostname or "").endswith(_OPENAI_HOSTS)


def _content(blocks: list[dict[str, Any]]) -> str | list[dict[str, Any]]:
    """One string where it can be, since not every server takes a list."""
    if all(block["type"] == "text" for block in blocks):
        return "\n\n".join(block["text"] for block in blocks)
    return [_part(block) for block in blocks]


def _part(block: dict[str, Any]) -> dict[str, Any]:
    if block["type"] == "text":
        return {"type": "text", "text": block["text"]}
    source = block["source"]
    return {"type": "image_url", "image_url": {"url": f"data:{source['media_type']};base64,{source['data']}"}}
