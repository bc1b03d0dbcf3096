"""What a player can do about each finding code."""

from fairdeal.text import Text

_KEEP = Text(
    "{meaning} Keep the bundle and the receipt unchanged, and ask the operator to explain. "
    "`fairdeal evidence` tells whether you can prove it to others.",
    "{meaning}请原样保存证明文件和回执，并要求运营方作出解释。"
    "能否向他人举证，可用 `fairdeal evidence` 查看。",
)

_FAILURES: dict[tuple[str, ...], Text] = {
    ("header-mismatch", "log-mismatch", "broken-link"): Text(
        "Do not rely on this record: a match can have only one history.",
        "不要采信这份记录：一场比赛只能有一份前后一致的记录。",
    ),
    ("entry-out-of-order", "bad-export", "bad-opening", "bad-encoding"): Text(
        "Do not rely on this record: correct dealing software never writes it.",
        "不要采信这份记录：正常的发牌程序不会生成这样的内容。",
    ),
    ("bad-keys", "bad-key-proof", "shuffle-skipped", "forged-shuffle"): Text(
        "Do not accept the deal: others could have known or chosen its order. An honest device stops here, "
        "before it gives a share.",
        "不要认可这一局：别人可能已经知道或选定了牌序。正常的设备会在给出任何解密份额之前就此停止。",
    ),
    ("share-skipped", "bad-share", "bad-share-proof", "bad-choice", "forced-show", "bad-stall"): Text(
        "Do not accept the deal: its cards were not opened as a blind table requires. An honest device stops "
        "here, and gives no further share.",
        "不要认可这一局：开牌的方式不符合盲发牌桌的规则。正常的设备会就此停止，不再给出解密份额。",
    ),
    ("second-lock", "hidden-restart", "deck-not-locked"): Text(
        "Do not accept the deal: its deck could have been chosen after the shuffle was known.",
        "不要认可这一局：牌堆可能是在知道洗牌结果之后才选定的。",
    ),
    ("late-commitment", "double-commitment", "bad-seal", "bad-reveal", "wrong-roll"): Text(
        "Do not accept the deal: its randomness could have been steered.",
        "不要认可这一局：随机结果可能被人操纵。",
    ),
    ("wrong-seats", "wrong-state"): Text(
        "Do not accept the deal: the cards could have been sent to other seats.",
        "不要认可这一局：牌可能被发给了别的座位。",
    ),
    ("wrong-batch-cards", "bad-shuffle-proof"): Text(
        "Do not accept the deal: cards could have been added or taken out.",
        "不要认可这一局：牌堆里可能多了牌或少了牌。",
    ),
    ("wrong-card", "wrong-public-card", "card-not-held", "hidden-move-changed", "bad-decryption-proof"): Text(
        "Do not accept the deal: a card could have been swapped.", "不要认可这一局：可能有牌被调换。"
    ),
    ("illegal-move", "hand-rule-broken"): Text(
        "Do not accept the result: the dealer let a rule be broken.",
        "不要认可这一局的结果：发牌方放行了违规操作。",
    ),
    ("wrong-definition",): Text(
        "Do not accept the deal: it was not dealt by the rules that its name stands for.",
        "不要认可这一局：它并不是按该名称所代表的规则发牌的。",
    ),
    ("forged-move",): Text(
        "Check whether you played this seat on another device too. If not, somebody moved in your name.",
        "请确认你是否还在别的设备上操作过这个座位；如果没有，就是有人冒用了你的名义。",
    ),
}

