"""Parses TOML and JSON into pydantic models, with errors that name the place and never quote a value."""

import json
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import from_json

from recreplay_core.errors import InputError, suggestion
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.patterns import regex

Model = TypeVar("Model", bound=BaseModel)
MAX_TOML_BYTES = 4 * MEGABYTE
_PROBLEMS_SHOWN = 3
# tomllib takes time and memory by the square of a dotted key's length.
_DEEP_KEY = regex(r"""(?:\.[ \t]*+[\w"'-]++[ \t]*+){200}""")


class Settings(BaseModel):
    """Base of what people write by hand, where an unknown key is a typo."""

    # Deferred, so that a command pays only for the models it uses.
    model_config = ConfigDict(extra="forbid", defer_build=True)


def load_toml(model: type[Model], path: Path) -> Model:
    return validate(model, read_toml(path), str(path))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_TOML_BYTES)
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"{path}:{line}: a dotted key is nested too deeply. Flatten it.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: nested too deeply. Flatten it.") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}. Correct that line.") from None


def load_json(model: type[Model], path: Path) -> Model:
    return validate_json(model, read_text(path), str(path))


def validate_json(model: type[Model], text: str | bytes | bytearray, where: str) -> Model:
    try:
        # In two steps: `model_validate_json` would also keep a tree of its own, of eight times the text's size.
        return model.model_validate(from_json(text))
    except ValueError:
        # Python's own parser takes deeper nesting, and says better what is wrong.
        return validate(model, parse_json(text if isinstance(text, str) else text.decode(), where), where)


def parse_json(text: str, where: str, parse_float: Callable[[str], object] | None = None) -> object:
    try:
        return json.loads(text, parse_float=parse_float)
    except RecursionError:
        raise InputError(f"{where}: nested too deeply. Flatten it.") from None
    except ValueError as error:
        raise InputError(f"{where}: not valid JSON: {error}. Correct it there.") from None


def validate(model: type[Model], data: object, where: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = [_explain(model, problem) for problem in error.errors(include_input=False)[:_PROBLEMS_SHOWN]]
        raise InputError(f"{where}: {' '.join(dict.fromkeys(problems))}") from None


def _explain(model: type[BaseModel], problem: Mapping[str, Any]) -> str:
    location = problem["loc"]
    inside = f" in [{_dotted(location[:-1])}]" if len(location) > 1 else ""
    match problem["type"], location:
        case "extra_forbidden", (*parents, key):
            return f'unknown key "{key}"{inside}. {suggestion(str(key), _keys_at(model, parents))}'
        case "missing", (*_, key):
            return f'the key "{key}" is missing{inside}. Add it.'
        case "literal_error", ("version",):
            known = problem["ctx"]["expected"]
            return f"its format version is not the number {known}, which this release reads. Upgrade recreplay."
    message = "expected keys and values" if problem["type"] in ("model_type", "dataclass_type") else problem["msg"]
    message = message.removeprefix("Value error, ")
    ending = "" if message.endswith((".", "?")) else "."
    return f"{_dotted(location) + ': ' if location else ''}{message[0].lower()}{message[1:]}{ending}"


def _dotted(location: Sequence[int | str]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def _keys_at(model: type[BaseModel], location: Sequence[int | str]) -> list[str]:
    for part in location:
        if field := model.model_fields.get(str(part)):
            model = _model_within(field.annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_within(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_within, get_args(annotation))), None)
