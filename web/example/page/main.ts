/** The example's page. The game server says whose turn it is and who has the chips, and the dealer gives the cards. */
import { PlayerError } from "../../src/player";
import { BLIND, LONGEST_NAME, Refusal, type RoomView } from "../api";
import { drawBlind } from "./blind";
import { Controls, type Question } from "./controls";
import { deviceSecret, takeOver } from "./device";
import { byId, element, fill } from "./dom";
import { setUpExtras } from "./extras";
import { drawFelt, status } from "./felt";
import { Seat, type Cards } from "./seat";
import { GameServer } from "./server";
import { drawTally } from "./tally";
import { LABELS, language, PASSING, PROBLEMS, REFUSED, say, switchLanguage, type Text } from "./words";

const stopping = new AbortController();
const blind = location.hash.startsWith(`#${BLIND}`);
const seat = new Seat(blind, stopping.signal, draw);
let server: GameServer;
let room: RoomView | undefined;
/** When the turn that is open runs out, by `performance.now`. */
let deadline = 0;
let serverLost = false;
/** The turn in which the device last showed its cards. */
let shownIn: number | undefined;
/** What was wrong with the player's last press. */
let complaint: Text | undefined;
/** Why this tab has stopped, and whether starting again must be in another room. */
let ended: { why: Text; elsewhere: boolean } | undefined;

const controls = new Controls({
  deal: (turn) => send("deal", async () => ({ turn })),
  // The move is saved in the receipt first, and the server forwards it unchanged.
  move: (turn, bet) => send("move", async () => ({ turn, move: await seat.record(bet) })),
  complain(problem) {
    complaint = problem;
    draw();
  },
  changed: draw,
});

function wordsFor(error: unknown): Text {
  if (error instanceof PlayerError) return error.text;
  return (error instanceof Refusal && REFUSED[error.code]) || PROBLEMS.unexpected;
}

/** Says whether the server has no more use for this. */
async function send(name: "deal" | "move" | "name", fields: () => Promise<object>): Promise<boolean> {
  complaint = undefined;
  try {
    take(await server.call(name, { room: room!.room, ...(await fields()) }));
  } catch (error) {
    // A repeat whose first answer was lost gets this, as does the second of two people who press Deal.
    if (error instanceof Refusal && error.code === "turn-is-over") return true;
    complaint = wordsFor(error);
    draw();
  }
  return !complaint;
}

function take(view: RoomView): void {
  if (ended || view.version < (room?.version ?? 0)) return;
  if (view.turn !== room?.turn) complaint = undefined;
  room = view;
  deadline = performance.now() + (view.hand?.asked?.secondsLeft ?? 0) * 1000;
  if (view.ticket) seat.sit(view.ticket);
  draw();
}

function stop(why: Text, elsewhere: boolean): void {
  ended ??= { why, elsewhere };
  draw();
}

/** Whether the server asks this player, and the device has seen what led to that. */
function isAsked({ hand, players }: RoomView, cards?: Cards): boolean {
  const mine = players.some(({ you, seat }) => you && seat === hand?.asked?.seat);
  return mine && !!cards && cards.entries >= hand!.entries;
}

function question(room: RoomView, cards?: Cards): Question | null {
  const { turn, hand } = room;
  if (!hand || (hand.phase !== "shuffling" && hand.phase !== "playing")) return { turn, choices: null };
  // A bet after the device has shown its cards would be against players who know them.
  const choices = isAsked(room, cards) && !cards!.shown.has(hand.asked!.seat) && hand.asked!.choices;
  return choices ? { turn, choices } : null;
}

/** The user agreed to this by staying in until the showdown. */
function showIfDue(room: RoomView, cards?: Cards): void {
  const { turn, hand } = room;
  if (turn === shownIn || !isAsked(room, cards) || hand!.asked!.choices || !seat.mayShow) return;
  shownIn = turn;
  void send("move", async () => ({ turn, move: await seat.show() }));
}

