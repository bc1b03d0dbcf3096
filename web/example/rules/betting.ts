/** No-limit hold'em's betting for one hand. It knows nothing of cards, of fairdeal or of the network. */

export interface Blinds {
  small: number;
  big: number;
}

/** A move, under the name that `house-holdem` has for it. Its amount is the seat's total on this street afterwards. */
export type Bet =
  | { action: "check" | "fold"; amount?: undefined }
  | { action: "post" | "call" | "bet" | "raise" | "all-in"; amount: number };

/** What is open to the seat whose turn it is, besides folding. Each is a total for this street. */
export interface Choices {
  paid: number;
  /** What checks or calls. */
  stay: number;
  /** The least that bets or raises, or null if the seat may not. */
  leastRaise: number | null;
  allIn: number;
}

export interface Stake {
  /** The chips that are not in the pot. */
  chips: number;
  /** What the seat has put in on this street, and in the whole hand. */
  paid: number;
  total: number;
  folded: boolean;
  last: Bet | null;
  /** The bet that stood after the seat's last turn on this street. */
  answered: number | null;
}

/** The move that brings a seat's total to this, or null if none may. */
export function betTo({ paid, stay, leastRaise, allIn }: Choices, total: number): Bet | null {
  const raises = leastRaise !== null && Number.isInteger(total) && total >= leastRaise && total <= allIn;
  if (total !== stay && !raises) return null;
  if (total === paid) return { action: "check" };
  if (total === allIn) return { action: "all-in", amount: total };
  return { action: total === stay ? "call" : stay === 0 ? "bet" : "raise", amount: total };
}

export function allows(choices: Choices, { action, amount }: Bet): boolean {
  if (action === "fold") return amount === undefined;
  const due = betTo(choices, amount ?? choices.paid);
  return due !== null && due.action === action && due.amount === amount;
}

export class Betting {
  /** By seat, from 0. */
  readonly stakes: Stake[];
  /** The blinds, which have been taken already. */
  readonly posted: { seat: number; bet: Bet }[];
  /** The seat whose turn it is, or null when the street's betting is over. */
  turn: number | null;
  private highest: number;
  /** The size of the street's last full bet or raise. */
  private step: number;

  constructor(
    chips: readonly number[],
    readonly button: number,
    private readonly blinds: Blinds,
  ) {
    this.stakes = chips.map((each) => ({
      chips: each,
      paid: 0,
      total: 0,
      folded: false,
      last: null,
      answered: null,
    }));
    // Between two players, the button is the small blind.
    const [small, big] = chips.length === 2 ? [button, 1 - button] : this.seatsAfter(button);
    this.posted = [this.post(small, blinds.small), this.post(big, blinds.big)];
    this.highest = this.step = blinds.big;
    this.turn = this.nextAfter(big);
  }

  get pot(): number {
    return this.stakes.reduce((sum, { total }) => sum + total, 0);
  }

  /** The seats that have not folded, from the button's left. */
  get seatsIn(): number[] {
    return this.seatsAfter(this.button).filter((seat) => !this.stakes[seat].folded);
  }

  choices(seat: number): Choices {
    const { paid, chips, answered } = this.stakes[seat];
    const allIn = paid + chips;
    // An all-in that is short of a full raise does not let those who have had their turn raise again.
    const reopened = answered === null || this.highest - answered >= this.step;
    const mayRaise = reopened && allIn > this.highest && this.rivals(seat).some((each) => each.chips > 0);
    return {
      paid,
      stay: Math.min(this.owed(seat), allIn),
      leastRaise: mayRaise ? Math.min(this.highest + this.step, allIn) : null,
      allIn,
    };
  }

  /** Makes the move of the seat whose turn it is. */
  play(bet: Bet): void {
    const seat = this.turn;
    if (seat === null || !allows(this.choices(seat), bet)) throw new Error(`${bet.action} is not allowed`);
    const stake = this.take(seat, bet);
    this.step = Math.max(this.step, stake.paid - this.highest);
    stake.answered = this.highest = Math.max(this.highest, stake.paid);
    this.turn = this.nextAfter(seat);
  }

  /** Folds a seat out of turn, when no more bets will be made. */
  forfeit(seat: number): void {
    this.take(seat, { action: "fold" });
  }

  nextStreet(): void {
    for (const stake of this.stakes) {
      stake.paid = 0;
      stake.answered = null;
      if (!stake.folded && stake.chips > 0) stake.last = null;
    }
    this.highest = 0;
    this.step = this.blinds.big;
    this.turn = this.nextAfter(this.button);
  }

  private post(seat: number, blind: number): { seat: number; bet: Bet } {
    const { chips } = this.stakes[seat];
    const bet: Bet = chips > blind ? { action: "post", amount: blind } : { action: "all-in", amount: chips };
    this.take(seat, bet);
    return { seat, bet };
  }

  private take(seat: number, bet: Bet): Stake {
    const stake = this.stakes[seat];
    const added = (bet.amount ?? stake.paid) - stake.paid;
    stake.chips -= added;
    stake.paid += added;
    stake.total += added;
    stake.folded = bet.action === "fold";
    stake.last = bet;
    return stake;
  }

  private rivals(seat: number): Stake[] {
    return this.stakes.filter(({ folded }, other) => other !== seat && !folded);
  }

  /** Against seats that are all in, a short big blind need be matched only as far as it goes. */
  private owed(seat: number): number {
    const rivals = this.rivals(seat);
    if (rivals.some(({ chips }) => chips > 0)) return this.highest;
    return Math.max(this.stakes[seat].paid, ...rivals.map(({ paid }) => paid));
  }

  private nextAfter(previous: number): number | null {
    const hasChoice = (seat: number) => {
      const { folded, chips, paid, answered } = this.stakes[seat];
      if (folded || chips === 0) return false;
      return (
        paid < this.owed(seat) || (answered === null && this.rivals(seat).some((each) => each.chips > 0))
      );
    };
    return this.seatsIn.length < 2 ? null : (this.seatsAfter(previous).find(hasChoice) ?? null);
  }

  /** Every seat clockwise, ending with this one. */
  private seatsAfter(seat: number): number[] {
    return this.stakes.map((_, offset) => (seat + 1 + offset) % this.stakes.length);
  }
}
