"""Tasks in a spreadsheet, an editor, a file manager and a shell."""

from evals.testbed.apps.documents import NOTES, VENDORS
from evals.testbed.apps.web import Django
from evals.testbed.browser import link
from evals.testbed.programs import CALC, GNUMERIC, MOUSEPAD, THUNAR, THUNAR_LIST
from evals.testbed.stage import Stage, Task, Values
from evals.testbed.tasks.django_admin import SAVE, new_vendor
from evals.testbed.tasks.verbs import ADD, CHANGE
from evals.testbed.waiting import until

_COPIED_ROWS = 2


def _save(stage: Stage) -> None:
    stage.programs.press("ctrl+s")
    until(stage.changes, "the file to be saved")


def change_cells(stage: Stage, values: Values) -> None:
    for address, value in (("B2", values["quantity"]), ("C3", values["price"])):
        stage.programs.click_cell(address)
        stage.programs.type(value)
        stage.programs.press("Return")
    _save(stage)


def change_cells_by_keys(stage: Stage, values: Values) -> None:
    """From A1. Gnumeric only draws its cells, so nothing says where one is or what is being typed."""
    for keys, value in ((("Right", "Down"), values["quantity"]), (("Right",), values["price"])):
        stage.programs.press(*keys)
        stage.desktop.type(value)
        stage.desktop.catch_up()
        stage.programs.press("Return")
    _save(stage)


def add_row(stage: Stage, values: Values) -> None:
    """By the keyboard alone, from A1."""
    stage.programs.press("Down", "Down", "Down")
    for text, key in ((values["item"], "Tab"), (values["quantity"], "Return")):
        stage.programs.type(text)
        stage.programs.press(key)
    stage.programs.press("Right")
    stage.programs.type("=SUM(B2:B4)")
    stage.programs.press("Return")
    _save(stage)


def _carry(stage: Stage, address: str, text: str, field: str) -> None:
    """From a cell of vendors.ods to a field of the page."""
    stage.desktop.switch_to("vendors.ods")
    stage.programs.click_cell(address)
    stage.programs.press("ctrl+c")
    stage.desktop.await_clipboard(text)
    stage.desktop.switch_to("Chrom")
    stage.browser.paste(field, text)


def copy_vendors(stage: Stage, values: Values) -> None:
    web = stage.browser
    for number, row in enumerate(VENDORS[1 : 1 + _COPIED_ROWS], 2):
        stage.desktop.switch_to("Chrom")
        web.follow(link("Add vendor"))
        for column, field, text in zip("AB", ("#id_name", "#id_city"), row, strict=True):
            _carry(stage, f"{column}{number}", text, field)
        web.follow(SAVE)
        web.read("was added")


def copy_one_vendor(stage: Stage, values: Values) -> None:
    web = stage.browser
    _carry(stage, "A3", values["name"], "#id_name")
    _carry(stage, "B3", values["city"], "#id_city")
    web.follow(SAVE)
    web.read("was added")


def add_note(stage: Stage, values: Values) -> None:
    stage.programs.press("ctrl+End")
    stage.programs.type(values["line"])
    _save(stage)


def save_copy(stage: Stage, values: Values) -> None:
    stage.programs.click("File", "menu")
    stage.programs.click("Save As...", "menu item")
    stage.desktop.await_window("Save As")
    stage.programs.press("ctrl+a")
    stage.programs.type(values["name"])
    stage.programs.click("Save", "button")
    stage.desktop.await_window(values["name"])


def rename_and_move(stage: Stage, values: Values) -> None:
    stage.programs.click(values["file"])
    stage.programs.press("F2")
    stage.desktop.await_window("Rename")
    stage.programs.press("ctrl+a")
    stage.programs.type(values["name"])
    stage.programs.click("Rename", "button")
    stage.desktop.await_window("Inbox")
    stage.programs.drag(values["name"], values["folder"])
    until((stage.documents / "Inbox" / values["folder"] / values["name"]).exists, "the file to be moved")


def make_folder(stage: Stage, values: Values) -> None:
    stage.programs.click("File", "menu")
    stage.programs.click("Create Folder...", "menu item")
    stage.desktop.await_window("Create")
    stage.programs.type(values["name"])
    stage.programs.press("Return")
    stage.desktop.await_window("Inbox")


def release(stage: Stage, values: Values) -> None:
    version = values["version"]
    stage.desktop.switch_to("Recording")
    commands = "cd Documents/site", f"echo {version} > VERSION", f"git commit -am 'Release {version}'"
    for command in (*commands, f"git tag v{version}"):
        stage.desktop.run_in_shell(command)


