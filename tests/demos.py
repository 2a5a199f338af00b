"""A task in each demo app, done on the virtual desktop with the real recorder running.

To capture the suite's fixtures again: python -m tests.demos FOLDER, then `recreplay fixture add` on each.
"""

import sys
from pathlib import Path

from evals.apps import APPS
from evals.apps.expenses import PASSWORD, USER
from tests.desktop import Desktop


def file_expenses(desktop):
    desktop.fill("Username", USER)
    desktop.fill("Password", PASSWORD)
    desktop.follow("button", "Sign in")
    desktop.follow("link", "Projects")
    desktop.copy("PRJ4471")
    desktop.follow("link", "Expenses")
    for merchant, amount, category in (("Northline Rail", "84.20", "Travel"), ("Café Marlow", "23.75", "Meals")):
        desktop.follow("link", "New expense")
        desktop.fill("Merchant", merchant)
        desktop.fill("Amount", amount)
        desktop.choose("Category", category)
        desktop.paste("Project code", "PRJ4471")
        desktop.follow("button", "Save expense")


def escalate_ticket(desktop):
    desktop.fill("Search tickets", "VPN")
    desktop.submit()
    desktop.follow("link", "VPN drops every hour")
    desktop.choose("Priority", "Urgent")
    desktop.fill("Internal note", "Affects the whole sales team")
    desktop.tick("Notify the requester")
    desktop.follow("button", "Update ticket")


def correct_count(desktop):
    desktop.follow("link", "Bubble wrap")
    desktop.fill("Counted quantity", "28")
    desktop.fill("Reason", "Water damage")
    desktop.tick("South depot")
    desktop.follow("button", "Save count")


TASKS = {"expenses": file_expenses, "helpdesk": escalate_ticket, "stockroom": correct_count}


def record_demo(name, app, folder):
    """Records the task in the running `app` into `folder`. The desktop is gone again on return."""
    with Desktop() as desktop:
        desktop.browse(app.url)
        with desktop.recording(folder):
            TASKS[name](desktop)
    return folder


if __name__ == "__main__":
    for name in sys.argv[2:] or APPS:
        with APPS[name](port=APPS[name].PORT) as app:
            print(record_demo(name, app, Path(sys.argv[1], name).absolute()))
