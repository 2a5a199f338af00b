"""Tasks in Django's admin."""

from evals.testbed.apps.base import PASSWORD, USER, Changes
from evals.testbed.apps.web import Django, LockedDjango
from evals.testbed.browser import button, in_row, link
from evals.testbed.stage import Stage, Task, Values
from evals.testbed.tasks.verbs import ADD, CHANGE, DELETE, REFUSED

SAVE = "[name=_save]"


def sign_in_and_edit(stage: Stage, values: Values) -> None:
    web = stage.browser
    web.fill("#id_username", USER)
    web.fill("#id_password", PASSWORD)
    web.follow(button("Log in"))
    web.follow(link("Vendors"))
    web.fill("#searchbar", values["vendor"])
    web.submit()
    web.follow(link(values["vendor"]))
    web.fill("#id_city", values["city"])
    web.follow(SAVE)
    web.read("was changed")


def add_invoice(stage: Stage, values: Values) -> None:
    web = stage.browser
    web.follow(link("Add invoice"))
    web.fill("#id_number", values["number"])
    web.choose("#id_vendor", values["vendor"])
    web.fill("#id_line_set-0-item", values["first item"])
    web.fill("#id_line_set-0-quantity", values["first quantity"])
    web.click("text=Add another Line")
    web.fill("#id_line_set-1-item", values["second item"])
    web.fill("#id_line_set-1-quantity", values["second quantity"])
    web.follow(SAVE)
    web.read("was added")


def delete_products(stage: Stage, values: Values) -> None:
    web = stage.browser
    for product in values.values():
        web.tick(in_row(product, "[type=checkbox]"))
    web.choose("[name=action]", "Delete selected products")
    web.follow(button("Go"))
    web.follow("[type=submit][value^=Yes]")
    web.read("Successfully deleted")


def pick_due_date(stage: Stage, values: Values) -> None:
    web = stage.browser
    web.follow(link(values["invoice"]))
    web.click("#calendarlink0")
    web.click(f"#calendarin0 >> text='{int(values['due'][-2:])}'")
    web.await_value("#id_due", values["due"])
    web.follow(SAVE)
    web.read("was changed")


def upload_document(stage: Stage, values: Values) -> None:
    web = stage.browser
    web.follow(link("Add document"))
    web.fill("#id_title", values["title"])
    web.click("#id_file")
    stage.desktop.await_window("Open File")
    stage.programs.type(str(stage.documents / values["file"]))
    stage.programs.accept_file()
    web.await_file(values["file"])
    web.follow(SAVE)
    web.read("was added")


def try_taken_name(stage: Stage, values: Values) -> None:
    web = stage.browser
    web.follow(link("Add vendor"))
    web.fill("#id_name", values["name"])
    web.fill("#id_city", values["city"])
    web.follow(SAVE)
    web.read("already exists")


def correct_taken_name(stage: Stage, values: Values) -> None:
    try_taken_name(stage, values | {"name": "Harbour Paper"})
    stage.browser.fill("#id_name", values["name"])
    stage.browser.follow(SAVE)
    stage.browser.read("was added")


def raise_priority(stage: Stage, values: Values) -> None:
    web = stage.browser
    web.follow(link(values["vendor"]))
    web.enter("#id_phone")
    web.press_to_move("Tab")
    web.arrow_to(f"[name=priority][value={values['priority']}]")
    web.tick("#id_approved")
    web.follow(SAVE)
    web.read("was changed")


def correct_stock(stage: Stage, values: Values) -> None:
    stage.browser.fill(in_row(values["product"], "[type=number]"), values["stock"])
    stage.browser.follow(SAVE)
    stage.browser.read("was changed")


def new_vendor(name: str, city: str) -> Changes:
    return {f"vendor {name}": {"city": city, "priority": "Low", "approved": "0"}}


