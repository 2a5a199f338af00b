"""Short recordings in the manner of real apps, each with a kind of evidence that once gave a false intent."""

from msgspec.structs import replace

from recreplay_core.recording import Element, Event, Kind, Place, Tone
from tests.support import chose, click, copied, page, pressed, ran, said, typed, window


def on(kind, role, title="", value=None, **context):
    return Event(0, kind, target=Element(role, title=title, value=value, **context))


def tick(title, state="1", **context):
    return on(Kind.CLICK, "AXCheckBox", title, state, **context)


def over(title, before, value, role="AXTextField"):
    """A click into a field that holds `before`, and then typing."""
    return on(Kind.CLICK, role, title, before), typed(title, value, role)


def message(text, tone=Tone.STATUS):
    return Event(0, Kind.MESSAGE, text=text, tone=tone)


def admin(title, path):
    return page(f"{title} | Back office", f"http://127.0.0.1:8000/{path}")


def tracker(title, path):
    return page(f"{title} - Team tracker", f"http://127.0.0.1:8001/{path}")


def link(title):
    return click(title, "AXLink")


NOTHING, ENTER = click("", "AXGroup"), pressed("return")
VENDORS, ADD_VENDOR = admin("Select vendor to change", "vendor/"), admin("Add vendor", "vendor/add/")
VENDOR = admin("Elm Press | Change vendor", "vendor/4/change/")
APP = page("Leave requests", "http://127.0.0.1:8002/")
FOLDER = window("Thunar", "Inbox - Thunar")
SHEET, TEXT = window("Gnumeric", "stock.gnumeric - Gnumeric"), window("Mousepad", "/home/ada/todo.txt - Mousepad")
SHELL = window("Terminal")

