"""Tells what a file is from its content. This only chooses a reader: the reader checks everything."""

import json
import re
from typing import Literal

from fairdeal.files.decoding import WEB_PAGE
from fairdeal.files.opening import SavedFile
from fairdeal.files.paths import is_named_saved_times
from fairdeal.text import Text

Kind = Literal["bundle", "receipt", "evidence", "game", "key", "saved-times", "other"]

_HEAD_BYTES = 2**20
_FORMATS: dict[str, Kind] = {
    "fairdeal-bundle": "bundle",
    "fairdeal-evidence": "evidence",
    "fairdeal-receipt": "receipt",
    "fairdeal-game": "game",
    "fairdeal-dealer-key": "key",
    "fairdeal-signer-key": "key",
    "fairdeal-storage-key": "key",
    "fairdeal-saved-time": "saved-times",
}
_FORMAT = rb'"format"\s*+:\s*+"(%s)"' % "|".join(_FORMATS).encode()
_FORMAT_FIRST = re.compile(rb"\s*+\{\s*+" + _FORMAT)
OPENING = re.compile(rb"\s*+([\[{])")
_PRIVATE_KEY = rb"\s*+-----BEGIN [A-Z ]*PRIVATE KEY"
_HTML = rb"(?i)<(?:!doctype\s+html|html|head|body|script|meta|form|div|h1)[\s>]"
_OWN_REPORT = "<title>fairdeal (?:report|验证报告)".encode()
_ERROR_FIELDS = {"error", "errors", "message", "msg", "detail", "code", "errcode", "errmsg", "status"}

_REPORT = Text(
    "it is a report that fairdeal wrote, which is no proof; give the file that it was made from",
    "这是 fairdeal 生成的报告，不是证明，请提供生成报告所用的原始文件",
)
_ERROR_REPLY = Text(
    "it is a server's error reply, saved in place of the file; log in and download the file again",
    "这是服务器返回的错误信息，不是要下载的文件，请登录后重新下载",
)


def kind_of(saved: SavedFile) -> Kind:
    """What the file is or, if it is cut off or damaged, what it was."""
    kind = _kind_of_content(saved.data)
    # A wallet's times may be empty or torn, and must not then count as a receipt that cannot be read.
    return "saved-times" if kind in ("other", "receipt") and is_named_saved_times(saved.name) else kind


def _kind_of_content(data: bytes) -> Kind:
    if found := _FORMAT_FIRST.match(data):
        return _FORMATS[found[1].decode()]
    opening = OPENING.match(data)
    if not opening:
        return "key" if re.match(_PRIVATE_KEY, data) else "other"
    in_array = opening[1] == b"["
    first = _first_value(data, opening.end() if in_array else opening.start(1))
    if first is not None:
        fields = first if isinstance(first, dict) else {}
        kind = _FORMATS.get(str(fields.get("format")), "other")
        return "other" if in_array and kind != "receipt" else kind
    # A move may have an argument that is called "format", so one match alone does not settle the kind.
    for name, kind in _FORMATS.items():
        if re.search(rb'"format"\s*+:\s*+"%s"' % name.encode(), data):
            return kind
    return "other"


def mistaken_download(saved: SavedFile) -> Text | None:
    """What was saved in place of the wanted file, if it can be told. Nothing of the content is repeated."""
    head = saved.data[:_HEAD_BYTES].lstrip()
    if head.startswith(b"<") and re.search(_HTML, head):
        return _REPORT if re.search(_OWN_REPORT, head) else WEB_PAGE
    first = _first_value(head, 0)
    if not isinstance(first, dict) or "format" in first:
        return None
    if first.get("verdict") and "findings" in first:
        return _REPORT
    return _ERROR_REPLY if _ERROR_FIELDS & {name.lower() for name in first} else None


def _first_value(data: bytes, start: int) -> object:
    try:
        head = data[start : start + _HEAD_BYTES].decode(errors="replace").lstrip()
        return json.JSONDecoder().raw_decode(head)[0]
    except (ValueError, RecursionError):
        return None
