/** Joins a colour-cards deck with its reshuffles, and checks that each follows from the one before. */
import { FileRefusal, naming } from "../files/problem";
import { same } from "../formats/json";
import { text } from "../games/text";
import type { Outcome } from "../typed/compare";
import { printable } from "../typed/names";
import { ShuffledDeck } from "./deck";
import { failure, gap } from "./outcomes";
import { readProof } from "./proofs/formats";
import type { ProofInput } from "./report";

function unrelated(name: string, other: string): never {
  throw new FileRefusal(
    name,
    text(
      `It does not belong with ${printable(other)}. A BluffKing proof is verified alone, but for a colour-cards deck and its reshuffles.`,
      `它与 ${printable(other)} 无关。BluffKing 的证明只能单独验证，只有彩色牌的一副牌及其重洗可以一起验证。`,
    ),
  );
}

/** The files' decks in the order in which they were dealt. A file that does not belong is refused by its name. */
export function readDecks(files: ProofInput["files"]): ShuffledDeck[] {
  const read = files.map(({ name, text }) => ({ name, proof: naming(name, () => readProof(text)) }));
  const stray = read.findIndex(({ proof }) => proof.game !== "colorcards");
  if (read.length > 1 && stray >= 0) unrelated(read[stray].name, read[stray ? 0 : 1].name);
  read.sort((a, b) => a.proof.epoch - b.proof.epoch);
  read.slice(1).forEach(({ name, proof }, last) => {
    const [earlier, other] = [read.slice(0, last + 1).map((each) => each.proof), read[last].name];
    // Either link makes them one game, so that a fault in the other is a finding and no refusal.
    if (!earlier.some(({ roster, commitment }) => proof.roster === roster || proof.previous === commitment))
      unrelated(name, other);
    if (earlier[last].epoch === proof.epoch)
      throw new FileRefusal(
        name,
        text(
          `It stands for the same deck of the game as ${printable(other)}. Add only one of them.`,
          `它与 ${printable(other)} 对应这一局的同一副牌，请只添加其中一份。`,
        ),
      );
  });
  return read.map(({ proof }) => new ShuffledDeck(proof));
}

export function* againstEarlier(
  { proof }: ShuffledDeck,
  earlier: readonly ShuffledDeck[],
): Generator<Outcome> {
  if (earlier.length) {
    const last = earlier[earlier.length - 1].proof;
    const follows = proof.epoch === last.epoch + 1;
    const fits = {
      seats: same(proof.seats, last.seats),
      roster: proof.roster === last.roster,
      previous: proof.previous === last.commitment || !follows,
      epoch: follows || earlier.every((each) => proof.previous !== each.proof.commitment),
    };
    for (const [field] of Object.entries(fits).filter(([, holds]) => !holds))
      yield failure(
        "broken-link",
        `This reshuffle does not follow from the deck before it: ${field} does not fit.`,
        `这次重洗与前一副牌接不上：${field} 不符。`,
      );
  }
  if (proof.epoch !== earlier.length || earlier.some(({ fault }) => fault))
    return yield gap(
      "deck-missing",
      `This is reshuffle ${proof.epoch}, and not every deck before it is here with proofs that hold.`,
      `这是第 ${proof.epoch} 次重洗，但它之前的各副牌有的没有提供，或证明不成立。`,
    );
  // A card that was shuffled in again must have come out again.
  const out = earlier.reduce<number[]>(
    (cards, { proof: { ids, opened } }) => [...cards.filter((id) => !ids.includes(id)), ...opened.values()],
    [],
  );
  const count = proof.ids.filter((id) => !out.includes(id)).length;
  if (earlier.length && count)
    yield gap(
      "discards-not-opened",
      `${count} of the reshuffled cards were not opened in the earlier files, so nothing shows they had been played.`,
      `重洗的牌中有 ${count} 张没有在之前的文件中公开，无法证明它们已被打出。`,
    );
}
