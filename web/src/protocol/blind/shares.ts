/** Who owes and has given which shares, and what they let somebody read (spec/blind.md, "Shares that are owed"). */
import { fromBase64, fromHex, join, u32 } from "../../crypto/bytes";
import { last } from "../../formats/builtins";
import { hiddenHash, tableCode } from "../../formats/hashes";
import type { EntryOf, SentMove, Shares } from "../../formats/messages";
import { ascending, range } from "../../games/lists";
import type { Action, Move, View } from "../../games/table";
import { demand, demandFace, demandHeld, demandOf, strictlyAscend } from "../checks";
import type { Batch, Replay } from "../replay";

/** The first secret that a device saved for each lock's hash. */
export type Secrets = ReadonlyMap<string, string>;

const NO_SALT = "00".repeat(32);
const LEAST_CLOSED = 20;

interface SeatShares {
  owed: Set<number>;
  given: Map<number, Uint8Array>;
  seen: Set<number>;
  /** The index of each entry whose effects moved a card to or from one of its places. */
  shifts: number[];
}

/** The table code, from each holder's key and shares by slot. Null unless every holder has given a share. */
export function blindCode(lock: string, keys: Uint8Array[], given: SeatShares["given"][]): string | null {
  if (given.some(({ size }) => size === 0)) return null;
  const shares = given.flatMap((own) =>
    ascending([...own.keys()]).flatMap((slot) => [u32(slot), own.get(slot)!]),
  );
  return tableCode(fromHex(lock), join(keys), join(shares));
}

/** Slots are the true ones here, and all parties know the same of them. */
export class ShareBook implements View {
  /** The slots that the rules have made public, whether or not their shares have come. */
  readonly publicSlots = new Set<number>();
  /** Whether the proofs of the entry that is being taken are known to hold. */
  proven = false;
  /** The index of the latest move, whose effects may go on at later entries. */
  private movedAt = 0;
  private readonly seats = new Map<number, SeatShares>();
  /** The faces that the log has named. */
  private readonly named = new Map<number, string>();
  /** The faces that were worked out, by slot and by the secret that it took. */
  private readonly opened = new Map<string, string | undefined>();

  constructor(private readonly replay: Replay) {}

  /** The seats that owe a share, ascending. */
  get owing(): number[] {
    return this.replay.first.seats.filter((seat) => this.of(seat).owed.size > 0);
  }

  owed(seat: number): number[] {
    return ascending([...this.of(seat).owed]);
  }

  hasGiven(seat: number, slot: number): boolean {
    return this.of(seat).given.has(slot);
  }

  sawPrivately(seat: number, slot: number): boolean {
    return this.of(seat).seen.has(slot);
  }

  /** Whether a seat's saved move would be a stale show if it were logged at that index. */
  isStale(seat: number, { action, index }: SentMove, loggedAt: number): boolean {
    return this.opensUnnamed(action) && this.of(seat).shifts.some((at) => at >= index && at < loggedAt);
  }

  /** The batch of a slot of this deal. Its position there is the slot less `firstSlot`. */
  batchOf(slot: number): Batch | undefined {
    return this.replay.batches.find(({ firstSlot, cards }) => slot < firstSlot + cards.length);
  }

  /** The positions of these ascending slots, by ascending batch. One share proof covers each item. */
  byBatch(slots: readonly number[]): { batch: Batch; positions: number[] }[] {
    return this.replay.batches.flatMap((batch) => {
      const positions = slots.flatMap((slot) => (this.batchOf(slot) === batch ? slot - batch.firstSlot : []));
      return positions.length > 0 ? { batch, positions } : [];
    });
  }

  /** The face of a public card that has all its shares. */
  readPublic(slot: number): string | undefined {
    return this.publicSlots.has(slot) ? this.open(slot) : undefined;
  }

  /** The face of a card that a seat can read: a public one, or one for its eyes if the batch has its device's key. */
  read(slot: number, seat: number, secrets: Secrets): string | undefined {
    const face = this.readPublic(slot);
    if (face !== undefined || !this.sawPrivately(seat, slot)) return face;
    const { hash, mix } = this.batchOf(slot)!;
    const secret = secrets.get(hash);
    return mix!.hasKey(seat, secret) ? this.open(slot, seat, secret) : undefined;
  }

  /** The parting slots that a seat has still to give, ascending. Null if it is in, or must stay (spec/blind.md, "Leaving"). */
  parting(seat: number): number[] | null {
    const { table, match } = this.replay;
    const places = this.isOut(seat) ? table!.parting(seat) : null;
    if (!places) return null;
    const { given, owed, seen } = this.of(seat);
    const closed = (slot: number) => !given.has(slot) && !seen.has(slot);
    const wanted = places.wanted.filter(closed);
    const staysClosed = (slot: number) => closed(slot) && !owed.has(slot) && !wanted.includes(slot);
    const left = range(0, match.game.faces.length).filter(staysClosed);
    return places.own.some(staysClosed) || left.length < LEAST_CLOSED ? null : ascending(wanted);
  }

  code(): string | null {
    const { hash, mix } = this.replay.batches[0];
    const given = mix!.holders.map((seat) => this.of(seat).given);
    return blindCode(hash, mix!.keys!, given);
  }

