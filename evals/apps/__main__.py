"""Serves one demo app: python -m evals.apps expenses [original|changed|removed]"""

import argparse
import contextlib
import threading

from evals.apps import APPS
from evals.apps.site import VERSIONS

parser = argparse.ArgumentParser(prog="python -m evals.apps", description="Serve a demo app until Ctrl-C.")
parser.add_argument("app", choices=APPS)
parser.add_argument("version", choices=VERSIONS, nargs="?", default="original")
chosen = parser.parse_args()

with APPS[chosen.app](chosen.version, APPS[chosen.app].PORT) as app, contextlib.suppress(KeyboardInterrupt):
    print(app.url, flush=True)
    threading.Event().wait()
print(*app.saved, sep="\n")
