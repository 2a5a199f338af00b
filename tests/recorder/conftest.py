import pytest


@pytest.fixture(autouse=True)
def recorder_home(monkeypatch, tmp_path):
    """No test sees the user's recordings or desktop."""
    monkeypatch.setenv("RECREPLAY_HOME", str(tmp_path / "state"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "state"
