"""Takes text out of the Markdown fence that it has when it is copied from a chat."""

import re

from fairdeal.errors import InputError
from fairdeal.text import Text

_NEAR = 4096
"""A fence is looked for only this close to either end."""
# Words may stand around the block, but nothing that could start a file of its own and be passed over.
_OPENING = re.compile(rb"([^{<]*?)(`{3,}+|(?<![^\r\n])~{3,}+)(?:[ \t]*+[\w+-]*+[ \t]*+(?=[\r\n]))?")
_AFTER = re.compile(rb"[^{}<]*")
_SPACE = re.compile(rb"\s*+")

_UNCLOSED = Text(
    "it is cut off, or more than a few words follow its code block; copy the whole block, and nothing else",
    "内容不完整，或代码块后面还有别的内容；请完整复制代码块，不要带其他内容",
)
_SEVERAL = Text(
    "it holds several code blocks; save each as a file of its own",
    "其中有多个代码块，请把每个单独存为一个文件",
)


def unfenced(data: bytes) -> bytes:
    """What the fence holds, or the same UTF-8 text if there is no fence."""
    opening = _OPENING.match(data, 0, _NEAR)
    # A fence after a quotation mark on its line may be inside a JSON string.
    if not opening or b'"' in re.split(rb"[\r\n]", opening[1])[-1]:
        return data
    fence, start = opening[2], opening.end()
    end = data.rfind(fence, max(start, len(data) - _NEAR))
    if end < 0 or not _AFTER.fullmatch(data, end):
        if opening[1].strip():
            return data
        raise InputError(_UNCLOSED)
    while end > start and data[end - 1] == fence[0]:
        end -= 1
    if data.find(b"\n" + fence, start, end) >= 0:
        raise InputError(_SEVERAL)
    space = _SPACE.match(data, start, end)
    assert space is not None
    start = space.end()
    # JSON keeps its line numbers for errors. XML allows nothing before its declaration.
    lines = data.count(b"\n", 0, start) if data.startswith((b"{", b"["), start) else 0
    return b"\n" * lines + memoryview(data)[start:end]
