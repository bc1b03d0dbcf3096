import os

import pytest

from fairdeal import InputError, append_lines
from fairdeal.files.writing import write_new


def test_nothing_is_overwritten(tmp_path):
    path = tmp_path / "kept"
    write_new(path, "first")
    with pytest.raises(InputError, match="kept: it already exists"):
        write_new(path, "second")
    assert path.read_text() == "first"


@pytest.mark.parametrize(
    ("before", "kept"),
    [('{"a":1}\n', '{"a":1}\n'), ('{"a":1}\n{"b":', '{"a":1}\n'), ('{"a":1}', '{"a":1}\n'), ('{"a', "")],
)
def test_only_a_torn_last_line_is_cut_before_appending(tmp_path, before, kept):
    path = tmp_path / "receipt"
    path.write_bytes(before.encode())
    append_lines(path, '{"c":3}\n')
    assert path.read_text() == kept + '{"c":3}\n'


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX")
def test_a_new_receipt_is_its_owners_alone(tmp_path):
    append_lines(tmp_path / "receipt", "{}\n")
    assert (tmp_path / "receipt").stat().st_mode & 0o777 == 0o600


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="receipt: it cannot be written"):
        append_lines(tmp_path / "nowhere" / "receipt", "{}\n")
