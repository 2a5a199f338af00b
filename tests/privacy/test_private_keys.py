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


def encoded(lines, encode=base64.b64encode, spare_bytes=0):
    text = "\n".join(lines).encode()
    return encode(text + b"\n" * ((spare_bytes - len(text)) % 3)).decode().strip()


@pytest.mark.parametrize("spare_bytes", range(3))
@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes])
@pytest.mark.parametrize("indent", ["", "    "])
def test_a_key_in_base64_is_masked_to_its_end_and_no_further(indent, encode, spare_bytes):
    key = textwrap.indent(encoded(block(), encode, spare_bytes), indent)
    assert Masker().mask(f"{key}\nPORT=8080") == f"{indent}[PRIVATE_KEY_1]\nPORT=8080"


def test_a_bundle_in_base64_is_masked_for_the_key_after_its_certificate():
    assert Masker().mask(encoded(block("CERTIFICATE") + block(), base64.encodebytes)) == "[PRIVATE_KEY_1]"


@pytest.mark.parametrize(
    "line",
    [
        "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "/Users/dana/Projects/billing/services/gateway/config/production/certs",
    ],
)
def test_a_digest_or_path_near_the_mention_of_a_mark_stays(line):
    text = f"The file starts with -----BEGIN PRIVATE KEY----- as usual.\nSee {line}"
    assert Masker().mask(text) == text


@pytest.mark.parametrize("form", ["> {}", '"{}\\n" +', "  12\t{}", "keys/id_rsa:{}"])
@pytest.mark.parametrize(("last", "stays"), [("q7Zk0PwXy2Lm9A==", False), ("q7Zk0PwXy2Lm", False), ("Thanks", True)])
def test_a_quoted_key_with_no_end_mark_loses_its_short_last_line(form, last, stays):
    lines = [block()[0], *(line for line in BODY if len(line) >= 60), last]
    assert (last in Masker().mask("\n".join(map(form.format, lines)))) is stays
