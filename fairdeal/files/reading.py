"""Reads a bundle or a receipt, however it was saved. Every error names the file and the cause."""

from codecs import BOM_UTF8
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from fairdeal.core.messages import BUNDLE, Bundle, ReceiptLine, ReceiptStart
from fairdeal.core.receipt import Receipt
from fairdeal.errors import InputError
from fairdeal.files.ambiguity import as_signed, bundle_is_signed, receipt_is_signed
from fairdeal.files.decoding import MAX_FILE_BYTES, TOO_BIG
from fairdeal.files.fences import unfenced
from fairdeal.files.kinds import OPENING, Kind, kind_of, mistaken_download
from fairdeal.files.layouts import parse_any_layout
from fairdeal.files.opening import SavedFile, naming, open_file, unpack, within_memory
from fairdeal.files.paths import AnyPath
from fairdeal.games.catalog import DEFINITION, SHIPPED, AnyDefinition, check_definition, versions_of
from fairdeal.parsing import parse_json, to_line
from fairdeal.shapes import Shape
from fairdeal.text import Text

_SMALL_BYTES = 2**20
# Parsing a bundle whole is quicker, but takes several times its size in memory.
_LARGE_BYTES = 32 * 2**20

_RECEIPT: Shape[Any] = Shape(list[ReceiptStart | ReceiptLine])

_IS_KEY = Text(
    "it is a secret key, which is never needed here; do not share it", "这是密钥文件，这里用不到，请勿外传"
)
_IS_GAME = Text("it holds a game's rules, and no deal", "这是游戏规则文件，其中没有牌局")
_IS_TIMES = Text(
    "it only notes when a wallet saved each deal, and is no bundle, receipt or proof; leave it in the wallet",
    "这个文件只记录回执夹保存每一局的时间，不是证明文件或回执，也不能证明什么；把它留在回执夹里即可",
)
_NOT_BUNDLE: dict[Kind, Text] = {
    "receipt": Text(
        "it is a receipt, not a bundle; give it with --receipt", "这是回执而不是证明文件，请用 --receipt 指定"
    ),
    "evidence": Text(
        "it is evidence, not a bundle; check it with fairdeal evidence --check",
        "这是证据文件而不是证明文件，请用 fairdeal evidence --check 检查",
    ),
    "key": _IS_KEY,
    "game": _IS_GAME,
    "saved-times": _IS_TIMES,
    "other": Text("it is not a fairdeal bundle", "不是 fairdeal 证明文件"),
}
_NOT_RECEIPT: dict[Kind, Text] = {
    "bundle": Text("it is a bundle, not a receipt", "这是证明文件而不是回执"),
    "evidence": Text("it is evidence, not a receipt", "这是证据文件而不是回执"),
    "key": _IS_KEY,
    "game": _IS_GAME,
    "saved-times": _IS_TIMES,
    "other": Text("it is not a fairdeal receipt", "不是 fairdeal 回执"),
}
_NOT_GAME: dict[Kind, Text] = {
    "bundle": Text(
        "it is a bundle, not a game's definition; `fairdeal inspect` tells its game",
        "这是证明文件而不是玩法定义，可用 `fairdeal inspect` 查看其中的玩法",
    ),
    "receipt": Text(
        "it is a receipt, not a game's definition; `fairdeal inspect` tells its game",
        "这是回执而不是玩法定义，可用 `fairdeal inspect` 查看其中的玩法",
    ),
    "evidence": Text("it is evidence, not a game's definition", "这是证据文件而不是玩法定义"),
    "key": _IS_KEY,
    "saved-times": _IS_TIMES,
}
_PACKED_RECEIPT = Text(
    "it is a receipt, and one that is packed with the bundles is never used, since the dealer could have "
    "made it; keep it out of the zip, and give the receipt that your own device saved with --receipt",
    "这是回执。与证明文件打包在一起的回执可能出自发牌方，因此一律不用；"
    "请把它移出压缩包，并用 --receipt 指定你自己设备保存的回执",
)
_BUILT_IN = Text(
    "{name} has no definition: it is built in, so that code can check rules which a definition cannot say. "
    "These games have one: {shipped}",
    "{name} 没有玩法定义：它是内置玩法，由程序核对玩法定义无法表达的规则。有玩法定义的是：{shipped}",
)
_SEVERAL = Text(
    "the archive holds several files, and just one is wanted here", "压缩包里有多个文件，这里只能有一个"
)


def read_bundles(path: AnyPath) -> list[Bundle]:
    """The bundle in a file, or every bundle in a zip."""
    # Unpacking is far quicker than parsing, so an archive that is past a limit is refused first.
    files = list(open_file(Path(path)))[::-1]
    return [bundle_of(files.pop()) for _ in range(len(files))]


def read_bundle(path: AnyPath) -> Bundle:
    """The bundle in a file. An archive must hold nothing else."""
    with naming(path):
        saved = only_file(Path(path))
    return bundle_of(saved)


def read_receipt(path: Path) -> Receipt:
    """The receipt in a file. An archive must hold nothing else, apart from a wallet's times."""
    return read_receipt_with_times(path)[0]