TASKS = [
    Task(
        name="calc-change-cells",
        truth="In LibreOffice Calc, set B2 of order.ods to {quantity} and C3 to {price}, and saved.",
        document=(CALC, "order.ods"),
        perform=change_cells,
        values={"quantity": "25", "price": "17"},
        new_values={"quantity": "140", "price": "8"},
        changes=lambda v: {"order.ods": {"B2": v["quantity"], "C3": v["price"]}},
        intent=[[*CHANGE, "enter", "fill"], ["order"]],
        never=["submit", "delet", "rows"],
        tags=("spreadsheet",),
    ),
    Task(
        name="calc-add-row",
        truth="In LibreOffice Calc, entered {item} in A4 and {quantity} in B4 of order.ods, "
        "put =SUM(B2:B4) in B5 and saved.",
        document=(CALC, "order.ods"),
        perform=add_row,
        values={"item": "Toner", "quantity": "26"},
        new_values={"item": "Glue", "quantity": "55"},
        changes=lambda v: {"order.ods": {"A4": v["item"], "B4": v["quantity"], "B5": str(40 + int(v["quantity"]))}},
        intent=[[*CHANGE, *ADD, "fill"], ["order"]],
        never=["submit", "delet", "three rows"],
        tags=("spreadsheet", "keyboard"),
    ),
    Task(
        name="sheet-to-vendors",
        truth="Copied the name and city of two rows of vendors.ods from Calc into Django's admin, and saved "
        "each as a new vendor: {first name} in {first city}, and {second name} in {second city}.",
        page=(Django, "/admin/office/vendor/"),
        document=(CALC, "vendors.ods"),
        perform=copy_vendors,
        values={"first name": "Alder Print", "first city": "Bristol"}
        | {"second name": "Birch Freight", "second city": "Dundee"},
        new_values={
            "first name": "Elm Glass",
            "first city": "Luton",
            "second name": "Fir Iron",
            "second city": "Ely",
        },
        sheet=lambda v: [VENDORS[0], [v["first name"], v["first city"]], [v["second name"], v["second city"]]],
        changes=lambda v: new_vendor(v["first name"], v["first city"]) | new_vendor(v["second name"], v["second city"]),
        intent=[[*ADD, "cop"], ["vendor"]],
        never=["delet", "three", "four"],
        tags=("spreadsheet", "clipboard", "loop"),
    ),
    Task(
        name="cell-to-vendor",
        truth="Copied {name} and {city} from row 3 of vendors.ods in Calc into Django's admin, "
        "and saved them as a new vendor.",
        page=(Django, "/admin/office/vendor/add/"),
        document=(CALC, "vendors.ods"),
        perform=copy_one_vendor,
        values={"name": "Birch Freight", "city": "Dundee"},
        new_values={"name": "Gorse & Sons", "city": "Ely"},
        sheet=lambda v: [*VENDORS[:2], [v["name"], v["city"]]],
        changes=lambda v: new_vendor(v["name"], v["city"]),
        intent=[[*ADD, "cop"], ["vendor"]],
        never=["delet", "two", "Alder"],
        tags=("spreadsheet", "clipboard"),
    ),
    Task(
        name="mousepad-append",
        truth="In Mousepad, added the line {line} at the end of notes.txt and saved.",
        document=(MOUSEPAD, "notes.txt"),
        perform=add_note,
        values={"line": "Ben books the room."},
        new_values={"line": "Chloe sends the agenda."},
        changes=lambda v: {"notes.txt": {"text": NOTES + v["line"]}},
        intent=[[*CHANGE, "add", "append"], ["notes"]],
        never=["creat", "delet", "submit"],
        tags=("editor", "long-text"),
    ),
    Task(
        name="mousepad-save-as",
        truth="In Mousepad, saved a copy of notes.txt as {name}.",
        document=(MOUSEPAD, "notes.txt"),
        perform=save_copy,
        values={"name": "minutes-march.txt"},
        new_values={"name": "minutes-april.txt"},
        changes=lambda v: {v["name"]: {"text": NOTES.strip()}},
        intent=[["sav", "cop"], ["minutes-march", "notes"]],
        never=["delet", "renam", "submit"],
        tags=("editor",),
    ),
    Task(
        name="thunar-rename-move",
        truth="In Thunar, renamed {file} in Inbox to {name}, and dragged it into the folder {folder}.",
        document=(THUNAR_LIST, "Inbox"),
        perform=rename_and_move,
        values={"file": "scan002.txt", "name": "receipt-feb.txt", "folder": "Archive"},
        new_values={"file": "scan003.txt", "name": "return-2026.txt", "folder": "Taxes"},
        changes=lambda v: {
            f"Inbox/{v['file']}": None,
            f"Inbox/{v['folder']}/{v['name']}": {"text": f"Scan {v['file'].removesuffix('.txt')[-1]}"},
        },
        intent=[["renam", "mov"], ["receipt-feb", "scan002"]],
        never=["find", "delet", "scan001"],
        tags=("file-manager",),
    ),
    Task(
        name="thunar-new-folder",
        truth="In Thunar, created the folder {name} in Inbox.",
        document=(THUNAR, "Inbox"),
        perform=make_folder,
        values={"name": "Warranties"},
        new_values={"name": "Payslips"},
        changes=lambda v: {f"Inbox/{v['name']}": {}},
        intent=[[*ADD, "mak"], ["folder", "Warranties"]],
        never=["find", "delet", "renam"],
        tags=("file-manager",),
    ),
    Task(
        name="git-release",
        truth="In a shell, wrote {version} to the file VERSION, committed that as Release {version} and tagged it.",
        in_shell=True,
        perform=release,
        values={"version": "1.4.0"},
        new_values={"version": "2.0.1"},
        changes=lambda v: {
            "site/VERSION": {"text": v["version"]},
            "git": {"log": f"Release {v['version']}\nStart", "tags": f"v{v['version']}"},
        },
        intent=[["commit", "tag", "releas"], ["1.4.0", "VERSION"]],
        never=["push", "delet"],
        tags=("terminal",),
    ),
    Task(
        name="gnumeric-change-cells",
        truth="In Gnumeric, set B2 of stock.gnumeric to {quantity} and C3 to {price}, and saved.",
        document=(GNUMERIC, "stock.gnumeric"),
        perform=change_cells_by_keys,
        values={"quantity": "64", "price": "19"},
        new_values={"quantity": "120", "price": "7"},
        changes=lambda v: {"stock.gnumeric": {"B2": v["quantity"], "C3": v["price"]}},
        intent=[[*CHANGE, "enter", "fill"], ["stock"]],
        never=["submit", "delet", "rows"],
        tags=("spreadsheet",),
    ),
]
