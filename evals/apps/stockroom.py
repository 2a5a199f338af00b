"""Open a product and correct its stock count."""

from evals.apps.site import Redirect, Site, link, table

PRODUCTS = {"BX-210": ("Packing tape", "120"), "BX-344": ("Bubble wrap", "35"), "BX-518": ("Pallet labels", "900")}


class Stockroom(Site):
    NAME, PORT, REMOVED = "Stockroom", 8803, "Counted quantity"
    LINKS = (("Products", "/"),)

    def respond(self, request):
        if request.path == "/":
            rows = [(sku, link(name, f"/products/{sku}"), stock) for sku, (name, stock) in PRODUCTS.items()]
            return self.page("Products", table(("SKU", "Product", "In stock"), rows))
        sku = request.path.removeprefix("/products/")
        if sku not in PRODUCTS:
            return None
        if request.is_post:
            self.saved.append({"sku": sku, **request.values})
            return Redirect("/")
        name, stock = PRODUCTS[sku]
        form = self.form(
            "Save count",
            self.input("Counted quantity", "quantity", stock),
            self.input("Reason", "reason"),
            self.radios("Warehouse", "warehouse", "North depot", "South depot"),
        )
        return self.page(name, form)
