"""List prices, for the cost that a run reports and for --max-cost."""

from recreplay_core.llm.settings import ModelSettings
from recreplay_core.patterns import regex

# US dollars for a million tokens, in and out.
PRICES: dict[str, tuple[float, float]] = {
    "claude-fable-5-2": (8, 40),
    **dict.fromkeys(["claude-fable-5-1", "claude-fable-5"], (10, 50)),
    **dict.fromkeys(["claude-opus-5-6", "claude-opus-5-5"], (4, 20)),
    **dict.fromkeys(["claude-opus-5", *(f"claude-opus-4-{minor}" for minor in "5678")], (5, 25)),
    **dict.fromkeys(["claude-sonnet-5-6", "claude-sonnet-5-5", "claude-sonnet-5"], (2, 10)),
    "claude-sonnet-4-6": (3, 15),
    "claude-haiku-5-5": (0.10, 0.50),
    "claude-haiku-4-5": (1, 5),
}
_LONG_PROMPT_TOKENS = 100_000
_LONG_PROMPT_PRICES = {"claude-haiku-5-5": (0.50, 2.50)}
_CACHE_WRITE = 1.25
# Some models read the cache for less, so a cost errs on the high side.
_CACHE_READ = 0.1
_BATCH = 0.5
# Bedrock and Vertex wrap the name in a region, a date or a version.
_LISTED_NAME = regex(r"(?:.*anthropic\.)?(.*?)(?:[-@]\d{8})?(?:-v\d+(?::\d+)?)?")


def cost_of(
    settings: ModelSettings, fresh: int, output: int, cache_read: int = 0, cache_write: int = 0, *, batch: bool = False
) -> float | None:
    """US dollars for one call with these tokens; None if the model has no price."""
    name = found[1] if (found := _LISTED_NAME.fullmatch(settings.model)) else ""
    price = PRICES.get(name)
    if fresh + cache_read + cache_write > _LONG_PROMPT_TOKENS:
        price = _LONG_PROMPT_PRICES.get(name, price)
    if settings.price:
        price = settings.price.input, settings.price.output
    if price is None:
        return None
    # Other providers discount their caches by amounts that vary, so there a cost errs on the high side too.
    cached = cache_read * (1 if settings.provider == "openai" else _CACHE_READ) + cache_write * _CACHE_WRITE
    return (price[0] * (fresh + cached) + price[1] * output) / 1e6 * (_BATCH if batch else 1)
