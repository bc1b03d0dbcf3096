/** What a reader can do about each finding. */
import { text as t, type Text } from "../games/text";
import type { Finding, Report } from "../verifier";
import type { RemarkCode } from "../verifier/report";

const ADVICE = {
  signed: t(
    "Keep your files unchanged. Make evidence, which anybody can check on this page, and ask the operator to explain.",
    "请原样保存你的文件，生成证据文件，并要求运营方解释。任何人都可以在本页面查验证据文件。",
  ),
  unsigned: t(
    "Download the bundle again, use your original receipt, and check any key or hash that you entered. If it still fails, keep the files and ask the operator.",
    "请重新下载证明文件，使用未经改动的回执，并核对所填的公钥和哈希值。如果仍未通过，请保存文件并联系运营方。",
  ),
  receipt: t(
    "Add the full receipt from the device that you played on, and the bundles of all earlier deals.",
    "请添加比赛所用设备保存的完整回执，以及之前各局的证明文件。",
  ),
  bundle: t(
    "Add your own seat's bundles, covering every deal. If you do not have them, ask the operator.",
    "请添加你所在座位的证明文件，要包含每一局。如果没有，请向运营方索取。",
  ),
  anyBundle: t(
    "Add bundles that cover every deal: your seat's or the public ones. If you do not have them, ask the operator.",
    "请添加包含每一局的证明文件，你所在座位的或公开版的都可以。如果没有，请向运营方索取。",
  ),
  share: t(
    "A lost connection or a refused play can cause this. So can a dealer that looks at a card, and then says that your share never came. If it happens again, or cost you a pot, keep your receipt and ask the operator.",
    "掉线或出牌被拒都会造成这种情况，但也可能是发牌方先看了牌，再谎称没收到你的解密份额。如果再次出现，或者让你输了这一局，请保存回执并询问运营方。",
  ),
  pattern: t(
    "A lost connection can cause this. If it keeps happening, treat it as a warning: a dishonest dealer can hide behind it.",
    "掉线也会造成这种情况。但如果经常出现就要警惕：不诚实的发牌方可以借此掩盖问题。",
  ),
  otherGame: t(
    "Check the hash that you entered. If it is right, you were not playing the game that was published: keep the files and ask the operator.",
    "请核对所填的哈希值。如果没有填错，你玩的就不是公布的那个游戏，请保存文件并联系运营方。",
  ),
  otherKey: t(
    "Check the key that you entered: it may be another operator's. If it is right, these files were not signed by this operator.",
    "请核对所填的公钥，它可能属于另一个运营方。如果没有填错，这些文件就不是这个运营方签的。",
  ),
  ranAhead: t(
    "An honest dealer refuses such a move and lets you make it again, even on a slow connection. Keep your receipt, and ask the operator to explain.",
    "即使网络很慢，诚实的发牌方也会拒绝这样的操作，让你重新操作。请保存回执，并要求运营方解释。",
  ),
  otherDeal: t(
    "Once that deal has ended, let your device catch up with its table, save this receipt again, and verify again. If it never ends, the dealer may have dropped it for its cards.",
    "等那一局结束、你的设备补收完那一桌的消息后，请重新保存本回执再验证。如果那一局始终不结束，发牌方可能是看过牌后把它丢弃了。",
  ),
};

const privacy = t(
  "The deal itself is not affected. Ask the operator why cards that could stay hidden were given away.",
  "这不影响发牌本身。请向运营方询问，为什么公开了本可保密的牌。",
);
const timeOut = t(
  "If you were away or out of time, this is normal. If not, beware: a dealer can be rid of a deal that it dislikes in this way. Add your whole wallet here to see how often it happens.",
  "如果你当时离开或超时了，这是正常的。否则请警惕：发牌方可以借此甩掉它不想要的牌局。把整个回执夹添加到这里，可以看到这种情况有多频繁。",
);
const layout = t(
  "Compare the game's layout, below, with the rules that the operator told you.",
  "请把下方的发牌方式与运营方告诉你的规则对照一下。",
);
const tableChoice = t(
  "Ask the operator which rule decides this, and watch that it keeps to it. The proofs fix which card comes, and not whether it should have come.",
  "请向运营方问清这一步按什么规则决定，并留意它是否照做。证明只能保证来的是哪张牌，不能保证这张牌该不该发。",
);
const unjudged = t(
  "Such a move can end a deal early, and so bring a new one. Unless the table's own rules allow it, ask the operator to explain.",
  "这样的操作可以让一局提前结束，从而换一副新牌。除非本桌的规则允许，否则请要求运营方解释。",
);

