"""Measures masking on masking-cases.txt. Exits with 1 if a value is left or a look-alike is masked."""

import os
import random
import re
import string
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from recreplay_core.garbage import collect_garbage_rarely
from recreplay_core.privacy import Masker

CASES = Path(__file__).with_name("masking-cases.txt")
ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "b": string.ascii_letters + string.digits + "+/",
    "d": string.digits,
    "h": "0123456789abcdef",
    "U": string.ascii_uppercase + "234567",
}


@dataclass
class Case:
    line: int
    text: str = ""
    go: list[range] = field(default_factory=list)
    stay: list[range] = field(default_factory=list)


def read_cases(path: Path, seed: int) -> Iterator[Case]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line and not line.startswith("#"):
            yield parse(number, fill_in(line, random.Random(f"{seed} {line}")))


def fill_in(line: str, pick: random.Random) -> str:
    line = re.sub(r"‹(\w)(\d+)›", lambda found: "".join(pick.choices(ALPHABETS[found[1]], k=int(found[2]))), line)
    return line.translate(str.maketrans("⏎⇥", "\n\t", "¦"))


def parse(number: int, line: str) -> Case:
    case = Case(number)
    for part in re.split("(⟦[^⟧]*⟧|⟪[^⟫]*⟫)", line):
        if part.startswith(("⟦", "⟪")):
            (case.go if part[0] == "⟦" else case.stay).append(range(len(case.text), len(case.text) + len(part) - 2))
            part = part[1:-1]
        case.text += part
    return case


def main(path: Path = CASES, seed: int = 0) -> int:
    cases = list(read_cases(path, seed))
    faults: dict[str, list[int]] = {"a value is left": [], "a look-alike is masked": [], "other text is masked": []}
    left, lost, needless = faults.values()
    stretches = 0
    for case in cases:
        masked = [range(finding.start, finding.end) for finding in Masker().find(case.text)]
        hidden, secret = set().union(*masked), set().union(*case.go)
        left += [case.line for value in case.go if not hidden.issuperset(value)]
        lost += [case.line for value in case.stay if not hidden.isdisjoint(value)]
        needless += [case.line for stretch in masked if secret.isdisjoint(stretch)]
        stretches += len(masked)
    for fault, lines in faults.items():
        for line in dict.fromkeys(lines):
            print(f"{path.name}:{line}: {fault}", file=sys.stderr)
    recall = share(len(left), sum(len(case.go) for case in cases))
    kept = share(len(lost), sum(len(case.stay) for case in cases))
    precision = share(len(needless), stretches)
    print(f"masking: {len(cases)} cases, recall {recall}, precision {precision}, look-alikes kept {kept}")
    return int(any(faults.values()))


def share(wrong: int, total: int) -> str:
    return f"{1 - wrong / max(total, 1):.1%} ({total - wrong}/{total})"


if __name__ == "__main__":
    collect_garbage_rarely()
    exit_code = main()
    # Freeing Kingfisher's rules one by one would add a tenth to the run.
    sys.stdout.flush()
    os._exit(exit_code)
