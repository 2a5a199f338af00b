"""List prices, for the cost that a run reports and for --max-cost."""

import re
from typing import NamedTuple


class Price(NamedTuple):
    """US dollars for a million tokens."""

    input: float
    output: float


PRICES = {
    "claude-fable-5-2": Price(8, 40),
    **dict.fromkeys(["claude-fable-5-1", "claude-fable-5"], Price(10, 50)),
    **dict.fromkeys(["claude-opus-5-6", "claude-opus-5-5"], Price(4, 20)),
    **dict.fromkeys(["claude-opus-5", *(f"claude-opus-4-{minor}" for minor in "5678")], Price(5, 25)),
    **dict.fromkeys(["claude-sonnet-5-6", "claude-sonnet-5-5", "claude-sonnet-5"], Price(2, 10)),
    "claude-sonnet-4-6": Price(3, 15),
    "claude-haiku-5-5": Price(0.10, 0.50),
    "claude-haiku-4-5": Price(1, 5),
}
_LONG_PROMPT_TOKENS = 100_000
_LONG_PROMPT_PRICES = {"claude-haiku-5-5": Price(0.50, 2.50)}
_CACHE_WRITE = 1.25
# Some models read the cache for less, so a cost errs on the high side.
_CACHE_READ = 0.1
_SNAPSHOT_DATE = re.compile(r"-\d{8}$")


def cost_of(model: str, fresh: int, output: int, cache_read: int = 0, cache_write: int = 0) -> float | None:
    """US dollars for one call with these tokens; None if the model is not listed."""
    name = _SNAPSHOT_DATE.sub("", model)
    if (price := PRICES.get(name)) is None:
        return None
    if fresh + cache_read + cache_write > _LONG_PROMPT_TOKENS:
        price = _LONG_PROMPT_PRICES.get(name, price)
    return (price.input * (fresh + _CACHE_READ * cache_read + _CACHE_WRITE * cache_write) + price.output * output) / 1e6
