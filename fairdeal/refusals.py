"""Why the core refuses to judge some files. A refusal is no verdict, and accuses nobody."""

from fairdeal.text import Text

BAD_PUBLIC_KEY = Text("a dealer's public key is 64 hexadecimal digits", "发牌方公钥应为 64 位十六进制字符")
BAD_GAME_HASH = Text("a definition's hash is 64 hexadecimal digits", "玩法定义的哈希值应为 64 位十六进制字符")

# A header.
OPTION_UNSTATED = Text("the header leaves an option of the game unstated", "比赛信息中缺少游戏选项")
BAD_ROSTER = Text(
    "{game} takes {count} seats, numbered in ascending order, without gaps if their number is fixed",
    "{game} 需要 {count} 个座位，编号须递增；人数固定时编号不能有空缺",
)

# A receipt.
EMPTY_RECEIPT = Text("the receipt is empty", "回执是空的")
NO_HEADER = Text("the receipt does not start with its match's header", "回执的开头不是比赛信息")
BAD_LINE = Text("line {line}: {cause}", "第 {line} 行：{cause}")
MIXED_LINES = Text("it mixes lines of different matches or seats", "其中混有不同比赛或不同座位的内容")

# Files that are not each other's.
NO_BUNDLE = Text("there is no bundle to verify", "没有可验证的证明文件")
MIXED_MATCHES = Text("the bundles are of different matches", "这些证明文件不属于同一场比赛")
MIXED_SEATS = Text("the bundles are for different seats", "这些证明文件不属于同一个座位")
NO_SUCH_SEAT = Text("the bundle is for a seat that is not at the table", "证明文件所属的座位不在本桌")
OTHER_MATCH = Text("the receipt is of another match than the bundle", "回执与证明文件不属于同一场比赛")
OTHER_SEAT = Text(
    "the receipt is seat {theirs}'s, but the bundle is for seat {ours}",
    "回执属于座位 {theirs}，而证明文件属于座位 {ours}",
)
NO_SUCH_DEAL = Text("there is no deal {deal} in these files", "这些文件中没有第 {deal} 局")
VERSION_OF_MODE = Text(
    "the header's version, {version}, is not that of its mode, {mode}",
    "比赛信息的版本（{version}）与其发牌方式（{mode}）不符",
)
BLIND_ALONE = Text(
    "a blind table needs at least two seats, since one alone would know the whole deck",
    "盲发牌桌至少需要两个座位，否则这一个座位会知道整副牌",
)
BLIND_ONLY = Text("only a blind table has such a line or message", "只有盲发牌桌才会有这种记录或消息")