function drawProblems(cards?: Cards): void {
  const { error } = seat;
  const passing = [
    serverLost ? PROBLEMS.serverLost : (room?.dealerLost || seat.dealerLost) && PROBLEMS.dealerLost,
    room?.mishap && PROBLEMS[room.mishap],
    !!cards?.view.blind && cards.betting.dealtEarly && PROBLEMS.dealtEarly,
    complaint,
  ];
  const kind = { class: error?.code === "dealer-failed" ? "failed" : "" };
  fill(
    "problems",
    !!error && !PASSING.includes(error.code) && element("p", kind, say(error.text)),
    passing.map((problem) => !!problem && !ended && element("p", {}, say(problem))),
  );
}

function drawClock(): void {
  const left = Math.max(Math.ceil((deadline - performance.now()) / 1000), 0);
  fill("clock", !!room?.hand?.asked && say(`${left} s`, `${left} 秒`));
}

function draw(): void {
  const cards = room?.hand ? seat.cardsIn(room.hand) : undefined;
  byId("ended").hidden = !ended;
  byId("table").hidden = byId("friends").hidden = !room || !!ended;
  if (ended) {
    byId("blind").hidden = true;
    fill("why-ended", say(ended.why));
    fill(
      "restart",
      ended.elsewhere ? say("Go to your own room", "去你自己的房间") : say("Play here", "在这里继续"),
    );
  } else if (room) {
    const asked = question(room, cards);
    drawFelt(room, cards);
    fill(
      "status",
      controls.hasAnswered(room.turn) ? say("Sending…", "正在发送……") : status(room, !!asked, cards),
    );
    controls.draw(asked);
    drawClock();
    drawBlind(room, blind, cards?.view);
    showIfDue(room, cards);
  }
  drawProblems(cards);
  drawTally(seat.verdicts, room?.hand ?? null, seat.latestReport);
}

function drawLabels(): void {
  const tags = language === "zh" ? ["zh-Hans", "en"] : ["en", "zh-Hans"];
  [document.documentElement.lang, byId("language").lang] = tags;
  document.title = say(LABELS.title);
  for (const each of document.querySelectorAll<HTMLElement>("[data-words]"))
    each.textContent = say(LABELS[each.dataset.words!]);
  draw();
}

function setUp(): void {
  byId("language").onclick = () => {
    switchLanguage();
    drawLabels();
  };
  byId("restart").onclick = () => {
    if (ended?.elsewhere) history.replaceState(null, "", location.pathname + (blind ? `#${BLIND}` : ""));
    location.reload();
  };
  const name = Object.assign(byId<HTMLInputElement>("name"), { maxLength: LONGEST_NAME });
  byId("naming").onsubmit = (event) => {
    event.preventDefault();
    void send("name", async () => ({ name: name.value }));
  };
  // Another room's link differs only after the "#", so the browser would not load the page again.
  addEventListener("hashchange", () => location.reload());
  setInterval(drawClock, 250);
  setUpExtras();
  drawLabels();
}

async function play(): Promise<void> {
  takeOver(() => {
    stop(PROBLEMS.otherTab, false);
    stopping.abort();
  });
  const secret = await deviceSecret().catch((error) => Promise.reject(new PlayerError("storage", error)));
  server = new GameServer(secret, stopping.signal, (connected) => {
    serverLost = !connected;
    draw();
  });
  try {
    take(await server.call("enter", { room: location.hash.slice(1) || undefined }));
  } finally {
    // Earlier hands get their verdicts even if their room has closed.
    seat.catchUp();
  }
  if (!room) return;
  // The link is what makes each device insist on a blind table, so the server must not swap it for another kind.
  if (room.room.startsWith(BLIND) !== blind) throw new Refusal("no-such-room");
  history.replaceState(null, "", `#${room.room}`);
  byId<HTMLInputElement>("link").value = `${location.origin}/#${room.room}`;
  byId<HTMLInputElement>("name").value = room.players.find(({ you }) => you)!.name;
  while (!ended) take(await server.call("news", { room: room.room, version: room.version }));
}

setUp();
play().catch((error) => {
  stop(wordsFor(error), error instanceof Refusal && ["no-such-room", "room-is-full"].includes(error.code));
});
