/** What an app gives to a player, and gets from one. */
import type { Header, SentMove, Update } from "../formats/messages";
import type * as is from "../formats/shape";
import type { Report } from "../verifier";
import { PlayerError } from "./errors";
import type { RandomBytes, TimerOptions } from "./platform";
import type { StorageOptions } from "./store";
import type { Transport } from "./transport";
import type { DealView } from "./view";

export interface PlayerOptions extends StorageOptions, TimerOptions {
  match: string;
  seat: number;
  transport: Transport;
  /** The source of the seat's randomness. It is `crypto.getRandomValues` by default. */
  randomBytes?: RandomBytes;
  /** The operator's published key, or a list of them. Without it, the key in the match's header is taken on trust. */
  dealerKey?: string | readonly string[];
  /** The hash of the definition that the user expects. The player takes no part in a match of any other game. */
  gameHash?: string;
  /** The mode that the user expects. The player takes no part in a match of the other. */
  mode?: Header["mode"];
  /** Where the page serves `prover.js`. With it, a blind table's proofs are made in a worker if the engine has them. */
  workerUrl?: string;
  /**
   * Is asked before the device gives the shares that it owes, once `onView` has had this view. While it says true,
   * nobody can read those cards. It is asked again after each update, and after `releaseShares`.
   */
  holdShares?: (view: DealView) => boolean;
  /** Gets each update once it is saved and checked, in order. After a reload it starts again from the header. */
  onUpdate?: (update: Update) => void;
  /** Gets the latest deal as the seat sees it, each time that `onUpdate` has had all the updates at hand. */
  onView?: (view: DealView) => void;
  /**
   * Gets the report on each deal as it ends, and after a reload on the last one that had ended. It gets a deal's
   * report again when the end of a deal at another table changes it. A deal whose bundle did not come is tried again
   * until it has a report, even after a reload, so reports may come out of order.
   */
  onReport?: (deal: number, report: Report) => void;
  /** Gets whatever goes wrong in the background. Show it: the user may not be taking part in the shuffle. */
  onError: (error: PlayerError) => void;
}

export interface Move {
  action: string;
  /** Faces, hidden ones too. */
  cards?: readonly string[];
  args?: Readonly<Record<string, number | string>>;
}

export interface Player {
  /**
   * Saves a move that the user made, and gives the message for the game server to forward unchanged. If the dealer
   * refuses it, as when a fresh draw came first, nothing is harmed: record it again once the game offers it again.
   * But at a blind table a refused play has shown its cards, so test it against the game's rules first.
   */
  recordMove(move: Move): Promise<SentMove>;
  /** Asks `holdShares` again now. */
  releaseShares(): void;
  /** Fetches a deal's bundle and checks it against the receipt, as is done when the deal ends. */
  verifyDeal(deal: number): Promise<Report>;
  /** The receipt as JSON Lines. It holds the seat's hidden cards and randomness, so keep it private during a deal. */
  exportReceipt(): Promise<string>;
  /** The seat's bundle for all deals that have ended, as the dealer gives it. */
  fetchBundle(): Promise<string>;
  /**
   * Leaves the table: nothing more is sent or passed to `onUpdate`. A deal that the device takes part in is followed
   * to its end, and then this resolves. Reports and errors keep coming until `close`. At a blind table the others
   * cannot finish the deal in progress without the device, so it goes on giving what that deal needs.
   */
  leave(): Promise<void>;
  /** Stops at once. The receipt stays saved, and `catchUp` can follow a deal that had not ended. */
  close(): Promise<void>;
}

export function checked<T>(shape: is.Shape<T>, value: unknown, name: string): T {
  try {
    return shape(value, name);
  } catch (error) {
    throw new PlayerError("bad-call", error);
  }
}
