/** A seat's part in the exchange: it makes what the log asks for, saves it, and only then sends it. */
import { same } from "../formats/json";
import type { SentMove } from "../formats/messages";
import type { PlayerOptions } from "./api";
import { choose } from "./blind/choice";
import { Maker } from "./blind/maker";
import { PlayerError } from "./errors";
import type { Journal } from "./journal";
import { Outbox } from "./outbox";
import { drawSecret, randomBytesOf, type Timers } from "./platform";
import { unlessAborted, type Signal } from "./signal";
import type { PlayerMessage } from "./transport";

interface Surroundings {
  options: PlayerOptions;
  journal: Journal;
  timers: Timers;
  /** Aborts when the seat is closed. */
  signal: Signal;
  /** Whether the user is at the table. */
  takesPart(): boolean;
  /** Whether the user is at the table, or has left it in the blind deal that is still being played. */
  isNeeded(): boolean;
  /** Whether the app wants the owed shares kept back for now. */
  holdsShares(): boolean;
  announce(): void;
  complain(error: PlayerError): void;
}

export class Sender {
  private readonly maker: Maker;
  private readonly outbox: Outbox;

  constructor(private readonly around: Surroundings) {
    const { options, timers, signal, complain } = around;
    const { transport } = options;
    this.maker = new Maker({ ...options, timers, signal });
    this.outbox = new Outbox({ transport, timers, complain, clear: (message) => this.clear(message) });
  }

  /** Call it after all the updates at hand. `round` cuts short a wait for the app's randomness. */
  async act(round: Signal): Promise<void> {
    const { journal, takesPart, isNeeded } = this.around;
    await this.drawRandomness(round);
    while (await this.doChore());
    if (isNeeded()) await this.maker.proveKey(journal.ledger.duties);
    const { due, duties } = journal.ledger;
    this.outbox.set([
      ...(due && takesPart() ? [due] : []),
      ...(duties && isNeeded() ? [...this.maker.keyFor(duties), ...duties.unlogged] : []),
    ]);
  }

  stop(): void {
    this.outbox.set([]);
  }

  /** Saves the user's move, and gives it as it is to be sent. */
  async record(move: SentMove): Promise<SentMove> {
    const { journal } = this.around;
    const chosen = this.choiceOf(move);
    const line = chosen ? await this.maker.move(journal.ledger.duties!, move, chosen) : move;
    await journal.save(() => {
      if (journal.ledger.runningDeal !== move.deal) throw new PlayerError("bad-call", "the deal has ended");
      if (!same(this.choiceOf(move), chosen)) throw new PlayerError("bad-call", "the deal has gone on");
      return [line];
    });
    return line;
  }

  private choiceOf(move: SentMove) {
    const { ledger, fork } = this.around.journal;
    if (ledger.header?.mode !== "blind") return null;
    const chosen = choose(fork ? undefined : ledger.duties, move);
    // The dealer would refuse the move as late, and would have seen its cards.
    const own = ledger.updates
      .slice(move.index)
      .some(({ entry, seat }) => entry.type === "move" && entry.seat === seat);
    if (chosen && own) throw new PlayerError("bad-call", "the seat has moved since");
    return chosen;
  }

  private async drawRandomness(round: Signal): Promise<void> {
    const { journal, options, takesPart } = this.around;
    if (!journal.ledger.lockWithoutRandomness || !takesPart()) return;
    // A transaction cannot wait for the app. If another tab saves its value first, this one is never used.
    const value = await unlessAborted(drawSecret(randomBytesOf(options)), round);
    await journal.save(() => {
      const lock = journal.ledger.lockWithoutRandomness;
      return lock && takesPart() ? [{ type: "randomness", lock, value }] : [];
    });
  }

  /** Says whether there was one. A line is dropped unsent if another tab has done its chore meanwhile. */
  private async doChore(): Promise<boolean> {
    const { journal, isNeeded, holdsShares, announce } = this.around;
    const { duties } = journal.ledger;
    const chore = isNeeded() && duties?.chore;
    if (!chore) return false;
    announce();
    if (chore.type === "shares" && chore.owed && holdsShares()) return false;
    const line = await this.maker.line(duties!, chore);
    await journal.save(() => (isNeeded() && same(journal.ledger.duties?.chore ?? null, chore) ? [line] : []));
    return true;
  }

  /** The wallet lists the other open deals before anything that may let the others read a card. */
  private async clear(message: PlayerMessage): Promise<boolean> {
    const { journal, announce } = this.around;
    if ((message.type !== "reveal" && message.type !== "shares") || (await journal.listBefore(message)))
      return true;
    if (journal.fork) announce();
    return false;
  }
}
