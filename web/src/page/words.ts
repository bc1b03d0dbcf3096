/** The page's own words. Those of findings are in reasons.ts and advice.ts. */
import { text as t, type Text } from "../games/text";

export type Language = keyof Text;
export const LANGUAGE_TAGS = { en: "en", zh: "zh-Hans" };

/** The keys are the `data-text` attributes of index.html. */
export const FORM: Record<string, Text> = {
  title: t("fairdeal verifier", "fairdeal 发牌验证"),
  intro: t(
    "Check that your cards were dealt fairly. This page works offline, and your files never leave this device.",
    "验证发给你的牌有没有被动过手脚。本页面可离线使用，文件不会离开你的设备。",
  ),
  bundles: t("1. The dealer's bundle", "1. 发牌方提供的证明文件"),
  bundlesHint: t(
    "The record that you downloaded from the game. Choose or drop one file, several, or a zip.",
    "从游戏里下载的对局记录。可选择或拖入一个或多个文件，也可以是 zip 压缩包。",
  ),
  chooseBundles: t("Choose bundles", "选择证明文件"),
  receipt: t("2. Your receipt", "2. 你的回执"),
  receiptHint: t(
    "The file that your own device saved as you played. One sent by the dealer proves nothing.",
    "对局时你自己的设备保存的文件。发牌方发来的回执不能作数。",
  ),
  chooseReceipt: t("Choose receipt", "选择回执"),
  pin: t("Check who the dealer is, and which game (optional)", "核对发牌方身份和玩法（选填）"),
  key: t("The dealer's public key", "发牌方公钥"),
  keyHint: t(
    "Paste the 64 characters that the operator has published. Do not copy them from these files.",
    "请粘贴平台公布的 64 位公钥，不要从待验证的文件里复制。",
  ),
  hash: t("The hash of the game's definition", "玩法定义的哈希值"),
  hashHint: t(
    "Only for a game that has a definition. Paste the 64 characters that were published with its rules.",
    "仅适用于带玩法定义的游戏。请粘贴随规则一起公布的 64 位哈希值。",
  ),
  verify: t("Verify", "开始验证"),
  clear: t("Clear", "清空"),
};

export const HEADINGS = {
  verified: t("Verified", "验证通过"),
  failed: t("Failed", "验证未通过"),
  incomplete: t("Incomplete", "无法完全验证"),
  refused: t("Could not check", "文件或输入有误"),
  error: t("The verifier stopped", "验证程序出错"),
};

export const MEANINGS = {
  verified: t(
    "The deck held the right cards, and was locked before your randomness went into the shuffle. Every card that you saw came from that shuffle.",
    "整副牌不多不少，先锁定、再加入你的随机数洗牌。你看到的每一张牌都来自这样洗出的牌序。",
  ),
  failed: t(
    "A check did not hold. Do not rely on this match having been dealt fairly.",
    "有检查项不成立，不能认为这场对局的发牌是公平的。",
  ),
  incomplete: t(
    "No check failed, but something needed is missing. This neither proves nor rules out cheating.",
    "没有查出错误，但缺少必要的材料，既不能证明作弊，也不能排除作弊。",
  ),
  refused: t("This is not a verdict, and it accuses nobody.", "这不是验证结论，也不代表任何一方有问题。"),
  error: t(
    "This is not a verdict, and says nothing about the deal. Try again, or use a newer browser, a computer or the fairdeal command line.",
    "这不是验证结论，与发牌是否公平无关。请重试，或换用较新的浏览器、电脑或 fairdeal 命令行工具。",
  ),
};

export const LIMITS = [
  t(
    "That the server kept your cards secret. It knows them all, and its bots could use that.",
    "服务器是否泄露了你的牌。它知道所有的牌，它的机器人也可能利用这一点。",
  ),
  t(
    "That the other players are real people, or saw the same record as you.",
    "其他玩家是不是真人，他们看到的记录是否与你的相同。",
  ),
  t(
    "That your receipt and this page are genuine. Software from the operator could lie, so get this page from a source that you trust.",
    "你的回执和本页面自身是否可信。平台提供的软件可能造假，请从你信任的渠道获取本页面。",
  ),
];

