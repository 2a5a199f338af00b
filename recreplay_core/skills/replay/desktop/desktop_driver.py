"""Does each move in a desktop app. What it sends cannot be seen, so a step's effect says what is a change."""

from pathlib import Path

from recreplay_core.recording.titles import shows_edits
from recreplay_core.skills.model import MENU_SEPARATOR, Step
from recreplay_core.skills.replay.desktop import cells, entering, lookup, menus, pressing, window_titles
from recreplay_core.skills.replay.desktop.cua_client import Cua, Node, Window
from recreplay_core.skills.replay.desktop.document import Document, open_document
from recreplay_core.skills.replay.desktop.entering import Entry
from recreplay_core.skills.replay.driver import Found, Place, StopError
from recreplay_core.skills.replay.gate import Gate
from recreplay_core.skills.replay.script import ENTRIES, Move
from recreplay_core.skills.replay.value_forms import shows
from recreplay_core.skills.sentences import control_in_words, expected
from recreplay_core.text import one_line

_TEXT_SHOWN = 200
_ITEM_ROLES = ("AXCell", "AXRow")


class DesktopDriver:
    _document: Document
    _window: Window
    """Where the current move happens: the document's window, or a dialog."""

    def __init__(self, cua: Cua, gate: Gate) -> None:
        self._cua, self._gate = cua, gate
        self._has_document = False
        self._entries: dict[tuple[int, str], Entry] = {}
        """What was entered and is not yet saved, by window and control."""
        self._worked_in: set[int] = set()
        self._written_at = 0
        """When the document's file had last been written, before the latest write."""
        self._last: Step | None = None
        """The latest step that gave input."""

    async def offers(self, move: Move) -> bool:
        return True

    async def find(self, move: Move) -> Found:
        step = move.step
        is_in_its_app = self._has_document and window_titles.is_of_app(self._document.window, step.target.app)
        if step.kind == "open" or not is_in_its_app:
            file = Path(step.value).expanduser().absolute() if step.kind == "open" and step.value else None
            self._document = await open_document(self._cua, step.target, file)
            self._window, self._has_document, self._last = self._document.window, True, None
        if step.kind != "open":
            await self._cua.until(lambda: self._locate(step))
        return Found()

    async def read_back(self, move: Move) -> str:
        return await self._difference() if move.writes and not self._only_moves(move.step) else ""

    async def act(self, move: Move) -> str:
        step, window, document = move.step, self._window, self._document
        if self._only_moves(step) or step.kind == "open":
            return ""
        await self._cua.bring_to_front(window)
        if move.writes:
            if _saves(step) and not document.file:
                document.file = next(iter(window_titles.files_of(window, await self._cua.read(window))), None)
            self._written_at = _written_at(document.file)
            self._gate.require(f"input to {window.app_name}")
        copied = ""
        if step.kind in ENTRIES:
            await self._enter(move)
        elif step.kind == "copy":
            copied = await self._copy(step)
        else:
            for _ in range(step.times):
                await self._use(step)
        self._last = step
        return copied

    async def verify(self, move: Move) -> None:
        if move.writes and move.template.kind not in ENTRIES and not self._only_moves(move.step):
            self._entries.clear()
            await self._cua.until(lambda: self._judge(move))

    async def place(self) -> Place:
        return Place(self._window.app_name, self._window.title)

    async def finish(self) -> None:
        if difference := await self._difference():
            raise StopError(difference)

    async def _locate(self, step: Step) -> str:
        """Sets the step's window. Returns what keeps the step from being done there, if anything."""
        target = step.target
        is_in_a_dialog = self._document.is_in_a_dialog(step)
        dialog = await self._document.dialog_for(target) if is_in_a_dialog else None
        main, dialogs = await self._document.now()
        # A dialog that an earlier step worked in may rightly stay open beside this one.
        expected_ids = {dialog.window_id, *self._worked_in} if dialog else set()
        if dialogs and dialogs[0].window_id not in expected_ids:
            return await self._unexpected(dialogs[0])
        if (window := dialog if is_in_a_dialog else main) is None:
            return f"the window “{target.dialog or target.page or target.app}” is not open"
        self._window = window
        self._worked_in.add(window.window_id)
        if self._only_moves(step):
            return ""
        if target.cell:
            return "" if lookup.name_box(await self._cua.read(self._window)) else cells.NO_NAME_BOX
        if (clicked := _what_is_pointed_at(step)) is None:
            return ""
        found = lookup.matches(await self._cua.read(self._window), clicked)
        if len(found) != 1:
            return f"{control_in_words(clicked)} is {f'ambiguous: {len(found)} controls match' if found else 'missing'}"
        return "" if found[0].enabled else f"{control_in_words(clicked)} is disabled"

    async def _node(self, step: Step) -> Node:
        """Read anew each time, since a token does not outlast the next reading."""
        found = lookup.matches(await self._cua.read(self._window), step)
        if len(found) != 1:
            raise StopError(f"{control_in_words(step)} is no longer there")
        return found[0]

    def _only_moves(self, step: Step) -> bool:
        """Cells are reached by address, so a recorded move from one to the next has nothing left to do."""
        was_in_a_cell = self._last is not None and bool(self._last.target.cell)
        is_in_sheet = bool(step.target.cell) or (was_in_a_cell and not self._document.is_in_a_dialog(step))
        return step.kind == "press" and step.value in pressing.MOVES_IN_A_SHEET and is_in_sheet

    async def _enter(self, move: Move) -> None:
        """Reads it back at once, since the next step may close its dialog or hide its tab."""
        cua, window, step = self._cua, self._window, move.step
        if step.target.cell:
            entry = await entering.enter_in_cell(cua, window, move)
        else:
            entry = await entering.enter(cua, window, move, await self._node(step))
            self._entries[window.window_id, control_in_words(step)] = entry
        await cua.until(lambda: entering.difference(cua, entry))

    async def _copy(self, step: Step) -> str:
        if step.target.cell:
            text = await cells.copy(self._cua, self._window, step.target.cell)
        else:
            text = await pressing.whole_text(self._cua, self._window, await self._node(step))
        if not text.strip():
            raise StopError("there is nothing in it to copy")
        return text.strip()

    async def _use(self, step: Step) -> None:
        cua, window, target = self._cua, self._window, step.target
        if target.cell and not _saves(step):
            await cells.go_to(cua, window, target.cell)
        pointed_at = None if target.cell else _what_is_pointed_at(step)
        if step.kind == "press":
            await pressing.press(cua, window, step.value, await self._node(pointed_at) if pointed_at else None)
            return
        if pointed_at:
            await self._click(pointed_at)
        if step.kind != "menu" and target.role == "menuitem":
            await menus.click_item(cua, window, target.label)
        elif step.kind == "menu":
            path = target.label.split(MENU_SEPARATOR)
            is_in_bar = len(path) > 1 and not pointed_at
            await (menus.choose_from_bar if is_in_bar else menus.choose_from_popup)(cua, window, path)

    async def _click(self, step: Step) -> None:
        node = await self._node(step)
        were_selected_by_keys = self._last is not None and self._last.kind == "press"
        if step.value == "right" and node.element.role in _ITEM_ROLES and not were_selected_by_keys:
            # The menu is for all that is selected, and the person may have left other items selected with this one.
            await self._cua.send("click", self._window, node)
            node = await self._node(step)
        button, count = "right" if step.value == "right" else "left", 2 if step.value == "double" else 1
        await self._cua.send("click", self._window, node, button=button, count=count)

    async def _difference(self) -> str:
        """An app may change a field again when it is left, or when another is set."""
        still_open = {window.window_id for window in await self._cua.windows()} if self._entries else set()
        for entry in (each for each in self._entries.values() if each.window.window_id in still_open):
            if difference := await entering.difference(self._cua, entry, may_be_gone=True):
                return difference
        return ""

    async def _judge(self, move: Move) -> str:
        """What is still wanting after a write."""
        step, shown, document = move.step, move.step.shows, self._document
        if any(document.is_in_a_dialog(later) for later in move.following[:1]):
            return ""
        main, dialogs = await document.now()
        if others := [window for window in dialogs if window.window_id != self._window.window_id]:
            raise StopError(await self._unexpected(others[0]))
        if dialogs:
            return f"the dialog “{dialogs[0].title}” stayed open"
        if main is None:
            return ""
        if shown.title and not shows(window_titles.plain_title(shown.title), window_titles.plain_title(main.title)):
            return f"the recording showed {expected(shown)} next, but the window is “{main.title}”"
        said = lookup.words_in(await self._cua.read(main)) if shown.message else []
        if shown.message and not any(shows(shown.message, text) for text in said):
            return f"the recording showed {expected(shown)} next"
        if _saves(step) and shows_edits(main.title):
            return "the window still shows unsaved changes"
        is_plain_save = _saves(step) and self._window.window_id == main.window_id
        if is_plain_save and document.file and _written_at(document.file) == self._written_at:
            return f"{document.file} was not written"
        return ""

    async def _unexpected(self, dialog: Window) -> str:
        said = one_line(" ".join(lookup.words_in(await self._cua.read(dialog))), _TEXT_SHOWN)
        return f"the app opened “{dialog.title}”{f' (“{said}”)' if said else ''}, which the recording did not show"


def _what_is_pointed_at(step: Step) -> Step | None:
    """The step that names the control to act on. For a context menu, that is a right click on its item."""
    if step.kind == "menu" and step.value:
        item = step.target.model_copy(update={"role": "", "label": step.value})
        return step.model_copy(update={"kind": "click", "target": item, "value": "right"})
    is_in_a_menu = step.kind == "menu" or step.target.role == "menuitem"
    return None if (is_in_a_menu and step.kind != "check") or (step.kind == "press" and not step.target.label) else step


def _saves(step: Step) -> bool:
    if step.kind == "press":
        return step.value in pressing.SAVES
    return step.target.label.rpartition(MENU_SEPARATOR)[2] == "Save"


def _written_at(file: Path | None) -> int:
    return file.stat().st_mtime_ns if file and file.exists() else 0
