/** Compares the decks with the commitments and seeds that the player saved. */
import { refuse } from "../formats/refusal";
import { ascending } from "../games/lists";
import type { Outcome } from "../typed/compare";
import type { ShuffledDeck } from "./deck";
import { failure, gap, outcome } from "./outcomes";
import type { Proof } from "./proofs/formats";
import type { ProofInput } from "./report";

/** Copied hex comes with spaces, capitals, full-width letters and invisible characters. A blank value is none. */
function hexValues(given: readonly string[] = [], en: string, zh: string): string[] {
  const values = given
    .map((each) =>
      each
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s\p{Cf}]/gu, ""),
    )
    .filter(Boolean);
  if (!values.every((value) => /^[0-9a-f]{64}$/.test(value)))
    refuse(
      `The ${en} must be 64 hexadecimal digits. Copy it again.`,
      `${zh}应为 64 位十六进制字符，请重新复制。`,
    );
  return values;
}

const noOwnSeed = (en: string, zh: string) =>
  gap(
    "own-contribution-missing",
    `${en}, so the site alone may have chosen its order.`,
    `${zh}，所以它的顺序可能完全由网站决定。`,
  );

export class Saved {
  readonly seat: number | null;
  /** Whether a commitment, or a seed, was given that fits no file. */
  readonly strayCommitment: boolean;
  readonly straySeed: boolean;
  private readonly commitments: string[];
  private readonly seeds: string[];

  /** Throws `Refusal`. */
  constructor(
    private readonly decks: readonly ShuffledDeck[],
    { commitments, seeds, seat, typed = [] }: Omit<ProofInput, "files">,
  ) {
    const { seats } = decks[0].proof;
    if (seat !== undefined && !seats.includes(seat))
      refuse(
        `The file has no seat ${seat}. Its seats are ${seats.join(", ")}.`,
        `文件中没有座位 ${seat}；座位有：${seats.join(", ")}。`,
      );
    this.commitments = hexValues(commitments, "commitment", "承诺值");
    this.seeds = hexValues(seeds, "seed", "种子");

    const places = this.seeds.map(
      (seed) => decks.map((deck) => deck.seatsWithSeed(seed)).find(({ length }) => length) ?? [],
    );
    const credited = [...new Set(places.flat())];
    if (seat === undefined && (this.seeds.length ? credited.length > 1 : typed.length > 0))
      refuse("Say which seat was yours, counted from 0.", "请填写你的座位（从 0 开始编号）。");
    this.seat = seat ?? credited[0] ?? null;
    const named = decks.flatMap(({ proof }) => [proof.commitment, proof.previous]);
    this.strayCommitment = this.commitments.some((commitment) => !named.includes(commitment));
    this.straySeed = places.some(({ length }) => length === 0);
  }

  commitmentOf({ proof }: ShuffledDeck): Outcome | null {
    if (this.commitments.includes(proof.commitment)) return null;
    if (this.strayCommitment)
      return failure(
        "deck-not-locked",
        "The file's commitment is not the one that you saved.",
        "文件中的承诺值不是你保存的那一个。",
      );
    return gap(
      "no-receipt",
      "No commitment of yours was given for this deck. Without one saved before play, the file could have been made up afterwards.",
      "你没有提供这副牌的承诺值。没有开局前保存的承诺值，就无法排除文件是事后编造的。",
    );
  }

  seedOf(deck: ShuffledDeck, earlier: readonly ShuffledDeck[]): Outcome | null {
    const [{ seat, decks }, { seeds, seedHashes, seats }] = [this, deck.proof];
    const credited = ascending([...new Set(this.seeds.flatMap((seed) => deck.seatsWithSeed(seed)))]);
    if (seat !== null && credited.includes(seat)) {
      const used = seeds.get(seat);
      if (used === undefined)
        return gap(
          "own-contribution-missing",
          "The file lists your seed's hash, but says that the seed did not arrive. It had no part in the order.",
          "文件列出了你的种子的哈希值，却称没有收到种子。它没有参与排序。",
        );
      if (!earlier.some((each) => each.seatsWithSeed(used).length)) return null;
      return gap(
        "seed-reused",
        "Your seed was revealed for an earlier deck, so the site knew it before it committed to this one.",
        "你的种子在之前的一副牌中已经公开，网站对这副牌作出承诺之前就知道它。",
      );
    }
    const other = credited.join(", ");
    if (other)
      return failure(
        "seed-at-other-seat",
        `The file has your seed at seat ${other}.`,
        `文件把你的种子记在了座位 ${other}。`,
      );
    if (!this.straySeed)
      return noOwnSeed("No seed of yours was given for this deck", "你没有提供这副牌的种子");
    // A seed is wrong only if the place where it belongs is taken. Otherwise it may never have arrived, or it may be
    // that of a deck which is not here.
    const isTaken = (seat === null ? seats : [seat]).every(
      (each) => seeds.has(each) || seedHashes?.has(each),
    );
    if (isTaken && decks[decks.length - 1].proof.epoch < decks.length)
      return failure(
        "wrong-seed",
        "The file has another seed, or another seed's hash, in place of yours.",
        "在本该是你的种子的地方，文件记录的是另一个种子或其哈希值。",
      );
    return noOwnSeed("Your seed is not among those that ordered this deck", "决定这副牌顺序的种子中没有你的");
  }
}

export function* otherSeeds({ seats, seeds, withheld }: Proof): Generator<Outcome> {
  const [kept, silent] = [withheld, seats.filter((seat) => !seeds.has(seat) && !withheld.includes(seat))].map(
    (each) => each.join(", "),
  );
  if (kept)
    yield gap(
      "seed-withheld",
      `The file says these seats committed to a seed and did not reveal it: ${kept}. The site may have seen those seeds, and preferred the order without them.`,
      `文件称这些座位对种子作了承诺却没有公开：${kept}。网站可能已经看到这些种子，却选用了不含它们的顺序。`,
    );
  // A missing list of hashes hides no more than one that lacks an entry, since nothing binds either.
  yield outcome(
    "seeds-not-committed",
    "warning",
    "Nothing binds the other seats' seeds, so one that was dropped or chosen late cannot be detected." +
      (silent && ` That these seats sent none is only the site's word: ${silent}.`),
    "其他座位的种子没有被锁定，因此无法发现被丢弃或事后才选定的种子。" +
      (silent && `这些座位没有提交种子，只是网站的说法：${silent}。`),
  );
}
