import gzip
import io
import json
import os
import tarfile
import zipfile

import pytest

from tests.audit.sites import audited, codes, per_deal, played, save


@pytest.fixture(scope="module")
def members():
    rig = played(3)
    return {f"{name}.json": json.dumps(bundle).encode() for name, bundle in per_deal(rig).items()} | {
        "receipt.jsonl": rig.receipt.encode()
    }


def tar_of(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def zip_of(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize(
    "pack",
    [zip_of, tar_of, lambda m: gzip.compress(tar_of(m)), lambda m: tar_of({"inner.zip": zip_of(m)})],
    ids=["zip", "tar", "tar.gz", "zip in tar"],
)
def test_archives_are_read_past_a_bad_member(tmp_path, members, pack):
    (tmp_path / "site").write_bytes(pack({"bad.gz": b"\x1f\x8bnot gzip", **members}))
    report = audited(tmp_path)
    assert [report["totals"][name] for name in ("bundles", "skipped", "unreadable", "deals")] == [3, 1, 1, 3]
    assert report["findings"][0]["file"].endswith("/bad.gz")


@pytest.mark.parametrize("damage", ["cut", "garbled", "blanked", "checksum"])
def test_a_damaged_tar_is_never_taken_for_a_shorter_one(tmp_path, members, damage):
    data = tar_of(members)
    second = tarfile.open(fileobj=io.BytesIO(data)).getmembers()[1].offset  # noqa: SIM115
    damaged = {
        "cut": data[:second],
        "garbled": data[:second] + b"x" * 512 + data[second + 512 :],
        "blanked": data[:second] + bytes(512) + data[second + 512 :],
        "checksum": gzip.compress(data)[:-8] + bytes(8),
    }
    (tmp_path / "site.tar").write_bytes(damaged[damage])
    report = audited(tmp_path)
    assert report["status"] == "unreadable" and report["totals"]["bundles"] >= 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX links and pipes")
def test_loops_pipes_and_odd_names_do_not_stop_it(tmp_path):
    inner = save(tmp_path / "a" / "b", one=played(1).bundle())
    (inner / "loop").symlink_to(tmp_path)
    (inner / "dangling").symlink_to(tmp_path / "nowhere")
    (inner / ".DS_Store").write_text("litter")
    (inner / "'); DROP TABLE files; --").write_text("")
    os.mkfifo(inner / "pipe")
    report = audited(tmp_path, tmp_path / "a", tmp_path / "missing")
    assert report["totals"]["bundles"] == 1
    assert codes(report) == ["unreadable-file"] * 4
