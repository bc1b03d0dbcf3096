/**
 * Turns entries into steps. It follows the deal as the seat's device did, with faces and no true slots, so it
 * cannot show a card before it reached the seat, or one that only a bundle opens.
 */
import { last } from "../../formats/builtins";
import type { Entry, Lock } from "../../formats/messages";
import type { Fact } from "../../games/game";
import { repeat, without } from "../../games/lists";
import { did } from "../../games/moves";
import type { Gain } from "../../games/table";
import { text, type Text } from "../../games/text";
import { Follower, type Note } from "../../protocol/follow";
import type { Match } from "../../protocol/match";
import { cardCount, cardsOf, entryText } from "../entry-words";
import type { ReplayStep, SeenFace } from "../replay-report";

type Effect = ReplayStep["effects"][number];
type TableState = Pick<ReplayStep, "seats" | "piles">;

const sameCards = (a: readonly SeenFace[], b: readonly SeenFace[]) =>
  a.length === b.length && without(a, b).length === 0;

/** Joins the gains of one seat and kind, since a deal may bring its cards one at a time. */
function merged(gains: readonly Gain[]): Gain[] {
  const all = new Map<string, Gain>();
  for (const gain of gains.filter(({ slots }) => slots.length > 0)) {
    const key = `${gain.seat} ${gain.how} ${gain.place?.en}`;
    const { slots = [], faces = [] } = all.get(key) ?? {};
    all.set(key, { ...gain, slots: [...slots, ...gain.slots], faces: [...faces, ...gain.faces] });
  }
  return [...all.values()];
}

export class Narrator {
  readonly steps: ReplayStep[] = [];
  private readonly follower: Follower;
  private factsTold = 0;

  /** `read` gives a blind deal's faces in hindsight, so that a card shows at the step that brings it, before its shares. */
  constructor(
    private readonly match: Match,
    private readonly viewer: number | null,
    private readonly first: Lock,
    private readonly read?: (slot: number) => string | undefined,
  ) {
    this.follower = new Follower(match, viewer ?? -1, first);
  }

  get lastIndex(): number {
    return last(this.steps)?.index ?? this.first.index;
  }

  /** Adds the entry's step, if a player would care about it. Gives false if the entry cannot be followed. */
  tell(entry: Entry, note: Note): boolean {
    const { replay } = this.follower;
    const wait = replay.table?.wait;
    const turning = wait?.kind === "turn" && entry.type === "turn" ? wait : null;
    const exposed = turning?.how === "expose" ? this.holderOf(turning.slots[0]) : undefined;
    const step = this.follow(entry, note);
    if (!step) return false;
    if (exposed !== undefined)
      step.text = did(exposed, this.viewer, text("had cards turned face up", "的牌被亮出"));

    // A fresh draw takes three entries, and only the one that brings the card says anything.
    const reshuffles = last(replay.batches)!.cards.length > 0;
    const quiet =
      entry.type === "seal" ||
      entry.type === "shares" ||
      turning?.how === "recall" ||
      ((entry.type === "lock" || entry.type === "reveals") && !reshuffles);
    if (!quiet || step.effects.length > 0) this.steps.push(step);
    return true;
  }

  /** Adds the step at fault. Its entry takes effect only if a note is given. */
  blame(index: number, words: Text, entry?: Entry, note?: Note): void {
    const before = last(this.steps) ?? { seats: [], piles: [] };
    const step = (entry && note !== undefined && this.follow(entry, note)) || this.stepOf(entry, before);
    this.steps.push({ ...step, index, text: words, atFault: true });
  }

  /** The face that the viewer knows at this point. */
  private faceOf(slot: number): SeenFace {
    const { shares } = this.follower.replay;
    if (!shares) return this.follower.face(slot) ?? null;
    return (shares.sawPrivately(this.viewer ?? -1, slot) ? this.read?.(slot) : shares.face(slot)) ?? null;
  }

