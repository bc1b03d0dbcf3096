/** Puts BluffKing's proofs together hand by hand, and checks each hand with what the player saved for it. */
import { checkProofs } from "../bluffking";
import { parseLoosely } from "../files/layout";
import { orRefusal } from "../files/problem";
import { Refusal } from "../formats/refusal";
import { distinct, grouped } from "./group";
import { compare, setAside, type Entry } from "./sort";
import type { BluffKingResult, PileOptions } from "./types";
import { NOTICES } from "./words";

export interface Hand {
  hand: string;
  files: Entry<"bluffking">[];
}

/** Only what grouping needs. Nothing here is trusted: the checker reads the file again, strictly. */
interface Loose {
  proof?: Loose;
  hand_id?: unknown;
  commitment?: {
    commitment?: unknown;
    context?: { game?: unknown; hand_id?: unknown; epoch?: unknown; previous?: unknown };
  };
}

function deckOf(file: Entry<"bluffking">) {
  const whole = parseLoosely(file.text) as Loose | null | undefined;
  const { hand_id, commitment } = whole?.proof ?? whole ?? {};
  const context = commitment?.context;
  const id = context?.hand_id ?? hand_id;
  return {
    file,
    hand: typeof id === "string" ? id : "",
    reshuffles: context?.game === "colorcards",
    epoch: typeof context?.epoch === "number" ? context.epoch : 0,
    commitment: commitment?.commitment,
    previous: context?.previous,
  };
}

export function groupHands(entries: readonly Entry<"bluffking">[]): Hand[] {
  const decks = distinct(entries, ({ text }) => text.replace(/\s+/g, ""))
    .map(deckOf)
    .sort((a, b) => a.epoch - b.epoch || compare(a.hand, b.hand));
  const chained = decks.filter(({ reshuffles }) => reshuffles);
  // Decks that could be one hand's are checked as one, so that a broken link is found. Otherwise the links decide.
  const oneHand = new Set(chained.map(({ epoch }) => epoch)).size === chained.length;
  const firsts = new Map<(typeof decks)[number], (typeof decks)[number]>();
  for (const deck of chained) {
    const before = chained.find(
      (other) => other.epoch < deck.epoch && (oneHand || other.commitment === deck.previous),
    );
    firsts.set(deck, before ? firsts.get(before)! : deck);
  }
  return [...grouped(decks, (deck) => firsts.get(deck) ?? deck)].map(([{ hand }, own]) => ({
    hand,
    files: own.map(({ file }) => file),
  }));
}

/** Null if the files cannot be used, which they are then marked with. */
export function judgeHand({ hand, files }: Hand, { bluffking = [] }: PileOptions): BluffKingResult | null {
  const texts = files.map(({ item, text }) => ({ name: item.name, text }));
  const entries = bluffking.find((each) => each.hand === hand);
  const entered = orRefusal(() => checkProofs({ ...entries, files: texts }));
  const report =
    entered instanceof Refusal && entries ? orRefusal(() => checkProofs({ files: texts })) : entered;
  if (report instanceof Refusal) {
    for (const { item } of files) setAside(item, NOTICES.unusable(report.text), true);
    return null;
  }
  const refused = entered instanceof Refusal ? entered.text : null;
  return { hand, items: files.map(({ index }) => index), report, refused };
}
