/** Replays one deal's entries (spec/verifying.md and spec/blind.md, "Replaying a log"). */
import { commitment, jointSeed, roll, type Contribution } from "../crypto/seed";
import { last } from "../formats/builtins";
import { lockHash, nextHead, tableCode } from "../formats/hashes";
import { same } from "../formats/json";
import { isBlindOnly, type Entry, type EntryOf, type Lock } from "../formats/messages";
import { suitsGame, type Contrast } from "../games/game";
import { byCodePoint, range, without } from "../games/lists";
import { Table, type Gain, type View } from "../games/table";
import { Mix } from "./blind/mix";
import { markProven, wasProven } from "./blind/proven";
import { ShareBook } from "./blind/shares";
import { attempt, demand, demandOf, strictlyAscend, type Fault } from "./checks";
import type { Ending, Match } from "./match";

export interface Batch {
  lock: Lock;
  /** The lock's hash. */
  hash: string;
  /** The card ids, ascending. */
  cards: readonly number[];
  firstSlot: number;
  /** The dealt seats that were not out when it was locked. */
  asked: readonly number[];
  /** The keys and decks of a blind batch that has cards. */
  mix: Mix | null;
  /** Whether it has a seal and reveals. At a blind table they serve only rolls. */
  seeded: boolean;
  commitments: Contribution[] | null;
  reveals: Contribution[] | null;
  seed: Uint8Array | null;
}

/** Null once the game has started or gone on. */
export function waitsFor({ mix, seeded, commitments, reveals }: Batch) {
  return mix?.waitsFor ?? (!seeded || reveals ? null : commitments ? "reveals" : "seal");
}

const WHILE_OWED: readonly Entry["type"][] = ["shares", "stall", "control", "close", "abort"];

export interface ReplayView extends View {
  /** A batch has its order, and the game is about to go on. */
  revealed?(batch: Batch): void;
}

export class Replay {
  readonly batches: Batch[] = [];
  /** The head after each entry that was taken. */
  readonly heads: string[] = [];
  /** Null until the game starts. */
  table: Table | null = null;
  /** Null until a close or an abort. */
  ending: Ending | null = null;
  /** At a blind table it is the view, whichever was given. */
  readonly shares: ShareBook | null;
  stall: EntryOf<"stall"> | null = null;
  /** What players compare, once the deal has it. */
  tableCode: string | null = null;
  /** The place in the deal of the entry that put each seat out. */
  readonly outAt = new Map<number, number>();
  private readonly view: ReplayView;
  private playBegan = false;
  /** How many gains the table had after each entry. */
  private readonly gainCounts: number[] = [];

  /** `first` places the deal in the log. It has still to be taken, like every other entry. */
  constructor(
    readonly match: Match,
    readonly first: Lock,
    view: ReplayView,
  ) {
    this.shares = match.blind && new ShareBook(this);
    this.view = this.shares ?? view;
  }

  get nextIndex(): number {
    return this.first.index + this.heads.length;
  }

  get head(): string {
    return last(this.heads) ?? this.first.previous;
  }

  /** The seats whose key, shuffle or share a blind log waits for, ascending. */
  get awaited(): readonly number[] {
    if (this.ending || this.stall || !this.shares) return [];
    const mix = last(this.batches)?.mix;
    return mix?.waitsFor ? mix.awaited : this.shares.owing;
  }

  /** The cards that the taken entry at that place brought to the seats. */
  gainsAt(place: number): Gain[] {
    return this.table?.gains.slice(this.gainCounts[place - 1] ?? 0, this.gainCounts[place]) ?? [];
  }

