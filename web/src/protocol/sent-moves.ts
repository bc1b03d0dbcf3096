import { same } from "../formats/json";
import type { SentMove, Update } from "../formats/messages";

/** Check 46 for one deal. It applies only if the device has randomness for the deal's first lock. */
export class SentMoves {
  private readonly queue: SentMove[] = [];

  /** The device saved this move. */
  add(move: SentMove): void {
    this.queue.push(move);
  }

  /** False if the update logs, as its seat's own, a move that is not in the queue. */
  accounts({ entry, seat, note }: Update): boolean {
    if (entry.type !== "move" || entry.seat !== seat || entry.auto) return true;
    const at = this.queue.findIndex(({ action, args, cards }) => {
      if (entry.hidden !== null && cards.length === 0) return false;
      const logged = entry.hidden === null ? entry.cards : note.slice(0, cards.length);
      return action === entry.action && same(args, entry.args) && same([...cards].sort(), [...logged].sort());
    });
    this.queue.splice(0, at + 1);
    return at >= 0;
  }
}
