/** Checks 46 and 64 for one deal (spec/verifying.md, "Check 46: the seat's own moves"). */
import { hasOwn } from "../formats/builtins";
import { same } from "../formats/json";
import type { MoveEntry, SentMove, Update } from "../formats/messages";
import { ascending } from "../games/lists";
import { holdsOwnKey } from "./blind/own";
import type { Secrets } from "./blind/shares";
import { holdsOwn, type Randomness } from "./own-commitment";
import type { Batch, Replay } from "./replay";

function alike(
  { action, args, cards, choice }: SentMove,
  entry: MoveEntry,
  note: readonly string[],
): boolean {
  if (!choice !== !entry.choice) return false;
  if (choice && !same(ascending(choice.slots), ascending(entry.choice!.slots))) return false;
  const counted = entry.hidden !== null && hasOwn(entry.args, "count");
  if (entry.hidden !== null && cards.length === 0 && !counted) return false;
  const due = counted ? { ...args, count: (choice?.slots ?? cards).length } : args;
  const logged = entry.hidden === null || choice ? entry.cards : note.slice(0, cards.length);
  return action === entry.action && same(due, entry.args) && same([...cards].sort(), [...logged].sort());
}

export class SentMoves {
  /** Whether check 64 fails. */
  ranAhead = false;
  private queue: SentMove[] = [];
  private dropped: SentMove[] = [];
  private batch?: Batch;
  /** The index of the latest reveals of a batch other than the first. */
  private renewed = 0;
  /** False once a seal lacks the device's commitment, or a blind batch its key: the player may be on another device. */
  private applies = true;
  /** The index of the seat's latest logged move. */
  private latest = 0;

  /** `replay` must have taken each update before it is passed to `accounts`. */
  constructor(
    private readonly randomness: Randomness,
    private readonly replay: Replay,
    private readonly secrets: Secrets,
  ) {}

  get notLogged(): SentMove[] {
    return [...this.dropped, ...this.queue];
  }

  /** The device saved this move. */
  add(move: SentMove): void {
    this.queue.push(move);
  }

  /** Takes each of the deal's updates in turn, and says whether check 46 holds for it. */
  accounts({ entry, seat, note, index }: Update): boolean {
    if (entry.type === "lock") this.batch = this.replay.batches[entry.batch - 1];
    const { lock, hash, asked } = this.batch!;
    if (lock.batch === 1 || asked.includes(seat)) {
      if (entry.type === "keys") this.applies &&= holdsOwnKey(this.batch!, seat, this.secrets);
      if (entry.type === "seal" && !this.replay.shares)
        this.applies &&= holdsOwn(entry.commitments, hash, seat, this.randomness);
    }
    if (entry.type === "reveals" && lock.batch > 1) this.renewed = index;
    if (entry.type !== "move") return true;
    if (entry.seat !== seat) {
      this.drop((move) => move.index <= this.latest);
      return true;
    }
    this.latest = index;
    this.drop((move) => !!this.replay.shares?.isStale(seat, move, index));
    const at = entry.auto ? -1 : this.queue.findIndex((move) => alike(move, entry, note));
    if (at >= 0) {
      const madeSince = this.queue.some((move) => move.index > this.renewed && alike(move, entry, note));
      if (this.replay.match.game.freshDraws && !madeSince) this.ranAhead = true;
      this.drop((_, place) => place < at);
      this.queue.shift();
    }
    this.queue = this.queue.filter((move) => move.index > index || !alike(move, entry, note));
    return entry.auto || at >= 0 || !this.applies;
  }

  private drop(passed: (move: SentMove, place: number) => boolean): void {
    this.dropped = this.dropped.concat(this.queue.filter(passed));
    this.queue = this.queue.filter((move, place) => !passed(move, place));
  }
}
