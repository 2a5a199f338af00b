"""Secrets to plant. Tokens are made at run time, so that the repository holds none."""

import random
import string

from hypothesis import strategies as st


def token(prefix, length, seed=0):
    return prefix + "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=length))


def _secrets(seed):
    key, password, address = token("ghp_", 36, seed), token("k7-", 8, seed), f"dana{seed}@example.com"
    alone = [key, address, "4111 1111 1111 1111", "DE89370400440532013000", "+1 415 555 0132", "219-09-9999"]
    return [
        *((value, value) for value in alone),
        (f"password={password}", password),
        (f"https://dana:{password}@db.example/x", password),
        (f"verification code {seed + 482913}", str(seed + 482913)),
    ]


secrets = st.integers(0, 999).flatmap(lambda seed: st.sampled_from(_secrets(seed)))
"""A text, and the value in it that must go."""
