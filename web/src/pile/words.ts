/** What the pile says of a file. A player reads it on a phone, so no next step needs a terminal where there is another way. */
import type { FileKind, OtherKind } from "../files/kinds";
import { joined, text as t, type Text } from "../games/text";
import type { Notice } from "./types";

export const TITLES: Record<FileKind, Text> = {
  bundle: t("Bundle", "证明文件"),
  receipt: t("Receipt", "回执"),
  times: t("A wallet's times", "回执夹的时间记录"),
  evidence: t("Evidence", "证据文件"),
  bluffking: t("BluffKing shuffle proof", "BluffKing 洗牌证明"),
  "bluffking-older": t("BluffKing record, older format", "BluffKing 旧版记录"),
  tenhou: t("Tenhou log", "天凤牌谱"),
  "mahjong-soul": t("Mahjong Soul record", "雀魂记录"),
  definition: t("Game definition", "玩法定义"),
  "secret-key": t("Secret key", "私钥"),
  key: t("Key or hash", "密钥或哈希值"),
  report: t("fairdeal report", "fairdeal 验证报告"),
  "login-page": t("Login or error page", "登录页或错误页"),
  "error-reply": t("Server's error reply", "服务器的错误信息"),
  "web-page": t("Web page", "网页"),
  picture: t("Picture", "图片"),
  video: t("Video or sound", "视频或音频"),
  pdf: t("PDF document", "PDF 文档"),
  office: t("Office document", "Office 文档"),
  "other-archive": t("RAR, 7z or similar archive", "RAR、7z 等压缩包"),
  system: t("System file", "系统文件"),
  empty: t("Empty file", "空文件"),
  note: t("Other text", "其他文本"),
  unreadable: t("Unreadable file", "无法读取的文件"),
};

const AGAIN = t(
  "Remove it, and download or save the file again. If it is inside a zip, get the zip again, or unpack it and add the other files.",
  "请移除它，重新下载或保存。如果它在压缩包里，请重新获取压缩包，或者解压后添加其余文件。",
);
const LOG_IN = t("Remove it, log in, and download the file again.", "请移除它，登录后重新下载文件。");
const ORIGINAL = t(
  "If it shows a bundle or a receipt, add that file itself.",
  "如果它显示的是证明文件或回执的内容，请添加原文件本身。",
);
const NO_PART = t("It plays no part in the result.", "它不影响验证结果。");
const COMMAND_LINE = t(
  "On a computer, the fairdeal command line checks such files: give it to “fairdeal verify”, or send it to somebody who can.",
  "这类文件可以在电脑上用 fairdeal 命令行工具验证：运行“fairdeal verify”，或者把文件发给会用的人。",
);
const NOT_CHECKED = t(
  "This page does not check it, and the result says nothing of it.",
  "本页面不验证这种文件，验证结果与它无关。",
);

const ON_KINDS: Record<OtherKind, [Text, Text | null]> = {
  "bluffking-older": [NOT_CHECKED, COMMAND_LINE],
  tenhou: [NOT_CHECKED, COMMAND_LINE],
  "mahjong-soul": [NOT_CHECKED, COMMAND_LINE],
  definition: [
    t(
      "It gives a game's rules, and holds no deal. A bundle has its own copy.",
      "它只是玩法规则，不含任何牌局。证明文件里已带有一份。",
    ),
    t(
      "To be sure of the game, enter the hash that the operator published.",
      "要确认玩法，请填写运营方公布的哈希值。",
    ),
  ],
  "secret-key": [
    t(
      "Whoever has this key can sign in its owner's name. It was not used, and is not shown.",
      "持有这个私钥的人可以冒用其主人的名义签名。本页面没有使用它，也不会显示它。",
    ),
    t(
      "Remove it, and send it to nobody. If it is the operator's, tell them that it got out.",
      "请移除它，不要发给任何人。如果它是运营方的，请告知对方私钥已泄露。",
    ),
  ],
  key: [
    t("It was not used, and is not shown.", "本页面没有使用它，也不会显示它。"),
    t(
      "If it is the operator's published key, paste it into the box for the key.",
      "如果它是运营方公布的公钥，请把它粘贴到公钥一栏。",
    ),
  ],
  report: [
    t("A report proves nothing, since anybody can edit one.", "报告本身证明不了什么，因为任何人都能改动它。"),
    t("Add the bundle and the receipt that it was made from.", "请添加生成这份报告所用的证明文件和回执。"),
  ],
  "login-page": [
    t("The site sent this page in place of the file.", "网站返回的是这个网页，而不是你要的文件。"),
    LOG_IN,
  ],
  "error-reply": [
    t("The site sent an error in place of the file.", "网站返回的是错误信息，而不是你要的文件。"),
    LOG_IN,
  ],
  "web-page": [
    NO_PART,
    t(
      "If you meant to save a bundle, use the site's download link.",
      "如果你想保存的是证明文件，请使用网站的下载链接。",
    ),
  ],
  picture: [t("A screenshot or a photo cannot be checked.", "截图或照片无法验证。"), ORIGINAL],
  video: [t("A recording cannot be checked.", "录像或录音无法验证。"), ORIGINAL],
  pdf: [NO_PART, ORIGINAL],
  office: [NO_PART, ORIGINAL],
  "other-archive": [
    t(
      "This page cannot open it, so it cannot tell what is inside.",
      "本页面打不开这种压缩包，无法得知里面有什么。",
    ),
    t(
      "Remove it, unpack it with your file manager, and add what comes out.",
      "请移除它，用文件管理器解压后再添加里面的文件。",
    ),
  ],
  system: [NO_PART, null],
  empty: [
    NO_PART,
    t("If it should be a bundle or a receipt, save it again.", "如果它本应是证明文件或回执，请重新保存。"),
  ],
  note: [NO_PART, null],
};

