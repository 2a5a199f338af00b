"""The person's own files, which the desktop apps and the shell work on."""

import gzip
import shutil
import stat
import zipfile
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from evals.testbed.apps.base import App, Data, Fields
from evals.testbed.install import run
from evals.testbed.waiting import until

NOTES = "Team meeting\n\nThe budget review moves to Thursday.\nAna owns the supplier list.\n"
LETTER = "Dear Mark,\n\nPlease mark the bill as paid, and thank Bill for us.\n"
ORDER = [["Item", "Quantity", "Price"], ["Paper", "10", "4"], ["Pens", "30", "2"]]
VENDORS = [["Name", "City"], ["Alder Print", "Bristol"], ["Birch Freight", "Dundee"], ["Cedar Tools", "Exeter"]]
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_SPREADSHEET = "application/vnd.oasis.opendocument.spreadsheet"
_TABLE = f"{{{_ODF}:table:1.0}}"
_USUAL_MODE = 0o644
_GNUMERIC = "http://www.gnumeric.org/v10.dtd"


class Documents(App):
    """`folder` is ~/Documents on the virtual desktop."""

    debian = ("git",)

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.reset()

    def reset(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        texts = {f"Inbox/scan00{number}.txt": f"Scan {number}\n" for number in (1, 2, 3)}
        texts |= {"notes.txt": NOTES, "contract.txt": "Terms\n", "pricelist.txt": "Prices\n", "site/VERSION": "1.3.0\n"}
        texts["letter.txt"] = LETTER
        for name in ("Inbox/Archive", "Inbox/Taxes", "site"):
            (self.folder / name).mkdir(parents=True)
        for name, text in texts.items():
            (self.folder / name).write_text(text, encoding="utf-8")
            (self.folder / name).chmod(_USUAL_MODE)
        write_sheet(self.folder / "order.ods", ORDER)
        write_sheet(self.folder / "vendors.ods", VENDORS)
        write_gnumeric(self.folder / "stock.gnumeric", ORDER)
        self._git("init", "--initial-branch=main")
        self._git("config", "user.name", "Sam")
        self._git("config", "user.email", "sam@example.org")
        self._git("add", ".")
        self._git("commit", "--message=Start")

    def data(self) -> Data:
        def whole() -> Data | None:
            # A program may be in the middle of saving.
            with suppress(FileNotFoundError, EOFError, zipfile.BadZipFile, ElementTree.ParseError):
                return self._read_all()
            return None

        return until(whole, "the documents to be readable")

    def _read_all(self) -> Data:
        data = {"git": {"log": self._git("log", "--format=%s"), "tags": self._git("tag")}}
        for path in self.folder.rglob("*"):
            name = path.relative_to(self.folder).as_posix()
            if "/." not in f"/{name}" and path.suffix != ".tmp":
                data[name] = _read(path)
        return data

    def close(self) -> None:
        shutil.rmtree(self.folder)

    def _git(self, *arguments: str) -> str:
        alone = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
        return run("git", *arguments, cwd=self.folder / "site", env=alone).strip()


def write_sheet(path: Path, rows: list[list[str]]) -> None:
    def cell(text: str) -> str:
        kind = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(text)}</text:p></table:table-cell>"

    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as sheet:
        sheet.writestr("mimetype", _SPREADSHEET)
        sheet.writestr(
            "META-INF/manifest.xml",
            f'<m:manifest xmlns:m="{_ODF}:manifest:1.0"><m:file-entry m:full-path="/" m:media-type="{_SPREADSHEET}"/>'
            '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        )
        sheet.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Sheet1">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )


def write_gnumeric(path: Path, rows: list[list[str]]) -> None:
    """A ValueType of 40 is a number, and 60 is text."""
    cells = "".join(
        f'<gnm:Cell Row="{row}" Col="{column}" ValueType="{40 if text.isdigit() else 60}">{escape(text)}</gnm:Cell>'
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    )
    book = (
        f'<?xml version="1.0" encoding="UTF-8"?><gnm:Workbook xmlns:gnm="{_GNUMERIC}">'
        '<gnm:Version Epoch="1" Major="12" Minor="55"/><gnm:SheetNameIndex>'
        '<gnm:SheetName gnm:Cols="256" gnm:Rows="65536">Sheet1</gnm:SheetName>'
        "</gnm:SheetNameIndex><gnm:Sheets><gnm:Sheet>"
        f"<gnm:Name>Sheet1</gnm:Name><gnm:Cells>{cells}</gnm:Cells></gnm:Sheet></gnm:Sheets></gnm:Workbook>"
    )
    path.write_bytes(gzip.compress(book.encode()))


def _read(path: Path) -> Fields:
    if path.is_dir():
        return {}
    if path.suffix == ".ods":
        return _sheet_cells(path)
    if path.suffix == ".gnumeric":
        cells = ElementTree.fromstring(gzip.decompress(path.read_bytes())).iter(f"{{{_GNUMERIC}}}Cell")
        return {_address(int(cell.attrib["Row"]), int(cell.attrib["Col"])): cell.text or "" for cell in cells}
    fields = {"text": path.read_text(encoding="utf-8").strip()}
    # Only these files' modes are ours to know. That of a new file depends on the umask.
    if path.parent.name == "Inbox" and (mode := stat.S_IMODE(path.stat().st_mode)) != _USUAL_MODE:
        fields["mode"] = f"{mode:o}"
    return fields


def _sheet_cells(path: Path) -> Fields:
    """What each cell shows, by address."""
    with zipfile.ZipFile(path) as sheet:
        content = ElementTree.fromstring(sheet.read("content.xml"))
    cells, row_number = {}, 0
    for row in content.iter(f"{_TABLE}table-row"):
        column = 0
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if text := "".join(cell.itertext()):
                cells |= {_address(row_number, column + offset): text for offset in range(repeats)}
            column += repeats
        row_number += int(row.get(f"{_TABLE}number-rows-repeated", 1))
    return cells


def _address(row: int, column: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"
