"""A tar or tar.gz that comes through a pipe."""

import gzip
import io
import json
import os
import sys
import tarfile
import threading
import tracemalloc
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from fairdeal.verification.sources import files_in, sort_out
from tests.audit.sites import per_deal, played
from tests.audit.test_sources import tar_of, zip_of
from tests.support import exhaustive_except

END = bytes(2 * tarfile.BLOCKSIZE)


def record(name, data):
    info = tarfile.TarInfo(name)
    info.size = len(data)
    return info.tobuf() + data + bytes(-len(data) % tarfile.BLOCKSIZE)


def parts_of(members):
    """A gzip part for each member, and one for the tar's end."""
    return [gzip.compress(piece) for piece in [*(record(*member) for member in members.items()), END]]


def bundles(seat):
    return {f"{name}.json": json.dumps(bundle).encode() for name, bundle in per_deal(played(2), seat).items()}


@pytest.fixture
def piped(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@contextmanager
def named_pipe(folder, pieces):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs POSIX pipes")
    os.mkfifo(path := folder / "pipe")

    def write():
        with suppress(BrokenPipeError), path.open("wb") as pipe:
            pipe.writelines(pieces)

    threading.Thread(target=write, daemon=True).start()
    yield path


def test_a_cut_export_is_not_whole_and_the_state_goes_on(run, piped):
    parts = parts_of(bundles(None))
    piped(b"".join(parts[:-1]))
    cut = run("audit", "-", "--state", "state", "--jobs", 2, "--json")
    assert (cut.code, cut.json["totals"]["deals"]) == (2, 2)
    assert "cut off" in cut.json["findings"][0]["message"]
    piped(b"".join(parts))
    whole = run("audit", "-", "--state", "state", "--jobs", 1, "--json")
    assert (whole.code, whole.json["totals"]["deals"]) == (0, 2)


@pytest.mark.parametrize("step", exhaustive_except([1, 64], 64))
@pytest.mark.parametrize("form", ["tar", "one part", "parts"])
def test_no_cut_goes_unnoticed(piped, form, step):
    members = {f"{number}.json": b'{"format":"fairdeal-bundle"}' for number in range(3)}
    parts = parts_of(members)
    plain = gzip.decompress(b"".join(parts))
    data = {"tar": plain, "one part": gzip.compress(plain), "parts": b"".join(parts)}[form]

    def kinds(size):
        piped(data[:size])
        return [sort_out(saved) for saved in files_in([Path("-")], [])]

    assert kinds(len(data)) == ["bundle"] * 3
    between = [len(b"".join(parts[:count])) for count in range(len(parts))] if form == "parts" else []
    for size in {*range(0, len(data), step), *between, len(data) - 1}:
        assert set(kinds(size)) - {"bundle", "skipped"}, size


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"error":{"code":"unauthorized"}}', "error reply"),
        (gzip.compress(b'{"error":{"code":"unauthorized"}}'), "error reply"),
        (b"<html><h1>502 Bad Gateway</h1></html>", "web page"),
        (b"", "file is empty"),
        (gzip.compress(END), "archive is empty"),
        (gzip.compress(record("a", b"{}")) + b'{"error":{"code":"internal"}}', "cut off"),
        (gzip.compress(record("a", b"{}") + END) * 2, "cut off"),
    ],
    ids=["reply", "packed reply", "page", "nothing", "no member", "reply midway", "two tars"],
)
def test_what_comes_in_place_of_an_export_is_named(piped, data, cause):
    piped(data)
    assert cause in sort_out(list(files_in([Path("-")], []))[-1]).en


@pytest.mark.parametrize("members", exhaustive_except([16, 600], 16))
def test_a_pipe_is_read_in_bounded_memory(tmp_path, members):
    data = b'{"format":"fairdeal-bundle"}'.ljust(2**19)
    with named_pipe(tmp_path, [*[record("a.json", data)] * members, END]) as pipe:
        tracemalloc.start()
        try:
            assert sum(saved.data == data for saved in files_in([pipe], [])) == members
            assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
        finally:
            tracemalloc.stop()


def test_a_zip_and_a_plain_file_still_come_whole_through_a_pipe(piped):
    long = b'{"format":"fairdeal-bundle"}'.ljust(2**17)
    for data in (long, zip_of({"a": long}), tar_of({"a": long})):
        piped(data)
        assert [saved.data for saved in files_in([Path("-")], [])] == [long]


@pytest.mark.exhaustive
def test_luck_takes_a_stream_and_names_a_cut_one(run, piped):
    parts = parts_of(bundles(0))
    piped(b"".join(parts))
    whole = run("luck", "-")
    assert (whole.code, "cut off" in whole.words) == (0, False)
    piped(b"".join(parts[:-1]))
    cut = run("luck", "-")
    assert (cut.code, "cut off" in cut.words) == (0, True)
