#!/bin/sh
# Unpacks the macOS wheels of pyobjc, once, so that tests on any system can check the macOS back end against them.
set -eu
folder="${XDG_CACHE_HOME:-$HOME/.cache}/recreplay/pyobjc-13.1"

if [ ! -d "$folder" ]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    .venv/bin/python -m venv "$work/venv"
    "$work/venv/bin/pip" install --quiet --no-compile --no-deps --only-binary=:all: --target "$work/unpacked" \
        --platform macosx_11_0_universal2 pyobjc-core==13.1 pyobjc-framework-ApplicationServices==13.1 \
        pyobjc-framework-Cocoa==13.1 pyobjc-framework-Quartz==13.1 >&2
    mkdir -p "$(dirname "$folder")"
    mv "$work/unpacked" "$folder"
fi
echo "$folder"
