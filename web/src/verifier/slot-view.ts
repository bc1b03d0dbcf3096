/** What a verifier knows of a deal's cards, given its export. */
import { itemAt } from "../formats/builtins";
import { hiddenHash } from "../formats/hashes";
import type { ExportedDeal } from "../formats/messages";
import { isHidden } from "../games/game";
import type { Action, Move, Turning } from "../games/table";
import { demand } from "../protocol/checks";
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
  private readonly named = new Map<number, string>();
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

  /** Check 45, for the entry at that place in the deal. */
  agrees(place: number, seat: number, note: readonly string[]): boolean {
    const slots = this.told[place].flatMap((told) => (told.seat === seat ? told.slots : []));
    return (
      slots.length === note.length && slots.every((slot, i) => (this.opened.get(slot) ?? note[i]) === note[i])
    );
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

  face(slot: number): string | undefined {
    return this.opened.get(slot) ?? this.named.get(slot);
  }

  tell(seat: number, slots: readonly number[]): void {
    this.told[this.told.length - 1].push({ seat, slots: [...slots] });
  }

  find(move: Move, action: Action, pool: readonly number[]): number[] {
    const slots = isHidden(action) ? this.nextHidden(move, action) : this.nextShown(move);
    demand(new Set(slots).size === slots.length && slots.every((slot) => pool.includes(slot)), 18);
    if (isHidden(action)) this.tell(move.seat!, slots);
    else this.name(slots, move.cards);
    return slots;
  }

  turn(slots: readonly number[], faces: readonly string[], how: Turning): void {
    if (how !== "recall") return this.name(slots, faces);
    slots.forEach((slot, i) => demand((this.opened.get(slot) ?? faces[i]) === faces[i], 19));
  }

  private name(slots: readonly number[], faces: readonly string[]): void {
    slots.forEach((slot, i) => {
      demand((this.face(slot) ?? faces[i]) === faces[i], 19);
      this.named.set(slot, faces[i]);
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