CASES = {
    "delete link and confirmation page": [
        VENDORS, link("Elm Press"), VENDOR, link("Delete"), admin("Are you sure?", "vendor/4/delete/"),
        click("Yes, I’m sure"), VENDORS,
    ],
    "confirmation page named for its verb": [
        VENDOR, link("Delete"), admin("Delete", "vendor/4/delete/"), click("Yes, I’m sure"), VENDORS,
    ],
    "a confirmation that was declined": [
        VENDOR, link("Delete"), admin("Are you sure?", "vendor/4/delete/"), link("No, take me back"), VENDOR,
        *over("City:", "Rye", "Hull"), click("Save"),
    ],
    "a confirmation that was never answered": [VENDOR, link("Delete"), admin("Are you sure?", "vendor/4/delete/")],
    "a comment on a record": [tracker("Issue 4", "issue4"), typed("Comment", "Fixed"), click("Add comment")],
    "bulk action on two rows": [
        VENDORS, tick("Select Elm Press"), tick("Select Fir Mills"), chose("Action:", "Mark selected vendors as paid"),
        click("Go"),
    ],
    "search only": [
        VENDORS, typed("Search", "elm"), pressed("return"), admin("Select vendor to change", "vendor/?q=elm"),
        link("Elm Press"), VENDOR,
    ],
    "search and then an unknown button": [VENDORS, typed("Search", "elm"), pressed("return"), click("Frobnicate")],
    "save and continue, then a second edit": [
        ADD_VENDOR, *over("Name:", "", "Elm Press"), click("Save and continue editing"), VENDOR,
        *over("City:", "", "Rye"), click("Save"), VENDORS,
    ],
    "save, then undo": [VENDOR, *over("City:", "Rye", "Hull"), click("Save"), pressed("control+z")],
    "refused and never corrected": [
        ADD_VENDOR, typed("Name:", "Elm Press"), click("Save"), admin("Error: Add vendor", "vendor/add/"),
    ],
    "refused by a message, then corrected": [
        APP, click("New request"), typed("Days", "40"), typed("Title", "Skiing"), click("Save"),
        message("At most 20 days", Tone.ERROR), typed("Days", "4"), click("Save"), message("Saved"),
    ],
    "a missing field filled in after a silent refusal": [
        ADD_VENDOR, *over("Name:", "", "Elm Press"), click("Save"), *over("City:", "", "Rye"), click("Save"), VENDORS,
    ],
    "a form that emptied is another record": [
        ADD_VENDOR, *over("Name:", "", "Elm Press"), *over("City:", "", "Rye"), click("Save and add another"),
        *over("Name:", "", "Fir Mills"), click("Save"), VENDORS,
    ],
    "no labels, with a sign-in beside the page": [
        tracker("List of issues", ""), typed("", "[PASSWORD_1]"), pressed("tab"), typed("", "[PASSWORD_2]"),
        click("Login"), link("Create New"), tracker("New Issue", "issue?@template=item"),
        *over("", "", "Printer jams"), chose("", "urgent"), *over("", "", "Tray two.", "AXTextArea"),
        click("Submit New Entry"), tracker("Issue 4: Printer jams", "issue4"),
    ],
    "no labels, on a record": [
        tracker("List of issues", ""), link("Printer jams"), tracker("Issue 4: Printer jams", "issue4"),
        chose("", "resolved"), *over("", "", "New roller.", "AXTextArea"), click("Submit Changes"),
    ],
    "a list of custom items": [
        APP, click("NEW REQUEST"), click("Type", "AXComboBox"), click("Sick leave", "AXStaticText"), click("SUBMIT"),
    ],
    "a radio button left by an arrow key": [
        APP, click("NEW REQUEST"), on(Kind.CLICK, "AXRadioButton", "Low", "1"),
        pressed("down", target=Element("AXRadioButton", title="Low")), click("SUBMIT"),
    ],
    "a radio button that was only left": [
        VENDOR, on(Kind.CLICK, "AXRadioButton", "Low", "0", name="priority"), click("Save"),
    ],
    "more lines within one form": [
        ADD_VENDOR, typed("Name:", "Elm Press"), on(Kind.TEXT, "AXTextField", "Site", "Rye", name="site-0"),
        click("Add another Site"), on(Kind.TEXT, "AXTextField", "Site", "Hull", name="site-1"), click("Save"),
    ],
    "a form known only by its address": [
        admin("Asset", "asset/"), link("Create"), admin("Asset", "asset/new/"), link("None"),
        click("Depot", "AXMenuItem"), chose("Site", "Depot"), typed("Name", "Trolley"), click("Save"),
    ],
    "a form laid out as a table": [
        tracker("Issue 4: Printer jams", "issue4"), chose("Status", "resolved"),
        on(Kind.CLICK, "AXButton", "Submit Changes", row="\tMake a copy"),
    ],
    "a cell of a list": [
        VENDORS, on(Kind.TEXT, "AXTextField", value="47", row="\tElm Press\t", column="Stock"), click("Save"),
    ],
    "a long text whose start alone was seen": [
        TEXT, *over("", "long line\n" * 50, "long line\n" * 60 + "Call Ada", "AXTextArea"), pressed("control+s"),
    ],
    "a row's button and a dialog": [
        APP, on(Kind.CLICK, "AXButton", "Delete", row="Tom Okoro\tSick\tDelete"),
        on(Kind.CLICK, "AXButton", "Delete", dialog="Delete request?"),
    ],
    "a row's button and the browser's confirmation": [
        APP, on(Kind.CLICK, "AXButton", "Remove", row="Tom Okoro\tRemove"),
        Event(0, Kind.DIALOG, text="Really?", accepted=True),
    ],
    "a row's edit button": [
        APP, on(Kind.CLICK, "AXButton", "Edit", row="Tom Okoro\tEdit"), *over("Days", "2", "3"), click("Save"),
    ],
    "an edit button with no row": [APP, click("Edit"), *over("Days", "2", "3"), click("Save")],
    "a button with no object": [APP, click("Approve")],
    "a box that saves itself": [APP, tick("Buy milk")],
    "a picked date and an attached file": [
        ADD_VENDOR, typed("Name:", "Elm Press"), click("Choose date"), click("Next month"), click("18", "AXCell"),
        on(Kind.FIELD, "AXTextField", "Since", "2027-02-18"),
        replace(on(Kind.ATTACH, "AXButton", "Contract"), files=("/home/ada/elm.pdf",)), click("Save"),
    ],
    "a page that did not exist": [
        page("plans [Wiki]", "http://127.0.0.1:8003/?id=plans"), link("Create this page"),
        page("✎ plans [Wiki]", "http://127.0.0.1:8003/?id=plans&do=edit"),
        *over("", "", "====== Plans ======\nShip in May", "AXTextArea"), click("Save"),
    ],
    "cells that the recorder cannot see": [
        SHEET, NOTHING, Event(0, Kind.TEXT, text="[TYPED_1]", target=Element("AXGroup")), pressed("return"), NOTHING,
        Event(0, Kind.TEXT, text="[TYPED_2]", target=Element("AXGroup")), pressed("return"), pressed("control+s"),
    ],
    "cells with addresses": [
        SHEET, on(Kind.TEXT, "AXCell", value="25", cell="B2"), pressed("return"),
        on(Kind.TEXT, "AXCell", value="30", cell="B3"), pressed("return"), pressed("control+s"),
    ],
    "one word of a text": [TEXT, *over("", "milk\neggs\n", "milk\nflour\n", "AXTextArea"), pressed("control+s")],
    "a new document saved under a name": [
        window("Mousepad", "Untitled 1 - Mousepad"), typed("", "Call Ada", "AXTextArea"), pressed("control+s"),
        window("Mousepad", "Save As"), typed("Name:", "calls.txt"), pressed("return"),
        window("Mousepad", "/home/ada/calls.txt - Mousepad"),
    ],
    "find and replace, then save": [
        TEXT, pressed("control+r"), window("Mousepad", "Find and Replace"), typed("Search for:", "eggs"),
        typed("Replace with:", "flour"), click("Replace All"), TEXT, pressed("control+s"),
    ],
    "a file renamed in a dialog": [
        FOLDER, pressed("f2"), window("Thunar", 'Rename "scan.pdf"'), typed("", "receipt.pdf"), pressed("return"),
    ],
    "a column of cells": [
        SHEET, *(event for row in "2345" for event in (on(Kind.TEXT, "AXCell", value="9", cell=f"B{row}"), ENTER)),
    ],
    "a field with only an id": [APP, on(Kind.TEXT, "AXTextField", value="7", identifier="dayCount"), click("Save")],
    "a shell with no folder": [window("Terminal", "zsh — shop — 80×24"), ran("git push")],
    "a goal among other speech": [said("Hello. I will file the leave. It is late."), APP, click("File leave")],
    "a reason is no goal": [said("Always check because it matters."), APP, click("Approve")],
    "a new folder": [
        FOLDER, pressed("control+shift+n"), window("Thunar", "Create New Folder"), typed("", "Receipts"),
        click("Create"), FOLDER,
    ],
    "an icon with no name is deleted": [FOLDER, NOTHING, pressed("delete")],
    "an icon with no name is dragged": [
        FOLDER, Event(0, Kind.DRAG, target=Element("AXGroup"), destination=Place("Thunar", "Inbox - Thunar")),
    ],
    "a copy from a page into a text": [VENDOR, copied("Elm Press"), TEXT, pressed("control+v"), pressed("control+s")],
    "files archived and deleted": [
        SHELL, ran("ls logs"), ran("tar czf old.tgz logs"), ran("cat ids | xargs rm -rf", cwd="~/site"),
    ],
    "commands that only look": [SHELL, ran("cd logs"), ran("grep -c ERROR app.log")],
    "commands of unknown purpose": [SHELL, ran("./rotate.sh"), ran("chmod 600 keys"), ran("ls")],
    "a new record in another language": [
        admin("Neuer Kunde", "kunden/neu"), typed("Firma", "Brandt GmbH"), click("Speichern"),
        admin("Brandt GmbH", "kunden/31"),
    ],
    "a form's title with its verb last": [
        admin("Lieferant hinzufügen", "vendor/neu"), typed("Name:", "Nordlicht"), click("Sichern"), VENDORS,
    ],
    "a form that does not name its record": [
        admin("Tornillo M6", "productos/9"), link("Editar"), admin("Editar producto", "productos/9/editar"),
        *over("Precio", "12", "14"), click("Guardar"), admin("Tornillo M6", "productos/9"),
    ],
    "a record whose name starts with a verb": [tracker("Order toner", "task/14"), link("Remove"), click("Yes"), APP],
    "a bulk action that does not say selected": [
        APP, tick("Hello world"), tick("Old draft"), chose("Bulk actions", "Move to Trash"), click("Apply"),
    ],
    "a button that names its record": [APP, click("Delete Tom Okoro"), click("OK")],
    "a button that quotes its record": [
        APP, click("Quick edit “Spring sale”"), *over("Slug", "sale", "spring"), click("Update"),
    ],
    "a site that signs its titles first": [
        page("Webmail :: Inbox", "http://127.0.0.1:8004/"), link("Compose"),
        page("Webmail :: Compose", "http://127.0.0.1:8004/?do=compose"), typed("Subject", "Rota"), click("Send"),
    ],
    "a menu item that only opens a dialog": [
        FOLDER, click("Create Archive...", "AXMenuItem"), window("Engrampa", "Create Archive"),
        typed("Filename:", "photos"), click("Create"),
    ],
    "an export through two dialogs": [
        TEXT, click("Export as PDF...", "AXMenuItem"), window("Mousepad", "PDF Options"), click("Export"),
        window("Mousepad", "Export"), typed("Name:", "todo.pdf"), click("Save"), TEXT,
    ],
    "a record added in a pop-up": [
        admin("Add invoice", "invoice/add/"), *over("Number:", "", "INV-9"), link("Add another vendor"), ADD_VENDOR,
        *over("Name:", "", "Yew Ltd"), click("Save"), admin("Add invoice", "invoice/add/"),
        *over("Due:", "", "1 May"), click("Save"), VENDORS,
    ],
    "a silent refusal, corrected without a click": [
        ADD_VENDOR, typed("Name:", "Elm"), click("Save"), typed("Name:", "Elm Press"), click("Save"), VENDORS,
    ],
    "a correction that masking hides": [
        ADD_VENDOR, typed("Name:", "Elm Press"), typed("Tax id", "[ID_1]"), click("Save"),
        *over("Tax id", "[ID_1]", "[ID_1]"), click("Save"), VENDORS,
    ],
    "a script's form, known only by its address": [
        page("", "http://127.0.0.1:8005/contacts/new"), typed("Name", "Ada"), click("Save"),
    ],
    "a link that opens the form of its own verb": [
        tracker("Laptop 14", "asset/14"), link("Checkout Asset"), tracker("Checkout Asset", "asset/14/checkout"),
        chose("User", "Priya"), click("Checkout"), tracker("Assets", "asset"),
    ],
    "a new record made over a list": [
        admin("供应商列表", "supplier"), click("新增"), typed("名称", "华东纸业"), click("确定"),
    ],
    "a page whose name is a verb": [
        page("start [Wiki]", "http://127.0.0.1:8003/?id=start"), *over("", "Room 2", "Room 4"), click("Save"),
    ],
    "settings that are applied": [admin("Preferences", "me"), tick("Dark mode"), click("Apply")],
    "a delete that stays on the record's page": [tracker("Issue 4", "issue/4"), click("Delete"), click("OK")],
    "a delete answered by an unknown button": [APP, click("Delete Tom Okoro"), click("KEEP")],
    "a button about a part of the page's record": [tracker("Biology 101", "course/4"), click("Enrol users")],
    "a form that was left before another was saved": [
        VENDOR, *over("City:", "Rye", "Hull"), link("Vendors"), VENDORS, link("Fir Mills"),
        admin("Fir Mills | Change vendor", "vendor/5/change/"), *over("Limit:", "5", "9"), click("Save"), VENDORS,
    ],
    "two saves that may be of one record": [
        APP, click("ADD PERSON"), typed("Name", "Ann"), typed("Desk", "zz"), click("ADD"), typed("Desk", "A1"),
        click("ADD"),
    ],
    "refused twice on one error page": [
        ADD_VENDOR, typed("Name:", "a b"), click("Save"), admin("Error: Add vendor", "vendor/add/"),
        *over("Name:", "a b", "a/b"), click("Save"), *over("Name:", "a/b", "Ash"), click("Save"), VENDORS,
    ],
    "a name further down a form": [
        admin("New order", "orders/new"), typed("Customer", "Ines"), typed("Name", "Blue mug"), click("Save"), VENDORS,
    ],
    "rows ticked before the list was loaded again": [
        VENDORS, tick("Select Elm Press"), typed("Search", "fir"), ENTER,
        admin("Select vendor to change", "vendor/?q=fir"), tick("Select Fir Mills"),
        chose("Action:", "Archive selected vendors"), click("Go"),
    ],
    "a form that was opened and closed": [APP, click("ADD PERSON"), click("close")],
    "two icons with no name are deleted": [FOLDER, NOTHING, pressed("delete"), NOTHING, pressed("delete")],
    "several icons are dragged": [
        FOLDER, *(
            Event(0, Kind.DRAG, target=Element("AXCell", title=f"scan{n}.pdf"),
                  destination=Place("Thunar", "Inbox - Thunar", target=Element("AXCell", title=f"Box {n}")))
            for n in range(4)
        ),
    ],
    "more commands than one sentence holds": [SHELL, *map(ran, ["git pull", "make", "git tag v2", "./ship.sh"])],
    "a replace in an editor that is not known": [
        window("Quill", "a.txt - /home/ada - Quill"), pressed("control+r"), window("Quill", "Replace"),
        typed("Replace with:", "flour"), click("Replace"), window("Quill", "a.txt - /home/ada - Quill"),
        pressed("control+s"),
    ],
    "a form with a title of its own and its record's number": [
        admin("Claire Petit", "member/5"), link("Modifier"), admin("Fiche adhérent", "member/edit/5"),
        *over("Ville", "Dijon", "Lyon"), click("Enregistrer"), admin("Claire Petit", "member/5"),
    ],
    "a form that has its list's title": [
        admin("Products", "products/7/edit"), *over("Price", "11", "13"), click("Save"),
    ],
    "a bulk action declined, and then given for another row": [
        VENDORS, tick("Select Elm Press"), chose("Action:", "Delete selected vendors"), click("Go"),
        admin("Are you sure?", "vendor/"), link("No, take me back"),
        VENDORS, tick("Select Fir Mills"), chose("Action:", "Delete selected vendors"), click("Go"),
        admin("Are you sure?", "vendor/"), click("Yes, I'm sure"), VENDORS,
    ],
    "a deletion on the second page of a list": [
        admin("Users", "users/page/2"), link("Delete"), click("OK"), admin("Dashboard", ""),
    ],
    "a message written in a window of its own": [
        window("Postbox", "Inbox"), click("Forward"), window("Postbox", "Fwd: Figures"), typed("To", "accounts"),
        click("Send"),
    ],
    "a key between two values of one field": [
        VENDOR, typed("Limit", "12"), pressed("control+a", target=Element("AXGroup")), typed("Limit", "21"),
        click("Save"), VENDORS,
    ],
    "a form whose title is its parent's": [
        link("New version"), tracker("Infra", "projects/infra/versions/new"), typed("Name", "2.4"), click("Create"),
    ],
    "a filter sent by an unknown button, and then a row's link": [
        APP, typed("Username", "mkeller"), click("Query"), link("Disable"), click("OK"),
    ],
    "a menu item that opens the page of its own name": [
        admin("Invoices", "invoices"), click("Email Invoice", "AXMenuItem"), admin("Email Invoice", "invoices/email"),
        click("Send Email"), admin("Invoices", "invoices"),
    ],
    "an unknown command in an item's menu": [
        FOLDER, on(Kind.CONTEXT_MENU, "AXCell", "photos.zip"), click("Extract Here", "AXMenuItem"),
    ],
    "a picker that calls itself a search": [
        APP, typed("Search for people", "pri", "AXComboBox"), click("Priya Nair", "AXMenuItem"), click("Share"),
    ],
    "settings in an app that is named like an overlay": [window("gnome-control-center", "Privacy"), tick("Lock")],
    "one button in two rows": [
        APP, on(Kind.CLICK, "AXButton", "Delete", row="Tom Okoro\tDelete"),
        on(Kind.CLICK, "AXButton", "Delete", row="Ann Lee\tDelete"),
    ],
    "a click on an error that starts with a verb": [
        APP, click("Refund"), typed("Refund", "245.00"), chose("Reason", "Damaged"), click("Refund"),
        click("Refund cannot be more than $86.00.", "AXStaticText"), typed("Refund", "24.50"), click("Refund"),
    ],
    "a second change that does not fit": [
        admin("Add vendor", "vendors/add/"), typed("Name", "The Northern Paper and Print Company"),
        typed("City", "Ely"), click("Save"), admin("Vendors", "vendors/"),
        *(on(Kind.CLICK, "AXButton", "Delete", row=f"{name} Ink and Toner Supply Company")
          for name in ("Elm", "Oak", "Ash")),
    ],
    "one record by its name and by its row": [
        APP, on(Kind.CONTEXT_MENU, "AXRow", "Budget"), click("Share", "AXMenuItem"), message("Shared"),
        on(Kind.CLICK, "AXButton", "Share", row="Budget\tme"), click("Share anyway"),
    ],
    "an app's settings in a dialog": [
        window("Outlook", "Calendar - Outlook"), click("Automatic Replies"), window("Outlook", "Automatic Replies"),
        typed("Start time", "07/12/2026"), click("OK"),
    ],
    "a click on a sentence that starts with a verb": [
        APP, typed("Days", "4"), click("Refund"), click("Refund takes five days.", "AXStaticText"),
    ],
    "a button's own text that tells of failures": [APP, click("Retry failed jobs", "AXStaticText")],
    "a button inside a form": [APP, typed("Summary", "Lid cracks"), click("Assign to me"), click("Create")],
    "a picker inside a form": [
        ADD_VENDOR, typed("Name:", "Elm Press"), click("Join groups"), tick("Paper"), click("Join"), click("Save"),
    ],
    "a button that was answered, and then a save": [
        APP, typed("Note", "Mine"), click("Assign to me"), message("Assigned"), click("Save"),
    ],
    "a message forwarded": [
        admin("Inbox", "mail"), click("Forward"), admin("Compose", "mail/compose"), typed("To", "Ada"), click("Send"),
    ],
    "a message begun and cancelled": [VENDOR, click("Email"), tick("Copy me"), click("Cancel"), link("History")],
    "a command that asks for more": [APP, click("Move to...", "AXMenuItem"), link("Invoices")],
    "only the last command's purpose is known": [SHELL, ran("createdb shop"), ran("rm shop.dump")],
    "an export after another dialog": [
        window("Paint", "lake - Paint"), click("Scale..."), window("Paint", "Scale Image"), typed("Width", "800"),
        click("Scale"), window("Paint", "lake 800 - Paint"), click("Export..."), window("Paint", "Export Image"),
        typed("Name", "lake.jpg"), click("Export"), window("Paint", "lake 800 - Paint"),
    ],
    "a dialog of an editor": [window("Word", "Find and Replace"), typed("Replace with", "Elm"), click("Replace All")],
    "a title with the app's version": [window("Query", "Query 2.1"), typed("Limit", "5"), click("Save")],
    "a dialog that a command opened": [
        window("Books", "club - Books"), on(Kind.CONTEXT_MENU, "AXCell", "Cash"), click("Reconcile...", "AXMenuItem"),
        window("Books", "Statement"), typed("Balance", "40"), click("OK"),
    ],
    "rows that their boxes name": [VENDORS, tick("Select row Elm"), tick("Select row Fir"), click("Archive")],
    "a cookie notice": [VENDORS, click("Accept all cookies"), link("Elm Press"), VENDOR],
    "a service restarted": [window("Terminal", "ada@web1: ~"), ran("sudo systemctl restart nginx")],
    "files found and deleted": [SHELL, ran("find logs -name '*.gz' -delete", cwd="/home/ada/site")],
    "a sign-in and nothing else": [
        admin("Log in", "login/"), typed("Username:", "ada"), typed("Password:", "[PASSWORD_1]"), pressed("return"),
    ],
    "a changed password is no sign-in": [
        admin("Password change", "password/"), typed("Old password:", "[PASSWORD_1]"),
        typed("New password:", "[PASSWORD_2]"), click("CHANGE MY PASSWORD"),
    ],
}  # fmt: skip