  private holderOf(slot: number): number | undefined {
    const { table } = this.follower.replay;
    return table?.seats.find((seat) => table.hand(seat).includes(slot));
  }

  private stepOf(entry: Entry | undefined, { seats, piles }: TableState): ReplayStep {
    const move = entry?.type === "move" ? entry : null;
    return {
      index: this.follower.replay.nextIndex - 1,
      text: entry ? entryText(this.match.game, entry, this.viewer) : text("", ""),
      cards: entry ? [...cardsOf(entry)] : [],
      effects: [],
      seat: move?.seat ?? null,
      automatic: !!move?.auto && move.seat !== null,
      atFault: false,
      seats,
      piles,
    };
  }

  private follow(entry: Entry, note: Note): ReplayStep | null {
    const { replay } = this.follower;
    if (this.follower.takeEntry(entry, note)) return null;
    const step = this.stepOf(entry, this.state());
    const made = entry.type === "move" ? last(replay.table!.moves) : undefined;
    if (made?.move.hidden && made.move.choice) {
      step.cards = made.move.choice.slots.map((slot) => this.faceOf(slot));
    } else if (made?.move.hidden) {
      // The mover's note starts with the cards of its hidden move.
      const size = Number(made.move.args.count ?? made.action.least);
      step.cards = (step.seat === this.viewer && note?.slice(0, size)) || repeat(null, size);
    }
    const facts = replay.table?.facts.slice(this.factsTold) ?? [];
    this.factsTold += facts.length;
    const repeats = ({ cards }: Fact) => cards.length > 0 && sameCards(cards, step.cards);
    step.effects = [
      ...merged(replay.gainsAt(replay.heads.length - 1)).flatMap((gain) => this.gainEffect(gain)),
      ...facts
        .filter((fact) => !(made?.action.shows && repeats(fact)))
        .map((fact) => ({ text: this.addressed(fact.text), cards: repeats(fact) ? [] : [...fact.cards] })),
    ];
    return step;
  }

  /** A game's facts are the same for all seats, so this marks the viewer in them. */
  private addressed({ en, zh }: Text): Text {
    const seat = new RegExp(`([Ss]eat|座位) ${this.viewer}\\b( ?)`, "g");
    return text(en.replace(seat, `$1 ${this.viewer} (you)$2`), zh.replace(seat, `$1 ${this.viewer}（你）`));
  }

  private gainEffect({ seat, how, slots, faces, place }: Gain): Effect[] {
    const own = seat === this.viewer;
    // That the others were dealt their hands too shows on the table.
    if (!own && how === "dealt") return [];
    const { en, zh } = cardCount(faces.length);
    const be = own ? "were" : "was";
    const deed = {
      dealt: text(`${be} dealt ${en}`, `拿到 ${zh}`),
      drawn: text(`got ${en} from the deck`, `摸到 ${zh}`),
      received: text(`received ${en}`, `收到 ${zh}`),
      shown: text(`alone ${be} shown ${en} from ${place?.en}`, `单独看了${place?.zh}中的 ${zh}`),
    }[how];
    const cards = this.read ? slots.map((slot) => this.faceOf(slot)) : faces;
    return [{ text: this.addressed(did(seat, this.viewer, deed)), cards }];
  }

  private state(): TableState {
    const { follower, first } = this;
    const { table } = follower.replay;
    const seats = first.seats.map((seat) => {
      const hand = table?.hand(seat) ?? [];
      const playedOut = () =>
        table!.moves.some(
          ({ move, action }) => move.seat === seat && action.effect === "play" && move.cards.length > 0,
        );
      const out = !!table && (!table.seatsIn.includes(seat) || (hand.length === 0 && playedOut()));
      return { seat, size: hand.length, cards: hand.flatMap((slot) => this.faceOf(slot) ?? []), out };
    });
    return { seats, piles: table?.spread().filter(({ size }) => size > 0) ?? [] };
  }
}
