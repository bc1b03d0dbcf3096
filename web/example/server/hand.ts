/** Plays one hand. Each move is judged by the betting rules, then logged by the dealer, and only then counted. */
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal, type HandView, type RoomView } from "../api";
import { allows, Betting, type Bet, type Blinds } from "../rules/betting";
import { botBet } from "../rules/bot";
import { awardPots, type Award } from "../rules/pots";
import { rank, type Ranking } from "../rules/ranking";
import { StepRefused, type Deal } from "./dealer";

export interface Timing {
  turnSeconds: number;
  /** The pause before a bot's move or a street, so that people can follow the hand. */
  paceMilliseconds: number;
}

export interface Contestant {
  readonly bot: boolean;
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

export class Hand<Player extends Contestant> {
  readonly betting: Betting;
  private phase: HandView["phase"] = "shuffling";
  private deal?: Deal;
  private readonly board: string[] = [];
  private awards: Award[] = [];
  private asked?: { seat: number; deadline: number; answer(answer: Answer | null): void };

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

  get view(): HandView {
    const { phase, deal, betting, awards, asked } = this;
    return {
      phase,
      id: deal?.id ?? null,
      entries: deal?.entries ?? 0,
      button: betting.button,
      pot: phase === "void" ? 0 : betting.pot,
      asked: asked
        ? {
            seat: asked.seat,
            choices: betting.choices(asked.seat),
            secondsLeft: Math.max(asked.deadline - performance.now(), 0) / 1000,
          }
        : null,
      awards,
    };
  }

  /** The players' chips change only when the hand has closed, so one that cannot be finished costs nobody anything. */
  async play(lock: () => Promise<Deal>): Promise<void> {
    try {
      this.deal = await lock();
      this.awards = await this.playOut(this.deal);
      this.players.forEach((player, seat) => (player.chips = this.betting.stakes[seat].chips));
      for (const { seat, chips } of this.awards) this.players[seat].chips += chips;
      this.phase = "over";
    } catch (error) {
      if (!this.host.signal.aborted) console.error(`A hand is void: ${(error as Error).message}.`);
      await this.deal?.abort().catch(() => {});
      this.phase = "void";
    }
    this.host.nextTurn();
  }

  /** Takes the message that a person's device has saved. It is the request's, so nothing about it is trusted. */
  answer(player: Player, message: unknown): void {
    const { asked } = this;
    if (!asked || this.players[asked.seat] !== player) throw new Refusal("turn-is-over");
    const { type, action, args } = Object(message);
    const bet = { action, amount: args?.amount } as Bet;
    if (type !== "move" || !allows(this.betting.choices(asked.seat), bet)) throw new Refusal("illegal-move");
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
    if (betting.seatsIn.length > 1)
      for (const seat of betting.seatsIn) shown.set(seat, rank([...(await deal.show(seat)), ...this.board]));
    await deal.close();
    return awardPots(betting, shown);
  }

  private async bettingRound(deal: Deal): Promise<void> {
    const { betting } = this;
    for (let seat = betting.turn; seat !== null; seat = betting.turn)
      betting.play(await (this.players[seat].bot ? this.botTurn(deal, seat) : this.personTurn(deal, seat)));
  }

  private async botTurn(deal: Deal, seat: number): Promise<Bet> {
    await this.pause();
    const bet = botBet(await deal.cardsOf(seat), this.board, this.betting.choices(seat), this.betting.pot);
    await deal.bet(seat, bet);
    return bet;
  }

  private async personTurn(deal: Deal, seat: number): Promise<Bet> {
    const player = this.players[seat];
    // A refused move does not set the clock back, or a player could hold the table for ever.
    const deadline = performance.now() + this.host.turnSeconds * 1000;
    for (let answer; (answer = await this.ask(seat, deadline));) {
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
  private ask(seat: number, deadline: number): Promise<Answer | null> {
    return new Promise((resolve) => {
      const answer = (given: Answer | null) => {
        clearTimeout(clock);
        this.asked = undefined;
        this.host.nextTurn();
        resolve(given);
      };
      const clock = setTimeout(answer, deadline - performance.now(), null).unref();
      this.asked = { seat, deadline, answer };
      this.host.nextTurn();
    });
  }

  /** Shows the hand as it stands for a moment. */
  private async pause(): Promise<void> {
    this.host.changed();
    await sleep(this.host.paceMilliseconds, null, { signal: this.host.signal });
  }
}
