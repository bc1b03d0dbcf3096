/** What a device has saved in one blind deal, and what the log asks of it next (spec/blind.md, "The device"). */
import { last } from "../../formats/builtins";
import type { Lock, ReceiptLine, SentShares, SentShuffle } from "../../formats/messages";
import { holdsOwnKey, type Saved } from "../../protocol/blind/own";
import { Follower } from "../../protocol/follow";
import type { Match } from "../../protocol/match";
import { waitsFor, type Batch } from "../../protocol/replay";

/** A line that is due, and has still to be made. Two are the same task if they are equal as JSON. */
export type Chore =
  | { type: "secret" | "shuffle"; lock: string }
  | { type: "shares"; lock: string; slots: number[]; owed: boolean };

export class Duties implements Saved {
  readonly secrets = new Map<string, string>();
  readonly shuffles = new Map<number, SentShuffle>();
  readonly follower: Follower;
  private readonly shares: SentShares[] = [];

  constructor(match: Match, seat: number, lock: Lock) {
    this.follower = new Follower(match, seat, lock, this);
  }

  take(line: ReceiptLine): void {
    if (line.type === "shares") this.shares.push(line);
    if (line.type === "secret" && !this.secrets.has(line.lock)) this.secrets.set(line.lock, line.value);
    if (line.type === "shuffle" && !this.shuffles.has(line.batch)) this.shuffles.set(line.batch, line);
  }

  get batch(): Batch {
    return last(this.follower.replay.batches)!;
  }

  /** False once the device has no part in the deal, or has no more. */
  get active(): boolean {
    const { seat, replay } = this.follower;
    const lacksKey = (batch: Batch) =>
      !!batch.mix?.keys && batch.asked.includes(seat) && !holdsOwnKey(batch, seat, this.secrets);
    return (
      !replay.ending && !replay.stall && replay.first.seats.includes(seat) && !replay.batches.some(lacksKey)
    );
  }

  /** Whether the latest batch is at its commitments or its reveals. */
  get seeding(): boolean {
    const step = waitsFor(this.batch);
    return this.active && (step === "seal" || step === "reveals");
  }

  /** Whether the others can finish the deal without this device. */
  get mayLeave(): boolean {
    const { seat, replay } = this.follower;
    return !this.active || (replay.shares!.parting(seat)?.length === 0 && !replay.awaited.includes(seat));
  }

  /** The secret whose key the log waits for. */
  get secretDue(): string | undefined {
    return this.asks("keys") ? this.secrets.get(this.batch.hash) : undefined;
  }

  get chore(): Chore | undefined {
    if (!this.active) return undefined;
    const { seat, replay } = this.follower;
    const { hash: lock, lock: entry } = this.batch;
    if (this.asks("keys") && !this.secrets.has(lock)) return { type: "secret", lock };
    if (this.asks("shuffle") && !this.shuffles.has(entry.batch)) return { type: "shuffle", lock };
    const saved = new Set(this.shares.flatMap(({ slots }) => slots));
    const unsaved = (slots: number[] | null) => slots?.filter((slot) => !saved.has(slot)) ?? [];
    const owed = unsaved(replay.shares!.owed(seat));
    const slots = owed.length > 0 ? owed : unsaved(replay.shares!.parting(seat));
    return slots.length > 0 ? { type: "shares", lock, slots, owed: owed.length > 0 } : undefined;
  }

  /** The saved shuffle and shares that the log still lacks. */
  get unlogged(): (SentShuffle | SentShares)[] {
    if (!this.active) return [];
    const { seat, replay } = this.follower;
    const shuffle = this.asks("shuffle") && this.shuffles.get(this.batch.lock.batch);
    const shares = this.shares.filter(({ slots }) =>
      slots.some((slot) => !replay.shares!.hasGiven(seat, slot)),
    );
    return shuffle ? [shuffle, ...shares] : shares;
  }

  private asks(step: "keys" | "shuffle"): boolean {
    const { mix } = this.batch;
    return this.active && mix?.waitsFor === step && mix.awaited.includes(this.follower.seat);
  }
}
