import { text as t } from "../games/text";

/** Most keys are `data-text` attributes of index.html. */
export const FORM = {
  title: t("fairdeal verifier", "fairdeal 发牌验证"),
  intro: t(
    "Were your cards dealt fairly? Check here. Your files never leave this device.",
    "发给你的牌有没有被动过手脚？在这里验证。文件不会离开你的设备。",
  ),
  add: t("Add files", "添加文件"),
  addHint: t(
    "The dealer's bundle, and the receipt or wallet that your own device saved. Add them together or one at a time. Zips and evidence work too.",
    "添加发牌方给的证明文件，以及你自己的设备保存的回执或回执夹。可以分几次添加，压缩包和别人的证据文件也行。",
  ),
  help: t("Where do I get the files?", "这些文件从哪里来？"),
  helpBundle: t(
    "The bundle holds the dealer's proofs. Download it from the game once a deal or match has ended, or ask the operator for it.",
    "证明文件里是发牌方的证明。一局或整场结束后，从游戏里下载，或向运营方索取。",
  ),
  helpReceipt: t(
    "The receipt is your device's own record of a match, and the wallet is all your receipts. Save them from the game on the device that you played on. One that the operator sends you proves nothing.",
    "回执是你的设备自己记下的比赛记录，回执夹是你的全部回执。请在打牌所用的设备上从游戏里导出。运营方发来的回执不能作数。",
  ),
  helpKeep: t(
    "Do not edit them. Both can show your cards, so think before you share them.",
    "不要改动文件内容。两种文件都可能泄露你的手牌，转发前请想清楚。",
  ),
  pins: t("The operator's key (recommended)", "核对运营方的公钥（推荐）"),
  key: t("Dealer's key", "发牌方公钥"),
  keyHint: t(
    "Paste the 64 characters that the operator has published. Do not copy them from these files.",
    "请粘贴运营方公布的 64 位公钥，不要从待验证的文件里复制。",
  ),
  hash: t("Definition's hash", "玩法定义的哈希值"),
  hashHint: t(
    "Only for a game that has a definition. Paste the 64 characters that were published with its rules.",
    "仅适用于带玩法定义的游戏。请粘贴随规则一起公布的 64 位哈希值。",
  ),
  remembered: t("Cards that you remember", "比对你记得的牌"),
  seen: t("Typed cards", "输入的牌"),
  seenHint: t(
    "An app could show one card and save another. Type a line for each deal, starting with its number. Put other seats' cards after “table:”.",
    "客户端有可能显示一张牌，却保存另一张。每局写一行，开头写明第几局；别人亮出的牌写在“桌面：”后面。",
  ),
  subject: t("For which match or hand?", "针对哪一场比赛？"),
  handHint: t(
    "Type your whole hand as it was dealt, and then any public cards after “table:”.",
    "请输入发到手的全部起手牌，公共牌写在“桌面：”后面。",
  ),
  bluffking: t("What you saved on BluffKing", "你在 BluffKing 保存的内容"),
  bluffkingHint: t(
    "Paste what you saved before your seed was revealed, with a line for each deck.",
    "请粘贴你在种子公开之前保存的内容，每副牌一行。",
  ),
  commitments: t("Commitment", "承诺值"),
  seeds: t("Your seed", "你的种子"),
  seat: t("Your seat, counted from 0", "你的座位（从 0 开始编号）"),
  verify: t("Verify", "开始验证"),
  clear: t("Clear all", "全部清空"),
  back: t("Back to files", "返回文件列表"),
};
