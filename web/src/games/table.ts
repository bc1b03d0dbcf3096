/**
 * One deal in progress. A log replay makes a `Table` when the first batch is revealed, calls `start`, and then
 * answers `wait` with `turned`, `rolled`, `picked`, `shuffled` or `moved` until its kind is "end". Each runs the
 * game on to its next wait, or throws `CheckFailure`, after which the table is of no further use.
 */
import { last } from "../formats/builtins";
import { CheckFailure, isHidden } from "./game";
import type { Action, Args, Fact, Game, GameWarning, Move, Pile, PileState } from "./game";
import type { State, Steps, Turning, Wait } from "./game";
import { ascending, hasExactly, isInteger, range } from "./lists";
import { text, type Text } from "./text";

export { BadGame, CheckFailure, suitsGame } from "./game";
export type { Action, Args, Effect, Fact, Game, Move, State, Turning, Wait } from "./game";

/**
 * What the one who replays knows about the cards. A verifier's view knows true slots. A player's view uses slots
 * as mere tokens, whose faces it may fill in or forget. Any method but `face` may throw `CheckFailure`.
 */
export interface View {
  /** The face that is known for a slot. */
  face(slot: number): string | undefined;
  /** These slots are added to a seat's note in this order. Never called with none. */
  tell(seat: number, slots: readonly number[]): void;
  /** A public effect of a defined game has found these cards for all its legs, and turned none of them yet. */
  publish?(slots: readonly number[]): void;
  /** A defined game has moved cards to or from one of this seat's places. */
  shift?(seat: number): void;
  /** The move's action is open to its mover, and its shape is still to be tested. */
  offered?(move: Move, action: Action): void;
  /** These slots lie in a face-down pile, whose order a view of mere tokens cannot know. */
  forget?(slots: readonly number[]): void;
  /**
   * Step 3 of a move: its distinct slots, all from `pool` (the hand, oldest first, or the cards offered). A public
   * move gives one for each face, in order, and a hidden move `action.least`, which it adds to the mover's note.
   * Called only for an action that can have cards from a hand.
   */
  find(move: Move, action: Action, pool: readonly number[]): number[];
  /**
   * These slots become public with as many faces of the game. Fails check 19 if others are known for them. A recall
   * changes nothing, and is compared only with faces that a bundle opens.
   */
  turn(slots: readonly number[], faces: readonly string[], how: Turning): void;
}

/** A move that has passed the checks that all games share. */
export interface Made {
  /** The mover, or -1 for the table. */
  seat: number;
  action: string;
  args: Args;
  /** Empty for the effect "name". */
  slots: number[];
  /** Empty for a hidden move. */
  faces: readonly string[];
}

/** Cards that joined a seat's hand, or that were `shown` to it alone where they lay. */
export interface Gain {
  seat: number;
  slots: readonly number[];
  /** What the view knew of them as they came, which it may forget later. */
  faces: (string | null)[];
  how: "dealt" | "drawn" | "received" | "shown";
  /** Where shown cards lay. */
  place?: Text;
}

/** What bears on whether a seat that is out may leave a blind table (spec/blind.md, "Leaving"). */
export interface Parting {
  /** The slots that others may still draw or turn up. */
  wanted: number[];
  /** The slots in the seat's own piles. */
  own: number[];
}

export class Table {
  /** What the game waits for; null before `start`. */
  wait: Wait | null = null;
  readonly facts: Fact[] = [];
  readonly warnings: GameWarning[] = [];
  /** The seats of the claims that covered cards whose faces were not known. */
  readonly uncheckedClaims = new Set<number | null>();
  readonly gains: Gain[] = [];
  /** Each move so far, with the action that it took up. */
  readonly moves: { move: Move; action: Action }[] = [];
  /** The slots whose receiver the play decided, and not the shuffle alone. */
  readonly decidedByPlay = new Set<number>();
  /** For each slot that was drawn from a lane or fresh, the batch whose seed chose it. */
  readonly drawnBy = new Map<number, number>();
  /** The slots that went from the deck to the table or to a pile, and not straight into a hand. */
  readonly laid = new Set<number>();
  /** The number of the latest batch that has its order. */
  batch = 1;
  /** The dealt seats that are not out, ascending. */
  seatsIn: readonly number[];
  /** A game that has piles puts its own answer here. */
  piles = (): Pile[] => [];
  /** All that lies on the table, for a replay. Only a follower's table is asked, so it tells no more than that seat saw. */
  spread = (): PileState[] => [];
  /** Null if a draw may yet borrow from the seat's lane, or reshuffle. A defined game puts its own answer here. */
  parting: (seat: number) => Parting | null = () => null;

  /** The seats that are at rest, as when all in. */
  readonly resting = new Set<number>();
  /** The seats that were put out by an automatic move, or by another's. */
  readonly forcedOut = new Set<number>();
  private readonly hands = new Map<number, number[]>();
  private readonly gameFaces: ReadonlySet<string>;
  private readonly procedure: Steps<State>;
  private slotCount: number;
  private movedSinceBatch = false;

