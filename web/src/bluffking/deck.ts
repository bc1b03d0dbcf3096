/** One encrypted shuffle, as a player reads it. */
import { sortFaces } from "../games/faces";
import type { Fact } from "../games/game";
import { ascending } from "../games/lists";
import { text, type Text } from "../games/text";
import { asReported, plain } from "../typed/names";
import { layoutOf, type Layout } from "./layouts";
import { firstFault, type Fault } from "./proofs/checking";
import type { Proof } from "./proofs/formats";
import { seedHash } from "./proofs/hashing";
import type { Basis, DeckReport, Opening } from "./report";

const BASES: Record<Basis, Text> = {
  shown: text("as the site publishes it", "依据网站公开的资料"),
  inferred: text("inferred from the site's rules, and may be wrong", "根据网站的规则推断，可能有误"),
  unknown: text("not known", "未知"),
};

const stated = (en: string, zh: string, value: Text): Fact => ({
  text: text(`${en}: ${value.en}`, `${zh}：${value.zh}`),
  cards: [],
});

export class ShuffledDeck {
  readonly layout: Layout;
  /** The opened positions, from the lowest. */
  readonly positions: number[];
  private checked?: Fault | null;

  constructor(readonly proof: Proof) {
    this.layout = layoutOf(proof);
    this.positions = ascending([...proof.opened.keys()]);
  }

  /** The proofs are checked when this is first asked for, so that a slip in typing is refused without that wait. */
  get fault(): Fault | null {
    return this.checked === undefined ? (this.checked = firstFault(this.proof)) : this.checked;
  }

  /** The faces at those of the positions that are opened. */
  at(positions: readonly number[]): string[] {
    return positions.flatMap((at) => this.layout.faces[this.proof.opened.get(at) ?? -1] ?? []);
  }

  /** The seats that have the seed in the order, or its hash in the list. */
  seatsWithSeed(seed: string): number[] {
    const { seeds, seedHashes, handId } = this.proof;
    const committed = [...(seedHashes ?? [])].filter(([seat, hash]) => hash === seedHash(seed, handId, seat));
    const used = [...seeds].filter(([, other]) => other === seed);
    return [...new Set([...committed, ...used].map(([seat]) => seat))];
  }

  describe(seat: number | null): Omit<DeckReport, "deal" | "verdict"> {
    const [{ handId, seats, withheld }, { facesBasis, basis, hands, board }] = [this.proof, this.layout];
    const about = { handId, seats, withheldSeats: withheld, facesBasis, layoutBasis: basis };
    if (this.fault) return { ...about, dealt: [], board: [], openings: [], facts: [] };
    return {
      ...about,
      dealt: (hands.get(seat ?? -1) ?? []).map((at) => this.reported([at])[0] ?? null),
      board: this.reported(board),
      openings: this.positions.map((position) => this.opening(position)),
      facts: [...this.cards(seat), ...this.facts()],
    };
  }

  private reported(positions: readonly number[]): string[] {
    return this.at(positions).map((face) => asReported(this.layout.game, face));
  }

  private opening(position: number): Opening {
    const { hands, board, draws } = this.layout;
    const seat = [...hands].find(([, hand]) => hand.includes(position))?.[0] ?? null;
    const to =
      seat !== null
        ? "seat"
        : board.includes(position)
          ? "board"
          : draws.includes(position)
            ? "draw"
            : "unknown";
    return {
      position,
      id: this.proof.opened.get(position)!,
      face: this.reported([position])[0] ?? null,
      to,
      seat,
    };
  }

  private cards(seat: number | null): Fact[] {
    const { basis, board, boardTitle, hands, draws, game } = this.layout;
    const rest = this.positions.filter((position) => this.opening(position).to === "unknown");
    const others = [...hands].filter(([other]) => other !== seat);
    const listed: Fact[] = [
      { text: boardTitle, cards: this.reported(board) },
      ...others.map(([other, hand]) => ({
        text: text(`Opened of seat ${other}`, `座位 ${other} 已公开的牌`),
        cards: sortFaces(game.sets, this.reported(hand)),
      })),
      {
        text: text(
          "Drawn, in order, by seats that the file does not name",
          "依次摸出的牌（文件未说明是谁摸的）",
        ),
        cards: this.reported(draws),
      },
      {
        text: text(`Opened at positions ${rest.join(", ")}`, `位置 ${rest.join(", ")} 上公开的牌`),
        cards: this.reported(rest),
      },
    ].filter(({ cards }) => cards.length > 0);
    if (basis !== "unknown" || rest.length === 0) return listed;
    const ids = plain(rest.map((at) => `${at}: ${this.proof.opened.get(at)}`).join(", "));
    return [stated("Opened, as position and card id", "已公开的牌（位置和牌的编号）", ids), ...listed];
  }

  private facts(): Fact[] {
    const [{ epoch, ids, handId, seats, seeds }, { facesBasis, basis }] = [this.proof, this.layout];
    const reshuffle = text(`number ${epoch}, of ${ids.length} cards`, `第 ${epoch} 次，共 ${ids.length} 张`);
    return [
      ...(epoch ? [stated("Reshuffle", "重洗", reshuffle)] : []),
      stated("Hand id", "牌局编号", plain(handId)),
      stated("Seats dealt in", "参与发牌的座位", plain(seats.join(", "))),
      stated("Seats with a seed", "有种子的座位", plain([...seeds.keys()].join(", ") || "-")),
      stated("Which card each id is", "编号对应哪张牌", BASES[facesBasis]),
      stated("Who got each position", "各位置发给谁", BASES[basis]),
    ];
  }
}
