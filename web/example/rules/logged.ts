/** The betting as a hand's log shows it. A device at a blind table goes by this, and not by the game server's word. */

export interface LoggedMove {
  seat: number | null;
  action: string;
  args: Readonly<Record<string, number | string>>;
}

const STREETS = ["flop", "turn", "river"];
const BETS = ["post", "check", "call", "bet", "raise", "all-in"];

export class LoggedBetting {
  /** Cards were dealt while a bet was still to be answered. */
  dealtEarly = false;
  private street?: string;
  /** The seats that have not folded. */
  private readonly stakes: Map<number, { paid: number; moved: boolean; allIn: boolean }>;

  constructor(seats: readonly number[]) {
    this.stakes = new Map(seats.map((seat) => [seat, { paid: 0, moved: false, allIn: false }]));
  }

  take({ seat, action, args }: LoggedMove): void {
    const stake = seat === null ? undefined : this.stakes.get(seat);
    if (STREETS.includes(action)) {
      this.dealtEarly ||= this.open;
      this.street = action;
      for (const each of this.stakes.values()) Object.assign(each, { paid: 0, moved: false });
    } else if (stake && action === "fold") this.stakes.delete(seat!);
    else if (stake && BETS.includes(action)) {
      stake.paid = Math.max(stake.paid, Number(args.amount ?? 0));
      stake.moved ||= action !== "post";
      stake.allIn ||= action === "all-in";
    }
  }

  /** Whether the betting is over, and this seat is one of several that are still in. */
  inShowdown(seat: number): boolean {
    return this.street === "river" && !this.open && this.stakes.has(seat) && this.stakes.size > 1;
  }

  private get open(): boolean {
    const stakes = [...this.stakes.values()];
    const highest = Math.max(...stakes.map(({ paid }) => paid));
    const active = stakes.filter(({ allIn }) => !allIn);
    return (
      stakes.length > 1 && active.some(({ paid, moved }) => paid < highest || (!moved && active.length > 1))
    );
  }
}
