/** Plays one hand. Each move is judged by the betting rules, then logged by the dealer, and only then counted. */
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal, type HandView, type RoomView } from "../api";
import { allows, Betting, type Bet, type Blinds } from "../rules/betting";
import { botBet } from "../rules/bot";
import { awardPots, type Award } from "../rules/pots";
import { rank, type Ranking } from "../rules/ranking";
import type { BotDevice } from "./bot-device";
import { Stalled, StepRefused, type Deal } from "./dealer";

export interface Timing {
  turnSeconds: number;
  /** The pause before a bot's move or a street, so that people can follow the hand. */
  paceMilliseconds: number;
}

export interface Contestant {
  readonly bot: boolean;
  /** A bot in a blind room has one. */
  readonly device?: BotDevice;
  chips: number;
  mishap: RoomView["mishap"];
}

export interface Host extends Timing {
  blinds: Blinds;
  signal: AbortSignal;
  changed(): void;
  /** Ends the turn that was open, so that no further answer to it counts. */
  nextTurn(): void;
}

type Answer = { bet: Bet; message: object };
type Question = "bet" | "show";

export class Hand<Player extends Contestant> {
  readonly betting: Betting;
  private phase: HandView["phase"] = "shuffling";
  private deal?: Deal;
  private readonly board: string[] = [];
  private awards: Award[] = [];
  private readonly silent: number[] = [];
  private asked?: { seat: number; question: Question; deadline: number; answer(answer: Answer | null): void };

  /** The players are by seat, from 0. */
  constructor(
    readonly players: readonly Player[],
    button: number,
    private readonly host: Host,
  ) {
    const chips = players.map((player) => player.chips);
    this.betting = new Betting(chips, button, host.blinds);
  }

  get running(): boolean {
    return this.phase === "shuffling" || this.phase === "playing";
  }

  /** Those whose silence called the hand off, and would call off the next one too. */
  get holdingUp(): Player[] {
    return this.phase === "called-off" ? this.silent.map((seat) => this.players[seat]) : [];
  }

  get view(): HandView {
    const { phase, deal, betting, awards, asked, silent } = this;
    return {
      phase,
      id: deal?.id ?? null,
      entries: deal?.entries ?? 0,
      button: betting.button,
      pot: phase === "void" || phase === "called-off" ? 0 : betting.pot,
      asked: asked
        ? {
            seat: asked.seat,
            choices: asked.question === "bet" ? betting.choices(asked.seat) : null,
            secondsLeft: Math.max(asked.deadline - performance.now(), 0) / 1000,
          }
        : null,
      silent,
      awards,
    };
  }

  /** The players' chips change only when the hand has closed, so one that cannot be finished costs nobody anything. */
  async play(lock: () => Promise<Deal>): Promise<void> {
    try {
      this.deal = await lock();
      this.awards = await this.playOut(this.deal).catch((error) => this.afterStall(error));
      this.players.forEach((player, seat) => (player.chips = this.betting.stakes[seat].chips));
      for (const { seat, chips } of this.awards) this.players[seat].chips += chips;
      this.phase = "over";
    } catch (error) {
      if (error instanceof Stalled) this.phase = error.outcome === "called-off" ? "called-off" : "void";
      else {
        if (!this.host.signal.aborted) console.error(`A hand is void: ${(error as Error).message}.`);
        await this.deal?.abort().catch(() => {});
        this.phase = "void";
      }
    }
    this.host.nextTurn();
  }

  /** Takes the message that a person's device has saved. It is the request's, so nothing about it is trusted. */
  answer(player: Player, message: unknown): void {
    const { asked } = this;
    if (!asked || this.players[asked.seat] !== player) throw new Refusal("turn-is-over");
    const { type, action, args } = Object(message);
    const bet = { action, amount: args?.amount } as Bet;
    const allowed =
      asked.question === "show" ? action === "show" : allows(this.betting.choices(asked.seat), bet);
    if (type !== "move" || !allowed) throw new Refusal("illegal-move");
    asked.answer({ bet, message: message as object });
  }

