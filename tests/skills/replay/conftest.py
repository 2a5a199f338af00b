import sys
from importlib.util import find_spec

import pytest

from tests.desktop import Desktop
from tests.skills.replay.pages import PATIENT, Site, opened, skill_with
from tests.support import program, unavailable


class Screen(Desktop):
    """A virtual desktop on which apps are started and skills are replayed."""

    def __init__(self, written):
        super().__init__()
        self._written = written

    def start(self, app, path):
        self.running.callback(self.spawn(program(app), path).kill)
        self.await_window(path.name)

    def replay(self, steps, *options, site="", sheet=None, before=(), **values):
        folder = self._written(skill_with(steps, site).model_copy(update={"sheet": sheet}))
        inputs = [f"--input={name}={value}" for name, value in values.items()]
        return self.run(
            *before, sys.executable, "-m", "recreplay_core", "replay", folder, "--timeout=40", *inputs, *options
        )


@pytest.fixture
def screen(written):
    if not find_spec("cua_driver"):
        unavailable("cua-driver is not installed")
    with Screen(written) as running:
        running.env["GSETTINGS_BACKEND"] = "memory"
        yield running


@pytest.fixture
def site():
    program("chromium", "chromium-browser", "google-chrome")
    with Site() as served:
        yield served


@pytest.fixture
def written(tmp_path):
    def write(skill):
        (tmp_path / "task").mkdir(exist_ok=True)
        (tmp_path / "task/SKILL.json").write_text(skill.to_json(), encoding="utf-8")
        return tmp_path / "task"

    return write


@pytest.fixture
def replay(cli, site, written):
    """Replays the steps on a page. It agrees to every change, unless `stdin` holds the answers."""

    def run(page, steps, *options, stdin=None, types=None, examples=None, **values):
        site.pages["/"] = page
        steps = steps if steps[0].kind == "open" else [opened(), *steps]
        folder = written(skill_with(steps, site.url, types, examples))
        inputs = [f"--input={name}={value}" for name, value in values.items()]
        consent = ["--yes"] if stdin is None else []
        return cli("replay", folder, *PATIENT, *inputs, *consent, *options, stdin=stdin or "")

    return run
