#!/bin/sh
# Runs the tests that need a real model server. Fetches llama.cpp and SmolLM2 the first time. Arguments go to pytest.
set -eu
cache="${XDG_CACHE_HOME:-$HOME/.cache}/recreplay"
model="$cache/smollm2-135m-instruct-q8.gguf"
PATH="$PATH:$cache/llama/bin"
mkdir -p "$cache"

if ! command -v llama-server >/dev/null 2>&1; then
    if ! command -v micromamba >/dev/null 2>&1; then
        echo "make test-live needs llama-server (on a Mac: brew install llama.cpp), or micromamba to fetch it." >&2
        exit 2
    fi
    echo "Installing llama.cpp into $cache/llama" >&2
    micromamba create --yes --quiet --prefix "$cache/llama" --channel conda-forge 'llama.cpp=*=cpu*'
fi

if [ ! -f "$model" ]; then
    echo "Converting SmolLM2 into $model" >&2
    work=$(mktemp -d "$cache/convert.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    .venv/bin/python -m venv "$work/venv"
    "$work/venv/bin/pip" install --quiet --disable-pip-version-check --no-compile gguf huggingface_hub safetensors
    "$work/venv/bin/python" tests/live/convert.py HuggingFaceTB/SmolLM2-135M-Instruct "$work/model.gguf"
    mv "$work/model.gguf" "$model"
fi

RECREPLAY_LIVE_MODEL="$model" .venv/bin/pytest -m live tests/live "$@"
