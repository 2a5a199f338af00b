"""Saves and values that may have been only a first try, though the app did not say so."""

from itertools import pairwise

from recreplay_core.scoring.evidence.answers import is_a_clicked_message
from recreplay_core.scoring.evidence.entries import Commit, Entry, field_of
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import phrase


def mark_unfinished(commits: list[Commit], moments: list[Moment]) -> None:
    """Where the app says nothing, a second try looks like a second record with fewer fields."""
    for first, second in pairwise(commits):
        if first.moment.window == second.moment.window and not first.is_acknowledged:
            is_shorter = len(second.entries) < len(first.entries) / 2
            was_answered = is_a_clicked_message(moments[first.moment.position + 1])
            # Another record would have the same fields filled in.
            labels = [{entry.moment.label for entry in each.entries} for each in (first, second)]
            adds_fields = all(labels) and labels[0].isdisjoint(labels[1])
            is_a_retry = first.moment.label == second.moment.label and (is_shorter or was_answered or adds_fields)
            goes_on = first.moment.view == second.moment.view and first.moment.label != second.moment.label
            saves = "save" in phrase(first.moment.label).senses
            first.may_be_unfinished = (is_a_retry and bool(second.entries)) or (goes_on and not saves)


def doubt_first_values(entries: list[Entry], commits: list[Commit]) -> None:
    """Where only one field of a page was filled in twice, the second value may be a correction."""
    views: dict[int, dict[tuple[str, ...], list[Entry]]] = {}
    for entry in entries:
        if entry.fate == "kept" and entry.moment.label:
            views.setdefault(entry.moment.view, {}).setdefault(field_of(entry.moment, ""), []).append(entry)
    acknowledged = {id(entry) for commit in commits if commit.is_acknowledged for entry in commit.entries}
    for fields in views.values():
        again = [alike for alike in fields.values() if len(alike) > 1]
        if len(again) == 1 and len(again[0]) == 2 and id(again[0][0]) not in acknowledged:
            again[0][0].fate, again[0][0].saved = "unsure", False