  /** Takes the next entry, or gives the check that it fails, after which the replay is of no further use. */
  take(entry: Entry): Fault | null {
    const head = nextHead(this.head, entry);
    if (this.shares) this.shares.proven = wasProven(head);
    const fault = attempt(() => {
      this.check(entry);
      this.makePicks();
    });
    if (fault) {
      const batch = entry.type === "lock" ? entry.batch : this.batches.length;
      return { seat: entry.type === "move" ? entry.seat : null, ...fault, batch };
    }
    if (isBlindOnly(entry)) markProven(head);
    for (const seat of this.table?.seats ?? [])
      if (!this.table!.seatsIn.includes(seat) && !this.outAt.has(seat))
        this.outAt.set(seat, this.heads.length);
    this.heads.push(head);
    this.gainCounts.push(this.table?.gains.length ?? 0);
    if (!this.playBegan && this.table?.wait?.kind === "move" && this.shares?.owing.length === 0) {
      this.playBegan = true;
      this.tableCode = this.shares.code();
    }
    if (entry.type === "close" || entry.type === "abort") this.end(entry.type === "close");
    return null;
  }

  private end(closed: boolean): void {
    const { first, nextIndex, head } = this;
    const wait = this.table?.wait;
    const state = closed && wait?.kind === "end" ? wait.state : null;
    const calledOff = !!this.shares && !this.table && this.latest.commitments === null;
    const aborted = state === null && !calledOff;
    const retry = calledOff ? first.retry : aborted;
    this.ending = {
      deal: first.deal,
      nextIndex,
      head,
      state: state ?? first.state,
      aborted,
      calledOff,
      retry,
    };
  }

  private get latest(): Batch {
    return this.batches[this.batches.length - 1];
  }

  private check(entry: Entry): void {
    const { shares } = this;
    demand(entry.type !== "header" && this.ending === null && (!!shares || !isBlindOnly(entry)), 4);
    if (entry.type === "lock") {
      demand(entry.deal <= this.first.deal, 21);
      demand(entry.batch > this.batches.length, 5);
    }
    demand(!this.stall || entry.type === "close" || entry.type === "abort", 4);
    const [owing] = WHILE_OWED.includes(entry.type) ? [] : (shares?.owing ?? []);
    demandOf(owing, owing === undefined, 70);
    switch (entry.type) {
      case "lock":
        return this.lock(entry);
      case "keys":
      case "shuffle":
        return this.mix(entry, shares!.proven);
      case "shares":
        return shares!.takeShares(entry);
      case "stall":
        return this.takeStall(entry);
      case "seal":
        return this.seal(entry.commitments);
      case "reveals":
        return this.reveal(entry.reveals);
      case "roll":
        return this.roll(entry);
      case "turn":
        return this.started().turned(entry.cards);
      case "move":
        return this.started().moved(entry);
      case "control":
        return demand(this.match.roster.includes(entry.seat), 4);
    }
  }

  private started(): Table {
    demand(this.table !== null, 4);
    return this.table;
  }

  private lock(lock: Lock): void {
    const { first, batches } = this;
    const { game, roster, blind } = this.match;
    const parent = last(batches);
    let cards: readonly number[] = range(0, game.faces.length);
    if (parent) {
      const { wait } = this.started();
      demand(wait?.kind === "shuffle" && waitsFor(parent) === null, 4);
      cards = wait.ids;
    }
    const due = [
      this.match.hash,
      first.deal,
      batches.length + 1,
      this.nextIndex,
      this.head,
      parent?.hash ?? null,
    ];
    demand(same([lock.header, lock.deal, lock.batch, lock.index, lock.previous, lock.parent], due), 6);
    const seated = lock.seats.every((seat) => roster.includes(seat)) && (!blind || lock.seats.length > 1);
    demand(seated && suitsGame(game, lock.seats) && same(lock.seats, first.seats), 7);
    demand(game.allows(lock.state) && same(lock.state, first.state) && lock.retry === first.retry, 8);
    const hasCards = cards.length > 0;
    const deckFits = (lock.deck !== null) === (hasCards && !blind);
    demand(same(lock.cards, parent ? cards : null) && deckFits, 9, () => this.miscounted(lock));
    demand(!game.misnamed, 65);
    const firstSlot = parent ? parent.firstSlot + parent.cards.length : 0;
    const hash = lockHash(lock);
    const asked = this.table?.seatsIn ?? lock.seats;
    batches.push({
      lock,
      hash,
      cards,
      firstSlot,
      asked,
      mix: blind && hasCards ? new Mix(hash, cards, asked) : null,
      seeded: !blind || !hasCards || (parent ? blind.actionsRoll : blind.openingRolls),
      commitments: null,
      reveals: null,
      seed: null,
    });
  }

