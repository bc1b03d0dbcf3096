/** What a verifier knows of a deal's cards, given its export. */
import { itemAt } from "../formats/builtins";
import { hiddenHash } from "../formats/hashes";
import type { ExportedDeal } from "../formats/messages";
import { isHidden, type Contrast } from "../games/game";
import type { Action, Move, Turning } from "../games/table";
import { demand, demandFace, demandHeld } from "../protocol/checks";
import type { Match } from "../protocol/match";
import type { Batch, ReplayView } from "../protocol/replay";

/** Cards that an entry adds to a seat's note. */
export interface Told {
  seat: number;
  slots: readonly number[];
}

export class SlotView implements ReplayView {
  /** The faces that the export's openings claim. */
  readonly opened = new Map<number, string>();
  readonly publicSlots = new Set<number>();
  /** What each entry told, up to the one that is being replayed. */
  readonly told: Told[][] = [];
  /** The face that the log first gave a slot, and the place of that entry. */
  private readonly named = new Map<number, { face: string; place: number }>();
  private readonly used = { shown: 0, hidden: 0, batches: 0 };

  constructor(
    private readonly match: Match,
    private readonly number: number,
    private readonly deal: ExportedDeal,
  ) {}

  get usedUp(): boolean {
    return this.used.shown === this.deal.shown.length && this.used.hidden === this.deal.hidden.length;
  }

  /** The slots that a seat has been told of. */
  seenBy(seat: number | null): number[] {
    return this.told.flat().flatMap((told) => (told.seat === seat ? told.slots : []));
  }

  /** The slots that a bundle must open for its owner, and beyond which it should open none. */
  dueTo(owner: number | null): Set<number> {
    return new Set([...this.publicSlots, ...this.seenBy(owner)]);
  }

  /** The slots that the entry at that place in the deal adds to a seat's note. */
  noted(place: number, seat: number): number[] {
    return this.told[place].flatMap((told) => (told.seat === seat ? told.slots : []));
  }

  /** Check 45, for the entry at that place in the deal. */
  agrees(place: number, seat: number, note: readonly string[]): boolean {
    return this.differences(place, seat, note)?.logged.length === 0;
  }

  /** The faces of a note that differ from the opened ones, or undefined if it has the wrong number of cards. */
  differences(place: number, seat: number, note: readonly string[]): Contrast | undefined {
    const opened = this.noted(place, seat).map((slot, i) => this.opened.get(slot) ?? note[i]);
    if (opened.length !== note.length) return undefined;
    const differs = (_: string, i: number) => note[i] !== opened[i];
    return { logged: note.filter(differs), due: opened.filter(differs) };
  }

  revealed({ cards, firstSlot }: Batch): void {
    if (cards.length === 0) return;
    const proofs = itemAt(this.deal.batches, this.used.batches++);
    for (const opening of [proofs?.public, proofs?.own]) {
      opening?.positions.forEach((position, i) => {
        if (position < cards.length && cards.includes(opening.cards[i]))
          this.opened.set(firstSlot + position, this.match.game.faces[opening.cards[i]]);
      });
    }
  }

  /** With a place, it gives the face that was known just after that entry. */
  face(slot: number, place = Infinity): string | undefined {
    const named = this.named.get(slot);
    return this.opened.get(slot) ?? (named && named.place <= place ? named.face : undefined);
  }

  tell(seat: number, slots: readonly number[]): void {
    this.told[this.told.length - 1].push({ seat, slots: [...slots] });
  }

  find(move: Move, action: Action, pool: readonly number[]): number[] {
    const slots = isHidden(action) ? this.nextHidden(move, action) : this.nextShown(move);
    demandHeld(move, slots, pool);
    if (isHidden(action)) this.tell(move.seat!, slots);
    else this.name(slots, move.cards);
    return slots;
  }

  turn(slots: readonly number[], faces: readonly string[], how: Turning): void {
    if (how === "recall") return slots.forEach((slot, i) => demandFace(faces[i], this.opened.get(slot)));
    this.name(slots, faces);
  }

  private name(slots: readonly number[], faces: readonly string[]): void {
    slots.forEach((slot, i) => {
      demandFace(faces[i], this.face(slot));
      if (!this.named.has(slot)) this.named.set(slot, { face: faces[i], place: this.told.length - 1 });
      this.publicSlots.add(slot);
    });
  }

  private nextShown({ cards }: Move): number[] {
    const slots = this.deal.shown.slice(this.used.shown, this.used.shown + cards.length);
    demand(slots.length === cards.length, 22);
    this.used.shown += slots.length;
    return slots;
  }

  private nextHidden(move: Move, action: Action): number[] {
    const item = itemAt(this.deal.hidden, this.used.hidden++);
    demand(item !== undefined && item.slots.length === action.least, 22);
    const descend = item.slots.some((slot, i) => i > 0 && slot < item.slots[i - 1]);
    demand(!descend, 22);
    demand(hiddenHash(this.match.header.match, this.number, move.seat!, item) === move.hidden, 20);
    return [...item.slots];
  }
}
