"""Which moments show which kinds of act."""

from collections import defaultdict
from functools import cached_property
from itertools import chain

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import declines_to_save
from recreplay_core.scoring.evidence.answers import declines
from recreplay_core.scoring.evidence.index import Evidence, LazyTable
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import NEGATIONS, phrase
from recreplay_core.scoring.language.verbs import ACTS

_PATH_ARGUMENT = regex(r" ~?/\S+")
_ENTERS = ("enter", "create", "update")
_BY_ITS_KIND = {
    "window": ("open", "search"),
    "click": ("click", "open", "enter"),
    "focus": ("click",),
    "menu": ("click", "open"),
    "toggle": ("click", "tick", *_ENTERS),
    "typed": _ENTERS,
    "chosen": ("click", *_ENTERS),
    "selected": ("click", "open", "enter"),
    "key": ("click",),
    "copy": ("copy",),
    "command": ("run", "open", "search", "save", *_ENTERS),
    "drag": ("move",),
    "attach": ("attach", *_ENTERS),
}
_TICKED = {True: ("enable",), False: ("revoke", "reject", "delete"), None: ("enable", "revoke")}
_LONGEST_COMMAND = 5
_WASTEBASKET = "🗑"
_MENUS = ("menu", "chosen")
_SENT = ("send", "notify", "save")
_KIND_OF_NAME = {f"{kind} in any language": kind for kind in ACTS}
_ACTED = frozenset({"click", "chosen", "toggle", "key", "command", "marker"})
_NOT_ACTED = frozenset({"typed", "focus", "copy", "selected"})


class Signs:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._by_kinds: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._by_senses: dict[frozenset[str], list[int]] = defaultdict(list)
        self.shown = LazyTable(self._showing)
        """By kind of act, the positions with any sign of it. A field's name or content is none."""
        self.done: dict[str, set[int]] = {kind: set() for kind in ACTS}
        """Those where a control, command or marker names it with one of its own verbs, and it took effect."""
        abandoned = (entry for entry in evidence.entries if entry.fate == "abandoned" and not entry.is_draft)
        self.given_up = {entry.moment.position for entry in abandoned}
        self._first_entry = evidence.entries[0].moment.position if evidence.entries else -1
        for moment in evidence.moments:
            self._take(moment)
        self._by_kinds["save", "create", "update"] += [commit.moment.position for commit in evidence.commits]

    @cached_property
    def erases(self) -> bool:
        return any(map(_erases, self._evidence.moments))

    @cached_property
    def given_up_terms(self) -> frozenset[str]:
        entries = [entry for entry in self._evidence.entries if entry.fate == "abandoned"]
        return frozenset().union(*[phrase(f"{entry.value} {entry.moment.label}").specific for entry in entries])

    @cached_property
    def take_backs(self) -> set[int]:
        """The positions of each Undo, Cancel and Escape, but for an Escape that only closed a menu."""
        moments = self._evidence.moments
        acts = (at for at in self.shown["cancel"] if moments[at].kind != "window")
        return {at for at in acts if moments[at].kind != "key" or moments[at - 1].kind not in _MENUS}

    def _showing(self, kind: str) -> set[int]:
        alike = [positions for kinds, positions in self._by_kinds.items() if kind in kinds]
        alike += [positions for senses, positions in self._by_senses.items() if f"{kind} sign" in senses]
        return set(chain.from_iterable(alike))

    def _take(self, moment: Moment) -> None:
        position = moment.position
        self._by_kinds[self._kinds_without_words(moment)].append(position)
        sent = moment.kind == "typed" and self._evidence.after(moment, "key", "return")
        # A status that is typed, such as "paid", says as much as one that is chosen.
        is_a_status = moment.kind == "typed" and moment.before.isalpha() and moment.value.isalpha()
        if (moment.kind in _NOT_ACTED and not (sent or is_a_status)) or not self._may_be_read(moment):
            return
        for text in moment.texts:
            if senses := phrase(text).senses:
                self._by_senses[senses].append(position)
        if moment.kind == "command":
            self.done["run"].add(position)
        if moment.kind == "click" and "confirm" in phrase(moment.label).senses:
            self.done["confirm"].add(position)
        if moment.kind == "click" and _says_no(moment):
            self.done["dismiss"].add(position)
        if moment.kind == "drag":
            self.done["move"].add(position)
        elif moment.kind in _ACTED and not (moment.failed or _is_a_records_link(moment) or _is_a_refusal(moment)):
            own = moment.value if moment.kind in ("chosen", "command", "marker") else moment.label
            # The folder in "rm -r /tmp/restore" names no act.
            own = _PATH_ARGUMENT.sub("", own) if moment.kind == "command" else own
            for sense in phrase(own).senses & _KIND_OF_NAME.keys():
                self.done[_KIND_OF_NAME[sense]].add(position)

    def _kinds_without_words(self, moment: Moment) -> tuple[str, ...]:
        kinds = _BY_ITS_KIND.get(moment.kind, ())
        if moment.kind in ("click", "toggle") and self._evidence.opens_a_file_chooser(moment):
            return *kinds, "attach"
        if moment.kind == "click" and _WASTEBASKET in moment.label:
            return *kinds, "delete"
        if moment.kind == "typed" and (moment.event.secure or moment.value.startswith("[PASSWORD")):
            return *kinds, "sign in"
        if moment.edit and moment.before:
            kinds = (*kinds, "overwrite", *(["rename"] if moment.label.lower() in ("name", "title") else []))
        if moment.failed:
            return *kinds, "save", "fail", "reject", "stop"
        if moment.kind == "click" and _says_no(moment):
            return *kinds, "cancel", "dismiss", *(["reject"] if moment.answers_a_dialog or declines(moment) else [])
        if moment.kind == "toggle":
            return *kinds, *_TICKED[moment.state]
        if moment.position in self._evidence.pastes or (moment.edit and moment.edit.pasted):
            return *kinds, "paste", *_ENTERS
        if moment.kind == "key" and moment.label == "return":
            return *kinds, *_SENT
        # A button of any name may save, but not one that came before the values, or that gave them up.
        if moment.kind == "click" and moment.position > self._first_entry:
            return *kinds, "save"
        return kinds

    def _may_be_read(self, moment: Moment) -> bool:
        """Whether its words tell of the task, and of something that took effect."""
        if moment.position in self.given_up or moment.position in self._evidence.called_off:
            return False
        unticked = moment.kind == "toggle" and moment.state is False
        return not (
            unticked or _erases(moment) or moment.value == "clear" or "bystander" in phrase(moment.event.app).senses
        )


def _says_no(click: Moment) -> bool:
    return declines(click) or "back out" in phrase(click.label).senses


def _erases(moment: Moment) -> bool:
    in_text = moment.kind == "key" and moment.label in ("delete", "backspace") and "Text" in moment.role
    return in_text or bool(moment.drafts)


def _is_a_records_link(moment: Moment) -> bool:
    """Its words, such as a ticket's subject, name no act."""
    return moment.role == "AXLink" and len(moment.label.split()) > _LONGEST_COMMAND


def _is_a_refusal(moment: Moment) -> bool:
    """As "Don't Save" is."""
    label = moment.label
    return moment.kind == "click" and (declines_to_save(label) or not NEGATIONS.isdisjoint(phrase(label).tokens[:2]))