  /** The opening counts as a move at the entry that starts the game. */
  starting(): void {
    this.movedAt = this.replay.nextIndex;
  }

  takeShares(entry: EntryOf<"shares">): void {
    const { seat, slots } = entry;
    const mayGive = (slot: number) => this.of(seat).owed.has(slot) || this.mayPartWith(seat, slot);
    demandOf(seat, slots.length > 0 && strictlyAscend(slots) && slots.every(mayGive), 71);
    this.give(seat, entry);
  }

  // The table's view.

  face(slot: number): string | undefined {
    return this.named.get(slot);
  }

  tell(seat: number, slots: readonly number[]): void {
    for (const slot of slots) {
      this.owe(slot, seat);
      this.of(seat).seen.add(slot);
    }
  }

  publish(slots: readonly number[]): void {
    for (const slot of slots) {
      this.owe(slot);
      this.publicSlots.add(slot);
    }
  }

  shift(seat: number): void {
    this.of(seat).shifts.push(this.movedAt);
  }

  offered({ choice, auto }: Move, { name, effect }: Action): void {
    this.movedAt = this.replay.nextIndex;
    demand(!!choice === (effect === "show" || effect === "mark"), 74);
    demand(!auto || !this.opensUnnamed(name), 75);
  }

  find(move: Move, action: Action, hand: readonly number[]): number[] {
    const seat = move.seat!;
    const { slots, points, proofs } = move.choice!;
    demand(slots.length === action.least, 74);
    if (action.effect === "mark") {
      const descend = slots.some((slot, i) => i > 0 && slot < slots[i - 1]);
      demand(!descend && points === "" && proofs === "", 74);
      const { match, first } = this.replay;
      demand(hiddenHash(match.header.match, first.deal, seat, { slots, salt: NO_SALT }) === move.hidden, 20);
      demandHeld(move, slots, hand);
    } else {
      demandHeld(move, slots, hand);
      const kept = ascending(slots.filter((slot) => !this.hasGiven(seat, slot)));
      demand(kept.length === 0 || !move.auto, 75);
      this.give(seat, { slots: kept, points, proofs });
      this.turn(slots, move.cards);
    }
    return [...slots];
  }

  turn(slots: readonly number[], faces: readonly string[]): void {
    slots.forEach((slot, i) => {
      const face = this.open(slot);
      demand(face !== undefined, 19);
      demandFace(faces[i], face);
      this.named.set(slot, face);
    });
  }

  private of(seat: number): SeatShares {
    if (!this.seats.has(seat))
      this.seats.set(seat, { owed: new Set(), given: new Map(), seen: new Set(), shifts: [] });
    return this.seats.get(seat)!;
  }

  private opensUnnamed(action: string): boolean {
    return this.replay.match.blind!.openUnnamed.includes(action);
  }

  private isOut(seat: number): boolean {
    const { table } = this.replay;
    return !!table && table.seats.includes(seat) && !table.seatsIn.includes(seat);
  }

  private mayPartWith(seat: number, slot: number): boolean {
    const mix = this.batchOf(slot)?.mix;
    const holds = !!mix && mix.waitsFor === null && mix.holders.includes(seat);
    return holds && this.isOut(seat) && !this.hasGiven(seat, slot) && !this.sawPrivately(seat, slot);
  }

  /** Every holder but the `reader` comes to owe its share. */
  private owe(slot: number, reader?: number): void {
    const latest = last(this.replay.table!.moves)?.move;
    for (const seat of this.batchOf(slot)!.mix!.holders) {
      if (seat === reader || this.hasGiven(seat, slot)) continue;
      demandOf(seat, !this.sawPrivately(seat, slot) || (latest?.seat === seat && !latest.auto), 75);
      this.of(seat).owed.add(slot);
    }
  }

  /** `slots` ascend. */
  private give(seat: number, { slots, ...encoded }: Shares): void {
    const [points, proofs] = [fromBase64(encoded.points), fromBase64(encoded.proofs)];
    const parts = this.byBatch(slots);
    demandOf(seat, points.length === 32 * slots.length && proofs.length === 96 * parts.length, 25);
    let at = 0;
    for (const [i, { batch, positions }] of this.proven ? [] : parts.entries()) {
      const shares = points.subarray(at, (at += 32 * positions.length));
      batch.mix!.checkShares(seat, positions, shares, proofs.subarray(96 * i, 96 * i + 96));
    }
    const { owed, given } = this.of(seat);
    slots.forEach((slot, i) => {
      given.set(slot, points.subarray(32 * i, 32 * i + 32));
      owed.delete(slot);
    });
  }

  private open(slot: number, reader?: number, secret?: string): string | undefined {
    const name = `${slot} ${secret}`;
    if (!this.opened.has(name)) {
      const { mix, firstSlot } = this.batchOf(slot)!;
      const others = mix!.holders.filter((seat) => seat !== reader);
      const shares = others.flatMap((seat) => this.of(seat).given.get(slot) ?? []);
      if (shares.length < others.length) return undefined;
      const card = mix!.open(slot - firstSlot, shares, secret);
      this.opened.set(name, card === null ? undefined : this.replay.match.game.faces[card]);
    }
    return this.opened.get(name);
  }
}
