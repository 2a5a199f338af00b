"""Every task, by name."""

from evals.testbed.tasks import dialogs, django_admin, documents, material, trackers

TASKS = {task.name: task for module in (django_admin, material, trackers, documents, dialogs) for task in module.TASKS}
