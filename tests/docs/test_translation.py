"""Keeps the Chinese operator's guide in step with its English originals, section for section."""

import re
from collections import Counter

from tests.support import ROOT

TRANSLATION = "operators.zh.md"
ORIGINALS = ("operators.md", "card-room.md")
BLOCK = re.compile(r"^```.*?^```", re.S | re.M)
LINK = re.compile(r"\]\(([^)#]*)#?([^)]*)\)")


def sections(*names):
    text = "\n".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)
    return re.split(r"^(?=#+ )", text, flags=re.M)[1:]


def heading(section):
    return section.splitlines()[0]


def anchor(section):
    return re.sub(r"[^\w -]", "", heading(section)).strip().lower().replace(" ", "-")


def facts(section):
    """What a translation leaves as it is. Word order differs, so terms and numbers are only counted."""
    prose = BLOCK.sub("", section)
    return {
        "level": section.split()[0],
        "examples": BLOCK.findall(section),
        "terms": Counter(re.findall(r"`[^`]+`", prose)),
        "numbers": Counter(re.findall(r"\d+(?:[,.]\d+)*", LINK.sub("", prose))),
        "bold passages": prose.count("**") // 2,
        "list items and table rows": re.findall(r"^(?:-|\d+\.|\|) ", prose, re.M),
        "links to other pages": Counter(
            link for link in LINK.findall(prose) if link[0] not in ("", TRANSLATION, *ORIGINALS)
        ),
    }


def test_each_section_has_the_facts_of_its_original():
    english, chinese = sections(*ORIGINALS), sections(TRANSLATION)
    assert len(chinese) == len(english) > len(ORIGINALS)
    for original, translated in zip(english, chinese, strict=True):
        assert facts(translated) == facts(original), (heading(original), heading(translated))


def test_links_within_the_translation_lead_to_its_headings():
    chinese = sections(TRANSLATION)
    targets = {target for page, target in LINK.findall("".join(chinese)) if not page}
    assert targets
    assert targets <= {anchor(section) for section in chinese}
