import base64
import random
import textwrap

import pytest

from recreplay_core.privacy import Masker

BODY = textwrap.wrap(base64.b64encode(random.Random(0).randbytes(601)).decode(), 64)


def block(kind="RSA PRIVATE KEY"):
    return [f"-----BEGIN {kind}-----", *BODY, f"-----END {kind}-----"]


@pytest.mark.parametrize("layout", ["> {}", "# {}", "conf/app.yml:12:  {}", '  "{}\\n" +', "'{}',", "<p>{}</p>"])
@pytest.mark.parametrize("part", [slice(None), slice(6), slice(6, None)])
def test_a_key_is_masked_whatever_stands_on_each_line(layout, part):
    masked = Masker().mask("\n".join(["before", *map(layout.format, block()[part]), "and so on"]))
    assert [line for line in BODY if line in masked] == []
    assert masked.startswith("before\n") and masked.endswith("\nand so on") and "[PRIVATE_KEY_1]" in masked


def test_the_certificate_beside_a_quoted_key_stays():
    certificate = "\n".join(f"> {line.swapcase() if line in BODY else line}" for line in block("CERTIFICATE"))
    key = "\n".join(f"> {line}" for line in block())
    assert Masker().mask(f"{certificate}\n{key}\n{certificate}") == f"{certificate}\n> [PRIVATE_KEY_1]\n{certificate}"


@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes])
def test_a_key_in_base64_is_masked_and_a_certificate_is_not(encode):
    key, certificate = (encode("\n".join(each).encode()).decode().strip() for each in (block(), block("CERTIFICATE")))
    assert (Masker().mask(key), Masker().mask(certificate)) == ("[PRIVATE_KEY_1]", certificate)
