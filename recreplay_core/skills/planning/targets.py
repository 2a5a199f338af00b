"""A step's control: its label and context as templates, in which the record worked on is an input."""

from collections.abc import Sequence

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Pane
from recreplay_core.recording.ids import has_record_part, ids_in
from recreplay_core.recording.labels import clean_label
from recreplay_core.recording.roles import role_of
from recreplay_core.recording.urls import parts_of
from recreplay_core.skills.model import Target
from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.planning import vocabulary
from recreplay_core.skills.planning.addresses import record_noun, site_of
from recreplay_core.skills.planning.scope import Scope, short
from recreplay_core.skills.planning.values import FILE_NAME
from recreplay_core.task.choices import DAYS
from recreplay_core.task.controls import reading_of, verb_of_title
from recreplay_core.task.model import Action, Goal, Purpose, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.subjects import cells_beside
from recreplay_core.task.topics import are_related

_COUNTER = regex(r"\s?\(\d+\)$")
_NAMED_BY_THEIR_FIELD = frozenset({Verb.ENTER, Verb.CHOOSE, Verb.ATTACH, Verb.SUBMIT, Verb.SEE, Verb.PASTE})


class Targets:
    def __init__(self, goal: Goal, scope: Scope) -> None:
        self._scope = scope
        self.records = [name for change in goal.changes if not change.is_new for name in change.subjects if name]
        """The names of the records that the task changed."""
        self.opened: set[str] = set()
        """Documents that an input names. Their recorded titles would find the wrong window."""
        self._noun = singular(goal.changes[0].noun if goal.changes else "") or "item"

    def place(self, spot: Spot, pane: Pane | None = None) -> Target:
        page = "" if spot.page in self.opened else short(spot.page)
        target = Target(app=spot.app, page=page, site=site_of(spot.url, spot.site_name, self._scope))
        if pane:
            target.tab, target.frame, target.frame_selectors = pane.tab, [*pane.frame], [*pane.frame_selectors]
            target.frame_site = site_of(pane.frame_url, "frame", self._scope)
        return target

    def control(self, rounds: Sequence[Action], before: Action | None = None) -> Target:
        """`rounds` has the action of each round, and `before` is the action that came before the first."""
        action, target = rounds[0], self.place(rounds[0].spot, rounds[0].pane)
        elements = [one.target for one in rounds]
        element = elements[0]
        target.role, target.column = role_of(element), short(element.column)
        if element.cell:
            cells = [one.cell for one in elements]
            target.cell = self.item(cells, "cell") if len(set(cells)) > 1 else self._scope.fixed(element.cell)
            return target
        rows = [_row_of(one) for one in rounds]
        # A control in a table may be called after its row or its column, and neither is its label.
        borrowed = () if element.title else (rows[0], clean_label(element.column))
        # The label of copied text is that text, which will be another next time.
        is_the_text = action.verb is Verb.COPY and (target.role in ("", "text") or action.label == action.value)
        label = "" if is_the_text or action.label in borrowed else self._label(rounds, before)
        is_beside = bool(element.nearby) and action.label == clean_label(element.nearby)
        target.label, target.nearby = ("", label) if is_beside else (label, "")
        if all(rows) and (not names_in(label) or action.verb is Verb.PICK):
            target.row = self.item(rows, how="by any cell that only its row holds")
        target.group = self._context([one.group for one in elements])
        target.dialog = self._context([one.dialog for one in elements])
        # The recorded id and selectors would find the record of the recording, whichever was asked for.
        if not names_in(label + target.row):
            target.identifier = _constant([one.identifier for one in elements])
            shared = [text for text in element.selectors if all(text in one.selectors for one in elements)]
            target.selectors = [text for text in shared if not _holds_a_value(text, action)]
        target.name = "" if target.row else _constant([one.name for one in elements])
        return target

    def item(self, names: Sequence[str], noun: str = "", *, how: str = "as it is listed") -> str:
        """The placeholder for a record or file that was picked by its name."""
        if noun in ("", "item"):
            noun = "file" if FILE_NAME.fullmatch(names[0]) else self._noun
        return self._scope.known(names[0]) or self._scope.ask(f"The {noun}, {how}", names, "text", name=noun)

    def _label(self, rounds: Sequence[Action], before: Action | None) -> str:
        action, scope = rounds[0], self._scope
        labels = [_COUNTER.sub("", one.label) for one in rounds]
        label, noun = labels[0], _noun_opened(action)
        if action.verb is Verb.PICK and label:
            group = action.target.group
            # An arrow key leaves one option for another, and older recordings show only the one that was left.
            seen = [one.label for one in rounds if one.checked is not False]
            return scope.ask(group or "The option to pick", seen, "choice", name=group or "option")
        if len(set(labels)) > 1:
            return scope.varying(labels, lambda names: self.item(names, noun))
        if not label or action.verb in _NAMED_BY_THEIR_FIELD:
            return scope.fixed(label)
        if before and (picked := _kind_picked(action, before)):
            return scope.ask(f"The {picked}, among those that the page first shows", labels, "text", name=picked)
        after_search = before is not None and before.purpose is Purpose.SEARCH
        if names_a_record(action) or (after_search and role_of(action.target) == "link"):
            return self.item(labels, record_noun(action.arrival) if action.arrival else "")
        # A link that is only the name of a page, as in a menu, has been judged by its address.
        for name in self.records if not (action.arrival and label in self.records) else ():
            if name in label and not vocabulary.ALWAYS_TICKED.search(label):
                self.item([name])
        return scope.generalise(label, f"the label “{label}”")

    def _context(self, texts: list[str]) -> str:
        """The name of a group or dialog. One that changes in a way that no input explains is left out."""
        if PLACEHOLDER.search(texts[0]):
            return ""
        template = self._scope.recall(texts[0])
        return template if names_in(template) or (len(set(texts)) == 1 and not has_record_part(texts[0])) else ""


