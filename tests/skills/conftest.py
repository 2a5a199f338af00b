import pytest

from recreplay_core.recording import write_recording
from tests.skills.samples import bill


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    """No test reads or writes the user's library, or an agent's folder."""
    monkeypatch.setenv("RECREPLAY_HOME", str(tmp_path / "library"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()


@pytest.fixture
def recorded(tmp_path):
    """Writes a recording, and returns its folder."""

    def write(recording=None, name="recording"):
        write_recording(recording or bill(), tmp_path / name)
        return tmp_path / name

    return write
