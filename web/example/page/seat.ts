/** The page's side of fairdeal. Every card that is drawn comes from here, from updates that were saved and checked. */
import { catchUp, httpTransport, joinSitting, listVerdicts } from "../../src/player";
import type { DealView, PlayerError, Report, SavedVerdict, SentMove, Sitting } from "../../src/player";
import { POLL_SECONDS, type HandView, type Ticket } from "../api";
import type { Bet } from "../rules/betting";
import { LoggedBetting } from "../rules/logged";
import { keepTicket, ticketFor } from "./device";

/** The hash that `fairdeal games house-holdem` prints. The device takes part in no other game. */
const HOUSE_HOLDEM = "abe9ab2e2cf791fa8b488c97ea7d00881be37a33e6a43d3e0bee8d83ca517e56";

export const DEALER_URL = `${location.origin}/dealer`;

export interface Cards {
  view: DealView;
  betting: LoggedBetting;
  board: string[];
  /** By seat. */
  shown: ReadonlyMap<number | null, string[]>;
  /** How many of the log's entries the device has seen. */
  entries: number;
}

export class Seat {
  verdicts: SavedVerdict[] = [];
  latestReport?: Report;
  dealerLost = false;
  /** Once the dealer has broken the protocol, nothing takes that off the screen. */
  error?: PlayerError;
  private ticket?: Ticket;
  private sitting?: Promise<Sitting>;
  private seen: { match?: string; seat?: number; view?: DealView; entries: number } = { entries: 0 };
  private readonly shown = new Map<number | null, string[]>();
  private betting = new LoggedBetting([]);

  /** With `blind`, which the room's link says, the device takes part in no match whose server would know the cards. */
  constructor(
    private readonly blind: boolean,
    private readonly signal: AbortSignal,
    private readonly changed: () => void,
  ) {
    this.readVerdicts();
  }

  /** Follows the hands of earlier sittings that lack an end or a verdict. */
  catchUp(): void {
    const transportFor = ({ match, seat }: { match: string; seat: number }) => {
      const ticket = ticketFor(match);
      if (!ticket || ticket.sitting === this.ticket?.sitting) return undefined;
      return httpTransport({ url: DEALER_URL, match, seat, token: ticket.token });
    };
    const { signal, onError } = this;
    catchUp({ transportFor, signal, onError, onReport: () => this.readVerdicts() }).catch(onError);
  }

  /** A player who was away for a hand comes back with another ticket. */
  sit(ticket: Ticket): void {
    if (ticket.sitting === this.ticket?.sitting) return;
    this.sitting?.then((earlier) => earlier.leave()).catch(this.onError);
    this.ticket = ticket;
    this.dealerLost = false;
    this.sitting = joinSitting({
      // A real site pins the key that it has published, and does not take it from the ticket.
      ...ticket,
      url: DEALER_URL,
      gameHash: HOUSE_HOLDEM,
      mode: this.blind ? "blind" : "dealer",
      workerUrl: "/prover.js",
      holdShares: () => this.betting.dealtEarly,
      pollSeconds: POLL_SECONDS,
      onMatch: (place) => {
        if (place) keepTicket(place.match, ticket);
        this.seen = { ...place, entries: 0 };
      },
      onUpdate: ({ index, entry }) => {
        this.seen.entries = index + 1;
        if (entry.type === "lock" && entry.batch === 1) {
          this.shown.clear();
          this.betting = new LoggedBetting(entry.seats);
        }
        if (entry.type !== "move") return;
        this.betting.take(entry);
        if (entry.action === "show") this.shown.set(entry.seat, entry.cards);
      },
      onView: (view) => {
        this.seen.view = view;
        if (this.error?.code !== "dealer-failed") this.error = undefined;
        if (view.ended) this.readVerdicts();
        this.changed();
      },
      onReport: (_, report) => {
        this.latestReport = report;
        this.readVerdicts();
      },
      onConnection: (connected) => {
        if (ticket === this.ticket) this.dealerLost = !connected;
        this.changed();
      },
      onError: this.onError,
    });
    this.sitting.then((sitting) => {
      if (this.signal.aborted) void sitting.close();
      this.signal.addEventListener("abort", () => sitting.close());
    }, this.onError);
  }

  /** The device's cards for this hand, if it has got that far. */
  cardsIn({ id }: HandView): Cards | undefined {
    const { match, view, entries } = this.seen;
    if (!id || !view || id.match !== match || id.deal !== view.deal) return undefined;
    const board = view.piles.find(({ name }) => name === "board")?.cards ?? [];
    return { view, betting: this.betting, board, shown: this.shown, entries };
  }

  /** Saves the move in the receipt, and gives the message for the server to forward. */
  async record({ action, amount }: Bet): Promise<SentMove> {
    return (await this.sitting!).recordMove({ action, args: amount === undefined ? {} : { amount } });
  }

  /** The server's asking is not enough: the log must show that the betting is over, and that the user has stayed in. */
  get mayShow(): boolean {
    const { seat, view } = this.seen;
    return !!view?.blind && !view.ended && !this.shown.has(seat!) && this.betting.inShowdown(seat!);
  }

  async show(): Promise<SentMove> {
    const cards = this.seen.view!.hand;
    return (await this.sitting!).recordMove({ action: "show", cards });
  }

  private readonly onError = (error: PlayerError): void => {
    if (this.error?.code !== "dealer-failed") this.error = error;
    if (error.code !== "storage") this.readVerdicts();
    this.changed();
  };

  private readVerdicts(): void {
    listVerdicts().then((verdicts) => {
      this.verdicts = verdicts;
      this.changed();
    }, this.onError);
  }
}
