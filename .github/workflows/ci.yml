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
      # A runner has no recording permissions, so any verdict will do, but a crash will not.
      - run: .venv/bin/recreplay doctor 2>&1 | tee doctor.txt; ! grep Traceback doctor.txt
