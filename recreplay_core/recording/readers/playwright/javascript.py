"""Reads codegen's JavaScript and TypeScript: the test runner, and the library."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from recreplay_core.patterns import regex
from recreplay_core.recording.readers.playwright.chains import (
    Chain,
    Flows,
    Function,
    Link,
    NotCodegenError,
    Statement,
    Value,
    snake_case,
)
from recreplay_core.recording.selectors import Pattern

_LANGUAGE = Language(tree_sitter_typescript.language_typescript())
_IN_A_COMMENT = "// await expect("
"""The library has no `expect`, so codegen writes its assertions as comments."""
_ESCAPE = regex(r"\\(?:u\{([0-9a-fA-F]{1,6})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_LETTER_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "null": None, "undefined": None}
_CALLED_AT_ONCE = "(function)"


def flows_in_javascript(text: str) -> Flows:
    flows: Flows = []
    for statement in _Reader(reads_comments="@playwright/test" not in text).statements(_parse(text)):
        match statement.chain:
            case (Link("test", (str(name), Function(body))),):
                flows.append((name, list(body)))
            case (Link(name, (Function(body),)),) if name == _CALLED_AT_ONCE:
                flows.append(("", list(body)))
            case (Link("require"),) | (Link("test"), Link("use")):
                pass
            case _:
                raise NotCodegenError(statement.line, "a step outside a test, or a group of tests")
    return flows


def _parse(text: str) -> list[Node]:
    node = Parser(_LANGUAGE).parse(text.encode()).root_node
    if not node.has_error:
        return node.named_children
    while not node.is_error and (inner := next((child for child in node.children if child.has_error), None)):
        node = inner
    raise NotCodegenError(_line(node), "text that is not valid JavaScript")


class _Reader:
    def __init__(self, *, reads_comments: bool) -> None:
        self._reads_comments = reads_comments

    def statements(self, nodes: Iterable[Node]) -> Iterator[Statement]:
        for node in nodes:
            if node.type == "comment" and self._reads_comments and _text(node).startswith(_IN_A_COMMENT):
                yield from self._assertion_in(node)
            elif node.type == "expression_statement":
                yield from _together(Statement(_line(node), self._chain(_parts(node)[0])))
            elif node.type == "lexical_declaration" and len(_parts(node)) == 1:
                name, *value = _parts(_parts(node)[0])
                chain = self._chain(value[-1] if value else name)
                yield from _together(Statement(_line(node), chain, snake_case(_text(name).strip("[] \n"))))
            elif node.type not in ("comment", "import_statement", "empty_statement"):
                raise NotCodegenError(_line(node), "a loop, a condition or another such statement")

    def _assertion_in(self, comment: Node) -> Iterator[Statement]:
        # A snapshot runs over several lines, and its first says which element it is of.
        code = re.sub(r"\(`[^`]*$", "('');", _text(comment).removeprefix("//"))
        try:
            yield from (replace(each, line=_line(comment)) for each in self.statements(_parse(code)))
        except NotCodegenError as error:
            raise NotCodegenError(_line(comment), error.what) from None

    def _chain(self, node: Node) -> Chain:
        parts = _parts(node)
        match node.type:
            case "await_expression" | "parenthesized_expression" | "subscript_expression":
                return self._chain(parts[0])
            case "identifier":
                return (Link(snake_case(_text(node))),)
            case "member_expression":
                return (*self._chain(parts[0]), Link(snake_case(_text(parts[-1]))))
            case "arrow_function":
                return (Link(_CALLED_AT_ONCE, (self._value(node),)),)
            case "call_expression" if parts[-1].type == "arguments":
                *before, last = self._chain(parts[0])
                arguments = [*last.arguments, *map(self._value, _parts(parts[-1]))]
                options = arguments.pop() if arguments and isinstance(arguments[-1], dict) else {}
                return (*before, Link(last.name, tuple(arguments), options if isinstance(options, dict) else {}))
        raise NotCodegenError(_line(node), "a variable or a computed value")

    def _value(self, node: Node) -> Value:
        parts = _parts(node)
        match node.type:
            case "string" | "template_string" if all(part.type != "template_substitution" for part in parts):
                return _unescaped(_text(node)[1:-1])
            case "number" | "unary_expression" if re.fullmatch(r"-?\d{1,15}(\.\d+)?", _text(node)):
                return float(_text(node)) if "." in _text(node) else int(_text(node))
            case "regex":
                return Pattern(_text(parts[0]), ignore_case=len(parts) > 1 and "i" in _text(parts[1]))
            case "array":
                return [*map(self._value, parts)]
            case "object":
                return dict(map(self._entry, parts))
            case "arrow_function":
                return self._function(parts[-1])
        return _CONSTANTS[node.type] if node.type in _CONSTANTS else self._chain(node)

    def _entry(self, node: Node) -> tuple[str, Value]:
        if node.type != "pair":
            # `{ name }` and `{ ...options }` take their values from variables.
            return _text(node), (Link(_text(node)),)
        key, value = _parts(node)
        return snake_case(_text(key).strip("'\"")), self._value(value)

    def _function(self, body: Node) -> Function:
        if body.type != "statement_block":
            return Function((Statement(_line(body), self._chain(body)),))
        # A dialog's handler logs its message.
        nodes = [node for node in body.named_children if not _text(node).startswith("console.log(`Dialog message")]
        return Function(tuple(self.statements(nodes)))


def _together(statement: Statement) -> Iterator[Statement]:
    """Older versions write a wait and its action as `const [popup] = await Promise.all([wait, action])`."""
    match statement.chain:
        case (Link("promise"), Link("all", (list(chains),))) if all(isinstance(chain, tuple) for chain in chains):
            for index, chain in enumerate(chains):
                assert isinstance(chain, tuple)
                yield Statement(statement.line, chain, "" if index else statement.assigns)
        case _:
            yield statement


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[4] is not None:
            return _LETTER_ESCAPES.get(escape[4], escape[4])
        return chr(min(int(escape[1] or escape[2] or escape[3], 16), sys.maxunicode))

    # JavaScript spells a character beyond the first 65,536 as two escapes.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _line(node: Node) -> int:
    return node.start_point[0] + 1
