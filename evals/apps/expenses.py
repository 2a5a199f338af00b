"""Sign in, look up a project's code, and file expenses against it."""

from html import escape

from evals.apps.site import Redirect, Site, link, table

USER, PASSWORD = "mokafor", "Tulip-orbit-7291"
PROJECTS = {"Harbour survey": "PRJ4471", "Office move": "PRJ5208", "Spring catalogue": "PRJ6135"}
_SIGNED_IN = "pennywise=signed-in"


class Expenses(Site):
    NAME, PORT, REMOVED = "Pennywise", 8801, "Amount"
    LINKS = (("Expenses", "/expenses"), ("Projects", "/projects"))

    def respond(self, request):
        if request.path == "/":
            return self._sign_in(request)
        if _SIGNED_IN not in request.cookie:
            return Redirect("/")
        if request.path == "/projects":
            rows = [(name, f"<code>{code}</code>") for name, code in PROJECTS.items()]
            return self.page("Projects", table(("Project", "Code"), rows))
        if request.path == "/expenses":
            rows = [[escape(each.get(key, "")) for key in ("merchant", "amount", "category")] for each in self.saved]
            listing = table(("Merchant", "Amount", "Category"), rows)
            return self.page("Expenses", link("New expense", "/expenses/new"), listing)
        return self._new_expense(request) if request.path == "/expenses/new" else None

    def _sign_in(self, request):
        if (request.values.get("user"), request.values.get("password")) == (USER, PASSWORD):
            return Redirect("/expenses", _SIGNED_IN)
        fields = self.input("Username", "user"), self.input("Password", "password", kind="password")
        return self.page("Sign in", "<p>Wrong name or password.</p>" * request.is_post, self.form("Sign in", *fields))

    def _new_expense(self, request):
        if request.is_post:
            self.saved.append(request.values)
            return Redirect("/expenses")
        form = self.form(
            "Save expense",
            self.input("Merchant", "merchant"),
            self.input("Amount", "amount"),
            self.select("Category", "category", "Choose one", "Lodging", "Meals", "Travel"),
            self.input("Project code", "project"),
        )
        return self.page("New expense", form)
