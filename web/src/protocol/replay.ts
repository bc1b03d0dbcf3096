/** Replays one deal's entries (spec/verifying.md, "Replaying a log"). */
import { commitment, jointSeed, roll, type Contribution } from "../crypto/seed";
import { last } from "../formats/builtins";
import { lockHash, nextHead } from "../formats/hashes";
import { same } from "../formats/json";
import type { Entry, EntryOf, Lock } from "../formats/messages";
import { suitsGame, type Contrast } from "../games/game";
import { byCodePoint, range, without } from "../games/lists";
import { Table, type Gain, type View } from "../games/table";
import { attempt, demand, strictlyAscend, type Fault } from "./checks";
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
  commitments: Contribution[] | null;
  reveals: Contribution[] | null;
  seed: Uint8Array | null;
}

export interface ReplayView extends View {
  /** A batch has its order, and the game is about to go on. */
  revealed?(batch: Batch): void;
}

export class Replay {
  readonly batches: Batch[] = [];
  /** The head after each entry that was taken. */
  readonly heads: string[] = [];
  /** Null until the first batch is revealed. */
  table: Table | null = null;
  /** Null until a close or an abort. */
  ending: Ending | null = null;
  /** How many gains the table had after each entry. */
  private readonly gainCounts: number[] = [];

  /** `first` places the deal in the log. It has still to be taken, like every other entry. */
  constructor(
    readonly match: Match,
    readonly first: Lock,
    private readonly view: ReplayView,
  ) {}

  get nextIndex(): number {
    return this.first.index + this.heads.length;
  }

  get head(): string {
    return last(this.heads) ?? this.first.previous;
  }

  /** The cards that the taken entry at that place brought to the seats. */
  gainsAt(place: number): Gain[] {
    return this.table?.gains.slice(this.gainCounts[place - 1] ?? 0, this.gainCounts[place]) ?? [];
  }

  /** Takes the next entry, or gives the check that it fails, after which the replay is of no further use. */
  take(entry: Entry): Fault | null {
    const fault = attempt(() => {
      this.check(entry);
      this.makePicks();
    });
    if (fault) {
      const batch = entry.type === "lock" ? entry.batch : this.batches.length;
      return { seat: entry.type === "move" ? entry.seat : null, ...fault, batch };
    }
    this.heads.push(nextHead(this.head, entry));
    this.gainCounts.push(this.table?.gains.length ?? 0);
    if (entry.type === "close" || entry.type === "abort") {
      const wait = this.table?.wait;
      const state = entry.type === "close" && wait?.kind === "end" ? wait.state : null;
      const { first, nextIndex, head } = this;
      this.ending = {
        deal: first.deal,
        nextIndex,
        head,
        state: state ?? first.state,
        aborted: state === null,
      };
    }
    return null;
  }

  private get latest(): Batch {
    return this.batches[this.batches.length - 1];
  }

  private check(entry: Entry): void {
    demand(entry.type !== "header" && this.ending === null, 4);
    switch (entry.type) {
      case "lock":
        return this.lock(entry);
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
    const { game, roster } = this.match;
    const parent = last(batches);
    demand(lock.deal <= first.deal, 21);
    demand(lock.batch > batches.length, 5);
    let cards: readonly number[] = range(0, game.faces.length);
    if (parent) {
      const { wait } = this.started();
      demand(wait?.kind === "shuffle" && parent.seed !== null, 4);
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
    const seated = lock.seats.every((seat) => roster.includes(seat));
    demand(seated && suitsGame(game, lock.seats) && same(lock.seats, first.seats), 7);
    demand(game.allows(lock.state) && same(lock.state, first.state) && lock.retry === first.retry, 8);
    demand(same(lock.cards, parent ? cards : null) && (lock.deck === null) === (cards.length === 0), 9, () =>
      this.miscounted(lock),
    );
    demand(!game.misnamed, 65);
    const firstSlot = parent ? parent.firstSlot + parent.cards.length : 0;
    batches.push({
      lock,
      hash: lockHash(lock),
      cards,
      firstSlot,
      asked: this.table?.seatsIn ?? lock.seats,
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

  private seal(commitments: Contribution[]): void {
    const seats = commitments.map(({ seat }) => seat);
    demand(this.latest.commitments === null, 10);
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
    this.view.revealed?.(batch);
    if (this.table) return this.table.shuffled();
    this.table = new Table(this.match.game, this.first.seats, this.first.state, this.view);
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