export const seatName = (seat: number | null): Text =>
  seat === null ? t("public", "公开版") : t(`seat ${seat}`, `座位 ${seat}`);

/** Such as "deals 1–3, 5". The numbers ascend. */
export function dealsName(deals: readonly number[]): Text {
  const runs: number[][] = [];
  for (const deal of deals) {
    const run = runs[runs.length - 1];
    if (run?.[1] === deal - 1) run[1] = deal;
    else runs.push([deal, deal]);
  }
  const parts = runs.slice(0, 6).map(([from, to]) => (from === to ? `${from}` : `${from}–${to}`));
  if (runs.length > parts.length) parts.push("…");
  return t(`deal${deals.length > 1 ? "s" : ""} ${parts.join(", ")}`, `第 ${parts.join("、")} 局`);
}

export const listed = (parts: readonly Text[]): Text => joined(parts, t(", ", "，"));

/** The start of a match's id is enough to tell it from the others. */
const place = (match: string, seat: number | null) =>
  listed([t(`match ${match.slice(0, 8)}…`, `比赛 ${match.slice(0, 8)}…`), seatName(seat)]);

/** The parser's causes are clauses, and the others sentences. */
const sentence = (cause: Text) =>
  cause.en.endsWith(".") ? cause : t(`It cannot be read: ${cause.en}.`, `无法读取：${cause.zh}。`);

const notice = (code: Notice["code"], text: Text, next: Text | null = null): Notice => ({ code, text, next });

