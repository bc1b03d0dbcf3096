/** The conformance layer `rules`: one deal with every card known (spec/conformance.md). */
import { findGame } from "./catalogue";
import { isHidden } from "./game";
import { byCodePoint } from "./lists";
import { CheckFailure, Table, type Action, type Game, type Move, type State, type View } from "./table";
import { text } from "./text";

type NamedMove = Omit<Move, "hidden">;

export interface RulesInput {
  game: string;
  game_version?: number;
  options: Record<string, unknown>;
  definition: unknown;
  seats: number[];
  state: State;
  batches: string[][];
  rolls: { name: string; values: number[] }[];
  moves: NamedMove[];
  tries: { after: number; move: NamedMove }[];
}

export interface RulesOutput {
  allowed: boolean[];
  hands: string[][];
  state: State;
  over: boolean;
}

/** A deal with all its cards face up, which is its own view and answers every wait but a move. */
class OpenDeal implements View {
  readonly table: Table;
  private readonly faces: string[];
  private readonly rolls: RulesInput["rolls"];
  private named: readonly string[] = [];

  constructor(game: Game, input: RulesInput, moves: readonly NamedMove[]) {
    this.faces = input.batches.flat();
    this.rolls = [...input.rolls];
    this.table = new Table(game, input.seats, input.state, this);
    this.table.start();
    this.runToMove();
    for (const move of moves) {
      this.make(move);
      this.runToMove();
    }
  }

  face(slot: number): string {
    return this.faces[slot];
  }

  tell(): void {}

  turn(): void {}

  find(_move: Move, action: Action, pool: readonly number[]): number[] {
    const free = [...pool];
    const slots = this.named.flatMap((face) => {
      const at = free.findIndex((slot) => this.faces[slot] === face);
      return at < 0 ? [] : free.splice(at, 1);
    });
    if (slots.length < this.named.length || slots.length < action.least) {
      throw new CheckFailure(18, text("The seat does not hold these cards.", "该座位没有这些牌。"));
    }
    return slots;
  }

  make(move: NamedMove): void {
    const { wait } = this.table;
    const actions = wait?.kind === "move" ? wait.actions : [];
    const hidden = actions.find((action) => action.name === move.action && isHidden(action));
    const args = hidden?.effect === "mark" ? { ...move.args, count: move.cards.length } : move.args;
    this.named = move.cards;
    this.table.moved(hidden ? { ...move, args, cards: [], hidden: "" } : { ...move, hidden: null });
  }

  allows(move: NamedMove): boolean {
    try {
      this.make(move);
      return true;
    } catch (error) {
      if (error instanceof CheckFailure) return false;
      throw error;
    }
  }

  private runToMove(): void {
    const { table } = this;
    for (let wait = table.wait; wait && wait.kind !== "move" && wait.kind !== "end"; wait = table.wait) {
      if (wait.kind === "turn") table.turned(wait.slots.map((slot) => this.faces[slot]));
      else if (wait.kind === "shuffle") table.shuffled();
      else {
        const roll = this.rolls.shift();
        if (roll?.name !== wait.name) throw new Error(`The roll "${wait.name}" is missing.`);
        table[wait.kind === "roll" ? "rolled" : "picked"](roll.values);
      }
    }
  }
}

export function answerRules(input: RulesInput): RulesOutput {
  const game = findGame({
    name: input.game,
    version: input.game_version ?? 1,
    options: input.options,
    definition: input.definition,
  });
  const deal = new OpenDeal(game, input, input.moves);
  const { wait } = deal.table;
  if (wait?.kind !== "end") throw new Error("The moves do not finish the deal.");
  return {
    // A procedure cannot be copied, so each try replays the deal from its start.
    allowed: input.tries.map(({ after, move }) =>
      new OpenDeal(game, input, input.moves.slice(0, after)).allows(move),
    ),
    hands: input.seats.map((seat) =>
      deal.table
        .hand(seat)
        .map((slot) => deal.face(slot))
        .sort(byCodePoint),
    ),
    state: wait.state,
    over: game.isOver(wait.state),
  };
}
