/** Follows a deal from one seat's updates, knowing faces and not slots, except at a blind table. */
import type { Entry, Lock, Update } from "../formats/messages";
import { last } from "../formats/builtins";
import { isHidden } from "../games/game";
import { repeat } from "../games/lists";
import type { Action, Move, Turning, View } from "../games/table";
import { forgesShuffle, NOTHING_SAVED, type Saved } from "./blind/own";
import { demand, type Fault } from "./checks";
import type { Match } from "./match";
import { Replay } from "./replay";

/** A note that was rebuilt from an export has null for a face that is not opened, and is null if nothing is known of it. */
export type Note = readonly (string | null)[] | null;

/** Slots are mere tokens here: a card with an unknown face stands for any other in the same hand. */
class FaceView implements View {
  /** What is left of the current update's note. */
  note: (string | null)[] | null = [];
  private readonly faces = new Map<number, string>();

  constructor(
    private readonly seat: number,
    private readonly gameFaces: readonly string[],
  ) {}

  face(slot: number): string | undefined {
    return this.faces.get(slot);
  }

  tell(seat: number, slots: readonly number[]): void {
    if (seat === this.seat) this.fillIn(slots, this.read(slots.length), 45);
  }

  forget(slots: readonly number[]): void {
    for (const slot of slots) this.faces.delete(slot);
  }

  find(move: Move, action: Action, pool: readonly number[]): number[] {
    if (isHidden(action) && move.seat !== this.seat) {
      this.forget(pool);
      return pool.slice(0, action.least);
    }
    const left = [...pool];
    return (isHidden(action) ? this.read(action.least) : move.cards).map((face) => {
      let at = left.findIndex((slot) => this.faces.get(slot) === face);
      if (at < 0) at = left.findIndex((slot) => !this.faces.has(slot));
      if (face === null) return left.splice(at, 1)[0];
      demand(at >= 0, 18);
      this.faces.set(left[at], face);
      return left.splice(at, 1)[0];
    });
  }

  turn(slots: readonly number[], faces: readonly string[], how: Turning): void {
    if (how === "expose") this.fillIn(slots, faces, 19);
    else if (how === "turn-up") slots.forEach((slot, i) => this.fillIn([slot], [faces[i]], 19));
  }

  private read(count: number): (string | null)[] {
    const faces = this.note?.splice(0, count) ?? repeat(null, count);
    demand(
      faces.length === count && faces.every((face) => face === null || this.gameFaces.includes(face)),
      45,
    );
    return faces;
  }

  private fillIn(slots: readonly number[], faces: readonly (string | null)[], check: number): void {
    const left = [...faces];
    for (const known of slots.flatMap((slot) => this.faces.get(slot) ?? [])) {
      const at = left.indexOf(left.includes(known) ? known : null);
      demand(at >= 0, check);
      left.splice(at, 1);
    }
    for (const [i, slot] of slots.filter((each) => !this.faces.has(each)).entries()) {
      const face = left[i];
      if (face !== null) this.faces.set(slot, face);
    }
  }
}

export class Follower {
  /** The deal's batches, table and ending. */
  readonly replay: Replay;
  private readonly view: FaceView;

  /** The update that carries `first` must be the first to be taken. `saved` may grow as the deal goes on. */
  constructor(
    match: Match,
    readonly seat: number,
    first: Lock,
    private readonly saved: Saved = NOTHING_SAVED,
  ) {
    this.view = new FaceView(seat, match.game.faces);
    this.replay = new Replay(match, first, this.view);
  }

  /** Takes the next update, or gives the check that it fails. Its signature is for the caller to check. */
  take({ entry, note, index, head }: Update): Fault | null {
    const fault = this.takeEntry(entry, note);
    if (fault) return fault;
    if (index !== this.replay.nextIndex - 1 || head !== this.replay.head) return { check: 44 };
    const { seat, saved } = this;
    if (this.view.note?.length) return { check: 45, seat };
    return forgesShuffle(entry, last(this.replay.batches)!, seat, saved) ? { check: 78, seat } : null;
  }

  /** Takes an entry that need not come from an update, so that no index or head is checked. */
  takeEntry(entry: Entry, note: Note): Fault | null {
    this.view.note = note && [...note];
    return this.replay.take(entry);
  }

  /** The faces in this seat's hand, oldest first. At a blind table, those that it can read yet. */
  get hand(): string[] {
    return this.faces(this.replay.table?.hand(this.seat) ?? []);
  }

  /** The actions that are open to this seat. `faces(action.among)` names the cards that one is limited to. */
  get offers(): Action[] {
    const { ending, stall, awaited, table } = this.replay;
    const wait = ending || stall || awaited.length > 0 ? null : table?.wait;
    return wait?.kind === "move" ? wait.actions.filter(({ seat }) => seat === this.seat) : [];
  }

  face(slot: number): string | undefined {
    const { shares } = this.replay;
    return shares ? shares.read(slot, this.seat, this.saved.secrets) : this.view.face(slot);
  }

  faces(slots: readonly number[]): string[] {
    return slots.flatMap((slot) => this.face(slot) ?? []);
  }
}
