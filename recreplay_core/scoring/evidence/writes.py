"""What surely changed something, and what surely did not. Most moments are neither."""

import re
from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.recording.shell import parse_line
from recreplay_core.scoring.evidence.entries import Commit
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase

_READ_ONLY = frozenset(words.READ_ONLY_PROGRAMS.split())
_WRITING_SQL = regex(r"\b(?:create|drop|alter|delete|insert|update|truncate) \w+", re.IGNORECASE)
_WRITING_REQUEST = regex(r"(?:-X|--request) ?(POST|PUT|PATCH|DELETE)\b")
_SETS_UP_THE_SHELL = regex(r"(?:clear|export|set|unset|alias)\b")
_ONLY_SHOWS = regex(r"--(?:dry-run(?!=none)|help$)")
_DRY_WITH_N, _WITH_N = ("rsync", "make", "git"), regex(r"-[a-zA-Z]*n[a-zA-Z]*")
_NEW_BRANCH = regex(r" (?:checkout -b|switch -c) ")
_NO_SUBCOMMAND = regex(r"^-|[ /]|\w\.\w")
"""An option, a text, a path or an address."""
_CHANGING = frozenset(phrase(words.SENSES["changes"]).tokens)
_LEADING_WORDS = 3
_FINAL_ACTS = frozenset({"save sign", "delete", "send", "approve", "pay", "publish", "restart", "confirm"})
_ONLY_FETCHES = frozenset({"download", "export", "open"})
_ALSO_SEARCHES = phrase("submit apply").terms


def sure_writes(evidence: Evidence) -> set[int]:
    """The positions of the saves and the changing commands that took effect."""
    runs = (moment for moment in evidence.moments if moment.kind == "command" and not moment.failed)
    writes = {run.position for run in runs if any(changing_verbs(run.value))}
    first_entry = evidence.entries[0].moment.position if evidence.entries else 0
    for commit in evidence.commits:
        following = evidence.moments[commit.moment.position + 1 : commit.moment.position + 2]
        # Where a dialog asks again, either click may be called the write.
        confirmed = any(later.kind == "click" and _confirms(later) for later in following)
        # A save key may only open the dialog that asks for a name, and within a dialog it does nothing.
        moment = commit.moment
        is_idle_key = moment.kind == "key" and (
            moment.role == "AXButton" or any(each.answers_a_dialog for each in following)
        )
        is_the_last_try = is_key(commit, evidence) and not (confirmed or is_idle_key or commit.may_be_unfinished)
        # With nothing entered yet, Send only begins what is to be sent.
        begins = "send" in phrase(commit.moment.label).senses and commit.moment.position < first_entry
        if commit.is_acknowledged or (
            is_the_last_try and not begins and _is_final(commit) and not _filters(commit, following)
        ):
            writes.add(commit.moment.position)
    return writes


def _filters(commit: Commit, following: list[Moment]) -> bool:
    """Whether what was entered then stands in the query of the same page's address."""
    page, _, query = commit.moment.event.url.partition("?")
    reached = [each.value.partition("?") for each in following if each.kind == "window"]
    asked = next((new for path, _, new in reached if path == page and new != query), "")
    return "appl" in phrase(commit.moment.label).terms and any(f"={each.value}" in asked for each in commit.entries)


def _confirms(click: Moment) -> bool:
    return click.answers_a_dialog or "confirm" in phrase(click.label).senses


def confirms_a_button(click: Moment, evidence: Evidence, writes: set[int]) -> bool:
    """Whether it answers the question that the click before it raised."""
    if "confirm sign" not in phrase(click.label).senses and not (click.answers_a_dialog and click.position in writes):
        return False
    before = evidence.moments[max(0, click.position - 2) : click.position]
    asked = next((each for each in reversed(before) if each.kind != "window"), None)
    return asked is not None and asked.kind == "click" and not asked.answers_a_dialog


def _is_final(commit: Commit) -> bool:
    label = phrase(commit.moment.label)
    fields = [entry for entry in commit.entries if entry.moment.window == commit.moment.window]
    # Three dots promise a further dialog.
    if label.text.endswith(("…", "...")):
        return False
    # "OK" ends a form, but that may be a filter's or a document's that is yet to be saved.
    if label.senses.isdisjoint({"save sign", "commit"}):
        return False
    if not label.senses.isdisjoint(_ONLY_FETCHES):
        # A file that is given a name is kept.
        return "open" not in label.senses and any("save sign" in phrase(each.moment.label).senses for each in fields)
    if not label.terms.isdisjoint(_ALSO_SEARCHES):
        searches = any(
            "search sign" in phrase(f"{entry.moment.label} {entry.moment.window}").senses for entry in fields
        )
        return not searches and any(entry.moment.kind == "typed" for entry in fields)
    return bool(fields) or not label.senses.isdisjoint(_FINAL_ACTS)


def is_key(commit: Commit, evidence: Evidence) -> bool:
    """A button that only opens a form or a menu is not, nor one in the recorder's own window."""
    moment = commit.moment
    if "bystander" in phrase(moment.event.app).senses:
        return False
    following = evidence.moments[moment.position + 1 : moment.position + 3]
    if moment.role == "AXButton" and any(later.role == "AXMenuItem" for later in following[:1]):
        return False
    return bool(commit.entries) or not any(later.kind in ("focus", "typed", "chosen") for later in following)


def only_looks(moment: Moment, evidence: Evidence) -> bool:
    if moment.kind == "command":
        line = parse_line(moment.value)
        commands = line.commands
        return line.understood and all(each.program in _READ_ONLY and not each.redirects for each in commands)
    if moment.kind == "window":
        # Where no keys are seen, a stay in a window may hide any work.
        return evidence.sees_clicks
    return moment.kind in ("copy", "selected", "focus", "speech") or (moment.kind, moment.label) == ("key", "copy")


def may_change(moment: Moment, evidence: Evidence) -> bool:
    """Whether it is a command that ended well, and did more than look or get ready."""
    if not (moment.event.terminal and moment.event.terminal.exit_code == 0) or only_looks(moment, evidence):
        return False
    if moment.value.endswith((" -l", " --list")):
        return False
    prepares = "prepares" in phrase(" ".join(moment.value.split()[:_LEADING_WORDS])).senses
    return not (_SETS_UP_THE_SHELL.match(moment.value) or (prepares and not _NEW_BRANCH.search(moment.value)))


def changing_verbs(line: str) -> Iterator[frozenset[str]]:
    """For each command of the line that is known to change something, the words that say how."""
    for wrapped in parse_line(line).commands:
        command = wrapped.unwrapped()
        program, arguments = command.program, command.arguments
        may_be_a_dry_run = program in _DRY_WITH_N and any(map(_WITH_N.fullmatch, arguments))
        if program in _READ_ONLY or program == "export" or may_be_a_dry_run or any(map(_ONLY_SHOWS.match, arguments)):
            continue
        bare = [word for word in arguments if not _NO_SUBCOMMAND.search(word)]
        said, rest = phrase(" ".join([program, *bare][:_LEADING_WORDS])), " ".join(arguments)
        if "changes" in said.senses and "prepares" not in said.senses:
            yield _CHANGING.intersection(said.tokens)
        elif "sql" in program and (statement := _WRITING_SQL.search(rest)):
            yield phrase(f"{statement[0]} {program}").terms
        elif request := _WRITING_REQUEST.search(rest):
            yield phrase(f"{program} {request[1]} request api call").terms
