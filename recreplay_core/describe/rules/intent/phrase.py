"""An intent under construction: it always fits in one short sentence."""

from dataclasses import dataclass, field, replace

from recreplay_core.describe.rules.english import capitalised
from recreplay_core.describe.rules.places import Spot, site_name
from recreplay_core.text import one_line

MOST_WORDS = 25
_MOST_TITLE_WORDS = 7
_LINKS = frozenset("and as at by for from in into of on to under with".split())


@dataclass
class Phrase:
    head: str
    """The verb and its object."""
    extras: list[str] = field(default_factory=list)
    """Clauses that follow it. Those that do not fit are left out."""
    where: str = ""
    after: list[str] = field(default_factory=list)
    """Clauses that follow the place, if they fit."""
    name: str = ""
    """A title, where the head's first words make a poor one."""

    @property
    def title(self) -> str:
        kept = (self.name or self.head).translate({ord("“"): None, ord("”"): None}).split()
        if len(kept) > _MOST_TITLE_WORDS:
            links = [index for index, word in enumerate(kept[: _MOST_TITLE_WORDS + 1]) if index > 1 and word in _LINKS]
            kept = kept[: links[-1] if links else _MOST_TITLE_WORDS]
        return capitalised(one_line(" ".join(kept).rstrip(",.。"), 60))

    def under(self, heading: str) -> "Phrase":
        return replace(self, head=f"{heading}: {self.head[0].lower()}{self.head[1:]}", name=heading)

    def sentence(self) -> str:
        room = MOST_WORDS - len(self.where.split())
        text = _extended(clipped(self.head, max(room, 1)), self.extras, room)
        return capitalised(_extended(clipped(f"{text} {self.where}", MOST_WORDS), self.after, MOST_WORDS))


def _extended(text: str, clauses: list[str], room: int) -> str:
    for clause in filter(None, clauses):
        longer = f"{text}{'' if clause.startswith(',') else ' '}{clause}"
        text = longer if len(longer.split()) <= room else text
    return text


def clipped(text: str, most_words: int) -> str:
    parts = text[:2000].split()
    kept = one_line(" ".join(parts[:most_words]), 300) + "…" * (len(parts) > most_words)
    return kept + "”" * (kept.count("“") > kept.count("”"))


def named(text: str, most_words: int = 7) -> str:
    return f"“{clipped(one_line(text[:400], 70), most_words)}”"


def at(spot: Spot) -> str:
    site = clipped(site_name(spot), 4)
    return f"{'on' if spot.url else 'in'} {site}" if site else ""
