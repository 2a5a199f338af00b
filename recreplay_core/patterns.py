"""Regular expressions that are compiled when they are first used.

There are hundreds, and one command needs few of them. Compiling all on import would be half of its start-up.
"""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        # Python asks only for what the instance lacks, so each method is fetched once.
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use it in place of `re.compile` for a module's constants, and call its methods rather than those of `re`."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
