"""Tasks in the dialogs of desktop programs: context menus, tabs and boxes."""

from evals.testbed.apps.documents import LETTER
from evals.testbed.programs import GEANY, THUNAR_LIST
from evals.testbed.stage import Stage, Task, Values
from evals.testbed.tasks.verbs import CHANGE
from evals.testbed.waiting import until

_RIGHT_BUTTON = 3


def allow_to_run(stage: Stage, values: Values) -> None:
    programs = stage.programs
    programs.click(values["file"], button=_RIGHT_BUTTON)
    programs.click("Properties...", "menu item")
    stage.desktop.await_window("Properties")
    programs.click("Permissions", "page tab")
    programs.click("Allow this file to run as a program", "check box")
    until(stage.changes, "the mode to change")
    programs.click("Close", "button")
    stage.desktop.await_window("Inbox")


def replace_word(stage: Stage, values: Values) -> None:
    programs = stage.programs
    programs.click("Search", "menu")
    programs.click("Replace...", "menu item")
    stage.desktop.await_window("Replace")
    programs.type(values["old"])
    programs.press("Tab")
    programs.type(values["new"])
    programs.click("Case sensitive", "check box")
    for button in ("Find", "Replace", "Close"):
        programs.click(button, "button")
    stage.desktop.await_window("letter.txt")
    programs.press("ctrl+s")
    until(stage.changes, "the file to be saved")


TASKS = [
    Task(
        name="thunar-allow-to-run",
        truth="In Thunar, allowed {file} in Inbox to run as a program.",
        document=(THUNAR_LIST, "Inbox"),
        perform=allow_to_run,
        values={"file": "scan002.txt"},
        new_values={"file": "scan003.txt"},
        changes=lambda v: {f"Inbox/{v['file']}": {"mode": "755"}},
        intent=[CHANGE, ["scan002"]],
        never=["delet", "renam", "scan001"],
        tags=("file-manager",),
    ),
    Task(
        name="geany-replace",
        truth="In Geany, replaced {old} with {new} in letter.txt, minding the case, and saved.",
        document=(GEANY, "letter.txt"),
        perform=replace_word,
        values={"old": "Mark", "new": "Priya"},
        new_values={"old": "Bill", "new": "Tomas"},
        changes=lambda v: {"letter.txt": {"text": LETTER.replace(v["old"], v["new"]).strip()}},
        intent=[[*CHANGE, "replac"], ["letter"]],
        never=["delet", "creat"],
        tags=("editor",),
    ),
]
