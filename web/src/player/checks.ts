/** The checks that a live player makes of each update, across the deals of a match. */
import type { Header, Lock, SentMove, Update } from "../formats/messages";
import type { Fault } from "../protocol/checks";
import { Follower } from "../protocol/follow";
import { headerEnding, headerFault, linkFault, openMatch, type Match } from "../protocol/match";
import type { Randomness } from "../protocol/own-commitment";
import { SentMoves } from "../protocol/sent-moves";
import { Duties } from "./blind/duties";

export class Checks {
  private readonly match: Match;
  /** The latest deal's. */
  follower?: Follower;
  /** The latest deal's, at a blind table. */
  duties?: Duties;
  private moves?: SentMoves;

  constructor(
    header: Header,
    private readonly seat: number,
    private readonly randomness: Randomness,
  ) {
    this.match = openMatch(header, seat);
  }

  savedMove(move: SentMove): void {
    this.moves?.add(move);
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
    const { match, seat } = this;
    if (match.blind) this.duties = new Duties(match, seat, lock);
    this.follower = this.duties?.follower ?? new Follower(match, seat, lock);
    this.moves = new SentMoves(this.randomness, this.follower.replay, this.duties?.secrets ?? new Map());
    return this.follower;
  }

  private follow(follower: Follower, update: Update): Fault | null {
    return follower.take(update) ?? (this.moves!.accounts(update) ? null : { check: 46 });
  }
}