ADVICE: dict[str, Text] = {
    **{code: _KEEP.fill(meaning=meaning) for codes, meaning in _FAILURES.items() for code in codes},
    "wrong-dealer-key": Text(
        "Compare the key that you gave with the one that the operator publishes. If it is right, do not "
        "trust this file.",
        "请把你输入的公钥与运营方公布的公钥核对一遍；如果没有输错，就不要相信这份文件。",
    ),
    "wrong-game": Text(
        "Compare the hash that you gave with the one that the operator publishes. If it is right, this match "
        "was dealt by other rules.",
        "请把你输入的哈希值与运营方公布的核对一遍；如果没有输错，这场比赛就是按别的规则发牌的。",
    ),
    "dealer-ran-ahead": Text(
        "Ask the operator to explain: correct dealing software refuses such a move. Be wary if it "
        "happens again.",
        "请要求运营方作出解释：正常的发牌程序会拒绝这样的操作。如果再次出现，就要警惕。",
    ),
    "bad-signature": Text(
        "Download the bundle again, and do not edit it. If it still fails, tell the operator.",
        "请重新下载证明文件，不要编辑它；如果仍未通过，请告知运营方。",
    ),
    "receipt-damaged": Text(
        "Copy the receipt again from the device that you played on, and do not edit it.",
        "请从你打牌所用的设备上重新导出回执，不要编辑它。",
    ),
    "no-receipt": Text(
        "Give the whole receipt from the device that you played on with --receipt, and your own seat's "
        "bundles from deal 1 on. Never use a receipt that the operator sends you.",
        "请用 --receipt 指定你打牌所用设备保存的完整回执，并提供你自己座位从第 1 局起的证明文件。"
        "不要使用运营方发给你的回执。",
    ),
    "own-contribution-missing": Text(
        "This cannot be made up afterwards. If you were seated and online, ask the operator why you were "
        "left out, and be wary if it happens again.",
        "这一点事后无法补救。如果你当时在座且在线，请向运营方询问原因；若反复出现，就要提高警惕。",
    ),
    "contribution-withheld": Text(
        "Such a deal can never be verified. A lost connection can cause it, but so can a dealer that "
        "chooses among shuffles: be wary if it happens often.",
        "这样的牌局永远无法通过验证。原因可能是有人掉线，也可能是发牌方在挑选洗牌结果；若经常出现，就要提高警惕。",
    ),
    "no-seen-cards": Text(
        "Let your device reconnect and catch up, then copy the whole receipt and verify again.",
        "请让你的设备重新联网补齐记录，再导出完整的回执重新验证。",
    ),
    "card-not-opened": Text(
        "Ask the operator for your own seat's bundle, with a proof for every card that you saw.",
        "请向运营方索取你自己座位的证明文件，其中应包含你见过的每一张牌的证明。",
    ),
    "deal-aborted": Text(
        "Ask the operator why the deal was stopped. A server fault can cause it, but be wary if it happens "
        "often, or when your cards are good.",
        "请向运营方询问中止的原因。服务器故障也会导致中止；但若经常发生，或总在你牌好时发生，就要提高警惕。",
    ),
    "deal-not-exported": Text(
        "Once the deal has ended, ask the operator for its bundle, and verify all the bundles together.",
        "请在该局结束后向运营方索取它的证明文件，再把所有证明文件放在一起验证。",
    ),
    "cards-exposed": Text(
        "Tell the operator that its bundles give away hidden cards, and do not pass this one on.",
        "请告知运营方其证明文件泄露了暗牌，并且不要转发这份文件。",
    ),
    "other-deal-open": Text(
        "If that deal is still being played, verify again when it has ended. If you left it, let your device "
        "catch up with that table. If it never ends, ask the operator why, and be wary if it happens again.",
        "如果那一局仍在进行，请等它结束后再验证；如果你已离桌，请让设备补齐那一桌的记录。"
        "如果它一直不结束，请向运营方询问原因；若反复出现，就要提高警惕。",
    ),
    "hand-exposed": Text(
        "Tell the operator that it gives away cards which a player chose not to show.",
        "请告知运营方：它公开了玩家本人没有亮出的牌。",
    ),
    "no-contributions": Text(
        "Ask the operator why no player took part in the shuffle. Do not rely on such a deal.",
        "请向运营方询问为何没有玩家参与洗牌，不要采信这样的牌局。",
    ),
    "folded-automatically": Text(
        "If you were at the table and in time, ask the operator why. Be wary if it happens deal after deal.",
        "如果你当时在座且没有超时，请向运营方询问原因；若一局接一局地发生，就要提高警惕。",
    ),
    "other-deal-cut-short": Text(
        "Nothing, if you let that deal run out yourself. Otherwise verify your whole wallet, which counts "
        "such deals.",
        "如果那一局是你自己没有操作，就无需处理；否则请验证整个回执夹，其报告会统计这类牌局。",
    ),
    "unequal-hands": Text(
        "Compare what this report says that each seat is dealt with the rules that you were told.",
        "请把报告中的发牌方式与运营方告诉你的规则核对一下。",
    ),
    "optional-draw": Text(
        "Ask the operator what rule decides this, and watch whether it keeps to it. The proofs fix which "
        "card comes, and not whether it had to come.",
        "请向运营方问清这一步按什么规则决定，并留意它是否照做。证明只能保证来的是哪张牌，不能保证这张牌该不该发。",
    ),
    "table-picks-seat": Text(
        "Ask the operator what rule picks the seat, and watch whether it keeps to it.",
        "请向运营方问清按什么规则选定座位，并留意它是否照做。",
    ),
    "unguarded-end": Text(
        "Be wary if deals end before you could play, above all when your cards are good. Verifying your "
        "whole wallet counts such deals.",
        "如果牌局常在你操作之前就结束，尤其是在你牌好的时候，就要提高警惕。验证整个回执夹可以统计这类牌局。",
    ),
    "play-decided-cards": Text(
        "Nothing, if the game's rules work that way, as with a kitty or the last cards of the stock.",
        "如果规则本来如此（比如底牌，或牌库的最后几张），就无需处理。",
    ),
    "automatic-draws": Text(
        "Nothing, if that player was away or the rules forced the draw. If the seat is yours and you were "
        "playing, ask the operator why.",
        "如果该玩家当时不在，或按规则必须摸牌，就无需处理。如果那是你的座位而你并未离开，请向运营方询问原因。",
    ),
    "drawn-without-you": Text(
        "Nothing: you were out by then. Your receipt does not show that those cards were drawn fairly.",
        "无需处理：那时你已经出局。你的回执不能证明这些牌抽得公平。",
    ),
    "stages-undealt": Text(
        "If the operator showed you further cards, nothing here proves them.",
        "如果运营方还给你看过别的牌，这里没有任何内容能证明它们。",
    ),
    "no-winning-shape": Text(
        "Check whether the house rules allow that hand. If not, ask the operator to have wins judged.",
        "请确认运营方的规则是否允许这种牌型；如果不允许，请要求运营方开启胡牌核对。",
    ),
    "no-pattern": Text(
        "Check whether the house rules allow that play. If not, ask the operator to have plays judged.",
        "请确认运营方的规则是否允许这样出牌；如果不允许，请要求运营方开启出牌核对。",
    ),
    "moves-not-logged": Text(
        "Nothing, if they came too late or were not allowed. Otherwise ask the operator why it dropped them.",
        "如果这些操作来得太晚或不合规则，就无需处理；否则请向运营方询问为何没有采纳。",
    ),
    "automatic-moves": Text(
        "If you were playing at the time, ask the operator why.", "如果你当时并未离开，请向运营方询问原因。"
    ),
    "claim-unchecked": Text("Nothing: hidden cards stay hidden.", "无需处理：暗牌本就不公开。"),
    "came-late": Text("Nothing: they were checked too.", "无需处理：补收的记录同样经过了核对。"),
    "seen-mismatch": Text(
        "Check what you typed, and that it belongs to this deal and seat. If it is right, keep your "
        "screenshot and the files unchanged, and ask the operator to explain.",
        "请检查输入是否有误，以及是否对应这一局、这个座位。如果没有错，请原样保存截图和文件，并要求运营方作出解释。",
    ),
    "seen-matches": Text(
        "Nothing: typed cards never make up for anything else that is missing.",
        "无需处理；不过输入的牌不能代替其他缺少的内容。",
    ),
    "share-not-logged": Text(
        "If the table refused a card that you tried to play or show, that is why. Otherwise ask the operator "
        "what became of your share. A dealer can do this to see a card and then be rid of it.",
        "如果你打出或亮出的牌被牌桌拒绝过，原因就在于此；否则请向运营方询问你的解密份额去了哪里。"
        "发牌方可以借此先看到一张牌，再把它作废。",
    ),
    "stalled": Text(
        "Lost connections happen. Be wary if deals often stall when you are winning, above all at one seat.",
        "掉线在所难免。但如果牌局常在你占优时中断，尤其总是同一个座位，就要提高警惕。",
    ),
    "called-off": Text("Nothing: no card was dealt.", "无需处理：这一局没有发出任何牌。"),
    "sat-out": Text("If you did play in it, tell the operator.", "如果你其实参与了这一局，请告知运营方。"),
}

