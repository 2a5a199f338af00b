"""Three small web apps to record tasks in and to replay skills against. Everything in them is made up."""

from evals.apps.expenses import Expenses
from evals.apps.helpdesk import Helpdesk
from evals.apps.stockroom import Stockroom

APPS = {"expenses": Expenses, "helpdesk": Helpdesk, "stockroom": Stockroom}
