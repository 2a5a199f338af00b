import tempfile
from pathlib import Path

from hypothesis import given, settings

from recreplay_core.recording import write_recording
from tests.privacy.planted import secrets
from tests.support import ROOT, click, copied, marked, page, ran, recording_of, said, typed

FIXTURE = ROOT / "fixtures/payslip-download"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_standard_input_changes_only_where_it_is_masked(cli):
    done = cli("scrub", stdin="\ufeffto dana@example.com\r\n\tpassword=heron77")
    assert done.out == "\ufeffto [EMAIL_1]\r\n\tpassword=[PASSWORD_1]"
    assert (done.code, done.err) == (0, "Masked 1 EMAIL, 1 PASSWORD.\n")


def test_utf_16_is_refused(cli):
    done = cli("scrub", stdin="dana@example.com".encode("utf-16-le").decode())
    assert (done.code, done.out) == (2, "")


def test_a_recording_is_copied_masked_and_left_as_it_was(cli, tmp_path):
    before = contents(FIXTURE)
    done = cli("scrub", FIXTURE, "--out", tmp_path / "once")
    assert done.err == "Masked 1 CODE, 1 EMAIL, 1 PASSWORD.\n"
    assert contents(FIXTURE) == before
    assert not any(part in (tmp_path / "once/events.jsonl").read_text() for part in ("Otter", "imogen", '"739'))
    assert cli("scrub", tmp_path / "once", "--out", tmp_path / "twice").err == "Found nothing to mask.\n"
    assert sorted(contents(tmp_path / "twice").values()) == sorted(contents(tmp_path / "once").values())


def test_the_copy_never_goes_over_or_into_the_source(cli, tmp_path):
    write_recording(recording_of(copied("dana@example.com")), tmp_path)
    before = contents(tmp_path)
    for arguments in ([tmp_path], [tmp_path, "--out", tmp_path], [tmp_path / "events.jsonl", "--out", tmp_path]):
        assert cli("scrub", *arguments).code == 2
    assert contents(tmp_path) == before


@given(secret=secrets)
@settings(max_examples=8)
def test_no_command_puts_a_planted_secret_in_any_output(cli, secret):
    text, value = secret
    events = [page(f"Orders {text}", f"https://shop.example/?q={text}"), copied(text), typed("Note", text)]
    events += [click(f"Send {text}"), ran(f"notify {text}", 1, text, text), said(f"I send {text}"), marked(text)]
    with tempfile.TemporaryDirectory() as scratch:
        raw, out = Path(scratch, "raw"), Path(scratch, "out")
        write_recording(recording_of(*events), raw)
        (scenarios := Path(scratch, "suite/scenarios")).mkdir(parents=True)
        rubric = f'[rubric]\nmentions = [["{value}"], ["absent {value}"]]'
        (scenarios / "one.toml").write_text(f'title = "Send"\ntruth = "Sent {text}"\nfixture = "../../raw"\n{rubric}')
        runs = [
            cli("scrub", raw, "--out", out / "copy"),
            cli("describe", raw),
            cli("describe", raw, "--json"),
            cli("skill", "build", raw, "--out", out / "skill"),
            cli("eval", scenarios.parent, "--out", out / "reports"),
        ]
        assert [run.code for run in runs] == [0, 0, 0, 0, 1]
        assert value not in repr(runs)
        assert [file for file, data in contents(out).items() if value.encode() in data] == []
