/** A room: who is there, their chips, and one hand after another. */
import { randomBytes } from "node:crypto";
import { BLIND, POLL_SECONDS, Refusal, type PlayerView, type RoomView, type Ticket } from "../api";
import { BotDevice } from "./bot-device";
import { DealerTable, type DealerSettings } from "./dealer";
import { Hand, type Contestant, type Timing } from "./hand";

const BLINDS = { small: 5, big: 10 };
const CHIPS = 1000;
const MOST_PEOPLE = 6;
/** Bots fill the table up to so many seats. In a blind room, the server thus holds no card once two people play. */
const FEWEST_SEATS = { ordinary: 3, blind: 2 };
/** A page that has had no poll open for so long has gone, and its player is not dealt in. */
const AWAY_MILLISECONDS = 3000;

export type RoomSettings = DealerSettings & Timing;

export interface Player extends Contestant {
  readonly id: string;
  readonly number: number;
  name: string;
  refilled: boolean;
  ticket: Ticket | null;
  /** Each of them ends one of the player's open polls. */
  readonly polls: Set<() => void>;
  lastSeen: number;
}

const randomId = () => randomBytes(16).toString("hex");

function newPlayer(number: number, bot: boolean): Player {
  const blank = { name: "", refilled: false, ticket: null, mishap: null };
  return { id: randomId(), number, bot, chips: CHIPS, polls: new Set(), lastSeen: 0, ...blank };
}

const isAway = ({ bot, polls, lastSeen }: Player) =>
  !bot && polls.size === 0 && Date.now() - lastSeen > AWAY_MILLISECONDS;

export class Room {
  /** Whoever knows it may come in, so it cannot be guessed. */
  readonly id: string;
  lastUsed = Date.now();
  /** By their devices' secrets, which stand in for a real site's login. */
  private readonly people = new Map<string, Player>();
  private readonly bots: Player[];
  private readonly closing = new AbortController();
  private readonly table: DealerTable;
  private hand?: Hand<Player>;
  private playing?: Promise<void>;
  private entered = 0;
  private version = 0;
  private turn = 0;
  private dealerLost = false;

  constructor(
    private readonly settings: RoomSettings,
    blind: boolean,
  ) {
    this.id = blind ? `${BLIND}-${randomId()}` : randomId();
    this.bots = Array.from({ length: FEWEST_SEATS[blind ? "blind" : "ordinary"] - 1 }, (_, at) => ({
      ...newPlayer(at + 1, true),
      device: blind ? new BotDevice(settings.url) : undefined,
    }));
    // A sitting's route gives its table's id away, and players may show their files to others.
    this.table = new DealerTable(settings, randomId(), blind, this.closing.signal, (connected) => {
      if (this.dealerLost === !connected) return;
      this.dealerLost = !connected;
      this.changed();
    });
  }

  /** Coming in again changes nothing. A newcomer is dealt in from the next hand on. */
  enter(secret: string): Player {
    if (!this.people.has(secret)) {
      if (this.people.size >= MOST_PEOPLE) this.makeRoom();
      this.people.set(secret, newPlayer(++this.entered, false));
    }
    const person = this.person(secret);
    this.lastUsed = Date.now();
    this.changed();
    return person;
  }

  person(secret: string): Player {
    const person = this.people.get(secret);
    if (!person) throw new Refusal("not-in-room");
    person.lastSeen = Date.now();
    return person;
  }

  rename(person: Player, name: string): void {
    person.name = name;
    this.changed();
  }

  deal(person: Player, turn: unknown): void {
    if (turn !== this.turn || this.hand?.running) throw new Refusal("turn-is-over");
    const players = this.nextPlayers(this.hand?.holdingUp.filter((each) => each !== person));
    for (const player of [...this.people.values(), ...this.bots]) {
      player.mishap = null;
      player.refilled = player.chips === 0 && players.includes(player);
      if (player.refilled) player.chips = CHIPS;
    }
    const button = ((this.hand?.betting.button ?? -1) + 1) % players.length;
    const { turnSeconds, paceMilliseconds } = this.settings;
    this.hand = new Hand(players, button, {
      turnSeconds,
      paceMilliseconds,
      blinds: BLINDS,
      signal: this.closing.signal,
      changed: () => this.changed(),
      nextTurn: () => this.nextTurn(),
    });
    this.nextTurn();
    this.playing = this.hand.play(async () => {
      const tickets = await this.table.seat(players);
      players.forEach((player, seat) => (player.ticket = tickets[seat]));
      for (const bot of this.bots)
        await (players.includes(bot) ? bot.device?.sit(bot.ticket!) : bot.device?.close());
      return this.table.lock(players.length);
    });
  }

  move(person: Player, turn: unknown, message: unknown): void {
    if (turn !== this.turn || !this.hand) throw new Refusal("turn-is-over");
    this.hand.answer(person, message);
  }

  /** Resolves when the room is not at this version, after a while, or when the page has gone. */
  async news(person: Player, version: unknown, gone: AbortSignal): Promise<void> {
    if (version !== this.version || gone.aborted) return;
    await new Promise<void>((resolve) => {
      const end = () => {
        clearTimeout(timer);
        person.polls.delete(end);
        person.lastSeen = Date.now();
        resolve();
      };
      const timer = setTimeout(end, POLL_SECONDS * 1000);
      gone.addEventListener("abort", end);
      person.polls.add(end);
    });
  }

  /** The room as this person may know it. */
  view(you: Player): RoomView {
    const { id: room, version, turn, hand, dealerLost } = this;
    const players = new Set([...(hand?.players ?? this.nextPlayers()), ...this.people.values()]);
    return {
      room,
      version,
      turn,
      players: [...players].map((player) => this.describe(player, player === you)),
      hand: hand?.view ?? null,
      blinds: BLINDS,
      dealerLost,
      mishap: you.mishap,
      ticket: you.ticket,
    };
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.playing;
    for (const { device } of this.bots) await device?.close();
    if (this.hand) await this.table.seat([]).catch(() => {});
  }

  private describe(player: Player, you: boolean): PlayerView {
    const { number, name, bot, refilled } = player;
    const seat = this.hand?.players.indexOf(player) ?? -1;
    const stake = this.hand?.betting.stakes[seat];
    const live = this.hand?.running ? stake : undefined;
    return {
      number,
      name,
      bot,
      you,
      chips: (live ?? player).chips,
      seat: stake ? seat : null,
      away: isAway(player),
      refilled,
      folded: stake?.folded ?? false,
      last: live?.last ?? null,
    };
  }

  private nextPlayers(leftOut: readonly Player[] = []): Player[] {
    const here = [...this.people.values()].filter((person) => !isAway(person) && !leftOut.includes(person));
    return [...here, ...this.bots.slice(0, Math.max(this.bots.length + 1 - here.length, 0))];
  }

  private makeRoom(): void {
    const inHand = this.hand?.running ? this.hand.players : [];
    const gone = [...this.people].find(([, person]) => isAway(person) && !inHand.includes(person));
    if (!gone) throw new Refusal("room-is-full");
    this.people.delete(gone[0]);
  }

  private nextTurn(): void {
    this.turn++;
    this.lastUsed = Date.now();
    this.changed();
  }

  private changed(): void {
    this.version++;
    for (const { polls } of this.people.values()) for (const end of polls) end();
  }
}