def _kind_picked(click: Action, opener: Action) -> str:
    """ "day" or "option" for a click in a picker whose field the recorder did not know for one."""
    if click.verb is not Verb.CLICK or opener.verb is not Verb.CLICK or opener.arrival or click.arrival:
        return ""
    if click.label in DAYS and not opener.role:
        return "day"
    asks = opener.label.lower().startswith(("choose", "select", "pick"))
    return "option" if asks and not click.role and not click.label_verb else ""


def names_a_record(action: Action) -> bool:
    """Whether the whole label is one record's or option's name, which another run would not share."""
    role = role_of(action.target)
    if role in ("link", "text"):
        return bool(_noun_opened(action)) or has_record_part(action.label)
    is_item = role in ("row", "cell") or (role == "img" and bool(FILE_NAME.fullmatch(action.label)))
    return action.verb is Verb.PICK or (is_item and action.verb not in (Verb.ENTER, Verb.MENU))


def _row_of(action: Action) -> str:
    """The name of the record whose row holds the control. Empty if the row names none, or the control does."""
    element = action.target
    if element.nearby.strip() == (first := element.row.strip().partition("\t")[0].strip()):
        return first
    # The first cell may be one that many rows share. An id is not, nor is what the app goes on to name.
    shown = " ".join([action.arrival.title if action.arrival else "", *(said.text for said in action.messages)])
    data = cells_beside(action)
    return next((cell for cell in data if ids_in(cell) or cell in shown), "".join(data[:1]))


def _noun_opened(click: Action) -> str:
    """The kind of record that the click opened by its name. Empty if it opened none."""
    page, label = click.arrival, click.label
    if page is None or click.writes or click.label_verb or vocabulary.GENERIC_LINK.match(label):
        return ""
    parts = parts_of(page.url)
    is_numbered = parts.query or any(map(str.isdigit, parts.path + parts.fragment))
    if is_numbered and click.target.column and not reading_of(label).is_plain:
        return record_noun(page) or "item"
    if page.parts and verb_of_title(page.parts[0]) and not has_record_part(label):
        return ""
    # A word in an address may as well name a form, so there it takes the label to be that word.
    last_segment = page.url.rstrip("/").rpartition("/")[2]
    names = f"{page.page} {last_segment}" if is_numbered else last_segment
    # Many pages are titled by their id alone, and are opened by a link that gives their subject.
    by_subject = has_record_part(last_segment) and " " in label
    return record_noun(page) if by_subject or are_related(label, names) else ""


def _constant(names: list[str]) -> str:
    return names[0] if len(set(names)) == 1 and not PLACEHOLDER.search(names[0]) else ""


def _holds_a_value(selector: str, action: Action) -> bool:
    by_content = selector.startswith(("aria/", "text/"))
    values = filter(None, [action.value, action.before, *action.files])
    return bool(PLACEHOLDER.search(selector)) or (by_content and any(value in selector for value in values))