  /** `seats` must suit the game, and the game must allow `state`. */
  constructor(
    readonly game: Game,
    readonly seats: readonly number[],
    readonly state: State,
    private readonly view: View,
  ) {
    this.seatsIn = seats;
    this.gameFaces = new Set(game.faces);
    this.slotCount = game.faces.length;
    this.procedure = game.play(this);
  }

  // The replay's side.

  start(): void {
    this.resume();
  }

  /** A `turn` entry: checks 4 and 19. */
  turned(faces: readonly string[]): void {
    const { slots, how } = this.awaited("turn");
    if (faces.length !== slots.length) {
      throw new CheckFailure(19, text("The wrong number of cards was turned up.", "翻开的牌数不对。"));
    }
    this.checkFaces(faces);
    this.view.turn(slots, faces, how);
    this.resume(faces);
  }

  /** A `roll` entry, whose name and values the replay has already held to check 15. */
  rolled(values: readonly number[]): void {
    this.awaited("roll");
    this.resume(values);
  }

  /** The value of a pick, which no entry logs. */
  picked(values: readonly number[]): void {
    this.awaited("pick");
    this.resume(values);
  }

  /** The batch that was awaited has been locked, sealed and revealed. */
  shuffled(): void {
    this.awaited("shuffle");
    this.batch++;
    this.movedSinceBatch = false;
    this.resume();
  }

  /** A `move` entry: all five steps of spec/games.md, "Moves". */
  moved(move: Move): void {
    const { actions } = this.awaited("move");
    this.checkFaces(move.cards);
    const offered = actions.find(({ seat, name }) => seat === move.seat && name === move.action);
    if (!offered) {
      throw new CheckFailure(16, text("This move was not open to that seat.", "该座位此时不能做这个动作。"));
    }
    this.view.offered?.(move, offered);
    const seat = move.seat ?? -1;
    const hand = this.hand(seat);
    const { effect, least, most } = offered;
    const hidden = isHidden(offered);
    const size = effect === "mark" ? move.args.count : hidden ? least : move.cards.length;
    const cardsFit =
      isInteger(size, least, most) &&
      (hidden
        ? move.hidden !== null && move.cards.length === 0 && size <= hand.length
        : move.hidden === null);
    this.rule(
      cardsFit && hasExactly(move.args, effect === "mark" ? [...offered.args, "count"] : offered.args),
      "The move has the wrong cards or details for its action.",
      "这个动作的牌数或参数不对。",
    );
    const sized = { ...offered, least: Number(size), most: Number(size) };
    const slots = most === 0 || effect === "name" ? [] : this.view.find(move, sized, offered.among ?? hand);
    if (slots.length > 0 && (effect === "play" || effect === "hide")) this.take(seat, slots);
    this.moves.push({ move, action: offered });
    this.movedSinceBatch = true;
    this.resume({ seat, action: move.action, args: move.args, slots, faces: move.cards } satisfies Made);
  }

  /** A `stall` folds these seats, and the game has reached its end. */
  stalled(seats: readonly number[]): void {
    for (const seat of seats) this.forcedOut.add(seat);
    this.seatsIn = this.seatsIn.filter((seat) => !seats.includes(seat));
    this.wait = { kind: "end", state: {} };
  }

  /** A seat's slots, oldest first. */
  hand(seat: number): readonly number[] {
    return this.hands.get(seat) ?? [];
  }

  /** The seats that are in a showdown if the log stops here. */
  get showdown(): readonly number[] {
    return this.game.hasShowdown && (this.seatsIn.length >= 2 || this.seats.length === 1) ? this.seatsIn : [];
  }

  // The game's side.

  deal(seat: number, slots: readonly number[]): void {
    this.tell(seat, slots);
    this.gain(seat, slots, this.moves.length > 0 ? "drawn" : "dealt");
  }

  give(seat: number, slots: readonly number[]): void {
    this.tell(seat, slots);
    this.gain(seat, slots, "received");
  }

  /** Adds cards to a seat's note, and to nothing else. */
  tell(seat: number, slots: readonly number[]): void {
    if (slots.length > 0) this.view.tell(seat, slots);
  }

  /** Adds cards to a seat's hand, unless they are only shown to it. No note names them for this. */
  gain(seat: number, slots: readonly number[], how: Gain["how"], place?: Text): void {
    const faces = slots.map((slot) => this.view.face(slot) ?? null);
    this.gains.push({ seat, slots: [...slots], faces, how, place });
    if (how !== "shown") this.hands.set(seat, [...this.hand(seat), ...slots]);
  }

  take(seat: number, slots: readonly number[]): void {
    const kept = this.hand(seat).filter((slot) => !slots.includes(slot));
    this.hands.set(seat, kept);
  }

  publish(slots: readonly number[]): void {
    this.view.publish?.(slots);
  }