export const NOTICES = {
  otherKind: (kind: OtherKind) => notice("other-kind", ...ON_KINDS[kind]),
  unusable: (cause: Text) => notice("unusable", sentence(cause), AGAIN),
  notAsNamed: notice(
    "unusable",
    t(
      "It has the name of a bundle or a receipt, but holds neither.",
      "它的文件名像证明文件或回执，内容却不是。",
    ),
    AGAIN,
  ),
  duplicate: notice(
    "duplicate",
    t("The same content is already here, and counts once.", "已有内容相同的文件，只算一次。"),
  ),
  shorterCopy: notice(
    "shorter-copy",
    t(
      "This is an earlier, shorter copy of another receipt here. The longer one is used.",
      "这是另一份回执较早、较短的副本，已采用较长的那一份。",
    ),
  ),
  packedReceipt: notice(
    "packed-with-bundles",
    t(
      "A receipt that comes packed with bundles is not used, since the dealer could have made it.",
      "和证明文件打包在一起的回执不予采用，因为它可能是发牌方伪造的。",
    ),
    t(
      "Add the receipt that your own device saved, by itself. If you made this zip yourself, remove it and add its files unpacked.",
      "请单独添加你自己的设备保存的回执。如果这个压缩包是你自己打的，请移除它，解压后再添加里面的文件。",
    ),
  ),
  packedTimes: notice(
    "packed-with-bundles",
    t(
      "Times that come packed with bundles are not used, since the dealer could have made them.",
      "和证明文件打包在一起的时间记录不予采用，因为它可能是发牌方伪造的。",
    ),
  ),
  otherSeat(match: string, seat: number, own: readonly number[]) {
    const [its, yours] = [place(match, seat), listed(own.map(seatName))];
    return notice(
      "other-seat",
      t(
        `This bundle is for ${its.en}, but your receipt is for ${yours.en}.`,
        `这份证明文件属于${its.zh}，而你的回执属于${yours.zh}。`,
      ),
      t(
        `You need only the bundle for ${yours.en}, which the operator gives you.`,
        `你只需要${yours.zh} 的证明文件，可向运营方索取。`,
      ),
    );
  },
  publicBundle: (blind: boolean) =>
    notice(
      "public-bundle",
      blind
        ? t(
            "This is the public bundle. Your own seat's is here too, and at a blind table either will do.",
            "这是公开版证明文件。你所在座位的证明文件也在，盲发牌桌用哪一份都可以。",
          )
        : t(
            "This is the public bundle. Your own seat's is here too, and is used, since it also proves your cards.",
            "这是公开版证明文件。你所在座位的证明文件也在，它还能证明你的手牌，所以采用了那一份。",
          ),
    ),
  showsFailure: notice(
    "shows-failure",
    t(
      "This file was not needed for your result, but checking it shows a failure.",
      "你的验证结果用不到这个文件，但它本身未通过验证。",
    ),
    t(
      "Read its report, keep the file, and ask the operator to explain.",
      "请查看它的报告，保存好文件，并要求运营方解释。",
    ),
  ),
  bundleMissing(match: string, seat: number, deals: readonly number[], otherReceipts: boolean) {
    const what = listed([place(match, seat), ...(deals.length > 0 ? [dealsName(deals)] : [])]);
    const ask = t("Ask the operator for it, and add it.", "请向运营方索取后添加。");
    const remove = t("If this receipt is another player's, remove it.", "如果这是其他玩家的回执，请移除它。");
    return notice(
      "bundle-missing",
      t(`The bundle for this receipt is missing: ${what.en}.`, `缺少与这份回执对应的证明文件：${what.zh}。`),
      joined(
        otherReceipts
          ? [remove, t("Otherwise ask the operator for that bundle.", "否则请向运营方索取该证明文件。")]
          : [ask],
        t(" ", ""),
      ),
    );
  },
  onlyPublic: (seat: number) =>
    notice(
      "bundle-missing",
      t(
        "Only the public bundle is here, and it cannot prove your own cards.",
        "只有公开版证明文件，它无法证明你自己的手牌。",
      ),
      t(
        `Ask the operator for the bundle for seat ${seat}, and add it.`,
        `请向运营方索取座位 ${seat} 的证明文件后添加。`,
      ),
    ),
  receiptMissing(match: string, seat: number | null) {
    const { en, zh } = place(match, seat);
    return notice(
      "receipt-missing",
      t(`The receipt for this bundle is missing: ${en}.`, `缺少与这份证明文件对应的回执：${zh}。`),
      t(
        "Save your receipt or wallet from the game, on the device that you played on, and add it. If you did not play this match, remove the bundle.",
        "请在比赛所用的设备上，从游戏里保存回执或回执夹后添加。如果你没有参加这场比赛，请移除这份证明文件。",
      ),
    );
  },
  receiptsDiffer(match: string, seat: number) {
    const { en, zh } = place(match, seat);
    return notice(
      "receipts-differ",
      t(
        `Another receipt for ${en} differs from this one. Each has its own report, and the worse counts.`,
        `另有一份${zh} 的回执与这份不一致。两份各有一份报告，以较差的为准。`,
      ),
      t(
        "Keep both. Two devices, or an edit, can cause this: the one that matters is the unchanged receipt from the device that you played on.",
        "请把两份都保存好。用过两台设备或改动过文件都会造成这种情况，应以比赛所用设备上未经改动的回执为准。",
      ),
    );
  },
  twoHistories: notice(
    "two-histories",
    t(
      "This file and another of the same match contradict each other, and the dealer signed both.",
      "这个文件与同一场比赛的另一个文件互相矛盾，而且两者都有发牌方的签名。",
    ),
    t(
      "Keep both files, make evidence, and ask the operator to explain.",
      "请保存好这两个文件，生成证据文件，并要求运营方解释。",
    ),
  ),
};

export const NOT_READ = t(
  "The browser could not read it. It may have been moved, or may not have finished downloading.",
  "浏览器读不到这个文件。它可能已被移走，或者还没下载完。",
);

export const TWO_HISTORIES = t(
  "two of the files that were added tell this match differently",
  "所添加的文件中，有两个对这场比赛的记载不同",
);

export const CAVEATS = {
  evidence: t(
    "An evidence file here proves that a dealer's key broke the protocol.",
    "其中一份证据文件证明，某个发牌方公钥违反了协议。",
  ),
  evidenceOnOthers: t(
    "An evidence file here proves that a key broke the protocol, but it is not the key of any match here.",
    "其中一份证据文件证明某个公钥违反了协议，但这里的比赛用的都不是那个公钥。",
  ),
  setAside: t(
    "A file that your own result did not need shows a failure that the dealer signed.",
    "有一个你的结果用不到的文件未通过验证，且失败之处有发牌方的签名。",
  ),
  doubt: t(
    "A file could not be used, and it may hide a failure. See what is said of it, and then replace or remove it.",
    "有文件未能采用，其中可能藏有问题。请查看对它的说明，然后替换或移除它。",
  ),
  typed: t(
    "The cards that you typed could not be read, so they were not compared.",
    "你输入的牌无法识别，因此没有比对。",
  ),
  neverDealt: t("You were not dealt into any of these matches.", "这些比赛都没有给你发过牌。"),
};
