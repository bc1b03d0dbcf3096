/** What the player needs from a connection to the dealer. */
import type { SentShares, SentShuffle } from "../formats/messages";
import type { Signal } from "./signal";

/** A commitment or a reveal. */
export interface ContributionMessage {
  type: "commit" | "reveal";
  match: string;
  deal: number;
  batch: number;
  value: string;
}

/** A seat's key for one batch of a blind deal, with its proof. */
export interface KeyMessage {
  type: "key";
  match: string;
  deal: number;
  batch: number;
  key: string;
  proof: string;
}

/** Whatever the player sends by itself. Pass it on unchanged. */
export type PlayerMessage = ContributionMessage | KeyMessage | SentShuffle | SentShares;

export interface Delivery {
  /** Parsed JSON, which the player checks. It acts only after the last, so give all that are at hand. */
  updates: unknown[];
  /** The transport lost its connection, and fetched these updates afterwards. */
  late: boolean;
}

/**
 * One seat's connection. Nothing that it delivers is trusted, and any call may be repeated. The player
 * reports a rejection, and tries `receive` and `send` again after a pause. `signal` aborts when it closes.
 */
export interface Transport {
  /**
   * Gives the updates from index `start` on. With `wait` it should wait a while for one. Without, the player
   * is catching up: answer at once, even with none, since it may have a message to send again.
   */
  receive(start: number, wait: boolean, signal: Signal): Promise<Delivery>;
  /**
   * A transport that repeats the message by itself must await `beforeRepeat` each time, and give up if that rejects.
   * It lets the wallet list the deals that have opened meanwhile.
   */
  send(message: PlayerMessage, signal: Signal, beforeRepeat?: () => Promise<void>): Promise<void>;
  /** The text of the seat's bundle for one deal, or for all that have ended. */
  bundle(deal: number | undefined, signal: Signal): Promise<string>;
}
