"""Shell syntax: the commands on a line, their words and where their output goes. It judges nothing."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from recreplay_core.patterns import regex

if TYPE_CHECKING:
    from tree_sitter import Language, Node

LONGEST_LINE = 100_000
"""A longer line is not parsed, and so is not understood."""

# Nothing in such a line is syntax, so white space alone splits it. That is many times quicker than the grammar.
_PLAIN_LINE = regex(
    r"(?!(?:if|then|el(?:se|if)|fi|for|select|while|until|do|done|case|esac|in|function)\b)[\w./][\w./-]*"
    r"(?: [\w./@:,+%-][\w./@:,+%=-]*)*",
    re.ASCII,
)
_BARE_WORD = regex(r"[\w./@:,+%=-]+")
# Before a letter a backslash is kept: it is far likelier to be part of a Windows path than an escape.
_ESCAPE = regex(r"\\([^\w.])")
_ESCAPE_IN_QUOTES = regex(r"""\\([$`"\\])""")
_EXPANSIONS = frozenset(
    {"simple_expansion", "expansion", "command_substitution", "process_substitution", "arithmetic_expansion"}
)
_DECLARATIONS = frozenset({"declaration_command", "unset_command"})
_REDIRECTS = frozenset({"file_redirect", "heredoc_redirect", "herestring_redirect"})
_DISCARDS = frozenset({"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "nul", "$null"})
_ASSIGNMENT = regex(r"[A-Za-z_]\w*=")
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group", "doas": "-u -C", "env": "-u -C --unset --chdir",
    "time": "-f", "nice": "-n", "ionice": "-c -n", "nohup": "", "exec": "-a", "command": "", "builtin": "",
    "stdbuf": "-i -o -e", "timeout": "-s -k", "watch": "-n", "caffeinate": "-t -w",
    "xargs": "-a -d -E -I -L -n -P -s",
}  # fmt: skip
"""Programs that only run another, each with its options that take a value."""


class Quote(StrEnum):
    NONE = "none"
    SINGLE = "single"
    DOUBLE = "double"
    MIXED = "mixed"
    """Only part of the word is quoted, as in --title="Two words"."""


_QUOTES = {"word": Quote.NONE, "raw_string": Quote.SINGLE, "string_content": Quote.DOUBLE}
_UNPROTECTED = frozenset({"$((", "((", "$[", "`", "${", "[["})


class Word(Struct, frozen=True, gc=False):
    text: str
    """Without its quotes and escapes. Variables and substitutions stand as they were written."""
    start: int
    end: int
    """`line[start:end]` is the word as it was typed."""
    quote: Quote = Quote.NONE
    expands: bool = False
    """It holds a variable or a substitution, so the program got something other than `text`."""


class Redirect(Struct, frozen=True, gc=False):
    operator: str
    target: Word | None
    """The file, or the text of a here-document or here-string."""

    @property
    def writes_a_file(self) -> bool:
        if ">" not in self.operator or self.target is None:
            return False
        joins_streams = self.operator.endswith("&") and self.target.text.isdecimal()
        return not joins_streams and self.target.text.lower() not in _DISCARDS


class Command(Struct, frozen=True, gc=False):
    """One program and its arguments. A bare assignment or redirect has no words."""

    words: tuple[Word, ...]
    assignments: tuple[Word, ...] = ()
    """Each NAME=value before the program."""
    redirects: tuple[Redirect, ...] = ()
    piped: bool = False
    """It reads the output of the command before it."""

    @property
    def program(self) -> str:
        """Its file name, without the folder or ".exe"."""
        path = self.words[0].text if self.words else ""
        return path.rpartition("/")[2].rpartition("\\")[2].removesuffix(".exe")

    @property
    def arguments(self) -> list[str]:
        return [word.text for word in self.words[1:]]

    def unwrapped(self) -> "Command":
        """The command that does the work: `rm` for `sudo -u app xargs -n1 rm`."""
        command = self
        while (valued := _WRAPPERS.get(command.program)) is not None:
            words, index = command.words, 1
            while index < len(words) and _is_for_the_wrapper(words[index].text):
                index += 2 if words[index].text in valued.split() else 1
            if index >= len(words):
                break
            command = replace(command, words=words[index:])
        return command


class Line(Struct, frozen=True, gc=False):
    commands: tuple[Command, ...]
    """In the order written, those in loops, subshells and substitutions included."""
    understood: bool = True
    """False if it is not valid in bash, as much PowerShell is not. `commands` may then lack some."""


@lru_cache(maxsize=1024)
def parse_line(line: str) -> Line:
    """Never raises."""
    if len(line) > LONGEST_LINE:
        return Line((), understood=False)
    if _PLAIN_LINE.fullmatch(line):
        words, start = [], 0
        for text in line.split(" "):
            words.append(Word(text, start, start + len(text)))
            start += len(text) + 1
        return Line((Command(tuple(words)),))
    return _Parse(line).line()


def quoting_at(line: str, offsets: Iterable[int]) -> list[Quote | None]:
    """The quotes around the letter at each offset.

    None where quotes do not protect text: in arithmetic, backticks, ${…}, [[ … ]], a here-document
    or a comment, and anywhere in a line that is not understood.
    """
    root = _syntax_tree(line) if len(line) <= LONGEST_LINE else None
    return [None if root is None or root.has_error else _quoting(root, offset) for offset in offsets]


def _quoting(root: "Node", offset: int) -> Quote | None:
    leaf = node = root.named_descendant_for_byte_range(offset, offset + 1)
    while node is not None:
        opener = node.children[0].type if node.children else ""
        if node.type in ("heredoc_body", "subscript", "c_style_for_statement") or opener in _UNPROTECTED:
            return None
        node = node.parent
    return _QUOTES.get(leaf.type) if leaf else None


def _is_for_the_wrapper(argument: str) -> bool:
    """An option, a variable to set, or a length of time."""
    return argument.startswith("-") or bool(_ASSIGNMENT.match(argument)) or argument.rstrip("smhd").isdecimal()


@cache
def _grammar() -> "Language":
    import tree_sitter
    import tree_sitter_bash

    return tree_sitter.Language(tree_sitter_bash.language())


def _syntax_tree(line: str) -> "Node":
    from tree_sitter import Parser

    # Only ASCII is syntax. With a letter in place of every other character, a byte offset is an index.
    source = line if line.isascii() else re.sub(r"[^\0-\x7f]", "x", line)
    return Parser(_grammar()).parse(source.encode("ascii")).root_node


class _Parse:
    def __init__(self, line: str) -> None:
        self._line = line
        self._substitutes = "(" in line or "`" in line

    def line(self) -> Line:
        root = _syntax_tree(self._line)
        return Line(tuple(self._commands(root)), understood=not root.has_error)

    def _commands(self, root: "Node") -> Iterator[Command]:
        # No recursion: a long chain of && is a deep tree. Each entry is a node, the redirects of the
        # statement that it ends, and whether it reads a pipe.
        pending: list[tuple[Node, list[Node], bool]] = [(root, [], False)]
        while pending:
            node, redirects, piped = pending.pop()
            kind, children = node.type, node.named_children
            if kind == "command" or kind in _DECLARATIONS or kind == "variable_assignment":
                yield self._command(node, redirects, piped=piped)
                for child in reversed(children) if self._substitutes else ():
                    # Its own assignments are no commands, but what they substitute is.
                    inner = child.named_children if child.type == "variable_assignment" else [child]
                    pending += [(part, [], False) for part in reversed(inner)]
            elif kind == "redirected_statement":
                own = [child for child in children if child.type in _REDIRECTS]
                pending += [(child, [], False) for child in reversed(own)]
                if (body := node.child_by_field_name("body")) is None:
                    yield Command((), redirects=tuple(self._redirects(own + redirects)))
                else:
                    pending.append((body, own + redirects, piped))
            elif kind in ("pipeline", "list", "negated_command"):
                for index, child in reversed(list(enumerate(children))):
                    reads_a_pipe = piped if index == 0 and node.children[0].type != "|" else kind == "pipeline"
                    pending.append((child, redirects if index == len(children) - 1 else [], reads_a_pipe))
            else:
                if redirects:
                    yield Command((), redirects=tuple(self._redirects(redirects)))
                pending += [(child, [], False) for child in reversed(children)]

    def _command(self, node: "Node", redirects: list["Node"], *, piped: bool) -> Command:
        if node.type == "variable_assignment":
            return Command((), (self._word(node),), tuple(self._redirects(redirects)))
        words: list[Word] = []
        assignments: list[Word] = []
        own: list[Node] = []
        for child in node.children:
            if (kind := child.type) in _REDIRECTS:
                own.append(child)
            else:
                leads = kind == "variable_assignment" and not words
                (assignments if leads else words).append(self._word(child))
        redirects = own + redirects
        for redirect in redirects:
            # The grammar gives a redirect the arguments that follow its file.
            words += map(self._word, redirect.children_by_field_name("destination")[1:])
        return Command(tuple(words), tuple(assignments), tuple(self._redirects(redirects)), piped)

    def _redirects(self, nodes: list["Node"]) -> Iterator[Redirect]:
        for node in nodes:
            operator = next((child.type for child in node.children if not child.is_named), "")
            wanted = ("heredoc_body",) if node.type == "heredoc_redirect" else None
            targets = [
                child
                for child in node.named_children
                if (child.type in wanted if wanted else child.type != "file_descriptor")
            ]
            yield Redirect(operator, self._word(targets[0]) if targets else None)
            yield from self._redirects([child for child in node.named_children if child.type in _REDIRECTS])

    def _word(self, node: "Node") -> Word:
        start, end = node.byte_range
        if _BARE_WORD.fullmatch(self._line, start, end):
            return Word(self._line[start:end], start, end)
        pieces = list(_pieces(node))
        kinds = {piece.type for piece in pieces}
        quote = Quote.NONE if kinds.isdisjoint({"raw_string", "string"}) else Quote.MIXED
        if len(pieces) == 1 and quote == Quote.MIXED:
            quote = Quote.SINGLE if "raw_string" in kinds else Quote.DOUBLE
        expands = any(part.type in _EXPANSIONS for piece in pieces for part in (piece, *piece.named_children))
        return Word("".join(map(self._text, pieces)), start, end, quote, expands)

    def _text(self, piece: "Node") -> str:
        typed = self._line[piece.start_byte : piece.end_byte]
        if piece.type == "raw_string":
            return typed[1:-1]
        if piece.type == "string":
            return _ESCAPE_IN_QUOTES.sub(r"\1", typed[1:].removesuffix('"'))
        return _ESCAPE.sub(r"\1", typed) if piece.type == "word" else typed


def _pieces(node: "Node") -> Iterator["Node"]:
    """The parts of a word that are quoted each in their own way."""
    if node.type in ("concatenation", "command_name", "variable_assignment"):
        for child in node.children:
            yield from _pieces(child)
    else:
        yield node
