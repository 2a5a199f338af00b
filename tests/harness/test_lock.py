import os
import time
from concurrent.futures import ThreadPoolExecutor

from recreplay_core.harness.run.lock import alone_in


def test_runs_take_turns_and_leave_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("recreplay_core.harness.run.lock.gettempdir", lambda: str(tmp_path))
    inside = []

    def company(run):
        with alone_in(tmp_path / "suite"):
            inside.append(run)
            time.sleep(0)  # Lets the other threads try.
            count = len(inside)
            inside.remove(run)
        return count

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(company, range(200))) == {1}
    assert os.name == "nt" or not list(tmp_path.glob("*.lock"))
