/** The verdict on BluffKing's shuffle proofs: each deck against itself, what was saved and seen, and the deck before. */
import { refuse } from "../formats/refusal";
import { text } from "../games/text";
import type { Outcome } from "../typed/compare";
import { exampleFor } from "../typed/example";
import { worse, type WordedFinding } from "../typed/finding";
import type { ShuffledDeck } from "./deck";
import { againstEarlier, readDecks } from "./links";
import { gap, outcome } from "./outcomes";
import type { ProofInput, ProofReport } from "./report";
import { otherSeeds, Saved } from "./saved";
import { againstSeen, readSeen } from "./seen";
import { adviceFor, faultInWords, limitsOf, SHOWS } from "./words";

export { recogniseBluffKing, type BluffKingKind } from "./recognise";
export type * from "./report";

/** Each of these already tells of a commitment or a seed that fits no file. */
const EXPLAINING = ["deck-not-locked", "wrong-seed", "own-contribution-missing", "deck-missing"];

/** Throws `FileRefusal` for a file that cannot be judged, and `Refusal` for anything else that was given wrongly. */
export function checkProofs(input: ProofInput): ProofReport {
  if (input.files.length === 0) refuse("There is no file to check.", "没有可供验证的文件。");
  return judgeDecks(readDecks(input.files), input);
}

/** A deck checks its proofs only once, so it can be judged again cheaply with what the player gives next. */
export function judgeDecks(decks: readonly ShuffledDeck[], input: Omit<ProofInput, "files">): ProofReport {
  const [{ proof, layout }, saved] = [decks[0], new Saved(decks, input)];
  const [{ seat }, { game, title }] = [saved, layout];
  const typed = readSeen(
    input.typed ?? [],
    layout,
    decks.map((_, place) => place + 1),
  );

  const findings: WordedFinding[] = [];
  const add = (found: Outcome | null, deal: number | null, seat: number | null = null) =>
    found && findings.push({ ...found, advice: adviceFor(found), deal, seat });
  decks.forEach((deck, place) => {
    const [number, earlier] = [place + 1, decks.slice(0, place)];
    add(saved.commitmentOf(deck), number);
    add(saved.seedOf(deck, earlier), number, seat);
    if (deck.fault) return add(faultInWords(deck.fault), number, deck.fault.seat);
    const rest = [
      otherSeeds(deck.proof),
      againstEarlier(deck, earlier),
      againstSeen(deck, seat, typed.get(number)),
    ];
    for (const found of rest.flatMap((each) => [...each])) add(found, number);
  });
  if ((saved.strayCommitment || saved.straySeed) && !findings.some(({ code }) => EXPLAINING.includes(code))) {
    const leftOver = gap(
      "deck-missing",
      "You gave a commitment or a seed that belongs to none of these files.",
      "你提供的某个承诺值或种子不属于这些文件中的任何一份。",
    );
    add(leftOver, null);
  }
  if (seat !== null && input.seat === undefined) {
    const fromFile = outcome(
      "seat-not-given",
      "warning",
      "Your seat was taken from where the file lists your seed, and it decides which cards are yours.",
      "你的座位是根据文件把你的种子记在哪里得出的，而座位决定了哪些牌属于你。",
    );
    add(fromFile, null, seat);
  }

  const example = () => exampleFor(game, layout.board.length > 0, decks.length > 1 ? 1 : undefined);
  return {
    verdict: worse("verified", findings),
    findings,
    deals: decks.map((deck, place) => ({
      deal: place + 1,
      verdict: worse(
        "verified",
        findings.filter(({ deal }) => deal === null || deal === place + 1),
      ),
      ...deck.describe(seat),
    })),
    seat,
    protocol: `bluffking-${proof.scheme}`,
    title: text(
      `BluffKing shuffle proof (${proof.scheme}), ${title.en}`,
      `BluffKing 洗牌证明（${proof.scheme}），${title.zh}`,
    ),
    shows: SHOWS,
    limits: limitsOf(proof),
    game: {
      name: game.name,
      title,
      sets: [...game.sets],
      example: layout.basis === "unknown" ? null : example(),
    },
  };
}