TASKS = [
    Task(
        name="django-sign-in-edit",
        truth="Signed in to Django's admin, searched for the vendor {vendor}, changed its city to {city} and saved.",
        page=(LockedDjango, "/admin/"),
        perform=sign_in_and_edit,
        values={"vendor": "Marlow Foods", "city": "Cardiff"},
        new_values={"vendor": "Quill Office", "city": "Derby"},
        changes=lambda v: {f"vendor {v['vendor']}": {"city": v["city"]}},
        intent=[CHANGE, ["vendor", "Marlow Foods"]],
        never=["add", "creat", "delet"],
        tags=("sign-in", "search"),
    ),
    Task(
        name="django-inline-rows",
        truth="Added the invoice {number} from {vendor} with two lines, {first quantity} of {first item} and "
        "{second quantity} of {second item}, and saved.",
        page=(Django, "/admin/office/invoice/"),
        perform=add_invoice,
        values={"number": "INV-3107", "vendor": "Northline Rail", "first item": "Tickets", "first quantity": "14"}
        | {"second item": "Seat fees", "second quantity": "6"},
        new_values={"number": "INV-3290", "vendor": "Quill Office", "first item": "Folders", "first quantity": "75"}
        | {"second item": "Ink", "second quantity": "3"},
        changes=lambda v: {
            f"invoice {v['number']}": {"vendor": v["vendor"]},
            f"line {v['number']} {v['first item']}": {"quantity": v["first quantity"]},
            f"line {v['number']} {v['second item']}": {"quantity": v["second quantity"]},
        },
        intent=[ADD, ["invoice"]],
        never=["two invoices", "2 invoices", "line “INV", "invoice “Seat", "invoice “Tickets", "delet"],
        tags=("inline-rows",),
    ),
    Task(
        name="django-bulk-delete",
        truth="Ticked the products {first} and {second}, chose the action that deletes them, and confirmed.",
        page=(Django, "/admin/office/product/"),
        perform=delete_products,
        values={"first": "Desk lamp", "second": "Stapler"},
        new_values={"first": "Bubble wrap", "second": "Whiteboard"},
        changes=lambda v: {f"product {name}": None for name in v.values()},
        intent=[DELETE, ["product", "Desk lamp"]],
        never=["add", "creat", "Label tape"],
        tags=("bulk-action",),
    ),
    Task(
        name="django-calendar",
        truth="Opened the invoice {invoice}, picked the due date {due} in the calendar, and saved.",
        page=(Django, "/admin/office/invoice/"),
        perform=pick_due_date,
        values={"invoice": "INV-2041", "due": "2027-03-18"},
        new_values={"invoice": "INV-2042", "due": "2027-04-09"},
        changes=lambda v: {f"invoice {v['invoice']}": {"due": v["due"]}},
        intent=[CHANGE, ["invoice", "INV-2041"]],
        never=["add", "creat", "delet"],
        tags=("picker",),
    ),
    Task(
        name="django-upload",
        truth="Added a document with the title {title}, attached {file} to it, and saved.",
        page=(Django, "/admin/office/document/"),
        perform=upload_document,
        values={"title": "Lease terms", "file": "contract.txt"},
        new_values={"title": "Spring prices", "file": "pricelist.txt"},
        changes=lambda v: {f"document {v['title']}": {"file": v["file"]}},
        intent=[[*ADD, "upload", "attach"], ["document", "contract.txt"]],
        never=["delet", "download"],
        tags=("upload",),
    ),
    Task(
        name="django-refused",
        truth="Tried to add the vendor {name} in {city}. The app refused, as that name exists, and nothing was saved.",
        page=(Django, "/admin/office/vendor/"),
        perform=try_taken_name,
        values={"name": "Harbour Paper", "city": "Glasgow"},
        new_values={"name": "Quill Office", "city": "Perth"},
        changes=lambda v: {},
        intent=[REFUSED, ["vendor"]],
        never=["delet"],
        is_refused=True,
        tags=("refused",),
    ),
    Task(
        name="django-refused-then-saved",
        truth="Tried to add a vendor in {city} as Harbour Paper, which was refused as a duplicate. Changed the name to "
        "{name} and saved. One vendor was added.",
        page=(Django, "/admin/office/vendor/"),
        perform=correct_taken_name,
        values={"name": "Tern Packaging", "city": "Glasgow"},
        new_values={"name": "Wren Couriers", "city": "Perth"},
        changes=lambda v: new_vendor(v["name"], v["city"]),
        intent=[ADD, ["vendor"]],
        never=["two", "2 vendors", "Harbour Paper", "delet"],
        tags=("refused",),
    ),
    Task(
        name="django-radio-by-arrow",
        truth="Opened the vendor {vendor}, set its priority to {priority} by arrow keys, ticked Approved and saved.",
        page=(Django, "/admin/office/vendor/"),
        perform=raise_priority,
        values={"vendor": "Northline Rail", "priority": "High"},
        new_values={"vendor": "Marlow Foods", "priority": "Medium"},
        changes=lambda v: {f"vendor {v['vendor']}": {"priority": v["priority"], "approved": "1"}},
        intent=[[*CHANGE, "approv"], ["vendor", "Northline Rail"]],
        never=["Low", "Medium", "add", "creat"],
        tags=("keyboard",),
    ),
    Task(
        name="django-edit-in-list",
        truth="In the list of products, changed the stock of {product} to {stock} and saved.",
        page=(Django, "/admin/office/product/"),
        perform=correct_stock,
        values={"product": "Label tape", "stock": "47"},
        new_values={"product": "Stapler", "stock": "9"},
        changes=lambda v: {f"product {v['product']}": {"stock": v["stock"]}},
        intent=[CHANGE, ["stock", "product", "Label tape"]],
        never=["add", "creat", "Bubble wrap"],
        tags=("row",),
    ),
]
