"""The XML of a Tenhou log, which the site does not always write well-formed."""

import re
from collections.abc import Collection, Mapping
from functools import partial
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from fairdeal.errors import InputError
from fairdeal.text import Text

_FORBIDDEN = Text(
    "this Tenhou log declares a DTD or entities, which no real log does",
    "这份天凤牌谱声明了 DTD 或实体，真正的牌谱不会这样",
)
_BROKEN = Text(
    "this Tenhou log is cut off or is not valid XML; download it again",
    "这份天凤牌谱不完整或不是有效的 XML，请重新下载",
)
_TOO_LARGE = Text("it is far too large for a Tenhou log", "文件远大于天凤牌谱应有的大小")
_TWO_VALUES = Text(
    "this Tenhou log gives {name} twice in one <{tag}>, with different values, so it can be read in two "
    "ways; get the .mjlog from Tenhou itself, and if that is the same, keep it and ask the site",
    "这份天凤牌谱的一个 <{tag}> 中 {name} 出现了两次且值不同，因而有两种读法；"
    "请直接从天凤获取 .mjlog 文件，若仍是如此，请保留文件并向网站询问",
)

_MOST_CHARACTERS = 1_000_000
_ATTRIBUTE = re.compile(r"""\s++(\w++)\s*+=\s*+("[^"<]*+"|'[^'<]*+')""")
_TAG = re.compile(rf"<(\w++)((?:{_ATTRIBUTE.pattern})+)")


def parse(text: str, read: Mapping[str, Collection[str]]) -> Element:
    """The log's root. `read` gives each tag's attributes that matter, and so must have one value."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError(_TOO_LARGE)
    text = _TAG.sub(partial(_without_repeats, read), text)
    try:
        root: Element = fromstring(text, forbid_dtd=True, forbid_entities=True, forbid_external=True)
    except DefusedXmlException:
        raise InputError(_FORBIDDEN) from None
    except (ParseError, ValueError):
        raise InputError(_BROKEN) from None
    return root


def _without_repeats(read: Mapping[str, Collection[str]], match: re.Match[str]) -> str:
    tag = match[1]
    values: dict[str, str] = {}
    for name, quoted in _ATTRIBUTE.findall(match[2]):
        if values.setdefault(name, quoted)[1:-1] != quoted[1:-1] and name in read.get(tag, ()):
            raise InputError(_TWO_VALUES.fill(name=name, tag=tag))
    return f"<{tag}" + "".join(f" {name}={quoted}" for name, quoted in values.items())