const ON_REMARKS: Partial<Record<RemarkCode, Text>> = {
  "cards-exposed": privacy,
  "hand-exposed": privacy,
  "no-contributions": t(
    "Do not rely on this shuffle. Stay connected as each deal starts, so that your device can take part.",
    "不要信赖这次洗牌。每局开始时请保持在线，让你的设备参与洗牌。",
  ),
  "folded-automatically": timeOut,
  "other-deal-cut-short": timeOut,
  "unequal-hands": layout,
  "stages-undealt": layout,
  "no-winning-shape": unjudged,
  "no-pattern": unjudged,
  "optional-draw": tableChoice,
  "table-picks-seat": tableChoice,
  "unguarded-end": t(
    "A dealer can be rid of a deal that it dislikes in this way. Beware if deals often end before they were played out.",
    "发牌方可以借此甩掉它不想要的牌局。如果经常有牌局没打完就结束，请警惕。",
  ),
  "automatic-draws": t(
    "If that player was away or out of time, this is normal. If not, the dealer chose whether a card was taken.",
    "如果该玩家当时离开或超时了，这是正常的。否则就是发牌方替其决定了要不要这张牌。",
  ),
  stalled: t(
    "A lost connection can cause this. But whoever gives the last share sees a card first, so beware if it often happens when much is at stake.",
    "掉线会造成这种情况。但最后给出解密份额的一方能先看到牌，如果它总在输赢很大的时候发生，就要警惕。",
  ),
  "moves-not-logged": t(
    "They may have come too late, or been against the rules. If they were neither, ask the operator to explain.",
    "这些操作可能送达得太晚，或者不合规则。如果都不是，请要求运营方解释。",
  ),
};

const ON_BLIND_REMARKS: typeof ON_REMARKS = {
  ...ON_REMARKS,
  "hand-exposed": undefined,
  "no-contributions": t(
    "Do not rely on this roll. Stay connected, so that your device can take part.",
    "不要信赖这次掷骰。请保持在线，让你的设备参与。",
  ),
};

/** Undefined for a remark that calls for nothing. */
export const adviceOnRemark = (code: string, mode: Report["mode"] = "dealer"): Text | undefined =>
  (mode === "blind" ? ON_BLIND_REMARKS : ON_REMARKS)[code as RemarkCode];

function adviceFor({ severity, signed, code }: Finding, mode: Report["mode"]): Text {
  if (code === "wrong-dealer-key") return ADVICE.otherKey;
  if (code === "wrong-game") return ADVICE.otherGame;
  if (code === "dealer-ran-ahead") return ADVICE.ranAhead;
  if (severity === "failed") return signed ? ADVICE.signed : ADVICE.unsigned;
  if (code === "other-deal-open") return ADVICE.otherDeal;
  if (code === "share-not-logged") return ADVICE.share;
  if (code === "no-receipt" || code === "no-seen-cards") return ADVICE.receipt;
  if (code !== "card-not-opened" && code !== "deal-not-exported") return ADVICE.pattern;
  return mode === "blind" ? ADVICE.anyBundle : ADVICE.bundle;
}

/** Advice on the findings that decided the verdict. */
export function advice({ findings, verdict, mode }: Report): Text[] {
  return [
    ...new Set(findings.filter(({ severity }) => severity === verdict).map((each) => adviceFor(each, mode))),
  ];
}
