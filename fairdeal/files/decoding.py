"""Turns text in any encoding that people save into UTF-8, and names the files that are not text."""

import codecs
import io
import re
from collections.abc import Iterator

from fairdeal.errors import InputError
from fairdeal.text import Text

MAX_FILE_BYTES = 256 * 2**20
TOO_BIG = Text("it is past the limit of 256 MiB", "超过 256 MiB 的上限")
NOT_TEXT = Text(
    "it is not a text file in UTF-8, UTF-16 or GB18030", "不是 UTF-8、UTF-16 或 GB18030 编码的文本文件"
)
DOCUMENT = Text(
    "it is a Word or other office document; give the file as it was downloaded",
    "这是 Word 等办公文档，请提供下载的原始文件",
)
WEB_PAGE = Text(
    "it is a web page, perhaps a login or error page; log in and download the file again",
    "这是网页（可能是登录页或错误页），请登录后重新下载文件",
)
_IMAGE = Text(
    "it is an image, which proves nothing; give the file as it was downloaded",
    "这是图片，不能作为证明，请提供下载的原始文件",
)
_PDF = Text("it is a PDF; give the file as it was downloaded", "这是 PDF，请提供下载的原始文件")
_ARCHIVE = Text(
    "it is a {kind} archive, and only zip and gzip are read; unpack it first",
    "这是 {kind} 压缩包，目前只能读取 zip 和 gzip，请先解压",
)

_NOT_FOR_US = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|\0...ftyp(?:hei|mif|avif)", _IMAGE),
    (rb"%PDF-", _PDF),
    (rb"\xd0\xcf\x11\xe0|\{\\rtf", DOCUMENT),
    (rb"bplist00.{0,40}WebMainResource|From: <Saved by|MIME-Version:", WEB_PAGE),
    (rb"Rar!\x1a", _ARCHIVE.fill(kind="RAR")),
    (rb"7z\xbc\xaf", _ARCHIVE.fill(kind="7z")),
    (rb"\xfd7zXZ", _ARCHIVE.fill(kind="xz")),
    (rb"BZh[1-9]1AY", _ARCHIVE.fill(kind="bzip2")),
    (rb".{257}ustar(?:\0|  \0)", _ARCHIVE.fill(kind="tar")),
)
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"\x84\x31\x95\x33", "gb18030"),
)
_CHUNK = 2**18


def to_utf8(data: bytes) -> tuple[bytes, bool]:
    """The text as UTF-8 without a mark, and whether its bytes might instead be meant as GB18030."""
    for pattern, cause in _NOT_FOR_US:
        if re.match(pattern, data, re.DOTALL):
            raise InputError(cause)
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return recoded(data[len(mark) :], encoding), False
    # Every file that we read starts with an ASCII character, which has one zero byte in UTF-16.
    if data[:2].count(0) == 1 and len(data) > 1:
        return recoded(data, "utf-16-le" if data[0] else "utf-16-be"), False
    if b"\0" in data[:64]:
        raise InputError(NOT_TEXT)
    if data.isascii():
        return data, False
    try:
        return recoded(data, "utf-8"), True
    except InputError:
        return recoded(data, "gb18030"), False


def recoded(data: bytes, encoding: str) -> bytes:
    """UTF-8, without any part of a character that was torn off at the very end."""
    end = len(data)
    if not encoding.startswith("utf-16"):
        # An editor may have put a line end after the tear.
        end -= len(data[-8:]) - len(data[-8:].rstrip(b"\r\n"))
    decoder = codecs.getincrementaldecoder(encoding)()

    def pieces() -> Iterator[str]:
        try:
            for start in range(0, end, _CHUNK):
                yield decoder.decode(data[start : min(start + _CHUNK, end)])
        except UnicodeError:
            raise InputError(NOT_TEXT) from None

    if encoding == "utf-8":
        for _ in pieces():
            pass
        torn = len(decoder.getstate()[0])
        return data[: end - torn] + data[end:] if torn else data
    result = io.BytesIO()
    for piece in pieces():
        result.write(piece.encode())
        if result.tell() > MAX_FILE_BYTES:
            raise InputError(TOO_BIG)
    result.write(data[end:])
    return result.getvalue()
