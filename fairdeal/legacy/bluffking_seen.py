"""Compares the cards that a player saw with those that a BluffKing proof opens.

The site chooses what to open. So a card that is not found is wrong only if no closed position could hold it,
and cards agree only if they are found where they belong.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fairdeal.core.checks import Severity
from fairdeal.games.cards import STANDARD
from fairdeal.legacy.bluffking_deck import Deck
from fairdeal.legacy.bluffking_games import NO_SUIT, Layout
from fairdeal.legacy.games import HOLDEM, Recorded
from fairdeal.reporting.phrases import card_names
from fairdeal.reporting.remembered_cards import read_typed
from fairdeal.reporting.report import Finding
from fairdeal.reporting.typed_cards import any_suit
from fairdeal.text import Text

_UNKNOWN = Text(
    "The proofs hold, but fairdeal does not know who gets which position in this game. It shows the opened "
    "cards' ids, and cannot compare them with any that you saw.",
    "证明均成立，但 fairdeal 不知道此玩法中各位置发给谁。下面只列出已公开的牌的编号，无法与你看到的牌比对。",
)
_INFERRED = Text(
    "Which card each id is, and who gets each position, are inferred from the site's rules for this game.",
    "编号对应哪张牌、各位置发给谁，是根据网站对此玩法的规则推断的。",
)
_NO_SEAT = Text(
    "No cards were compared, since your seat is not known. Give it with --seat.",
    "不知道你的座位，因此没有比对任何牌。请用 --seat 指明。",
)
_HAND_CLOSED = Text(
    "The file opens only {opened} of your {count} cards.", "你的 {count} 张牌中，文件只公开了 {opened} 张。"
)
_BOARD_CLOSED = Text(
    "The file does not open every public card that was dealt or that you typed.",
    "已发出的或你输入的公共牌，文件没有全部公开。",
)
_NOT_FOUND = Text(
    "The file does not open these typed cards where they belong, but it leaves positions closed: {cards}.",
    "文件没有在相应位置公开你输入的这些牌，但还有一些位置未公开：{cards}。",
)
_MISMATCH = Text(
    "You typed cards that are neither among yours nor among the public ones: {cards}. Other seats' cards "
    'go after "table:".',
    "你输入的这些牌，不在这副牌发给你的牌或公共牌之中：{cards}。其他座位的牌请写在“桌面：”之后。",
)
_NOT_AS_INFERRED = Text(
    "These typed cards do not fit the inferred layout: {cards}. Either the deal or the inference is wrong.",
    "你输入的这些牌与推断出的发牌方式不符：{cards}。可能是发牌有问题，也可能是推断有误。",
)
_RIVAL = Text(
    "This file does not say whether it dealt hold'em or niu niu. The cards that it opens suggest one, and "
    "those that you typed fit the other.",
    "此文件没有说明发的是德州扑克还是牛牛。它公开的牌像是其中一种，你输入的牌却符合另一种。",
)
_TRIBUTE = Text(
    "{cards} was not dealt to you. You may have got it in the tribute, which the file does not record.",
    "{cards} 不是发给你的牌。它可能是进贡或还贡时得到的，而文件不记录进贡。",
)
_HAND_NOT_SEEN = Text(
    "Your {count} cards have not all been compared with what you saw, apart from any others.",
    "你的 {count} 张起手牌尚未全部单独与你看到的牌比对。",
)
_NOTHING_SEEN = Text(
    "No card of this deck has been compared with what you saw.", "这副牌中还没有任何一张与你看到的牌比对过。"
)
_NO_SUITS = Text(
    "Suits count in this game, and you typed cards without them.",
    "此玩法中花色有用，而你输入的牌有的没有写花色。",
)
_FIVE = Text(
    "You typed five cards as your own, as in niu niu, but the file opens a hold'em deal.",
    "你像牛牛那样输入了五张自己的牌，但文件公开的是一手德州扑克。",
)
_BOARD_NOT_SEEN = Text(
    "These public cards were not compared with what you saw: {cards}.",
    "这些公共牌没有与你看到的牌比对：{cards}。",
)
_DRAWS = Text(
    "The file does not say who drew which card, so it cannot show that your draws were those due to you.",
    "文件没有说明哪张牌是谁摸的，因此无法证明你摸到的正是该你摸的牌。",
)
_MATCHES = Text("The cards that you typed agree with this deal: {cards}.", "你输入的牌与本局相符：{cards}。")


class Typed(NamedTuple):
    """What was typed for one deck, in its order."""

    own: list[str]
    table: list[str]


def read_seen(texts: Sequence[str], layout: Layout, numbers: Sequence[int]) -> dict[int, Typed]:
    if layout.basis == "unknown":
        return {}
    game, suitless = layout.game, layout.faces[0].endswith(NO_SUIT)
    if suitless:
        # The player saw suits and may type them, though only the ranks can be compared.
        game = Recorded(game.about.name, game.about.title, range(1, 2), STANDARD, game.face_name)
    typed: dict[int, Typed] = {}
    for text in texts:
        number, *parts = read_typed(text, game, numbers)
        for kept, faces in zip(typed.setdefault(number, Typed([], [])), parts, strict=True):
            kept += [any_suit(face) if suitless else face for face in faces]
    return typed


def against_seen(deck: Deck, number: int, seat: int | None, typed: Typed | None) -> list[Finding]:
    """What the opened cards of a deck whose proofs hold show, and what they leave open."""
    found = _findings(deck, seat, typed or Typed([], []))
    return [Finding(code, severity, text, number) for code, severity, text in found]


_Found = tuple[str, Severity, Text]


def _findings(deck: Deck, seat: int | None, typed: Typed) -> Iterator[_Found]:
    layout = deck.layout
    if layout.basis == "unknown":
        yield "layout-unknown", "incomplete", _UNKNOWN
        return
    if not layout.is_certain:
        yield "layout-inferred", "note", _INFERRED
    if layout.draws:
        yield "draws-not-attributed", "warning", _DRAWS
    if seat is None:
        yield "no-seen-cards", "incomplete", _NO_SEAT
        return
    hand = layout.hands.get(seat, ())
    lacks_suits = any(face.endswith(NO_SUIT) for face in typed.own)
    if lacks_suits and layout.game.about.name not in ("doudizhu", "blackjack"):
        yield "no-seen-cards", "incomplete", _NO_SUITS
    mine = [*hand, *layout.board, *layout.draws]
    anywhere = dict.fromkeys([*layout.board, *deck.faces])
    typed = Typed(_with_suits(typed.own, deck.at(mine)), _with_suits(typed.table, deck.at(anywhere)))
    if (opened := len(deck.at(hand))) < len(hand):
        yield "card-not-opened", "incomplete", _HAND_CLOSED.fill(opened=opened, count=len(hand))
    elif mismatch := _mismatch(deck, hand, typed):
        yield ("seen-not-as-inferred", "incomplete", _RIVAL) if _fits_rival(deck, seat, typed) else mismatch
    else:
        yield from _coverage(deck, hand, typed)


def _with_suits(typed: Sequence[str], opened: Sequence[str]) -> list[str]:
    """A rank that was typed alone stands for the first opened card of that rank that is still free."""
    free, faces = list(opened), []
    for face in (Counter(typed) & Counter(opened)).elements():
        free.remove(face)
    for face in typed:
        found = next((card for card in free if card != face == any_suit(card)), None)
        if found:
            free.remove(found)
        faces.append(found or face)
    return faces


def _fits_rival(deck: Deck, seat: int, typed: Typed) -> bool:
    """Whether the player typed a whole hand of the other game that this file could be."""
    rival, size = deck.at(deck.layout.rival.get(seat, ())), 5 if deck.layout.game is HOLDEM else 2
    return len(rival) >= size and Counter(typed.own[:size]) == Counter(rival[:size])


def _mismatch(deck: Deck, hand: Sequence[int], typed: Typed) -> _Found | None:
    layout, board = deck.layout, deck.at(deck.layout.board)
    own = Counter(typed.own) - Counter(deck.at([*hand, *layout.board, *layout.draws]))
    table = Counter(typed.table) - Counter(deck.faces.values())
    if not own and not table:
        return None
    cards = _named(deck, (own + table).elements())
    if not layout.is_certain:
        return "seen-not-as-inferred", "incomplete", _NOT_AS_INFERRED.fill(cards=cards)
    dealt = [*layout.board, *layout.draws, *(at for each in layout.hands.values() for at in each)]
    all_open = len(deck.at(dealt)) == len(dealt)
    if layout.draws:
        own_wrong = len(typed.own) >= len(hand) and not own.keys().isdisjoint(typed.own[: len(hand)])
        table_wrong = False
    else:
        has_board = len(board) == len(layout.board)
        own_wrong = has_board or len(typed.own) <= len(hand) + len(board)
        table_wrong = bool(board) and (has_board or len(typed.table) <= len(board))
    if layout.game.about.name == "guandan" and own.total() == 1 and not (table and all_open):
        return "tribute-not-recorded", "incomplete", _TRIBUTE.fill(cards=_named(deck, own))
    if all_open or (own and own_wrong) or (table and table_wrong):
        return "seen-mismatch", "failed", _MISMATCH.fill(cards=cards)
    return "card-not-opened", "incomplete", _NOT_FOUND.fill(cards=cards)


def _coverage(deck: Deck, hand: Sequence[int], typed: Typed) -> Iterator[_Found]:
    """Every typed card is opened. Had the hand not to come first, one of it could pass for a public card."""
    layout, held, board = deck.layout, Counter(deck.at(hand)), deck.at(deck.layout.board)
    is_landlord = layout.takes_board and Counter(typed.own) == held + Counter(board)
    if Counter(typed.own[: len(hand)]) != held and not is_landlord:
        yield "no-seen-cards", "incomplete", _HAND_NOT_SEEN.fill(count=len(hand))
    elif not typed.own and not typed.table:
        yield "no-seen-cards", "incomplete", _NOTHING_SEEN
    elif layout.game is HOLDEM and len(typed.own) == 5:
        yield "no-seen-cards", "incomplete", _FIVE
    further = Counter(typed.own) - held + Counter(typed.table)
    public = further - Counter(deck.at(layout.draws))
    # With a public position closed, another seat's card could stand in for the one that lies there.
    has_gap = deck.at(layout.board[: len(board)]) != board
    if has_gap or (len(board) < len(layout.board) and public - Counter(board)):
        yield "card-not-opened", "incomplete", _BOARD_CLOSED
    elif unseen := Counter(board) - further:
        text = _BOARD_NOT_SEEN.fill(cards=_named(deck, unseen.elements()))
        yield "board-not-seen", "incomplete" if public else "warning", text
    if typed.own or typed.table:
        yield "seen-matches", "note", _MATCHES.fill(cards=_named(deck, [*typed.own, *typed.table]))


def _named(deck: Deck, faces: Iterable[str]) -> Text:
    return card_names(deck.layout.game, list(faces))
