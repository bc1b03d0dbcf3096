"""Phrases that reports, audits and inspections share."""

from collections.abc import Sequence

from fairdeal.core.checks import Severity
from fairdeal.core.messages import Mode
from fairdeal.games.base import Game, GameInfo
from fairdeal.reporting import blind_words
from fairdeal.reporting.definitions.summary import game_hash_of, is_own, summarise_definition
from fairdeal.reporting.layouts import layout_of
from fairdeal.text import Text, plain, printable

_MOST_RUNS = 12

SEVERITY_HEADINGS: dict[Severity, Text] = {
    "failed": Text("What is wrong", "发现的问题"),
    "incomplete": Text("What could not be checked", "未能核对的部分"),
    "warning": Text("Warnings (they do not change the verdict)", "警告（不影响结论）"),
    "note": Text("Notes", "备注"),
}
GAME = Text("Game", "游戏")
OPTIONS = Text("Options", "规则选项")
MATCH = Text("Match", "比赛编号")
GAME_HASH = Text("Definition hash", "玩法定义的哈希值")
DEALER_KEY = Text("Dealer key", "发牌方公钥")
LABELLED = Text("{name}: {value}", "{name}：{value}")
NO_SEAT = Text("none: this is the public bundle", "无（这是公开版证明文件）")
ITEMS = Text(", ", "、")
CLAUSES = Text(", ", "，")
STATEMENTS = Text("; ", "；")
SENTENCES = Text(" ", "")

_KNOWS_ALL = Text(
    "That the server kept the cards to itself. It knows them, and its bots could play, or steer the "
    "draws by legal moves, with that knowledge.",
    "不能证明服务器没有泄露或利用牌面：它知道所有的牌，它的机器人可能据此出牌，或用合规的操作影响摸牌。",
)
_KNOWS_DEALT = Text(
    "That the server kept the cards to itself. It cannot foresee a fresh draw, but it knows every card once "
    "that is dealt, even face down, and its bots could play with that knowledge.",
    "不能证明服务器没有泄露或利用牌面：它无法预知下一次会摸到什么，但知道每一张已发出的牌（包括暗牌），"
    "它的机器人可能据此出牌。",
)
_LIMITS = (
    Text(
        "That the operator will not abort a deal, that bets or scores were right, or anything off the table.",
        "不能证明运营方不会中止牌局，也不能证明下注、计分或牌桌之外的事没有问题。",
    ),
    Text(
        "Anything about other matches: a dealer may have thrown away those that it did not like. Check all "
        "of yours together with --wallet.",
        "不能说明其他比赛的情况：发牌方可能丢弃了它不想要的比赛。"
        "请用 --wallet 指定回执夹，一并验证你的所有比赛。",
    ),
    Text(
        "That the other players saw the same table. A dealer can give each seat a match of its own.",
        "不能证明其他玩家看到的是同一张牌桌：发牌方可以给每个座位各开一场比赛。",
    ),
    Text(
        "Anything, if the software that kept your receipt was itself dishonest.",
        "如果保存回执的软件本身不可信，验证就什么也证明不了。",
    ),
)
_UNCHECKED = Text("Not checked in this game: {what}.", "本游戏不核对：{what}。")
_AND_MORE = Text("{first} and {count} more", "{first}（其余 {count} 个从略）")
_WITH_HASH = Text("{title}, definition {hash}", "{title}，玩法定义 {hash}")
_NO_QUOTES = str.maketrans('"“”＂', "''''")


def deal_list(deals: Sequence[int | None], most_runs: int = _MOST_RUNS) -> Text:
    """Deal numbers as runs, such as "Deals 1-3, 7". `None` stands for every deal."""
    if None in deals:
        return Text("Whole match", "整场比赛")
    numbers = sorted({number for number in deals if number is not None})
    runs: list[range] = []
    for number in numbers:
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    shown = ITEMS.join(plain(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0]) for run in runs[:most_runs])
    text = Text("Deal{s} {runs}", "第 {runs} 局").fill(s="s" * (len(numbers) > 1), runs=shown)
    if rest := sum(map(len, runs[most_runs:])):
        return Text("{text} and {rest} more", "{text}及另外 {rest} 局").fill(text=text, rest=rest)
    return text


def seat_name(seat: int) -> Text:
    return Text(f"seat {seat}", f"座位 {seat}")


def game_details(game: Game, mode: Mode = "dealer") -> list[tuple[Text, Text]]:
    rows = [(GAME, game.about.title)]
    if mode == "blind":
        rows.append(blind_words.MODE_DETAIL)
    if summary := summarise_definition(game):
        rows += summary.details
    elif game.options:
        rows.append((OPTIONS, options_of(game)))
    if layout := layout_of(game):
        rows += layout.details
    if digest := game_hash_of(game.about):
        rows.append((GAME_HASH, plain(digest)))
    return rows


def options_of(game: Game) -> Text:
    """The game's settings as a player reads them."""
    return STATEMENTS.join(option.words[game.options[option.name]] for option in game.about.options)


def distinct_title(about: GameInfo) -> Text:
    """A title that no other game has. Two of an operator's own may be called alike."""
    return _WITH_HASH.fill(title=about.title, hash=game_hash_of(about)) if is_own(about) else about.title


def limits_in(game: Game, mode: Mode = "dealer") -> list[Text]:
    """What verifying a match of this game does not prove."""
    secrecy = blind_words.LIMITS if mode == "blind" else [_KNOWS_DEALT if game.fresh else _KNOWS_ALL]
    return [*secrecy, *_LIMITS, unchecked_in(game)]


def unchecked_in(game: Game) -> Text:
    return _UNCHECKED.fill(what=game.about.unchecked)


def labelled_seat(seat: int, label: str) -> Text:
    return Text('{seat} ("{label}")', "{seat}（“{label}”）").fill(seat=seat, label=printable(label))


def quoted(title: Text) -> Text:
    """An operator's words in quotation marks, which nothing in them can close."""
    inner = Text(*(printable(words).translate(_NO_QUOTES) for words in title))
    return Text('"{inner}"', "“{inner}”").fill(inner=inner)


def some_of(items: Sequence[Text], most: int | None, between: Text = ITEMS) -> Text:
    """The first few items, and the number of the rest."""
    first = between.join(items[:most])
    return _AND_MORE.fill(first=first, count=len(items) - most) if most and len(items) > most else first


def card_names(game: Game, faces: Sequence[str], most: int | None = None) -> Text:
    # A name of several words is bracketed, so that it reads as one card.
    names = [[printable(name) for name in game.face_name(face)] for face in faces]
    return some_of([Text(*(f"[{n}]" if " " in n else n for n in name)) for name in names], most, plain(" "))
