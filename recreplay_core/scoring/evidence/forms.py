"""Follows the moments in order, to tell which entries were kept and which clicks made them count."""

from recreplay_core.recording import Kind
from recreplay_core.recording.labels import label_of
from recreplay_core.scoring.evidence.answers import (
    accepts_the_form,
    act_before,
    declines,
    reports_a_change,
)
from recreplay_core.scoring.evidence.buttons import (
    ends_a_form,
    follows_up,
    is_button,
    is_cancel,
    may_be_a_suggestion,
    shuts_its_question,
)
from recreplay_core.scoring.evidence.entries import Commit, Entry, doubt, field_of
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.retries import doubt_first_values, mark_unfinished
from recreplay_core.scoring.language.phrases import phrase

_MOST_UNSAVED = 40
_NAMES_A_FILE = ("filename", "file name")


class Forms:
    def __init__(self, moments: list[Moment]) -> None:
        self.entries: list[Entry] = []
        self.commits: list[Commit] = []
        self.called_off: set[int] = set()
        """The positions of the buttons whose dialog was then cancelled, and of files that were removed again."""
        self._moments = moments
        self._unsaved: dict[str, list[Entry]] = {}
        self._replaceable: dict[tuple[str, ...], Entry] = {}
        self._before_a_stray_click: dict[tuple[str, ...], Entry] = {}
        """Entering one of these fields again may correct it, or fill a row that the click added."""
        self._since_click: list[Entry] = []
        self._sent_by_return: list[Entry] = []
        self._opener: Moment | None = None
        self._in_menu = False
        self._last_refusal = 0
        self._last_copy = -1
        for moment in moments:
            if moment.kind == "chosen" and moment.value == "Save":
                self.commits.append(Commit(moment, self._unsaved.pop(moment.event.app, [])))
            elif moment.kind in ("typed", "chosen"):
                self._enter(moment)
            elif moment.kind == "toggle":
                self._toggle(moment)
            elif moment.kind == "click" or (moment.kind == "key" and moment.label == "save"):
                self._click(moment)
            elif moment.kind == "key":
                self._press(moment)
            elif moment.kind == "selected":
                self._select(moment)
            elif moment.kind == "attach":
                self._attach(moment)
            elif moment.kind == "copy":
                self._last_copy = moment.position
            elif moment.is_error:
                self._refuse(moment)
            elif moment.kind == "message":
                self._acknowledge(moment)
            if moment.kind != "chosen":
                self._in_menu = moment.kind == "menu"
        for entries in self._unsaved.values():
            # A form that was refused to the last kept nothing.
            doubt([entry for entry in entries if entry.moment.position < self._last_refusal])
        for commit in self.commits:
            sent = {each.value for each in commit.moment.event.form}
            for entry in commit.entries:
                entry.saved = True
                # The recorder saw what the form held when it was saved.
                if entry.fate == "unsure" and entry.value in sent and entry.moment.edit and not entry.is_aside:
                    entry.fate = "kept"
        # It was no search or chat, if its window stayed until it was saved.
        views = {commit.moment.view for commit in self.commits}
        for entry in self._sent_by_return:
            if entry.saved and entry.fate == "unsure" and entry.moment.label and entry.moment.view in views:
                entry.fate = "kept"
        mark_unfinished(self.commits, moments)
        doubt_first_values(self.entries, self.commits)

    def _enter(self, moment: Moment) -> None:
        entry = Entry(moment, moment.value, row=len(self.commits))
        self.entries += [Entry(moment, draft, "abandoned", entry) for draft in moment.drafts]
        before = self._moments[moment.position - 1]
        key = field_of(moment, moment.window)
        earlier = self._replaceable.get(key) or self._overwritten_by(moment)
        if earlier and _is_a_cell(moment) and earlier.moment.position < self._last_copy:
            # What was copied may have been worked out from the cell as it stood.
            doubt([earlier])
            earlier = None
        # A field that was empty is the same field of another line.
        is_another_line = moment.edit and moment.edit.before == "" and not self._last_refusal and moment.event.url
        is_replaced = earlier is not None and earlier.value != entry.value and not is_another_line
        if (
            earlier
            and is_replaced
            and (moment.label or (earlier.moment is before and before.kind == moment.kind == "chosen"))
        ):
            earlier.fate, earlier.successor = "abandoned", entry
        elif moment.label:
            # A list may report its value again when the focus leaves it.
            doubt([each for each in (earlier, *self._since_click[-1:]) if each and _is_the_same(each.moment, moment)])
            # Masking may give a refused value and its correction one placeholder.
            doubt([earlier] if earlier and earlier.moment.position < self._last_refusal else [])
        if moment.label and key in self._before_a_stray_click:
            doubt([self._before_a_stray_click.pop(key)])
        senses = phrase(moment.label).senses | phrase(moment.event.app).senses
        hidden = moment.event.secure or moment.role in ("AXSearchField", "AXSecureTextField")
        if hidden or self._in_menu or senses & {"search sign", "sign in sign", "bystander"}:
            entry.fate, entry.is_aside = "unsure", True
        elif moment.value.startswith("[TYPED_"):
            # The recorder did not see these keys, which may have gone on with the entry before them.
            doubt([entry, *self._since_click[-1:]])
        self._keep(key, entry)

    def _overwritten_by(self, moment: Moment) -> Entry | None:
        """The unsaved entry that the recorder saw in this field just before it changed."""
        unsaved = self._unsaved.get(moment.event.app, [])[-_MOST_UNSAVED:] if moment.before else []
        field = field_of(moment, moment.window)
        same = (each for each in reversed(unsaved) if field_of(each.moment, each.moment.window) == field)
        return next((each for each in same if each.value == moment.before and each.value not in moment.value), None)

    def _attach(self, moment: Moment) -> None:
        """The file before it was called off, if a bare "Remove" lies between them."""
        first, remove = self._moments[moment.position - 2], self._moments[moment.position - 1]
        is_the_same_control = moment.position > 1 and (first.kind, first.label) == ("attach", moment.label)
        if is_the_same_control and remove.label.lower() in ("remove", "clear") and "\n" not in first.value:
            self.called_off.add(first.position)

    def _toggle(self, moment: Moment) -> None:
        key = field_of(moment, moment.window)
        earlier = self._replaceable.pop(key, None)
        if earlier and (earlier.moment.state != moment.state or _is_the_same_box(earlier.moment, moment)):
            earlier.fate = "abandoned"
        else:
            # A box that changed with no click, straight after another, may have been ticked by the page.
            follows = moment.event.kind == Kind.FIELD and self._moments[moment.position - 1].kind == "toggle"
            self._keep(key, Entry(moment, moment.label, "unsure", row=len(self.commits), is_aside=follows))

    def _select(self, moment: Moment) -> None:
        """The selection passes over items on its way to the one that is wanted. Cells are also selected to be read."""
        before = self._moments[moment.position - 1]
        # What was typed may only have brought up the suggestions.
        if (last := self._just_entered(moment)) and last.moment.role == "AXComboBox":
            doubt([last])
        follows_an_item = moment.position and before.kind == "selected" and before.label and not before.value
        if follows_an_item and moment.label and before.label not in moment.label:
            self.entries.append(Entry(before, before.label, "abandoned", Entry(moment, moment.label)))

    def _refuse(self, error: Moment) -> None:
        """The last save was refused, so its form is still open."""
        button = self._opener
        if button is None or self._since_click:
            return
        if self.commits and self.commits[-1].moment is button:
            self._unsaved[error.event.app] = self.commits.pop().entries
        elif not (act_before(error, self._moments) is button and self._unsaved.get(error.event.app)):
            return
        button.failed, self._last_refusal = True, button.position
        self._replaceable = {field_of(entry.moment, error.window): entry for entry in self._unsaved[error.event.app]}

    def _acknowledge(self, message: Moment) -> None:
        """The click or key before it was a save, whatever it is called."""
        act = act_before(message, self._moments)
        if act is None or act.kind not in ("click", "key", "chosen", "toggle") or act.failed:
            return
        # "Yes" does what the click before it names.
        asked = self._moments[act.position - 1] if "confirm" in phrase(act.label).senses else act
        filled = any(not entry.is_aside for entry in self._unsaved.get(act.event.app, ()))
        is_accepted = filled and accepts_the_form(message, act, self._moments)
        if is_accepted or reports_a_change(message, act) or reports_a_change(message, asked):
            if not self.commits or self.commits[-1].moment is not act:
                self.commits.append(Commit(act, self._unsaved.pop(act.event.app, [])))
            self.commits[-1].is_acknowledged = True

    def _keep(self, key: tuple[str, ...], entry: Entry) -> None:
        self._replaceable[key] = entry
        self.entries.append(entry)
        self._since_click.append(entry)
        self._unsaved.setdefault(entry.moment.event.app, []).append(entry)

    def _press(self, moment: Moment) -> None:
        last = self._just_entered(moment)
        if moment.label == "escape" and last and self._in_menu:
            last.fate = "abandoned"
        elif moment.label == "escape" and not last and label_of(moment.event.target) == "Cancel":
            self._back_out(moment)
        elif moment.label == "undo" and (cell := self._cell_just_filled(moment)):
            cell.fate = "abandoned"
        elif moment.label in ("escape", "undo") and last:
            doubt([last])
        elif moment.label == "return" and last and _is_a_cell(last.moment):
            self._since_click = []
        elif moment.label == "return":
            self._replaceable.clear()
            # One line and Return is as often a search or a chat as it is the task.
            if last and len(self._since_click) == 1 and last.moment.label.lower() not in _NAMES_A_FILE:
                self._sent_by_return += [last] if last.fate == "kept" else []
                doubt([last])
                self._since_click = []

    def _click(self, moment: Moment) -> None:
        app = moment.event.app
        if self._returns_to_the_dialog(moment):
            return
        # Within a form, a bare "No" may be the answer to one of its questions.
        is_an_answer = bool(self._since_click) and " " not in moment.label and not moment.answers_a_dialog
        following = self._moments[moment.position + 1 : moment.position + 2]
        is_a_way_out = self._opener is not None and shuts_its_question(moment, self._opener, following)
        if moment.discards_edits:
            self._leave_unsaved(moment)
        elif is_cancel(moment) or (declines(moment) and not is_an_answer) or is_a_way_out:
            self._back_out(moment)
        elif "sign in sign" in phrase(moment.label).senses:
            doubt(self._unsaved.pop(app, []))
        elif is_button(moment) and ends_a_form(moment, follows_an_entry=bool(self._since_click)):
            self.commits.append(Commit(moment, self._unsaved.pop(app, [])))
        elif (last := self._just_entered(moment)) and last.moment.kind == "typed" and may_be_a_suggestion(moment):
            doubt([last])
        if moment.role == "AXRadioButton" or not moment.label:
            self._before_a_stray_click |= self._replaceable
        elif left := self._page_returned_to(moment):
            entries = (each for each in self.entries[-_MOST_UNSAVED:] if each.moment.view == left.view)
            self._before_a_stray_click = {field_of(each.moment, left.window): each for each in entries}
        else:
            self._before_a_stray_click.clear()
        self._replaceable.clear()
        self._since_click, self._opener = [], moment

    def _returns_to_the_dialog(self, click: Moment) -> bool:
        """Whether it declines a question that Return raised in a dialog, which then goes on."""
        asked, then = act_before(click, self._moments), self._moments[click.position + 1 : click.position + 2]
        if not (asked and asked.label == "return" and asked.answers_a_dialog and click.answers_a_dialog):
            return False
        is_back = any(each.kind == "window" and each.window == asked.window for each in then)
        return is_back and (is_cancel(click) or declines(click))

    def _page_returned_to(self, click: Moment) -> Moment | None:
        """The button that left a form's page, if this is "Back" or "Edit" on the next page and leads there again."""
        left, then = self._opener, self._moments[click.position + 1 : click.position + 2]
        if left is None or click.position != left.position + 2 or not then or then[0].kind != "window":
            return None
        turns_back = click.label.lower() in ("back", "edit", "previous") and "save" not in phrase(left.label).senses
        return left if turns_back and click.window != left.window == then[0].window else None

    def _leave_unsaved(self, moment: Moment) -> None:
        """A save that was acknowledged stands, as does one from before the last edits."""
        last = self.commits[-1] if self.commits else None
        if moment.label.startswith("Leave") and last and last.moment.position == moment.position - 1:
            return  # Some pages ask even when their form is sent.
        if last and last.moment is self._opener and (self._since_click or last.is_acknowledged):
            self._opener = None
        self._back_out(moment)
        doubt(entries := self._unsaved.pop(moment.event.app, []))
        # An editor may ask about another of its documents. A browser asks about the page that is being left.
        for entry in entries if moment.event.url else ():
            if entry.moment.window == moment.window:
                entry.fate = "abandoned"

    def _back_out(self, moment: Moment) -> None:
        """Cancel gives up what was entered since the last button, unless it may have closed a stray dialog."""
        opener = self._opener
        if opener and "delete" in phrase(opener.label).senses and "delete loosely" in phrase(moment.label).senses:
            # "Discard" after "Delete draft" is a yes.
            is_a_commit = self.commits and self.commits[-1].moment is opener
            for entry in self.commits.pop().entries if is_a_commit else ():
                entry.fate = "abandoned"
        elif moment.answers_a_dialog and (last := self._just_entered(moment)) and last.moment.role == "AXMenuItem":
            # The item was a command, and not a value.
            last.fate = "abandoned"
            self.called_off.add(last.moment.position)
        elif opener and not follows_up(moment, opener):
            self._call_off(opener, moment)
        opened_in_place = opener and self._moments[opener.position + 1].kind != "window"
        following = self._moments[moment.position + 1 : moment.position + 2]
        leaves = not following or following[0].kind == "window"
        # A sheet keeps its cells, whatever dialog is cancelled over it.
        if leaves and not any(_is_a_cell(entry.moment) for entry in self._unsaved.get(moment.event.app, ())[-1:]):
            doubt(self._unsaved.pop(moment.event.app, []))
        doubt(self._since_click)
        # Cancel in "Save changes?" leads back to them.
        is_asked = "?" in moment.dialog and not moment.discards_edits
        only_stays = is_asked and not any(each.moment.dialog for each in self._since_click)
        is_of_its_form = leaves and self._since_click and self._since_click[-1].moment.window == moment.window
        if (opened_in_place or is_of_its_form) and not only_stays:
            for entry in self._since_click:
                entry.fate = "abandoned"

    def _call_off(self, opener: Moment, cancel: Moment) -> None:
        """The button before it, unless the app has said that it is done."""
        if not (self.commits and self.commits[-1].moment is opener):
            says_no = cancel.event.accepted is False or declines(cancel)
            if says_no and act_before(cancel, self._moments) is opener:
                self.called_off.add(opener.position)
        elif not self.commits[-1].is_acknowledged:
            entries = self._unsaved[cancel.event.app] = self.commits.pop().entries
            # Cancel may only be the way out of a form that was saved, or that went on after a line was removed.
            went_on = self._since_click and opener.view == cancel.view and "delete" in phrase(opener.label).senses
            if cancel.answers_a_dialog or declines(cancel) or not (entries or went_on):
                self.called_off.add(opener.position)

    def _cell_just_filled(self, undo: Moment) -> Entry | None:
        """Undo takes back all of a cell's edit, with or without a Return after it."""
        before = self._moments[undo.position - 1]
        last = self._just_entered(before if (before.kind, before.label) == ("key", "return") else undo)
        return last if last and _is_a_cell(last.moment) else None

    def _just_entered(self, moment: Moment) -> Entry | None:
        last = self.entries[-1] if self.entries else None
        return last if last and last.moment.position == moment.position - 1 else None


def _is_a_cell(moment: Moment) -> bool:
    return moment.role == "AXCell" or bool(moment.event.target and moment.event.target.cell)


def _is_the_same(earlier: Moment, later: Moment) -> bool:
    return (earlier.label, earlier.value) == (later.label, later.value) and earlier.view == later.view


def _is_the_same_box(earlier: Moment, later: Moment) -> bool:
    """Where no state was seen, two clicks in a row on one label are on one box."""
    return later.state is None and earlier.position + 1 == later.position and earlier.event.target == later.event.target
