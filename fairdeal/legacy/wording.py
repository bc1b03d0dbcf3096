"""Findings and advice that the other sites' formats share."""

from collections.abc import Iterable, Mapping

from fairdeal.reporting.report import Finding
from fairdeal.text import Text

NOT_COMMITTED = Finding(
    "deck-not-locked",
    "failed",
    Text(
        "What the site revealed does not give the commitment that you saved.",
        "网站公开的内容算不出你保存的承诺值。",
    ),
)
SITE_CHOSE = Text(
    "The site alone chose the cards. It could have picked a deal that it liked before it committed.",
    "牌完全由网站决定：它可以先挑一副想要的牌，再作出承诺。",
)
EXPOSES = Text(
    "The record exposes every hand, and nothing shows that the site kept them secret during play.",
    "记录会暴露所有人的手牌，也无法证明网站在对局中没有泄露手牌。",
)
UNSIGNED = Text(
    "The record is not signed, so nothing shows that it came from the site.",
    "记录没有签名，无法证明它出自该网站。",
)
# The usual advice suggests --my-seed, which a protocol that takes no seeds refuses.
WITHOUT_SEEDS = {
    "own-contribution-missing": Text(
        "This site takes no seed from its players, so no more can be shown for this game.",
        "该网站不接受玩家的种子，所以这场对局无法证明更多。",
    )
}

_MISMATCH = Text(
    "Get the record again, and check that all you typed or copied is exact and from the same game. If it "
    "still fails, keep it and ask the site. The record is unsigned, so it cannot show who changed it.",
    "请重新获取记录，并确认输入或复制的内容准确且属于同一场对局。若仍不通过，请保留记录并向网站询问。"
    "记录没有签名，无法证明是谁改动的。",
)
_ADVICE: Mapping[str, Text] = {
    "no-receipt": Text(
        "Give the hash that you saved before play with --commitment. One copied afterwards shows nothing.",
        "请用 --commitment 提供你在开局前保存的哈希值。事后才复制的哈希值不能证明任何事。",
    ),
    "own-contribution-missing": Text(
        "If the site let you send a seed of your own, give it with --my-seed. Otherwise no more can be "
        "shown for this game.",
        "如果网站允许你提交自己的种子，请用 --my-seed 提供；否则这场对局无法证明更多。",
    ),
    "no-seen-cards": Text(
        "Type both hole cards that you saw at the table with --seen.",
        "请用 --seen 输入你在牌桌上看到的两张底牌。",
    ),
    "card-not-opened": Text(
        "Ask the site for a record that shows the cards.", "请向网站索取含有牌面的记录。"
    ),
    "seeds-not-committed": Text(
        "Choose a new seed for every hand, and send it only after you have saved the commitment.",
        "每手牌都换一个新种子，并且先保存承诺值，再提交种子。",
    ),
    "place-unconfirmed": Text(
        "Keep the log. The starting hands and the ordinary draws were still compared with the wall.",
        "请保留牌谱。起手牌和正常摸牌仍已与牌山比对。",
    ),
    "weak-hash": Text(
        "Rely on SHA-256 hashes where the site offers them.", "网站提供 SHA-256 时请以它为准。"
    ),
}


def listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def advice_for(finding: Finding, own: Mapping[str, Text]) -> Text | None:
    """`own` is the protocol's advice, which goes first."""
    return own.get(finding.code, _MISMATCH if finding.severity == "failed" else _ADVICE.get(finding.code))
