"""Measures how often an action's effect is right, on controls and commands seen alone.

    python evals/effects.py FILE [--show]

Each line of FILE is JSON: {"label", "role", "effect"} or {"command", "effect"}, where the effect is "read" or
"write". Unsure counts as a write, as it does everywhere else.
"""

import argparse
import json
from pathlib import Path

from recreplay_core.recording import Element, Event, Kind, Recording, Terminal
from recreplay_core.recording.roles import AX_ROLES
from recreplay_core.task import build_task


def judged_effect(case: dict[str, str]) -> str:
    if "command" in case:
        event = Event(1, Kind.COMMAND, app="Terminal", text=case["command"], terminal=Terminal(exit_code=0))
    else:
        target = Element(AX_ROLES.get(case["role"], case["role"]), title=case["label"])
        event = Event(1, Kind.CLICK, app="Safari", window="App", url="https://app.example/", target=target)
    moves = build_task(Recording("case", [event])).moves
    return "write" if any(move.first.writes for move in moves) else "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each case that is wrong")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.file.read_text(encoding="utf-8").splitlines() if line.strip()]
    wrong = [case for case in cases if judged_effect(case) != case["effect"]]
    for case in wrong if options.show else ():
        print(json.dumps(case, ensure_ascii=False))
    for name, key in (("controls", "label"), ("commands", "command"), ("all", "effect")):
        total, missed = sum(key in case for case in cases), [case for case in wrong if key in case]
        unsafe = sum(case["effect"] == "write" for case in missed)
        right = total - len(missed)
        print(f"{name}: {right}/{total} right ({right / max(total, 1):.1%}), {unsafe} writes taken for reads")


if __name__ == "__main__":
    main()