export const WORDS = {
  reading: t("Reading the files…", "正在读取文件…"),
  checking: (percent: number) => t(`Checking… ${percent}%`, `正在验证… ${percent}%`),
  tally: (good: number, all: number) =>
    t(`Deals verified: ${good} of ${all}`, `共 ${all} 局，${good} 局通过`),
  folded: (count: number) =>
    t(
      `Deals in which you were put out or folded automatically: ${count}`,
      `有 ${count} 局被系统自动弃牌或被判出局`,
    ),
  reasons: t("Why", "原因"),
  remarks: t("Also worth knowing", "其他提示"),
  advice: t("What to do", "该怎么办"),
  signed: t(
    "The dealer's signature covers this: it signed what is wrong here.",
    "这处问题有发牌方的签名为证。",
  ),
  unsigned: t(
    "The dealer's signature does not cover this, so it does not show who is at fault.",
    "这处问题没有发牌方的签名为证，无法据此认定是谁的责任。",
  ),
  wholeMatch: t("Whole match", "整场对局"),
  deal: (deal: number) => t(`Deal ${deal}`, `第 ${deal} 局`),
  seat: (seat: number) => t(`seat ${seat}`, `座位 ${seat}`),
  check: (check: number) => t(`check ${check}`, `检查项 ${check}`),
  comma: t(", ", "，"),
  semicolon: t("; ", "；"),
  colon: t(": ", "："),
  more: (count: number) => t(`${count} more`, `另有 ${count} 处`),
  details: t("Details", "详情"),
  cards: t("Your cards", "你的牌"),
  deals: t("The deals", "各局情况"),
  tableCode: t("Table code", "牌桌码"),
  compareCodes: t(
    "Compare each deal's table code with the other players, outside the game's own chat. If your codes differ, you were not dealt from the same deck.",
    "请通过游戏以外的渠道，与同桌玩家核对每一局的牌桌码。如果牌桌码不同，你们的牌就不是同一副牌发出来的。",
  ),
  layout: t("How this game deals", "这个游戏的发牌方式"),
  deck: t("The deck", "整副牌"),
  hands: t("Hands", "手牌"),
  nthSeat: (place: number) => t(`seat no. ${place} of those dealt in`, `参加本局的第 ${place} 个座位`),
  stages: t("Stages, turned up in this order", "依次翻开的阶段"),
  opening: t("At the start", "开局"),
  later: t("During play", "对局中"),
  draws: t("Which card a draw brings", "摸到哪张牌"),
  lanes: t(
    "The shuffle sets cards aside for each seat and pile, so the order of drawing does not change them unless those run out. The dealer knows them in advance.",
    "洗牌时已为每个座位和牌堆各留好一列牌。只要这一列没摸完，谁先摸都不影响结果。发牌方事先知道这些牌。",
  ),
  fresh: t(
    "Each card is picked with new randomness after its draw is recorded, so the dealer does not know it in advance.",
    "每次摸牌先记录在案，再用新的随机数抽出这张牌，发牌方事先并不知道。",
  ),
  leftToTable: t("Left to the table, which the operator runs", "由发牌方决定的事"),
  whenToAct: t(
    "Whose turn it is, which plays count, and when to take a step or end a deal once the definition allows it.",
    "轮到谁、出牌是否合规，以及在玩法定义允许的范围内何时进行下一步、何时结束一局。",
  ),
  none: t("None", "无"),
  count: (cards: number) => t(cards === 1 ? "1 card" : `${cards} cards`, `${cards} 张`),
  dealt: t("Dealt to you", "起手牌"),
  drawn: t("Drawn later, in order", "之后摸到的牌（按顺序）"),
  received: t("From other players", "其他玩家给你的牌"),
  taken: t("From other players, or from a pile", "从其他玩家或牌堆得到的牌"),
  shownPrivately: t("Shown to you alone", "只给你看过的牌"),
  round: (round: number) => t(`Round ${round}`, `第 ${round} 轮`),
  moreRounds: (count: number) => t(count === 1 ? "1 more round" : `${count} more rounds`, `其余 ${count} 轮`),
  facts: t("Seen by everyone", "公开信息"),
  unconfirmed: t(
    "This deal was not verified, so its cards are not confirmed.",
    "这一局没有通过验证，牌面未经确认。",
  ),
  checked: t("What was checked", "验证内容"),
  proofs: t("Proofs and rules", "证明与规则"),
  proofsHold: t(
    "They hold. On its own, that does not show that your cards were fair.",
    "成立。但仅凭这一点，还不能说明发给你的牌是公平的。",
  ),
  allHold: t("They hold.", "全部成立。"),
  proofsFail: t("They do not hold, or could not be checked.", "不成立，或未能检查。"),
  game: t("Game", "玩法"),
  players: t("Players", "玩家"),
  you: t(" (you)", "（你）"),
  match: t("Match", "对局编号"),
  pinned: t("This is the key that you entered.", "与你填写的公钥一致。"),
  otherKey: t("This is not the key that you entered.", "与你填写的公钥不一致。"),
  unpinned: t(
    "Anyone can make a key. Enter the operator's published one to check who signed.",
    "任何人都能生成公钥。填写平台公布的公钥，才能确认是谁签的名。",
  ),
  hashPinned: t("This is the hash that you entered.", "与你填写的哈希值一致。"),
  otherHash: t("This is not the hash that you entered.", "与你填写的哈希值不一致。"),
  hashUnpinned: t(
    "Any change to the definition changes its hash. Enter the published one to check that this is that game.",
    "玩法定义有任何改动，哈希值都会变。填写公布的哈希值，可以确认玩的正是那个游戏。",
  ),
  limits: t("What this does not prove", "验证不能证明什么"),
  noFiles: t("Choose a bundle and your receipt first.", "请先选择证明文件和回执。"),
  oneReceipt: t("Choose only one receipt.", "只能选择一份回执。"),
  badKey: t(
    "A dealer's public key is 64 characters, each 0 to 9 or a to f.",
    "发牌方公钥应为 64 位，只含数字 0–9 和字母 a–f。",
  ),
  badHash: t(
    "A definition's hash is 64 characters, each 0 to 9 or a to f.",
    "玩法定义的哈希值应为 64 位，只含数字 0–9 和字母 a–f。",
  ),
  unreadable: t(
    "The file could not be read. It may be a folder, or have changed. Choose it again.",
    "无法读取。它可能是文件夹，或者已被改动，请重新选择。",
  ),
};
