import hashlib
import json

import pytest

from fairdeal.errors import InputError
from fairdeal.legacy import check_record, wall_record
from fairdeal.legacy.games import TILES
from tests.legacy.records import check, outcome
from tests.support import outside_data


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


WALL, SALT = "".join(TILES).replace("5p", "0p", 1), "SaltAbc123SaltAbc123"
HASH, SALT_HASH, MD5 = sha256(WALL + SALT), sha256(SALT), hashlib.md5(WALL[:166].encode()).hexdigest()


@pytest.mark.parametrize("real", [False, True])
def test_a_wall_agrees_with_its_hash_until_any_tile_changes(real):
    walls = {
        "salted": [{"wall": WALL, "salt": SALT, "salt_sha256": SALT_HASH, "wall_salt_sha256": HASH}],
        "md5": [{"wall": WALL[:166], "md5": MD5}],
    }
    if real:
        walls = json.loads(outside_data("mahjong-soul.json").read_text())
    assert [deal.verdict for deal in check(json.dumps(walls)).deals] == ["incomplete"] * (14 if real else 2)
    for wall in walls["salted"] + walls["md5"]:
        assert outcome(check(json.dumps(wall))) == ("incomplete", {"no-receipt"})
        report = check(json.dumps(wall), commitment=wall.get("md5") or wall["wall_salt_sha256"])
        assert outcome(report) == ("incomplete", {"own-contribution-missing"})
        assert ("weak-hash" in report.advice) == ("md5" in wall)
        tiles = wall["wall"]
        for at in range(0, len(tiles), 2):
            changed = tiles[:at] + ("2" if tiles[at] == "1" else "1") + tiles[at + 1 :]
            assert "deck-not-locked" in outcome(check(json.dumps(wall | {"wall": changed})))[1]


@pytest.mark.parametrize(
    "notes",
    [
        "Wall: {wall}\nSalt = {salt}\nSalt hash: {salt_hash}\nSHA-256(wall + salt): {hash}",
        "东一局\r\n牌山：{wall}\r\n盐值：{salt}\r\n盐值哈希：{salt_hash}\r\n牌山哈希：{hash}",
        "牌山码\n{wall}\n\n盐\n{salt}\nSHA256\n{hash}",
        "wall={wall}, salt={salt}; wall_salt_sha256={hash}",
        "{hash}\n{wall}\nsalt {salt}",
    ],
)
def test_hand_made_notes(notes):
    values = {"wall": WALL.upper(), "salt": SALT, "salt_hash": SALT_HASH}
    assert outcome(check(notes.format(**values, hash=HASH))) == ("incomplete", {"no-receipt"})
    assert outcome(check(notes.format(**values, hash="e" * 64))) == ("failed", {"deck-not-locked"})


def test_each_check_can_fail_alone():
    for record, commitment, code in [
        (wall_record(WALL, SALT, SALT_HASH), "0" * 64, "deck-not-locked"),
        (wall_record(WALL, SALT, "0" * 64), HASH, "deck-not-locked"),
        (wall_record(WALL[2:], SALT, None), sha256(WALL[2:] + SALT), "wrong-batch-cards"),
        (wall_record("1m" * 83, None, None), None, "wrong-batch-cards"),
    ]:
        assert outcome(check_record(record, commitment=commitment)) == ("failed", {code})


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (WALL, {"commitment": HASH}, "--salt"),
        (f"{WALL}\nsalt: {SALT}", {"commitment": MD5}, "takes no salt"),
        (f"{WALL}\nsalt: {SALT}", {"commitment": SALT_HASH}, "--salt-hash"),
        (f"{WALL[2:]}\nsalt: {SALT}", {"commitment": HASH}, "135 tiles"),
        (f"{WALL}\n{SALT}", {}, "line 2"),
        (f"wall: {WALL}8z", {}, "wall is missing or malformed"),
        (WALL[:166], {"seen": ["1m"]}, "--seen"),
        (WALL[:166], {"seat": 0}, "--seat"),
        (json.dumps([{"wall": WALL[:166]}] * 2), {"commitment": MD5}, "--deal"),
    ],
)
def test_refusals_name_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        check(text, **options)
