#!/bin/sh
# Builds .venv if it is missing, and installs this checkout into it. Usage: install.sh [EXTRA,EXTRA]
set -eu
target=".${1:+[$1]}"

# Every dependency has a wheel for 3.11 to 3.13 on every system. 3.14 lacks some, and 3.15 lacks one of the core's.
is_usable() { "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' >/dev/null 2>&1; }
# Installers do not compile an editable package. Where PYTHONDONTWRITEBYTECODE is set, as in many images, every run would.
finish() { exec .venv/bin/python -m compileall -q recreplay_core; }

if command -v uv >/dev/null 2>&1; then
    is_usable .venv/bin/python || uv venv --quiet --clear --python '>=3.11,<3.14' .venv
    uv pip install --quiet --compile-bytecode --python .venv/bin/python --editable "$target"
    finish
fi

if ! is_usable .venv/bin/python; then
    for python in python3.13 python3.12 python3.11 python3 python3.14 python ""; do
        if [ -z "$python" ]; then
            echo "recreplay needs uv, or Python 3.11 to 3.14 with its venv module. Run this, then open a new terminal:" >&2
            echo "    curl -LsSf https://astral.sh/uv/install.sh | sh" >&2
            exit 2
        fi
        is_usable "$python" && "$python" -c 'import ensurepip' >/dev/null 2>&1 && break
    done
    "$python" -m venv --clear .venv
fi
# uv leaves pip out of the environments that it builds.
.venv/bin/python -c 'import pip' 2>/dev/null || .venv/bin/python -m ensurepip >/dev/null
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$target"
finish
