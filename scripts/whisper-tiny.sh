#!/bin/sh
# Converts OpenAI's whisper-tiny for the narration test, once, and prints its folder.
# For machines that cannot download the ready-made copy; elsewhere set RECREPLAY_WHISPER_MODEL=tiny.
set -eu
model="${XDG_CACHE_HOME:-$HOME/.cache}/recreplay/whisper-tiny"

if [ ! -f "$model/model.bin" ]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    .venv/bin/python -m venv "$work/venv"
    "$work/venv/bin/pip" install --quiet --no-compile torch==2.13.0 transformers ctranslate2 >&2
    "$work/venv/bin/ct2-transformers-converter" --model openai/whisper-tiny --output_dir "$work/model" \
        --copy_files tokenizer.json preprocessor_config.json --quantization int8 >&2
    mkdir -p "$(dirname "$model")"
    rm -rf "$model"
    mv "$work/model" "$model"
fi
echo "$model"
