"""Find a ticket, change its priority and leave a note."""

from evals.apps.site import Redirect, Site, link, table

TICKETS = {"5102": "Printer jams on floor 2", "5117": "VPN drops every hour", "5123": "Laptop will not charge"}


class Helpdesk(Site):
    NAME, PORT, REMOVED = "Deskline", 8802, "Priority"
    LINKS = (("Tickets", "/"),)

    def respond(self, request):
        if request.path == "/":
            return self._search(request.values.get("q", ""))
        number = request.path.removeprefix("/tickets/")
        if number not in TICKETS:
            return None
        if request.is_post:
            self.saved.append({"ticket": number, **request.values})
            return Redirect(f"{request.path}?updated=1")
        if "updated" in request.values:
            return self.page(f"Ticket {number} updated")
        form = self.form(
            "Update ticket",
            self.select("Priority", "priority", "Normal", "Low", "High", "Urgent"),
            self.textarea("Internal note", "note"),
            self.input("Notify the requester", "notify", "yes", kind="checkbox"),
        )
        return self.page(f"Ticket {number}", f"<p>{TICKETS[number]}</p>", form)

    def _search(self, query):
        form = self.form("Search", self.input("Search tickets", "q", query, kind="search"), method="get")
        found = [(number, subject) for number, subject in TICKETS.items() if query.lower() in subject.lower()]
        rows = [(number, link(subject, f"/tickets/{number}")) for number, subject in found]
        return self.page("Search results" if query else "Tickets", form, table(("Number", "Subject"), rows))
