"""Password managers, where any text may be a secret."""

import re
from functools import lru_cache

from recreplay_core.patterns import regex
from recreplay_core.recording.urls import host_of

_MANAGER_APP = regex(
    r"1password|bitwarden|keepass|macpass|lastpass|dashlane|enpass|nordpass|proton ?pass|roboform|strongbox|seahorse"
    r"|keeper password|keychain ?access|kwalletmanager|^passwords$|com\.apple\.passwords|gnome\.world\.secrets",
    re.IGNORECASE,
)
_MANAGER_HOST = regex(
    r"(?:^|\.)(?:1password\.(?:com|eu|ca)|vault\.bitwarden\.(?:com|eu)|lastpass\.com|app\.dashlane\.com"
    r"|keepersecurity\.(?:com|eu)|app\.nordpass\.com|pass\.proton\.me|passwords\.google\.com)$"
)
# No list of password managers' extensions stays complete, so every extension's page is treated as one.
_MANAGER_PAGES = ("chrome://password-manager", "edge://wallet", "about:logins", "chrome-extension:", "moz-extension:")


@lru_cache(maxsize=256)
def is_password_manager(app: str, bundle: str, url: str) -> bool:
    by_name = _MANAGER_APP.search(app) or _MANAGER_APP.search(bundle)
    return bool(by_name or _MANAGER_HOST.search(host_of(url)) or url.startswith(_MANAGER_PAGES))