  /** The faces that a later lock has too many of, and too few of. */
  private miscounted({ cards }: Lock): Contrast | undefined {
    const wait = this.table?.wait;
    if (wait?.kind !== "shuffle" || !cards) return undefined;
    const faces = cards.flatMap((id) => this.match.game.faces[id] ?? []);
    return {
      logged: without(faces, wait.faces).sort(byCodePoint),
      due: without(wait.faces, faces).sort(byCodePoint),
    };
  }

  private mix(entry: EntryOf<"keys" | "shuffle">, proven: boolean): void {
    const { mix } = this.latest;
    demand(mix?.waitsFor === entry.type, 4);
    if (entry.type === "keys") mix.takeKeys(entry, proven);
    else mix.takeShuffle(entry, proven);
    if (waitsFor(this.latest) === null) this.goOn();
  }

  private takeStall(stall: EntryOf<"stall">): void {
    const { seats, fold } = stall;
    const { awaited, table } = this;
    demand(seats.length > 0 && strictlyAscend(seats) && seats.every((seat) => awaited.includes(seat)), 76);
    if (fold) {
      demand(table !== null && this.match.blind!.endsWithOneSeat, 77);
      const foldable = seats.every((seat) => table.seatsIn.includes(seat) && !table.resting.has(seat));
      demand(foldable && table.seatsIn.length === seats.length + 1, 77);
      table.stalled(seats);
    }
    this.stall = stall;
  }

  private seal(commitments: Contribution[]): void {
    const seats = commitments.map(({ seat }) => seat);
    demand(!this.latest.mix?.waitsFor, 4);
    demand(waitsFor(this.latest) === "seal", 10);
    demand(new Set(seats).size === seats.length, 11);
    demand(strictlyAscend(seats) && seats.every((seat) => this.latest.asked.includes(seat)), 12);
    this.latest.commitments = commitments;
  }

  private reveal(reveals: Contribution[]): void {
    const batch = this.latest;
    demand(batch.commitments !== null && batch.reveals === null, 4);
    const sealed = new Map(batch.commitments.map(({ seat, value }) => [seat, value]));
    const seats = reveals.map(({ seat }) => seat);
    demand(strictlyAscend(seats) && seats.every((seat) => sealed.has(seat)), 13);
    for (const { seat, value } of reveals)
      demand(commitment(batch.hash, seat, value) === sealed.get(seat), 14);
    batch.reveals = reveals;
    batch.seed = jointSeed(batch.hash, batch.commitments, reveals);
    if (!this.shares && !this.table) this.tableCode = tableCode(batch.seed);
    this.view.revealed?.(batch);
    this.goOn();
  }

  private goOn(): void {
    if (this.table) return this.table.shuffled();
    this.table = new Table(this.match.game, this.first.seats, this.first.state, this.view);
    this.shares?.starting();
    this.table.start();
  }

  /** No entry logs a pick, so the game runs on through those that it asks for. */
  private makePicks(): void {
    const { table } = this;
    while (table?.wait?.kind === "pick")
      table.picked(roll(this.latest.seed!, table.wait.name, table.wait.bounds));
  }

  private roll({ name, values }: EntryOf<"roll">): void {
    const table = this.started();
    const { seed } = this.latest;
    demand(table.wait?.kind === "roll" && seed !== null, 4);
    const due = roll(seed, table.wait.name, table.wait.bounds);
    demand(name === table.wait.name && same(values, due), 15, () => ({ logged: values, due }));
    table.rolled(values);
  }
}