  private async playOut(deal: Deal): Promise<Award[]> {
    const { betting } = this;
    this.host.changed();
    await deal.shuffled();
    for (const { seat, bet } of betting.posted) await deal.bet(seat, bet);
    this.phase = "playing";
    await this.bettingRound(deal);
    for (const street of ["flop", "turn", "river"] as const) {
      if (betting.seatsIn.length < 2) break;
      await this.pause();
      this.board.push(...(await deal.street(street)));
      betting.nextStreet();
      await this.bettingRound(deal);
    }
    const shown = new Map<number, Ranking>();
    for (const seat of betting.seatsIn) {
      if (betting.seatsIn.length < 2) break;
      await deal.checkForTheRest();
      const cards = await (deal.blind ? this.shownByDevice(deal, seat) : deal.show(seat));
      if (cards) shown.set(seat, rank([...cards, ...this.board]));
    }
    await deal.close();
    return awardPots(betting, shown);
  }

  /** Gives the awards if the stall has left one seat to take the pot. */
  private afterStall(error: unknown): Award[] {
    if (!(error instanceof Stalled)) throw error;
    this.silent.push(...error.seats);
    if (error.outcome !== "folded") throw error;
    for (const seat of error.seats) this.betting.forfeit(seat);
    return awardPots(this.betting, new Map());
  }

  /** At a blind table only a seat's own device can show its cards. One that does not in time is folded. */
  private async shownByDevice(deal: Deal, seat: number): Promise<string[] | null> {
    const { device } = this.players[seat];
    const deadline = performance.now() + deal.stallSeconds * 1000;
    const message = await (device?.show(deal) ??
      this.ask(seat, "show", deadline).then((answer) => answer?.message));
    const cards = message && (await deal.showOwn(seat, message));
    if (cards) return cards;
    await deal.bet(seat, { action: "fold" });
    this.betting.forfeit(seat);
    this.silent.push(seat);
    return null;
  }

  private async bettingRound(deal: Deal): Promise<void> {
    const { betting } = this;
    for (let seat = betting.turn; seat !== null; seat = betting.turn)
      betting.play(await (this.players[seat].bot ? this.botTurn(deal, seat) : this.personTurn(deal, seat)));
  }

  private async botTurn(deal: Deal, seat: number): Promise<Bet> {
    await this.pause();
    const cards = await (this.players[seat].device?.cards(deal) ?? deal.cardsOf(seat));
    const bet = botBet(cards, this.board, this.betting.choices(seat), this.betting.pot);
    await deal.bet(seat, bet);
    return bet;
  }

  private async personTurn(deal: Deal, seat: number): Promise<Bet> {
    const player = this.players[seat];
    // A refused move does not set the clock back, or a player could hold the table for ever.
    const deadline = performance.now() + this.host.turnSeconds * 1000;
    for (let answer; (answer = await this.ask(seat, "bet", deadline));) {
      player.mishap = null;
      try {
        await deal.bet(seat, answer.bet, answer.message);
        return answer.bet;
      } catch (error) {
        if (!(error instanceof StepRefused)) throw error;
        player.mishap = "move-refused";
      }
    }
    player.mishap = "timed-out";
    const { paid, stay } = this.betting.choices(seat);
    const bet: Bet = { action: paid === stay ? "check" : "fold" };
    await deal.bet(seat, bet);
    return bet;
  }

  /** Gives null when the time is up. */
  private ask(seat: number, question: Question, deadline: number): Promise<Answer | null> {
    return new Promise((resolve) => {
      const answer = (given: Answer | null) => {
        clearTimeout(clock);
        this.asked = undefined;
        this.host.nextTurn();
        resolve(given);
      };
      const clock = setTimeout(answer, deadline - performance.now(), null).unref();
      this.asked = { seat, question, deadline, answer };
      this.host.nextTurn();
    });
  }

  /** Shows the hand as it stands for a moment. */
  private async pause(): Promise<void> {
    this.host.changed();
    await sleep(this.host.paceMilliseconds, null, { signal: this.host.signal });
  }
}
