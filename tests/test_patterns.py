import gc
import re
from importlib import import_module

import pytest

from recreplay_core.patterns import regex


def test_a_pattern_is_compiled_only_when_it_is_used():
    broken = regex("(")
    with pytest.raises(re.error):
        broken.search("")
    assert regex("a+", re.IGNORECASE).findall("bAab a") == ["Aa", "a"]


def test_every_pattern_compiles():
    for module in ("api", "describe.rules", "privacy.native", "recording.readers.selenium.side_commands"):
        import_module(f"recreplay_core.{module}")
    lazy = type(regex(""))
    patterns = [each for each in gc.get_objects() if type(each) is lazy and each.pattern != "("]
    assert len(patterns) > 100
    assert all(each.groups >= 0 for each in patterns)
