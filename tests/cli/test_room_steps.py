"""What only the commands of a card room have. tests/service/test_room_*.py run their work on every front."""

import errno
import os
import shlex
import sys
import zipfile
from pathlib import Path

import pytest

from fairdeal.service import Store, StoreError

pytestmark = pytest.mark.exhaustive

SEAT = "dealer seat --table low-7 --game holdem"


@pytest.fixture
def sitting(step):
    seating = step(f"{SEAT} --player 0=ann --player 4=bo")
    for name in ("lock", "abort"):
        step(f"dealer {name} --match {seating['match']}")
    return seating["seats"][0]["sitting"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{SEAT} --player ann", "N=ID"),
        (f"{SEAT} --player 0=ann --player 0=bo", "twice for seat 0"),
        (f"{SEAT} --player 0=ann --label 1=B", "has a --player"),
        (f"{SEAT} --player 0=ann --bot 1", "has a --player"),
        (f"{SEAT} --player 0=\udcff", "player"),
        (f"{SEAT} --table other", "only once"),
        ("dealer delete --player ann --player bo", "only once"),
        ("dealer revoke-token --name a --name b", "only once"),
        ("dealer export-public ''", "name of a new file"),
        ("dealer export-public data/", "name of a new file"),
        ("dealer export-public data", "already exists"),
        ("dealer export-public nowhere/all.tar.gz", "nowhere/all.tar.gz: it cannot be written"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(step, sitting, line, words):
    assert words in step(line, exits=2)["message"]
    assert not step(f"dealer sitting --sitting {sitting}")["ended"] and os.listdir() == ["data"]


def test_a_search_is_not_narrowed_by_the_match_in_the_environment(step, sitting, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_MATCH", "0" * 32)
    assert len(step("dealer deals --player ann")["deals"]) == 1


@pytest.mark.parametrize("links", [True, False])
def test_a_sittings_zip_is_private_and_replaces_nothing(step, sitting, monkeypatch, links):
    def no_link(*_):
        raise OSError(errno.EPERM, "no links here")

    def overtaken(*_):
        Path("raced.zip").write_text("another's")
        yield b"mine"

    if not links:
        monkeypatch.setattr(os, "link", no_link)
    assert step(f"dealer export-sitting --sitting {sitting} 牌.zip") == {"file": "牌.zip"}
    assert zipfile.is_zipfile("牌.zip") and os.stat("牌.zip").st_mode & 0o077 == 0
    monkeypatch.setattr(Store, "export_sitting", overtaken)
    assert (
        "already exists" in step(f"dealer export-sitting --sitting {sitting} raced.zip", exits=2)["message"]
    )
    assert (Path("raced.zip").read_text(), sorted(os.listdir())) == (
        "another's",
        ["data", "raced.zip", "牌.zip"],
    )


def test_an_export_that_fails_halfway_leaves_no_file(step, sitting, monkeypatch):
    def failing(*_, **__):
        yield bytes(100_000)
        assert not os.path.exists("all.tar.gz")
        raise StoreError("the database has gone")

    monkeypatch.setattr(Store, "export_public", failing)
    assert step("dealer export-public all.tar.gz", exits=5)["code"] == "unavailable"
    assert os.listdir() == ["data"]


def test_no_archive_goes_to_a_terminal(step, sitting, run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for line in ("dealer export-public -", f"dealer export-sitting --sitting {sitting} -"):
        result = run(*shlex.split(line))
        assert result.code == 2 and "terminal" in result.json["error"]["message"]
