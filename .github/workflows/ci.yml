name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      RECREPLAY_WHISPER_MODEL: tiny
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: reports/

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: make eval
      # Tests that need X11 or espeak-ng skip here. The Linux job runs them.
      - run: env -u CI make test
      - run: .venv/bin/python -c "import recreplay_core.recorder.macos"
      # A runner may lack the recording permissions, which is exit 2. A crash is exit 1.
      - run: .venv/bin/recreplay doctor || [ $? = 2 ]
