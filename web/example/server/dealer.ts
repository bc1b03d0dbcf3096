/**
 * The engine's adapter, which is all that the game server says to fairdeal. It alone holds the operator's token.
 * Every card is asked for with a promise, since it may come some time after the move that draws it.
 */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Ticket } from "../api";
import type { Bet } from "../rules/betting";

const WAIT_SECONDS = 2;
const ANSWER_SECONDS = 4;

export interface DealerSettings {
  url: string;
  token: string;
  draws: "lanes" | "fresh";
  /** The time that a device at a blind table has for its key, its shuffle, a share or showing its cards. */
  stallSeconds: number;
}

/** The dealer has refused a step, and has changed nothing. */
export class StepRefused extends Error {}

/** Devices at a blind table did not answer, and the dealer has ended the deal. */
export class Stalled extends Error {
  constructor(
    readonly seats: number[],
    readonly outcome: "called-off" | "folded" | "aborted",
  ) {
    super("a device did not answer");
  }
}

/** In these phases the dealer has no deadline of its own. */
const BLIND_WAITS = ["keys", "shuffle", "share"];

/** The part of a step's answer that is used here. `moved` names hidden cards, so it never leaves this file whole. */
interface Step {
  phase: string;
  deal: number;
  next_index: number;
  waiting: number[];
  moved: { cards: string[]; target: string }[];
  stall?: Pick<Stalled, "seats" | "outcome">;
}

interface Seating {
  match: string | null;
  dealer_key: string;
  seats: { sitting: string; token: string }[];
}

type Call = <Answer = Step>(path: string, body?: object) => Promise<Answer>;

/** One of the dealer's tables, for one room. */
export class DealerTable {
  private match: string | null = null;

  constructor(
    private readonly settings: DealerSettings,
    private readonly table: string,
    private readonly blind: boolean,
    private readonly signal: AbortSignal,
    private readonly onConnection: (connected: boolean) => void,
  ) {}

  /** Seats these players from seat 0 on, and gives their tickets. An empty list closes the table. */
  async seat(players: readonly { id: string; bot: boolean }[]): Promise<Ticket[]> {
    // Names stay out of the seats' labels, which are signed into the match and could never be deleted.
    const seats = players.map(({ id, bot }, seat) => ({ seat, player: id, bot }));
    const dealing = this.blind ? { mode: "blind" } : { options: { draws: this.settings.draws } };
    const seating = await this.call<Seating>("/tables", {
      table: this.table,
      game: "house-holdem",
      ...dealing,
      seats,
    });
    this.match = seating.match;
    return seating.seats.map(({ sitting, token }) => ({ sitting, token, dealerKey: seating.dealer_key }));
  }

  /** Locks a deal for those who were last seated. The devices then shuffle. */
  async lock(seats: number): Promise<Deal> {
    const call: Call = (path, body) => this.call(`/matches/${this.match}${path}`, body);
    return new Deal(
      call,
      this.match!,
      seats,
      this.blind,
      this.settings.stallSeconds,
      await call("/lock?wait=0", {}),
    );
  }

  /** Repeats a request until the dealer answers. The key makes a step count once, however often it arrives. */
  private async call<Answer>(path: string, body?: object): Promise<Answer> {
    const { url, token } = this.settings;
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    // A player's message is its own key.
    const key = body && !path.includes("/messages") && { "Idempotency-Key": randomUUID() };
    for (let failures = 0; ; failures++) {
      const answer = await fetch(`${url}/v1${path}`, {
        method: body ? "POST" : "GET",
        headers: { ...headers, ...key },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout((WAIT_SECONDS + ANSWER_SECONDS) * 1000),
      })
        .then(async (response) => ({ status: response.status, json: await response.json() }))
        .catch(() => null);
      const answered = answer !== null && answer.status !== 429 && answer.status < 500;
      this.onConnection(answered);
      if (answered && answer.status < 300) return answer.json;
      if (answered)
        throw new StepRefused(`the dealer refused a step: ${answer.json.error?.code ?? answer.status}`);
      await sleep(Math.min(100 * 2 ** failures, 2000), null, { signal: this.signal });
    }
  }
}

const unlessRefused = (error: unknown) => (error instanceof StepRefused ? null : Promise.reject(error));

export class Deal {
  readonly id: { match: string; deal: number };
  /** The seats that are in and have chips. */
  private readonly active: Set<number>;
  /** Those of them that have not moved since cards were last dealt. */
  private unmoved: Set<number>;

