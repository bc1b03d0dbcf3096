/** The checks that a live player makes of each update, across the deals of a match. */
import type { Header, Lock, SentMove, Update } from "../formats/messages";
import type { Fault } from "../protocol/checks";
import { Follower } from "../protocol/follow";
import { headerEnding, headerFault, linkFault, openMatch, type Match } from "../protocol/match";
import { SentMoves } from "../protocol/sent-moves";

export class Checks {
  private readonly match: Match;
  private follower?: Follower;
  private moves = new SentMoves();

  constructor(
    header: Header,
    private readonly seat: number,
    private readonly hasRandomness: (lock: string) => boolean,
  ) {
    this.match = openMatch(header, seat);
  }

  /** The latest deal was closed without aborting. */
  get closed(): boolean {
    return this.follower?.replay.ending?.aborted === false;
  }

  savedMove(move: SentMove): void {
    this.moves.add(move);
  }

  /** Takes the next update, or gives the check that it fails, after which this is of no further use. */
  take(update: Update): Fault | null {
    if (update.index === 0) return headerFault(this.match, update);
    const { entry } = update;
    const before = this.follower ? this.follower.replay.ending : headerEnding(this.match);
    if (!before) return this.follow(this.follower!, update);
    if (entry.type !== "lock") return { check: 4 };
    if (entry.deal <= before.deal) return { check: 41 };
    return this.follow(this.startDeal(entry), update) ?? linkFault(before, entry);
  }

  private startDeal(lock: Lock): Follower {
    this.moves = new SentMoves();
    return (this.follower = new Follower(this.match, this.seat, lock));
  }

  private follow(follower: Follower, update: Update): Fault | null {
    const fault = follower.take(update);
    if (fault) return fault;
    // A device that was away at the first lock may have been replaced by another, which made the moves.
    const present = this.hasRandomness(follower.replay.batches[0].hash);
    return present && !this.moves.accounts(update) ? { check: 46 } : null;
  }
}
