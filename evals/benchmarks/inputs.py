"""Seeded synthetic inputs of any size. Each is written once into a scratch folder."""

import json
import random
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path

Line = dict[str, object]
START = 1_782_000_000
THINGS = "order claim booking permit shipment contract lease grant survey badge".split()


def _word(pick: random.Random) -> str:
    return "".join(pick.choice("bdfgklmnprstv") + pick.choice("aeiou") for _ in range(pick.randint(3, 4))).title()


def _at(app: str, title: str, url: str = "") -> Line:
    return {"app": {"name": app}, "window": {"title": title, "url": url}}


def _click(place: Line, label: str, role: str = "AXButton") -> Line:
    return {"kind": "mouse.click", **place, "mouse": {"button": "left", "target": {"role": role, "title": label}}}


def _typing(place: Line, label: str, value: str) -> Iterator[Line]:
    yield _click(place, label, "AXTextField")
    for end in (len(value) // 2, len(value)):
        target = {"role": "AXTextField", "title": label, "value": value[:end]}
        yield {"kind": "keyboard.text_input", **place, "keyboard": {"target": target}}


def repeated(pick: random.Random) -> Iterator[Line]:
    """Rows copied from a sheet into a form. Every row differs, and every tenth holds an address to mask."""
    sheet, form = _at("Numbers", "Orders"), _at("Safari", "New order – Depot", "https://depot.example/orders/new")
    for row in count():
        name = f"{_word(pick)} {_word(pick)}"
        if row % 10 == 0:
            name += f" buyer{row}@example.com"
        yield {"kind": "window.changed", **sheet}
        yield {"kind": "clipboard.changed", "clipboard": {"text": name}}
        yield {"kind": "window.changed", **form}
        yield from _typing(form, "Customer", name)
        yield from _typing(form, "Amount", f"{pick.randint(100, 99999) / 100:.2f}")
        yield _click(form, "Save order")


def varied(pick: random.Random) -> Iterator[Line]:
    """No page, field or button comes twice."""
    while True:
        site = _word(pick)
        page = _at("Safari", f"{_word(pick)} – {site}", f"https://{site.lower()}.example/{_word(pick)}")
        yield {"kind": "window.changed", **page}
        yield from _typing(page, _word(pick), f"{_word(pick)} {pick.randint(1, 9999)}")
        yield _click(page, f"Save {_word(pick).lower()}")


def commands(pick: random.Random) -> Iterator[Line]:
    """A shell session in which no line comes twice."""
    lines = ["grep -r {} src | head", "git commit -m 'Fix {}'", "cat {}.log", "mv {} done/", "make {} > build.log"]
    while True:
        terminal = {"command": pick.choice(lines).format(_word(pick).lower()), "exitCode": 0, "output": _word(pick)}
        yield {"kind": "terminal.command", **_at("Terminal", "zsh"), "terminal": terminal}


def skill_recorder(pick: random.Random) -> Iterator[Line]:
    """A loop over invoices in Skill Recorder's format: each is opened, copied into a sheet and sent on."""
    for item in count():
        page = {"app": "Google Chrome", "title": f"Invoice {item}", "url": f"https://books.example/invoices/{item}"}
        cells = [f"INV-{item}", "Globex", f"${pick.randint(100, 9000)}.00"]
        if item % 10 == 0:
            cells.append(f"buyer{item}@example.com")
        steps = [
            ("app.activate", page),
            ("browser.url", page),
            ("clipboard.change", {"formats": ["text/plain"], "textPreview": "\t".join(cells)}),
            ("app.activate", {"app": "Numbers", "title": "Invoices"}),
            ("app.title-change", {"app": "Numbers", "title": "Invoices - Edited"}),
            ("app.activate", {"app": "Terminal", "title": "billing - zsh"}),
            ("terminal.command", {"command": f"./sync.sh --invoice {item}", "cwd": "~/billing", "exitCode": 0}),
            ("marker", {"note": "synced invoice"}),
        ]
        for seq, (kind, payload) in enumerate(steps, item * len(steps)):
            yield {"seq": seq, "t": seq * 1500, "epoch": START * 1000 + seq * 1500, "type": kind, "payload": payload}


def sign_ins(pick: random.Random) -> Iterator[Line]:
    """Every value is one to mask."""
    page = _at("Safari", "New account – Depot", "https://depot.example/accounts/new")
    while True:
        yield from _typing(page, "Email", f"{_word(pick).lower()}@example.com")
        yield from _typing(page, "Phone", f"+44 7700 9{pick.randint(10_000, 99_999)}")
        yield from _typing(page, "Password", f"{_word(pick)}-{pick.randint(1000, 9999)}")
        yield _click(page, "Create account")


def untidy(pick: random.Random) -> Iterator[Line]:
    """Form filling among Japanese, escaped addresses, nulls and keys that we do not know."""
    for event in repeated(pick):
        if "window" in event:
            title, url = f"注文の入力 ({pick.randint(1, 99)})", f"https://depot.example/?q=%E6%B3%A8&s={pick.random()}"
            event = {**event, "window": {"title": title, "url": url, "windowID": 7}}
        yield {**event, "selection": None, "ax": None, "extra": {"pid": pick.randint(1, 9999)}}


def with_trees(pick: random.Random) -> Iterator[Line]:
    """A different 100 KB accessibility tree on every event."""
    rows = [f'  [{row}] AXStaticText "{_word(pick)} {_word(pick)} {pick.randint(1, 9999)}"' for row in range(4000)]
    for event in repeated(pick):
        yield {**event, "ax": {"mode": "fullTree", "text": "\n".join(pick.sample(rows, 2200))}}


def mostly_moves(pick: random.Random) -> Iterator[Line]:
    for event in repeated(pick):
        yield event
        for _ in range(49):
            yield {"kind": "mouse.move", "mouse": {"x": pick.randint(0, 1900), "y": pick.randint(0, 1000)}}


def write_recording(folder: Path, events: Callable[[random.Random], Iterator[Line]], size: int, seed: int = 1) -> Path:
    if not folder.exists():
        folder.mkdir(parents=True)
        with (folder / "events.jsonl").open("w", encoding="utf-8") as file:
            for number, event in enumerate(islice(events(random.Random(seed)), size)):
                stamp = datetime.fromtimestamp(START + 2 * number, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
                file.write(json.dumps(event if "epoch" in event else {"timestamp": stamp, **event}) + "\n")
    return folder


def write_exports(folder: Path, size: int) -> dict[str, Path]:
    """One flow of about `size` steps, as each browser tool exports it."""
    pick, address = random.Random(1), "https://depot.example/orders/new"
    chrome: list[Line] = [{"type": "navigate", "url": address}]
    selenium: list[Line] = [{"command": "open", "target": address}]
    script = [
        "import { test } from '@playwright/test';",
        "test('test', async ({ page }) => {",
        f"await page.goto('{address}');",
    ]
    for _ in range(size // 2):
        value = _word(pick)
        chrome.append({"type": "change", "selectors": ["aria/Customer", "#customer"], "value": value})
        chrome.append({"type": "click", "selectors": ["aria/Save", "button"]})
        selenium += [
            {"command": "type", "target": "id=customer", "value": value},
            {"command": "click", "target": "link=Save"},
        ]
        script += [f"await page.getByLabel('Customer').fill('{value}');", "await page.getByText('Save').click();"]
    files = {
        "Chrome": ("flow.json", json.dumps({"title": "Orders", "steps": chrome})),
        "Selenium": ("flow.side", json.dumps({"tests": [{"name": "Orders", "commands": selenium}], "suites": []})),
        "Playwright": ("flow.spec.ts", "\n".join([*script, "});"])),
    }
    folder.mkdir()
    for name, text in files.values():
        (folder / name).write_text(text, encoding="utf-8")
    return {tool: folder / name for tool, (name, _) in files.items()}


def write_suite(folder: Path, size: int) -> Path:
    """Scenarios that share no recording, each with ten keyword checks."""
    if folder.exists():
        return folder
    (folder / "scenarios").mkdir(parents=True)
    for number in range(size):
        pick = random.Random(number)
        thing, site = pick.choice(THINGS), _word(pick)
        fields = {"Name": _word(pick), **{_word(pick): f"{_word(pick)} {pick.randint(10, 9999)}" for _ in range(5)}}
        page = _at("Safari", f"New {thing} – {site}", f"https://{site.lower()}.example/new")
        events = [
            {"kind": "window.changed", **page},
            *(event for label, value in fields.items() for event in _typing(page, label, value)),
            _click(page, f"Save {thing}"),
        ]
        write_recording(folder / f"fixtures/{number}", lambda _, events=events: iter(events), len(events))
        rubric = {
            "intent": [[thing], [site]],
            "apps": ["Safari"],
            "mentions": [[word] for word in [*fields.values(), "save"]],
        }
        lines = [
            f'fixture = "../fixtures/{number}"',
            "[rubric]",
            *(f"{key} = {json.dumps(rubric[key])}" for key in rubric),
        ]
        (folder / f"scenarios/s{number:04}.toml").write_text("\n".join(lines), encoding="utf-8")
    return folder


def write_outputs(file: Path, analysis: Line, size: int) -> Path:
    """The analysis worded differently each time, so that no verdict can be reused."""
    pick = random.Random(1)
    with file.open("w", encoding="utf-8") as out:
        for _ in range(size):
            reworded = json.loads(json.dumps(analysis))
            reworded["intent"] += f" {_word(pick).lower()}"
            for step in reworded["steps"]:
                # Without the x, some words would be verbs that the recording does not show, such as "delete".
                step["detail"] += f" Then {_word(pick).lower()}x."
            out.write(json.dumps(reworded) + "\n")
    return file
