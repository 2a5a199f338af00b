import pytest

from recreplay_core.errors import InputError
from recreplay_core.recording import jsonfiles

UNTIDY = b'\xef\xbb\xbf[1]\r\n\r\n\0\0[2] \n["\\ud83d"]\n\n[4]\n'


@pytest.fixture(params=[1, 4, 9, 1000])
def read(request, tmp_path, monkeypatch):
    monkeypatch.setattr(jsonfiles, "_BLOCK_LENGTH", request.param)

    def read(content):
        file, warnings = tmp_path / "events.jsonl", []
        file.write_bytes(content)
        return list(jsonfiles.read_lines(file, jsonfiles.decoder(list), warnings)), warnings

    return read


def test_where_a_block_ends_changes_no_line(read):
    assert read(UNTIDY) == ([[1], [2], ["\ufffd"], [4]], [])


def test_a_cut_line_is_dropped_only_if_it_is_the_last(read):
    records, [warning] = read(UNTIDY + b"[5,\n\n\0\0")
    assert len(records) == 4 and ":7: the last line is cut off" in warning
    with pytest.raises(InputError, match=":7: not valid JSON"):
        read(UNTIDY + b"[5,\n\n[6]")
