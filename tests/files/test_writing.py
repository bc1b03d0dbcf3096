import errno
import os
from types import SimpleNamespace

import pytest

from fairdeal import InputError, append_lines
from fairdeal.files import writing
from fairdeal.files.writing import make_private_folder, place_whole, write_new
from fairdeal.player.wallet_index import open_index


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


@pytest.fixture
def macos(monkeypatch):
    """Stands in for macOS's fcntl, and lists the files that are synced in each way."""
    system = SimpleNamespace(F_FULLFSYNC=51, full=[], plain=[], error=None)

    def fcntl(descriptor, command):
        assert command == system.F_FULLFSYNC
        if system.error:
            raise OSError(system.error, os.strerror(system.error))
        system.full.append(os.fstat(descriptor).st_ino)

    system.fcntl = fcntl
    monkeypatch.setattr(writing, "fcntl", system)
    monkeypatch.setattr(os, "fsync", lambda descriptor: system.plain.append(os.fstat(descriptor).st_ino))
    return system


@pytest.mark.skipif(os.name != "posix", reason="only POSIX syncs a folder")
@pytest.mark.parametrize("supported", [True, False])
@pytest.mark.parametrize("write", [write_new, place_whole, append_lines, make_private_folder])
def test_macos_flushes_the_drives_cache_where_the_file_system_can(tmp_path, macos, write, supported):
    path, macos.error = tmp_path / "new", None if supported else errno.ENOTSUP
    write(path) if write is make_private_folder else write(path, "{}\n")
    synced = {place.stat().st_ino for place in (tmp_path, path) if place == tmp_path or place.is_file()}
    assert (set(macos.full), set(macos.plain)) == ((synced, set()) if supported else (set(), synced))


def test_a_failed_flush_is_not_passed_over(tmp_path, macos):
    macos.error = errno.EIO
    with pytest.raises(InputError, match="receipt: it cannot be written"):
        append_lines(tmp_path / "receipt", "{}\n")


def test_a_wallets_index_is_asked_to_flush_the_drives_cache(tmp_path):
    with open_index(tmp_path / "index") as index:
        assert index._value("PRAGMA fullfsync") == 1
