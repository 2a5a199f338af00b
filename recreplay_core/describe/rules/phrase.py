"""An intent under construction: it always fits in one short sentence."""

from dataclasses import dataclass, field

from recreplay_core.english import capitalised
from recreplay_core.patterns import regex
from recreplay_core.task.controls import verb_of_title
from recreplay_core.task.places import Spot
from recreplay_core.text import one_line

_MOST_WORDS = 25
_MOST_TITLE_WORDS = 7
_SECOND_SETTING = regex(r"(, setting [^,]+), setting ")
_LINKS = frozenset("and as at by for from in into of on to under with".split())


@dataclass
class Phrase:
    head: str
    """The verb and its object."""
    clauses: list[str] = field(default_factory=list)
    """What follows it. Those that do not fit are left out."""
    gist: str = ""
    """A title, where the start of the head would make a poor one."""

    def title(self) -> str:
        kept = (self.gist or self.head).replace("“", "").replace("”", "").split()
        if len(kept) > _MOST_TITLE_WORDS:
            links = [at for at in range(2, _MOST_TITLE_WORDS + 1) if kept[at] in _LINKS]
            kept = kept[: max(links, default=_MOST_TITLE_WORDS)]
        return capitalised(one_line(" ".join(kept).rstrip(",.。"), 60))

    def sentence(self) -> str:
        text = clipped(self.head, _MOST_WORDS)
        for clause in filter(None, self.clauses):
            longer = f"{text}{'' if clause.startswith(',') else ' '}{clause}"
            longer = _SECOND_SETTING.sub(r"\1 and ", longer)
            text = longer if len(longer.split()) <= _MOST_WORDS else text
        return capitalised(text)


def clipped(text: str, most_words: int) -> str:
    words = text[:2000].split()
    kept = one_line(" ".join(words[:most_words]), 300) + ("…" if len(words) > most_words else "")
    return f"{kept}”" if kept.count("“") > kept.count("”") else kept


def named(text: str, most_words: int = 7) -> str:
    return f"“{clipped(one_line(text[:400], 70), most_words)}”"


def at(spot: Spot, *, after_a_page: bool = False) -> str:
    site = clipped(spot.site_name, 4)
    if site.startswith(("127.", "localhost")) and (after_a_page or len(spot.parts) == 1):
        # An address on this machine names nothing, so the title stands for the site.
        site = "" if after_a_page or verb_of_title(spot.page) else named(spot.page, 4)
    return f"{'on' if spot.url and not after_a_page else 'in'} {site}" if site else ""
