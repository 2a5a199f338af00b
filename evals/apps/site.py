"""What the demo apps share: a server, page parts, and three versions of each.

`changed` has the same labels in another layout, with other ids and the fields in reverse order.
`removed` lacks the one control that the app names in `REMOVED`.
"""

import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

VERSIONS = ("original", "changed", "removed")
_STYLE = """
body { font: 16px sans-serif; margin: 0 } main { padding: 1em 2em } nav { background: #e6ecf5; padding: 1em 2em }
nav a { margin-right: 1.5em } td, th { padding: .3em 1em .3em 0; text-align: left } .field { margin: .8em 0 }
input, select, textarea, button { font: inherit } label { margin: 0 .5em }
.changed { display: flex; flex-direction: row-reverse } .changed main { flex: 1; padding-top: 4em }
.changed nav a { display: block; margin-bottom: 1em } .changed form { display: grid; grid-template-columns: 1fr 1fr }
"""


class Request(NamedTuple):
    path: str
    values: dict
    is_post: bool
    cookie: str


class Redirect(NamedTuple):
    path: str
    cookie: str = ""


class Site:
    """Serves on loopback inside `with`. `saved` lists what was submitted; `version` can change at any time."""

    NAME = REMOVED = ""
    PORT = 0
    LINKS = ()

    def __init__(self, version="original", port=0):
        self.version, self.saved = version, []
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.site = self
        self.url = f"http://localhost:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def respond(self, request):
        """A page, a Redirect, or None for an unknown address."""
        raise NotImplementedError

    def page(self, title, *parts):
        links = "".join(self._ordered([link(text, path) for text, path in self.LINKS]))
        return (
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)} – {self.NAME}</title>'
            f'<style>{_STYLE}</style><body class="{self.version}"><nav>{links}</nav>'
            f"<main><h1>{escape(title)}</h1>{''.join(parts)}</main>"
        )

    def form(self, button, *fields, method="post"):
        submit = f'<div class="field"><button id="{self._id("submit")}">{button}</button></div>'
        return f'<form method="{method}" autocomplete="off">{"".join(self._ordered(fields))}{submit}</form>'

    def input(self, label, name, value="", kind="text"):
        return self._field(label, name, "input", f' type="{kind}" value="{escape(value)}">')

    def textarea(self, label, name):
        return self._field(label, name, "textarea", ' rows="3" cols="40"></textarea>')

    def select(self, label, name, first, *others):
        options = "".join(f"<option>{option}</option>" for option in (first, *self._ordered(others)))
        return self._field(label, name, "select", f">{options}</select>")

    def radios(self, legend, name, *options):
        buttons = [f'<label><input type="radio" name="{name}" value="{each}">{each}</label>' for each in options]
        return f'<fieldset class="field"><legend>{legend}</legend>{"".join(self._ordered(buttons))}</fieldset>'

    def _field(self, label, name, tag, rest):
        if self.version == "removed" and label == self.REMOVED:
            return ""
        control = f'<{tag} id="{self._id(name)}" name="{name}"{rest}'
        return f'<div class="field"><label for="{self._id(name)}">{label}</label>{control}</div>'

    def _id(self, name):
        return f"c-{name.encode().hex()[::-1]}" if self.version == "changed" else name

    def _ordered(self, parts):
        return parts[::-1] if self.version == "changed" else parts


def link(text, path):
    return f'<a href="{escape(path)}">{escape(text)}</a>'


def table(headings, rows):
    """Cells are HTML."""
    lines = ["".join(f"<th>{heading}</th>" for heading in headings)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(urlsplit(self.path).query)

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def log_message(self, *_):
        pass

    def _answer(self, query):
        values, cookie = dict(parse_qsl(query, keep_blank_values=True)), self.headers.get("Cookie", "")
        answer = self.server.site.respond(Request(urlsplit(self.path).path, values, self.command == "POST", cookie))
        if isinstance(answer, Redirect):
            self.send_response(303)
            self.send_header("Location", answer.path)
            if answer.cookie:
                self.send_header("Set-Cookie", answer.cookie)
            self.end_headers()
        elif answer is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(answer.encode())
