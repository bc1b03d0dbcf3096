"""Telling from its content which site's format a text belongs to."""

import re

from fairdeal.errors import InputError
from fairdeal.legacy import bluffking, mahjong_soul_files, tenhou
from fairdeal.legacy.bluffking_shuffles import read_shuffle
from fairdeal.legacy.fields import loose_json
from fairdeal.legacy.record import Record
from fairdeal.parsing import parse_json
from fairdeal.text import Text

_FOREIGN = Text(
    "it looks like another site's fairness proof, in a format that fairdeal does not read; it reads "
    "BluffKing's card shuffles and hold'em version 1, Tenhou logs and Mahjong Soul walls",
    "这像是其他网站的公平性证明，fairdeal 不支持这种格式；"
    "支持的有 BluffKing 的洗牌证明和德州扑克第 1 版、天凤牌谱和雀魂牌山",
)

_JSON_KEY = re.compile(r'"([\w -]{1,40})"\s*:')
_SEED_WORDS = re.compile(
    r"(?:server|client)[ _-]?seed|seed[ _-]?(?:hash|commit)|(?:服务器|服务端|客户端)种子", re.IGNORECASE
)
_SHUFFLE_KEYS = {"shuffle_proof", "scheme", "client_seeds", "commitment", "commitments", "commit"}
_OWN_KEYS = {"seed_commit", "hole_cards", "seed_base64", "wall"}


def recognise(text: str) -> Record | None:
    """The record in a text, or `None` if it is nothing of the sort.

    A damaged or unsupported record, or another site's proof, raises `InputError`.
    """
    text = text.lstrip("\ufeff").strip()
    if text.startswith(("{", "[")):
        return _from_json(text)
    if text.startswith("<"):
        return tenhou.read_log(text) if re.search(r"<(!DOCTYPE\s+)?mjloggm\b", text) else None
    if '"shuffle_proof"' in text:
        # Something stands before the proof, and the parser says where.
        return read_shuffle(loose_json(text))
    if _SEED_WORDS.search(text):
        raise InputError(_FOREIGN)
    tenhou.refuse_seedless(text)
    return mahjong_soul_files.read_notes(text)


def _from_json(text: str) -> Record | None:
    # The keys are found without parsing, so that a cut record, or a proof with fractions, is still known.
    keys = set(_JSON_KEY.findall(text))
    if keys & _SHUFFLE_KEYS and (shuffle := read_shuffle(loose_json(text))):
        return shuffle
    if export := mahjong_soul_files.read_export(text):
        return export
    if keys & _OWN_KEYS:
        value = parse_json(text)
        if isinstance(value, dict):
            if len(value.keys() & bluffking.FIELDS) >= 4:
                return bluffking.read_hand(value)
            if "seed_base64" in value:
                return tenhou.read_seed(value)
        if walls := mahjong_soul_files.read_json(value):
            return walls
    tenhou.refuse_seedless(text)
    names = " ".join(keys).lower()
    if _SEED_WORDS.search(names) or ("hash" in names and "nonce" in names and "seed" in names):
        raise InputError(_FOREIGN)
    return None
