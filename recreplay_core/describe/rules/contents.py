"""Nouns for what was copied or opened."""

import re

from recreplay_core.describe.rules.english import lowered
from recreplay_core.describe.rules.places import Spot, page_name
from recreplay_core.describe.rules.task import Action

_AMOUNT = r"[$€£¥]\s?[\d.,]+|[\d.,]+\s?(?:[€円]|USD|EUR|GBP)"
_CONTENTS = {
    "image": re.compile(r"^\[image"),
    "link": re.compile(r"^https?://\S+$"),
    "reference": re.compile(r"^10\.\d{4,}/"),
    "contact": re.compile(r"\[(?:EMAIL|PHONE)_\d+\]"),
    "row": re.compile(r"\t"),
    "price": re.compile(rf"(?:{_AMOUNT})\s?(?:/|per |a (?:month|year))|^(?:{_AMOUNT})$"),
    "amount": re.compile(_AMOUNT),
    "quote": re.compile(r"^\W?[A-Z]\S*(?: \S+){6,}"),
}


def kind_of_text(actions: list[Action]) -> str:
    """Such as "price", if all their values are of one kind."""
    values = [action.value[:300] for action in actions]
    kinds = {next((kind for kind, form in _CONTENTS.items() if form.search(value)), "") for value in values}
    return kinds.pop() if len(kinds) == 1 else ""


def kind_of_record(spot: Spot) -> str:
    """Such as "invoice" for a page named "Invoice 204", or "file" for "notes.txt"."""
    page = page_name(spot)
    if found := re.match(r"[A-Za-z]{3,}(?=:| #?[A-Z-]*\d)", page):
        return lowered(found[0])
    return "file" if re.search(r"\.[a-z]{2,4}$", page) else ""
