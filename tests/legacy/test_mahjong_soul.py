import hashlib
import json

import pytest

from fairdeal.errors import InputError
from fairdeal.legacy import check_record, read_record, wall_record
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
        "牌山コード: {wall}\nソルト: {salt}\nソルトのハッシュ値: {salt_hash}\nハッシュ: {hash}",
        "牌山代碼：{wall}\n鹽值：{salt}\n鹽值雜湊值：{salt_hash}\n雜湊碼：{hash}",
        "牌山碼 {wall}\n鹽 {salt}\n驗證碼 {hash}",
        "{hash}\n{wall}\nsalt {salt}",
    ],
)
def test_hand_made_notes(notes):
    values = {"wall": WALL.upper(), "salt": SALT, "salt_hash": SALT_HASH}
    assert outcome(check(notes.format(**values, hash=HASH))) == ("incomplete", {"no-receipt"})
    assert outcome(check(notes.format(**values, hash="e" * 64))) == ("failed", {"deck-not-locked"})


@pytest.mark.parametrize(
    ("encoding", "labels"), [("cp932", "牌山コード ソルト ハッシュ"), ("cp950", "牌山代碼 鹽值 雜湊值")]
)
def test_notes_in_a_local_encoding(tmp_path, encoding, labels):
    lines = [f"{label}：{value}" for label, value in zip(labels.split(), (WALL, SALT, HASH), strict=True)]
    (tmp_path / "notes.txt").write_text("\n".join(lines), encoding)
    report = check_record(read_record(tmp_path / "notes.txt"), commitment=HASH)
    assert outcome(report) == ("incomplete", {"own-contribution-missing"})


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
        (WALL, {}, "salt is missing"),
        (json.dumps({"wall": WALL, "sha256": HASH}), {}, "no verdict"),
        (json.dumps({"wall": WALL, "sha256": sha256(WALL)}), {"commitment": HASH}, "no verdict"),
        (json.dumps({"wall": WALL[:166], "paishan": WALL[2:168]}), {}, "two names"),
        (json.dumps({"wall": WALL[:166], "hands": []}), {}, "hands is not part"),
        (json.dumps([{"paishan": WALL[:166]}, {"md5": MD5}]), {}, "wall 2: .* leaves out the wall"),
        (json.dumps({"name": ".lq.RecordNewRound", "data": {}}), {}, "leaves out the wall"),
        (WALL[:166], {"seen": ["1m"]}, "--seen"),
        (WALL[:166], {"seat": 0}, "--seat"),
        (json.dumps([{"wall": WALL[:166]}] * 2), {"commitment": MD5}, "--deal"),
    ],
)
def test_refusals_name_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        check(text, **options)


def replay(*rounds):
    actions = [{"result": {"name": ".lq.RecordNewRound", "data": {"ju": 0} | each}} for each in rounds]
    return json.dumps(
        {"head": {"rate": 1.5}, "data": {"actions": [{"type": 3}, *actions[:-1], [actions[-1:]]]}}
    )


def test_every_wall_of_a_replay_is_checked():
    old = {"paishan": WALL[:166], "md5": MD5, "sha256": "", "salt": ""}
    salted = {"paishan": WALL, "md5": "", "sha256": HASH, "saltSha256": SALT_HASH, "salt": SALT}
    rounds = [old, salted, old]
    assert [deal.verdict for deal in check(replay(*rounds)).deals] == ["incomplete"] * 3
    for at, change in [(0, {"md5": "0" * 32}), (1, {"saltSha256": HASH}), (2, {"paishan": WALL[2:168]})]:
        report = check(replay(*rounds[:at], rounds[at] | change, *rounds[at + 1 :]))
        assert [deal.deal for deal in report.deals if deal.verdict == "failed"] == [at + 1]


def test_three_players_leave_68_tiles():
    def verdict(tiles, hashed):
        return outcome(check(json.dumps({"wall": tiles, "md5": hashlib.md5(hashed.encode()).hexdigest()})))

    tiles, mixed = WALL[-136:], "2m" + WALL[-134:]
    assert verdict(tiles, tiles) == ("incomplete", {"no-receipt"})
    assert verdict("1m" + tiles[2:], tiles) == ("failed", {"deck-not-locked"})
    assert verdict(mixed, mixed) == ("failed", {"wrong-batch-cards"})


@pytest.mark.parametrize("tiles", [WALL, WALL[:166]], ids=["whole", "left"])
def test_without_a_salt_the_wall_alone_is_hashed(tiles):
    report = check(tiles, commitment=sha256(tiles))
    assert outcome(report) == ("incomplete", {"own-contribution-missing"})
    assert list(report.advice) == ["own-contribution-missing"]
    assert "--my-seed" not in str(report.advice)


@pytest.mark.parametrize("name", ["fields.json", "replay.json", "japanese.txt", "three-md5.json"])
def test_files_as_players_saved_them(name):
    text = outside_data(f"as-saved/majsoul-{name}").read_text()
    assert outcome(check(text)) == ("incomplete", {"no-receipt"})
    assert outcome(check(text.replace("3s", "4s", 1)))[0] == "failed"
