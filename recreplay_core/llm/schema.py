"""A pydantic model as a schema that the API's structured output accepts.

The SDK has a function for this, but replaying must not import it, nor go stale when it or pydantic is upgraded.
"""

from functools import cache
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]


@cache
def strict_schema(shape: type[BaseModel]) -> Schema:
    """Every key is required and no other is allowed. Bounds are left to validation, as the API refuses them."""
    schema = shape.model_json_schema()
    return _strict(schema, schema.get("$defs", {}))


def _strict(node: Schema, definitions: Schema) -> Schema:
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    strict = {key: node[key] for key in ("type", "description", "enum", "const") if key in node}
    if "anyOf" in node:
        strict["anyOf"] = [_strict(choice, definitions) for choice in node["anyOf"]]
    if "items" in node:
        strict["items"] = _strict(node["items"], definitions)
    if node.get("type") == "object":
        properties = {name: _strict(value, definitions) for name, value in node["properties"].items()}
        strict |= {"properties": properties, "required": list(properties), "additionalProperties": False}
    return strict
