/** Compares the cards that a player remembers with the proven ones of one deal. */
import { SETS } from "../games/decks";
import { without } from "../games/lists";
import { text, type Text } from "../games/text";
import type { Typed } from "./entries";
import type { WordedFinding } from "./finding";
import { common, union } from "./multiset";
import { anySuit, asReported, familyOf, goesByRank, shortNames, type Deck } from "./names";

/** What a deal's proofs show. Null is a card without a proof. */
export interface Proven {
  /** The seat's cards, however it got them, and those that it alone was shown. */
  held: readonly (string | null)[];
  glimpsed: readonly (string | null)[];
  /** The cards that all seats saw, and those of them that were turned up from the deck and went to no hand. */
  public: readonly string[];
  board: readonly string[];
  unprovenPublic: number;
  /** Whether play began with the seat dealt in. */
  seated: boolean;
}

export type Outcome = Omit<WordedFinding, "deal" | "seat">;

/** An outcome whose sentence names some cards. */
export function aboutCards(
  code: string,
  severity: Outcome["severity"],
  deck: Deck,
  faces: readonly string[],
  say: (names: Text) => Text,
  advice: Text | null = null,
): Outcome {
  const cards = faces.map((face) => asReported(deck, face));
  return { code, severity, text: say(shortNames(deck, faces)), advice, cards };
}

export const matches = (deck: Deck, { own, table }: Typed): Outcome =>
  aboutCards("seen-matches", "note", deck, [...own, ...table], ({ en, zh }) =>
    text(`The cards that you typed agree with this deal: ${en}.`, `你输入的牌与本局相符：${zh}。`),
  );

const unproven = (deck: Deck, faces: readonly string[]) =>
  aboutCards("card-not-opened", "incomplete", deck, faces, ({ en, zh }) =>
    text(
      `These typed cards could not be compared, since not all of your cards in this deal are proven: ${en}.`,
      `本局你的牌并未全部得到证明，因此无法比对你输入的这些牌：${zh}。`,
    ),
  );

function mismatch(deck: Deck, missing: readonly string[], ofOthers: readonly string[]): Outcome {
  const others = shortNames(deck, ofOthers);
  const hint = ofOthers.length
    ? text(
        `Another seat showed or played ${others.en}: if that is where you saw it, type it after "table:". `,
        `其他座位亮出或打出过 ${others.zh}；如果你是在那里看到的，请把它写在“桌面：”之后。`,
      )
    : text("", "");
  const say = ({ en, zh }: Text) =>
    text(
      `You typed cards that this deal did not show you, or not that many times: ${en}. ${hint.en}` +
        "This rests on your word alone: the dealer did not sign what you typed.",
      `你输入的这些牌，本局并没有给你看过，或没有那么多张：${zh}。${hint.zh}` +
        "这一结论仅以你的说法为依据：你输入的内容没有发牌方的签名。",
    );
  const advice = text(
    "Check what you typed, and that it belongs to this deal and seat. If it is right, keep your screenshot " +
      "and the files unchanged, and ask the operator to explain.",
    "请检查输入是否有误，以及是否对应这一局、这个座位。如果没有错，请原样保存截图和文件，并要求运营方作出解释。",
  );
  return aboutCards("seen-mismatch", "failed", deck, missing, say, advice);
}

/** People call a red five a five, and may leave out a suit. Cards typed in full are matched first. */
function lacking(deck: Deck, wanted: readonly string[], seen: readonly string[]): string[] {
  const spare = without(seen, wanted);
  const reds = spare.filter((face) => SETS["red-fives"].includes(face) && familyOf(deck, face));
  return without(
    without(wanted, seen),
    goesByRank(deck) ? spare.map(anySuit) : reds.map((red) => `5${red[1]}`),
  );
}

/** `proven` is null for a deal that proves no card, such as one that failed. */
export function compare(typed: Typed, deck: Deck, proven: Proven | null): Outcome {
  if (proven === null) return unproven(deck, [...typed.own, ...typed.table]);
  const { held, glimpsed, board } = proven;
  const known = (faces: readonly (string | null)[]) => faces.flatMap((face) => face ?? []);
  // One card may be in both lists, as a played one is. So they add up only as far as the deck goes.
  const together = (some: readonly string[], more: readonly string[]) =>
    union(union(some, more), common([...some, ...more], deck.faces));

  const own = together(known([...held, ...board]), common(known(glimpsed), deck.faces));
  const anywhere = together(own, proven.public);
  const notOwn = lacking(deck, typed.own, own);
  const missing = [...notOwn, ...lacking(deck, typed.table, anywhere)];
  if (missing.length === 0) return matches(deck, typed);
  if (!(held.length || proven.seated) || [...held, ...glimpsed].includes(null) || proven.unprovenPublic)
    return unproven(deck, missing);
  return mismatch(deck, missing, without(notOwn, lacking(deck, typed.own, anywhere)));
}
