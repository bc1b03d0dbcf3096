import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import fairdeal
from fairdeal.audit import checking, index, run, summing
from fairdeal.audit.index import Index
from fairdeal.errors import InputError
from tests.audit.sites import audited, codes, per_deal, played, save
from tests.support import ROOT
from vector_builders.cases.rig import Rig

forks = pytest.mark.skipif(sys.platform != "linux", reason="only forked workers share the test's patches")

KILLED_IN_MID_RUN = """
import os, signal, sys
from pathlib import Path
from fairdeal.audit import index, run

def progress(done, total):
    if done == 30:
        os.kill(os.getpid(), signal.SIGKILL)

index._SECONDS_BETWEEN_SAVES = 0
with run.audit([Path(sys.argv[1])], state=Path(sys.argv[2]), jobs=2, progress=progress):
    pass
"""


@pytest.fixture
def checked(monkeypatch):
    """The content of each bundle that was sent to a worker and came back."""
    digests, add = [], Index.add
    monkeypatch.setattr(
        Index, "add", lambda self, digest, shares: add(self, digest, shares) or digests.append(digest)
    )
    return digests


def test_the_result_is_the_same_whatever_the_jobs_and_order(site):
    report = audited(site)
    assert codes(report) == [
        "log-mismatch",
        "unreadable-file",
        "deal-aborted",
        "deal-aborted",
        "deal-not-exported",
    ]
    assert audited(*sorted(site.iterdir(), reverse=True), jobs=3) == report


def test_a_big_bundle_is_shared_out(tmp_path, monkeypatch):
    save(tmp_path, big=played(4).dealt().aborted().bundle())
    whole, shares, add = audited(tmp_path), [], Index.add
    monkeypatch.setattr(run, "_BYTES_A_TASK", 1000)
    monkeypatch.setattr(
        Index, "add", lambda self, digest, found: add(self, digest, found) or shares.extend(found)
    )
    assert audited(tmp_path, jobs=2) == whole
    assert sorted(len(share.deals) for share in shares) == [2, 3]


@forks
@pytest.mark.parametrize("mishap", [lambda: os.kill(os.getpid(), signal.SIGKILL), lambda: 1 / 0])
def test_a_file_that_breaks_its_worker_is_the_only_one_lost(tmp_path, monkeypatch, mishap):
    save(tmp_path, **per_deal(played(5)), poison={"format": "fairdeal-bundle", "poison": 1})
    read = checking.bundle_of
    monkeypatch.setattr(run, "_FILES_A_TASK", 2)
    monkeypatch.setattr(
        checking,
        "bundle_of",
        lambda saved, **how: mishap() if b"poison" in saved.data else read(saved, **how),
    )
    report = audited(tmp_path, jobs=2)
    (finding,) = report["findings"]
    assert finding["file"].endswith("poison.json") and report["totals"]["deals"] == 5
    assert "died" in finding["message"] or "ZeroDivisionError" in finding["message"]


@forks
def test_a_killed_run_goes_on_and_leaves_no_worker(site, tmp_path, checked):
    state = tmp_path / "state"
    # Workers hold the pipes too, so this returns only once they have all gone.
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_IN_MID_RUN, site, state], capture_output=True, timeout=60
    )
    assert killed.returncode == -signal.SIGKILL
    resumed = audited(site, state=state)
    assert 0 < len(checked) <= len(list(site.iterdir())) - 29
    assert resumed == audited(site)


def test_resuming_notices_changed_and_vanished_files(tmp_path, checked):
    rig, state = played(3), tmp_path / "state"
    save(tmp_path, **{name: rig.bundle(deals=[n]) for n, name in enumerate("abc", 1)})
    assert audited(tmp_path, state=state)["status"] == "holds"
    (tmp_path / "a.json").unlink()
    changed, before = tmp_path / "c.json", (tmp_path / "c.json").stat()
    changed.write_text(changed.read_text().replace("Player 0", "Player 9"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert codes(audited(tmp_path, state=state)) == ["bad-signature", "deal-not-exported"]
    assert len(checked) == 4
    assert audited(*tmp_path.iterdir(), state=state) == audited(tmp_path, state=state)


def test_results_of_other_checks_are_not_relied_on(tmp_path, monkeypatch, checked):
    site, state = save(tmp_path / "site", a=played(1).bundle()), tmp_path / "state"
    assert audited(site, state=state) == audited(site, state=state) and len(checked) == 1
    for module in (index, summing):
        monkeypatch.setattr(module, "CHECKED_BY", checking.CHECKED_BY + "1")
    assert audited(site, state=state)["totals"]["deals"] == 1 and len(checked) == 2


@pytest.mark.parametrize(
    ("version", "checks", "columns"),
    [(1, "", "false_ending uncommitted folded"), (2, ", checks 2.66.20", "")],
)
def test_a_clean_result_in_a_state_of_an_earlier_format_is_not_believed(tmp_path, version, checks, columns):
    site = save(tmp_path / "site", a=Rig().locked().sealed([]).revealed().finished().bundle())
    state = tmp_path / "state"
    expected = audited(site, state=state)
    with closing(sqlite3.connect(state)) as db:
        db.execute("DELETE FROM findings")
        db.commit()
    # This shows that a current state would be believed.
    assert (expected["status"], audited(site, state=state)["status"]) == ("incomplete", "holds")
    with closing(sqlite3.connect(state)) as db:
        db.execute("DROP TABLE games")
        db.execute("ALTER TABLE marks DROP COLUMN code")
        for column in ("drawn_for", "stalled", "called_off", *columns.split()):
            db.execute(f"ALTER TABLE deals DROP COLUMN {column}")
        db.execute("UPDATE bundles SET checked_by = ?", (fairdeal.__version__ + checks,))
        db.execute(f"PRAGMA user_version = {version}")
        db.commit()
    assert audited(site, state=state) == expected


def test_a_migration_that_breaks_off_changes_nothing(tmp_path, monkeypatch):
    released, state = ROOT / "tests" / "release" / "v1" / "audit.state", tmp_path / "state"
    shutil.copy(released, state)
    with monkeypatch.context() as patch, pytest.raises(InputError, match="cannot be read or written"):
        patch.setattr(index, "_MIGRATIONS", (*index._MIGRATIONS, "SELECT * FROM nowhere;"))
        audited(tmp_path, state=state)
    assert state.read_bytes() == released.read_bytes()
    assert audited(tmp_path, state=state)["status"] == "empty"


@pytest.mark.parametrize("kind", ["text", "database", "newer"])
def test_another_file_is_never_used_as_the_state(tmp_path, kind):
    state = tmp_path / "state"
    if kind == "text":
        state.write_text("my notes")
    else:
        if kind == "newer":
            audited(tmp_path, state=state)
        with closing(sqlite3.connect(state)) as db:
            db.execute("PRAGMA user_version = 99" if kind == "newer" else "CREATE TABLE mine (a)")
    before = state.read_bytes()
    with pytest.raises(InputError, match="newer fairdeal" if kind == "newer" else "not an audit's state"):
        audited(tmp_path, state=state)
    assert state.read_bytes() == before and list(tmp_path.iterdir()) == [state]


def test_two_audits_cannot_share_a_state(tmp_path):
    with run.audit([tmp_path], state=tmp_path / "state"), pytest.raises(InputError, match="another audit"):
        audited(tmp_path, state=tmp_path / "state")