  shift(seat: number): void {
    this.view.shift?.(seat);
  }

  forget(slots: readonly number[]): void {
    this.view.forget?.(slots);
  }

  /** Puts exposed cards in the order of their faces. That changes nothing where the slots are the true ones. */
  arrange(slots: readonly number[], faces: readonly string[]): number[] {
    const left = [...slots];
    return faces.flatMap((face) =>
      left.splice(
        left.findIndex((slot) => this.view.face(slot) === face),
        1,
      ),
    );
  }

  /** The latest move puts this seat out, unless it is out already. */
  putOut(seat: number): void {
    if (!this.seatsIn.includes(seat)) return;
    const { move } = last(this.moves)!;
    if (move.auto || move.seat !== seat) this.forcedOut.add(seat);
    this.seatsIn = this.seatsIn.filter((each) => each !== seat);
  }

  /** `laid` are those of them that come from the deck to the table with this. */
  turnUp(slots: readonly number[], laid = slots): Steps<string[]> {
    for (const slot of laid) this.laid.add(slot);
    return this.turn(slots, "turn-up");
  }

  expose(slots: readonly number[]): Steps<string[]> {
    return this.turn(ascending(slots), "expose");
  }

  /** The faces of cards that are public already, which a player in live play cannot tell apart from others. */
  recall(slots: readonly number[]): Steps<string[]> {
    return this.turn(ascending(slots), "recall");
  }

  *roll(name: string, ...bounds: number[]): Steps<readonly number[]> {
    return (yield { kind: "roll", name, bounds }) as number[];
  }

  *pick(name: string, bound: number): Steps<number> {
    return ((yield { kind: "pick", name, bounds: [bound] }) as number[])[0];
  }

  /** Makes sure of a seed that nobody knew when the latest move was logged. */
  *renew(): Steps {
    if (this.movedSinceBatch) yield* this.shuffle([]);
  }

  /** Waits for a new batch of these faces, and gives its slots. */
  *shuffle(faces: readonly string[]): Steps<number[]> {
    const missing = [...faces];
    const ids = range(0, this.game.faces.length).filter((id) => {
      const at = missing.indexOf(this.game.faces[id]);
      if (at >= 0) missing.splice(at, 1);
      return at >= 0;
    });
    // False faces can outnumber their twins. No lock may fit them, so they get an id that no card has.
    ids.push(...missing.map(() => -1));
    yield { kind: "shuffle", ids, faces };
    this.slotCount += ids.length;
    return range(this.slotCount - ids.length, this.slotCount);
  }

  *offer(actions: readonly Action[]): Steps<Made> {
    return (yield { kind: "move", actions }) as Made;
  }

  /** The known faces of the cards that a claim covers, leaving out the rest. `seat` is the claim's. */
  known(slots: readonly number[], seat = last(this.moves)?.move.seat ?? null): string[] {
    const faces = this.seen(slots);
    if (faces.length < slots.length) this.uncheckedClaims.add(seat);
    return faces;
  }

  /** The known faces of some cards, for display alone. */
  seen(slots: readonly number[]): string[] {
    return slots.flatMap((slot) => this.view.face(slot) ?? []);
  }

  knowsAll(slots: readonly number[]): boolean {
    return slots.every((slot) => this.view.face(slot) !== undefined);
  }

  /** `en` and `zh` say what went wrong if the rule does not hold. */
  rule(holds: boolean, en: string, zh: string): void {
    if (!holds) throw new CheckFailure(16, text(en, zh));
  }

  /** `seat` is the one that fails it, if not the mover. */
  claim(holds: boolean, en: string, zh: string, seat?: number): void {
    if (!holds) throw new CheckFailure(17, text(en, zh), seat);
  }

  /** Gives a warning, which changes no verdict. */
  warn(code: GameWarning["code"], seat: number | null = null, detail?: Text): void {
    this.warnings.push({ code, seat, detail });
  }

  fact(words: Text, cards: readonly string[] = []): void {
    this.facts.push({ text: words, cards: [...cards] });
  }

  private *turn(slots: readonly number[], how: Turning): Steps<string[]> {
    return slots.length === 0 ? [] : [...((yield { kind: "turn", slots, how }) as string[])];
  }

  private awaited<Kind extends Wait["kind"]>(kind: Kind): Extract<Wait, { kind: Kind }> {
    if (this.wait?.kind !== kind) {
      throw new CheckFailure(4, text("The game was not waiting for this entry.", "此时不应出现这条记录。"));
    }
    return this.wait as Extract<Wait, { kind: Kind }>;
  }

  private checkFaces(faces: readonly string[]): void {
    if (!faces.every((face) => this.gameFaces.has(face))) {
      throw new CheckFailure(19, text("This game has no such card.", "这个游戏里没有这张牌。"));
    }
  }

  private resume(answer?: unknown): void {
    const step = this.procedure.next(answer);
    this.wait = step.done ? { kind: "end", state: step.value } : step.value;
  }
}