BLIND_ADVICE: dict[str, Text] = {
    **ADVICE,
    **dict.fromkeys(
        ("second-lock", "hidden-restart"),
        _KEEP.fill(
            meaning=Text(
                "Do not accept the deal: it could have been started again after cards were seen.",
                "不要认可这一局：它可能是在有人看过牌之后重新开始的。",
            )
        ),
    ),
    "no-receipt": Text(
        "Give the whole receipt from the device that you played on with --receipt, and the bundles from deal "
        "1 on. Never use a receipt that the operator sends you.",
        "请用 --receipt 指定你打牌所用设备保存的完整回执，并提供从第 1 局起的证明文件。"
        "不要使用运营方发给你的回执。",
    ),
    "own-contribution-missing": Text(
        "If you played this deal on another device, use that device's receipt. If you were seated and online "
        "on this one, ask the operator why it was left out, and be wary if it happens again.",
        "如果这一局是在别的设备上打的，请改用那台设备的回执。如果你当时就用这台设备在座且在线，"
        "请向运营方询问原因；若反复出现，就要提高警惕。",
    ),
    "contribution-withheld": Text(
        "Such a deal can never be verified. A lost connection can cause it, but so can a dealer that "
        "chooses among rolls: be wary if it happens often.",
        "这样的牌局永远无法通过验证。原因可能是有人掉线，也可能是发牌方在挑选掷骰结果；若经常出现，就要提高警惕。",
    ),
    "card-not-opened": Text(
        "Give your receipt with --receipt: only it can read your hidden cards. A card that still lacks "
        "another seat's share cannot be read at all.",
        "请用 --receipt 指定你的回执：只有它能读出你的暗牌。还缺其他座位解密份额的牌则无法读出。",
    ),
    "deal-aborted": Text(
        "Ask the operator why the deal was stopped. Any seat's lost connection can cause it, but be wary if "
        "it happens often, or when you are winning.",
        "请向运营方询问中止的原因。任何一个座位掉线都可能导致中止；但若经常发生，或总在你占优时发生，就要提高警惕。",
    ),
    "hand-exposed": Text("Nothing: no hidden card was shown.", "无需处理：没有暗牌被亮出。"),
    "no-contributions": Text(
        "Ask the operator why no player took part in the roll. Do not rely on its result.",
        "请向运营方询问为何没有玩家参与掷骰，不要采信它的结果。",
    ),
}
