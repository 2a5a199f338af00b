import gc

import pytest

from recreplay_core import api


@pytest.mark.parametrize("is_running", [True, False])
def test_the_api_leaves_the_collector_as_it_was_even_after_an_error(is_running, tmp_path):
    (gc.enable if is_running else gc.disable)()
    try:
        with pytest.raises(api.InputError):
            api.describe(tmp_path / "missing")
        assert gc.isenabled() == is_running
    finally:
        gc.enable()