def read_receipt_with_times(path: Path) -> tuple[Receipt, list[SavedFile]]:
    """The same, and the times that were packed with it, as in the zip of a wallet that has one match."""
    files: list[SavedFile] = []
    times: list[SavedFile] = []
    for saved in open_file(path):
        (times if kind_of(saved) == "saved-times" else files).append(saved)
    if len(files) > 1:
        kinds = {kind_of(saved) for saved in files}
        with naming(path):
            if "bundle" in kinds:
                raise InputError(_PACKED_RECEIPT if "receipt" in kinds else _NOT_RECEIPT["bundle"])
            raise InputError(_SEVERAL)
    return receipt_in((files or times)[0]), times


def read_receipt_text(path: AnyPath) -> str:
    """The receipt in a file, in the JSON Lines that its device wrote, which `verify` takes."""
    receipt = read_receipt(Path(path))
    return "".join(map(to_line, (receipt.start, *receipt.lines)))


def bundle_of(saved: SavedFile, *, lazy: bool = False) -> Bundle:
    """With `lazy`, a large bundle's deals are not kept in memory, and can only be sliced and iterated."""
    with naming(saved.name), within_memory():
        return as_signed(saved, partial(_bundle, lazy=lazy), bundle_is_signed)


def receipt_in(saved: SavedFile) -> Receipt:
    with naming(saved.name), within_memory():
        return as_signed(saved, _receipt, receipt_is_signed)


def parse_bundle(text: str) -> Bundle:
    """A bundle from a file's text."""
    return _bundle(_from_text(text))


def parse_saved_receipt(text: str) -> Receipt:
    """A receipt from a file's text."""
    return _receipt(_from_text(text))


def read_game(path: AnyPath) -> AnyDefinition:
    """An operator's own game."""
    with naming(path), within_memory():
        saved = only_file(Path(path))
        if cause := _NOT_GAME.get(kind_of(saved)) or mistaken_download(saved):
            raise InputError(cause)
        definition = check_definition(parse_json(_text(saved, DEFINITION)))
        versions_of(definition)
        return definition


def shipped_game_text(name: str) -> str:
    """A shipped definition as its file is laid out, to read or to start one's own from."""
    if name not in SHIPPED:
        # This refuses a name that no game has.
        versions_of(name)
        raise InputError(_BUILT_IN.fill(name=name, shipped=", ".join(SHIPPED)))
    from fairdeal.games.defined.game import shipped_text

    return shipped_text(name)


def read_small(path: Path) -> str:
    """The text of a key, token or message. The caller names the file in any error."""
    with within_memory():
        return _text(only_file(path), DEFINITION)


def read_document(path: Path, shape: Shape[Any]) -> str:
    """The text of a file that should have this shape, and is not past its limits."""
    with naming(path), within_memory():
        saved = only_file(path)
        if (kind := kind_of(saved)) == "saved-times":
            raise InputError(_IS_TIMES)
        if kind == "other" and (cause := mistaken_download(saved)):
            raise InputError(cause)
        return _text(saved, shape)


def only_file(path: Path) -> SavedFile:
    saved, *more = islice(unpack(path), 2)
    if more:
        raise InputError(_SEVERAL)
    return saved


def _from_text(text: str) -> SavedFile:
    data = text.encode(errors="surrogatepass").removeprefix(BOM_UTF8)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(TOO_BIG)
    return SavedFile("", unfenced(data))


def _bundle(saved: SavedFile, *, lazy: bool = False) -> Bundle:
    if saved.zipped and kind_of(saved) == "receipt":
        raise InputError(_PACKED_RECEIPT)
    _refuse_other_kinds(saved, _NOT_BUNDLE)
    _scan(saved, BUNDLE)
    if len(saved.data) > _LARGE_BYTES:
        from fairdeal.files.large import deal_by_deal

        if bundle := deal_by_deal(saved.data, _checked_bundle, lazy=lazy):
            return bundle
    return _checked_bundle(parse_json(saved.decode()))


def _checked_bundle(value: object) -> Bundle:
    if not isinstance(value, dict) or value.get("format") != "fairdeal-bundle":
        raise InputError(_NOT_BUNDLE["other"])
    return BUNDLE.check(value)


def _receipt(saved: SavedFile) -> Receipt:
    if _refuse_other_kinds(saved, _NOT_RECEIPT) == "other" and len(saved.data) > _SMALL_BYTES:
        raise InputError(_NOT_RECEIPT["other"])
    opening = OPENING.match(saved.data)
    text = _text(saved, _RECEIPT, lines=not (opening and opening[1] == b"["))
    if kind_of(saved) == "other":
        # A file that is cut off before its format is still called cut off.
        parse_json(text)
        raise InputError(_NOT_RECEIPT["other"])
    return parse_any_layout(text)


def _refuse_other_kinds(saved: SavedFile, causes: dict[Kind, Text]) -> Kind:
    """JSON of no known kind is let through, since the parser names its fault more exactly."""
    kind = kind_of(saved)
    if kind != "saved-times":
        saved.require_text()
    if kind == "other":
        if cause := mistaken_download(saved):
            raise InputError(cause)
        if OPENING.match(saved.data):
            return kind
    if kind in causes:
        raise InputError(causes[kind])
    return kind


def _text(saved: SavedFile, shape: Shape[Any], *, lines: bool = False) -> str:
    _scan(saved, shape, lines=lines)
    return saved.decode()


def _scan(saved: SavedFile, shape: Shape[Any], *, lines: bool = False) -> None:
    # A small file is cheap to parse whatever it holds, and the parsed value names a fault more exactly.
    if len(saved.data) > _SMALL_BYTES and OPENING.match(saved.data):
        from fairdeal.files.scanning import scan

        scan(saved.data, shape, lines=lines)
