"""Reads codegen's Python: the library, its async form, and pytest."""

import ast
import warnings
from collections.abc import Iterator

from recreplay_core.recording.readers.playwright.chains import (
    Chain,
    Flows,
    Function,
    Link,
    NotCodegenError,
    Statement,
    Value,
)
from recreplay_core.recording.selectors import Pattern

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LAUNCHING = ("sync_playwright", "async_playwright", "run", "asyncio")


def flows_in_python(text: str) -> Flows:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise _invalid(error) from None
    flows: Flows = []
    outside: list[Statement] = []
    for node in module.body:
        if not isinstance(node, _FUNCTIONS):
            outside += _statements([node])
        elif node.name == "run" or node.name.startswith("test"):
            flows.append((node.name, list(_statements(node.body))))
        elif node.name == "main":
            outside += _statements(node.body)
        elif node.name != "browser_context_args":
            raise NotCodegenError(node.lineno, "a function of its own")
    if stray := next((each for each in outside if each.chain[0].name not in _LAUNCHING), None):
        raise NotCodegenError(stray.line, "a step outside a test")
    return flows


def _invalid(error: SyntaxError | ValueError) -> NotCodegenError:
    line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error))
    if "U+00A0" in cause:
        # They are not replaced here, since one within a label or a value may be meant.
        remedy = "Text that is copied from a web page has them. Replace them with ordinary spaces."
        return NotCodegenError(line, "a no-break space", remedy)
    return NotCodegenError(line, f"text that is not valid Python ({cause})")


def _statements(nodes: list[ast.stmt]) -> Iterator[Statement]:
    for node in nodes:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                yield Statement(node.lineno, _chain(value))
            case ast.Assign([ast.Name(name)], value):
                yield Statement(node.lineno, _chain(value), name)
            case ast.With([item], body) | ast.AsyncWith([item], body):
                name = item.optional_vars.id if isinstance(item.optional_vars, ast.Name) else ""
                yield Statement(node.lineno, _chain(item.context_expr), name)
                yield from _statements(body)
            case _:
                raise NotCodegenError(node.lineno, "a loop, a condition or another such statement")


def _chain(node: ast.expr) -> Chain:
    match node:
        case ast.Await(value):
            return _chain(value)
        case ast.Name(name):
            return (Link(name),)
        case ast.Attribute(value, name):
            return (*_chain(value), Link(name))
        case ast.Subscript(value, ast.Constant()):
            return _chain(value)
        case ast.Call(function, arguments, keywords):
            *before, last = _chain(function)
            options = {keyword.arg or "": _value(keyword.value) for keyword in keywords}
            return (*before, Link(last.name, tuple(map(_value, arguments)), options))
    raise NotCodegenError(node.lineno, "a variable or a computed value")


def _value(node: ast.expr) -> Value:
    match node:
        case ast.Constant(str() | int() | float() | None as constant):
            return constant
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.List(items):
            return [*map(_value, items)]
        case ast.Dict(keys, values):
            return {str(key and _value(key)): _value(value) for key, value in zip(keys, values, strict=True)}
        case ast.Lambda(body=body):
            return Function((Statement(node.lineno, _chain(body)),))
    match chain := _chain(node):
        case (Link("re"), Link("compile", (str(source), *flags))):
            return Pattern(source, ignore_case=bool(flags))
    return chain
