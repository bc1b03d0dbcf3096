"""The details and the deals of each kind of saved file."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NoReturn

from fairdeal.core.exports import deal_number
from fairdeal.core.match import Match
from fairdeal.core.messages import Update
from fairdeal.core.receipt import Receipt
from fairdeal.core.saved import SavedMatch
from fairdeal.dealer.key_files import SIGNER_KEY, key_in
from fairdeal.dealer.keys import DealerKey
from fairdeal.errors import InputError
from fairdeal.evidence.checking import EVIDENCE
from fairdeal.files import reading
from fairdeal.files.kinds import kind_of
from fairdeal.files.opening import SavedFile, naming
from fairdeal.files.saved_times import times_in
from fairdeal.files.scanning import scan
from fairdeal.games.base import Game
from fairdeal.games.catalog import DEFINITION, check_definition, versions_of
from fairdeal.inspection.log_stories import exported_story, saved_story
from fairdeal.parsing import parse_json, to_line
from fairdeal.reporting import phrases
from fairdeal.reporting.definitions.summary import game_hash_of, summarise_definition
from fairdeal.reporting.rows import Row, story_rows, value_of
from fairdeal.reporting.stories import Story
from fairdeal.reporting.times import local_time, when
from fairdeal.shapes import Shape
from fairdeal.text import Text, plain

_BUNDLE = Text(
    "a fairdeal bundle: the operator's proofs for a match", "fairdeal 证明文件：运营方为一场比赛给出的证明"
)
_RECEIPT = Text(
    "a fairdeal receipt: what one player's device saved", "fairdeal 回执：一位玩家的设备保存的记录"
)
_EVIDENCE = Text(
    "fairdeal evidence: an accusation, which `fairdeal evidence --check` tests",
    "fairdeal 证据文件：一项指控，可用 `fairdeal evidence --check` 检查",
)
_DEFINITION = Text("the definition of an operator's own game", "运营方自定义玩法的定义文件")
_KEY = Text("a secret key. Never give this file to anybody", "私密的密钥文件，切勿交给任何人")
_SIGNER_KEY = Text(
    "a dealer key whose secret is kept elsewhere, as in an HSM. This file holds no secret",
    "发牌方密钥文件，私钥另存于别处（如硬件安全模块），本文件不含私钥",
)
_TIMES = Text(
    "a wallet's note of when its device saved each deal, which proves nothing",
    "回执夹的时间记录：设备保存每一局的时间，不能证明什么",
)
_OLDER = Text("another site's record", "其他网站的记录")
_UNKNOWN = Text("it is no file that fairdeal reads", "不是 fairdeal 能读取的文件")
_BAD_KEY = Text(
    "it is a secret key that is damaged, or is not fairdeal's; never give it to anybody",
    "这是私密的密钥文件，但已损坏或不是 fairdeal 的密钥，切勿交给任何人",
)
_SEAT_UNUSED = Text(
    "--seat is only for another site's record that has seats", "--seat 只适用于其他网站列有座位的记录"
)
_WHICH_SEAT = Text("To see your own cards, give --seat N.", "要查看你自己的牌，请加上 --seat N。")
_NAME = Text("Name", "名称")
_BORROWED = Text(
    "the header calls it {name}, but it is NOT the game that comes with fairdeal under that name",
    "比赛信息称它为 {name}，但它并不是 fairdeal 自带的同名玩法",
)
_DEALS = Text("Holds", "包含")
_OWNER = Text("For seat", "所属座位")
_SEATS = Text("Seats", "座位")
_BOT = Text("{seat} (bot)", "{seat}（机器人）")


@dataclass(frozen=True)
class Contents:
    """`stories` tells each deal only when asked, since that replays its log."""

    kind: str
    what: Text
    details: Sequence[tuple[Text, Text]]
    game: Game | None = None
    stories: Mapping[int, Callable[[], list[Row]]] = field(default_factory=dict, repr=False)


def contents_of(saved: SavedFile, seat: int | None = None) -> Contents:
    """`seat` is the reader's in another site's record, which does not say whose it is."""
    kind = kind_of(saved)
    if kind == "other":
        return _older(saved, seat) or _refuse(saved)
    if seat is not None:
        raise InputError(_SEAT_UNUSED)
    if kind == "bundle":
        return _bundle(saved)
    if kind == "receipt":
        return _receipt(saved)
    if kind == "saved-times":
        return _times(saved)
    with naming(saved.name):
        return {"evidence": _evidence, "game": _game, "key": _key}[kind](saved)


def _refuse(saved: SavedFile) -> NoReturn:
    # The bundle reader knows the likely causes, such as a login page or a cut download.
    reading.bundle_of(saved)
    with naming(saved.name):
        raise InputError(_UNKNOWN)


def _bundle(saved: SavedFile) -> Contents:
    bundle = reading.bundle_of(saved)
    with naming(saved.name):
        match = Match(bundle["header"])
    stories: dict[int, Callable[[], list[Row]]] = {}
    number = 0
    for deal in bundle["deals"]:
        number = deal_number(deal) or number + 1
        stories.setdefault(number, partial(exported_story, match, bundle["seat"], deal))
    return Contents(
        "bundle", _BUNDLE, _match_details(match, bundle["seat"], list(stories)), match.game, stories
    )


def _receipt(saved: SavedFile) -> Contents:
    receipt = reading.receipt_in(saved)
    with naming(saved.name):
        match = Match(receipt.header)
    secrets = {line["lock"]: line["value"] for line in reversed(receipt.lines) if line["type"] == "secret"}
    stories = {number: partial(saved_story, match, own, secrets) for number, own in _by_deal(receipt).items()}
    return Contents(
        "receipt", _RECEIPT, _match_details(match, receipt.seat, list(stories)), match.game, stories
    )


def _times(saved: SavedFile) -> Contents:
    times = times_in([saved])
    details = [
        (Text("Matches", "比赛场数"), plain(len({match for match, _, _ in times}))),
        (Text("Deals", "局数"), plain(len(times))),
    ]
    if times:
        ends = min(times.values()), max(times.values())
        details.append((Text("Saved", "保存时间"), when([local_time(seconds) for seconds in ends])))
    return Contents("saved-times", _TIMES, details)


def _by_deal(receipt: Receipt) -> dict[int, list[Update]]:
    """Where a verifier would stop reading, at a gap or a contradiction, the updates are still told."""
    saved = SavedMatch(receipt.start)
    distinct = {to_line({**update, "signature": ""}): update for update in receipt.updates()}
    deals: dict[int, list[Update]] = {}
    for update in sorted(distinct.values(), key=lambda update: update["index"])[1:]:
        saved.file(update)
        if saved.current.number:
            deals.setdefault(saved.current.number, []).append(update)
    return deals


def _match_details(match: Match, owner: int | None, deals: Sequence[int]) -> list[tuple[Text, Text]]:
    roster = []
    for seat in match.header["roster"]:
        name = phrases.labelled_seat(seat["seat"], seat["label"])
        roster.append(_BOT.fill(seat=name) if seat["bot"] else name)
    return [
        *phrases.game_details(match.game, match.header["mode"]),
        *([(_NAME, _BORROWED.fill(name=match.header["game"]["name"]))] if match.is_impostor else []),
        (phrases.MATCH, plain(match.id)),
        (phrases.DEALER_KEY, plain(match.key)),
        (_SEATS, phrases.ITEMS.join(roster)),
        (_OWNER, phrases.NO_SEAT if owner is None else plain(owner)),
        (_DEALS, phrases.deal_list(deals) if deals else Text("no deal", "没有牌局")),
    ]


def _parsed(saved: SavedFile, shape: Shape[Any]) -> object:
    scan(saved.data, shape)
    return parse_json(saved.decode())


def _evidence(saved: SavedFile) -> Contents:
    evidence = EVIDENCE.check(_parsed(saved, EVIDENCE))
    details = [
        (phrases.MATCH, plain(evidence["match"])),
        (phrases.DEALER_KEY, plain(evidence["dealer_key"])),
        (Text("Updates sent to a seat", "发给座位的记录条数"), plain(len(evidence["updates"]))),
        (Text("Exported deals", "导出的牌局数"), plain(len(evidence["exports"]))),
    ]
    return Contents("evidence", _EVIDENCE, details)


def _game(saved: SavedFile) -> Contents:
    [about] = versions_of(check_definition(_parsed(saved, DEFINITION)))
    game = about.create({})
    title, *rest = phrases.game_details(game)
    if summary := summarise_definition(game, full=True):
        rest = [(part.title, line) for part in summary.parts for line in part.lines]
        rest.append((phrases.GAME_HASH, plain(game_hash_of(about))))
    return Contents("game", _DEFINITION, [title, (Text("Players", "人数"), plain(about.seat_range)), *rest])


def _key(saved: SavedFile) -> Contents:
    value = None
    # A parser's own message is not passed on, in case it quotes the secret.
    with suppress(InputError):
        value = _parsed(saved, DEFINITION)
    if isinstance(value, dict) and value.get("format") == SIGNER_KEY and "secret" not in value:
        return Contents("key", _SIGNER_KEY, [(phrases.DEALER_KEY, plain(key_in(value).public))])
    if not isinstance(value, dict) or not re.fullmatch("[0-9a-f]{64}", str(value.get("secret"))):
        raise InputError(_BAD_KEY)
    if value.get("format") == "fairdeal-dealer-key":
        public = DealerKey(bytes.fromhex(str(value["secret"]))).public
        return Contents("key", _KEY, [(phrases.DEALER_KEY, plain(public))])
    use = Text("it encrypts a database, and has no public key", "用于加密数据库，没有对应的公钥")
    return Contents("key", _KEY, [(Text("Use", "用途"), use)])


def _older(saved: SavedFile, seat: int | None) -> Contents | None:
    from fairdeal.legacy import checking as older
    from fairdeal.legacy.recognition import recognise

    with naming(saved.name):
        record = recognise(saved.decode())
        if record is None:
            return None
        if seat is not None and not record.seats:
            raise InputError(_SEAT_UNUSED)
        told = older.stories(record, seat)
    game = record.protocol.game
    hint = [Row(_WHICH_SEAT)] if seat is None and record.seats and record.protocol.has_layout else []

    def rows(story: Story) -> list[Row]:
        return story_rows(game, story) + hint

    stories = {number: partial(rows, story) for number, story in told}
    facts = [Row(fact.title, fact.value, fact.faces) for fact in older.describe(record)]
    details = [(row.name, value_of(game, row)) for row in facts]
    return Contents("older-record", _OLDER, details, game, stories)