  constructor(
    private readonly call: Call,
    match: string,
    seats: number,
    readonly blind: boolean,
    readonly stallSeconds: number,
    private latest: Step,
  ) {
    this.id = { match, deal: latest.deal };
    this.active = new Set(Array(seats).keys());
    this.unmoved = new Set(this.active);
  }

  /** How many entries the match's log has. */
  get entries(): number {
    return this.latest.next_index;
  }

  /** Resolves when every seat has its cards. */
  async shuffled(): Promise<void> {
    await this.cardsToCome();
  }

  /** A seat's hidden cards. Ask only for a bot's own, or for those that are about to be shown. A blind table has none to give. */
  async cardsOf(seat: number): Promise<string[]> {
    return (await this.call<{ cards: string[] }>(`/seats/${seat}/hand`)).cards;
  }

  /**
   * Logs a bet. A person's own choice comes with the `message` that their device saved, which must go on unchanged.
   * Every other is marked `auto`: a blind, a time-out or a bot's move.
   */
  async bet(seat: number, { action, amount }: Bet, message?: object): Promise<void> {
    const args = amount === undefined ? {} : { amount };
    if (message) await this.step(`/seats/${seat}/messages`, message);
    else await this.step("/moves", { seat, action, args, auto: true });
    this.unmoved.delete(seat);
    if (action === "fold" || action === "all-in") this.active.delete(seat);
  }

  /** Gives the street's cards, once they have come. */
  async street(action: "flop" | "turn" | "river"): Promise<string[]> {
    await this.checkForTheRest();
    await this.step("/moves", { seat: null, action });
    this.unmoved = new Set(this.active);
    return (await this.cardsToCome()).flatMap(({ cards, target }) => (target === "board" ? cards : []));
  }

  /** Shows a seat's cards to all, and gives them. */
  async show(seat: number): Promise<string[]> {
    const cards = await this.cardsOf(seat);
    await this.step("/moves", { seat, action: "show", cards, auto: true });
    return cards;
  }

  /** Logs the `show` that a seat's device has saved, and gives its cards. Gives null unless the dealer has proven both. */
  async showOwn(seat: number, message: object): Promise<string[] | null> {
    const { match, deal, cards } = Object(message);
    // The dealer answers a repeat of an earlier hand's show as it did then.
    if (match !== this.id.match || deal !== this.id.deal || cards?.length !== 2) return null;
    return this.step(`/seats/${seat}/messages`, message).then(() => cards, unlessRefused);
  }

  async close(): Promise<void> {
    this.latest = await this.call("/close", {});
  }

  /** This leaves the deal and the next one incomplete, so it is only for a hand that cannot go on. */
  async abort(): Promise<void> {
    this.latest = await this.call("/abort", { reason: "the game server could not finish the hand" });
  }

  /** The definition waits for each seat that has chips, even when all the others are all in and it has no choice. */
  async checkForTheRest(): Promise<void> {
    for (const seat of this.unmoved) await this.bet(seat, { action: "check" });
  }

  private async step(path: string, body: object): Promise<void> {
    this.latest = await this.call(`${path}?wait=0`, body);
  }

  /** Gives all that the latest step has moved, and waits for the devices that it needs. */
  private async cardsToCome(): Promise<Step["moved"]> {
    const moved = [...this.latest.moved];
    for (let since = performance.now(); ["commit", "reveal", ...BLIND_WAITS].includes(this.latest.phase);) {
      const { entries } = this;
      this.latest = await this.call(`/moved?start=${entries}&wait=${WAIT_SECONDS}`);
      moved.push(...this.latest.moved);
      // The seats shuffle in turn, so each new entry starts the time again.
      if (this.entries > entries) since = performance.now();
      else if (
        BLIND_WAITS.includes(this.latest.phase) &&
        performance.now() - since > this.stallSeconds * 1000
      )
        await this.stall();
    }
    if (!["play", "close"].includes(this.latest.phase)) throw new StepRefused("the deal was aborted");
    return moved;
  }

  /** Throws `Stalled`, unless a seat has answered at the last moment. */
  private async stall(): Promise<void> {
    const answer = await this.call("/stall", { seats: this.latest.waiting }).catch(unlessRefused);
    if (!answer?.stall) return;
    this.latest = answer;
    throw new Stalled(answer.stall.seats, answer.stall.outcome);
  }
}
