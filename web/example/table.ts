/** The example's page. All that it draws comes from updates that the player has saved and checked. */
import { httpTransport, joinMatch, PlayerError, type Move, type Report, type Update } from "../src/player";

const SUITS: Record<string, [symbol: string, name: string]> = {
  s: ["♠", "spades"],
  h: ["♥", "hearts"],
  d: ["♦", "diamonds"],
  c: ["♣", "clubs"],
};
const VERDICTS = {
  verified:
    "is verified. Your device helped to shuffle, and every card you saw is the one that the shuffle gave.",
  incomplete: "could not be fully checked",
  failed: "failed its check. Keep both files",
};

const element = (id: string) => document.getElementById(id)!;

async function call(step: string, body: object = {}) {
  const token = localStorage.getItem("token");
  const response = await fetch(`/api/${step}`, { method: "POST", body: JSON.stringify({ token, ...body }) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function showProblem(error: unknown): void {
  element("problem").textContent = error instanceof Error ? error.message : String(error);
}

function drawCard(face: string | null): HTMLElement {
  const card = Object.assign(document.createElement("span"), { className: "card back", role: "img" });
  card.ariaLabel = "face down";
  if (face) {
    const [rank, [symbol, suit]] = [face[0].replace("T", "10"), SUITS[face[1]]];
    card.className = "hd".includes(face[1]) ? "card red" : "card";
    card.textContent = rank + symbol;
    card.ariaLabel = `${rank} of ${suit}`;
  }
  return card;
}

function drawRow(id: string, title: string, faces: (string | null)[], wide: boolean): HTMLElement {
  const row = Object.assign(document.createElement("section"), { id, className: wide ? "wide" : "" });
  row.append(Object.assign(document.createElement("h2"), { textContent: title }), ...faces.map(drawCard));
  return row;
}

const newHand = (phase: "waiting" | "shuffling" | "playing") => ({
  phase,
  board: [] as string[],
  cards: new Map<number | null, (string | null)[]>(),
  folded: new Set<number | null>(),
});
let hand = newHand("waiting");
let roster: { seat: number; label: string }[] = [];

function follow({ entry, note, seat: me }: Update): void {
  if (entry.type === "header") roster = entry.roster;
  if (entry.type === "lock") {
    hand = newHand("shuffling");
    element("verdict").textContent = "";
  }
  if (entry.type === "reveals") {
    hand.phase = "playing";
    roster.forEach(({ seat }) => hand.cards.set(seat, seat === me ? note : [null, null]));
  }
  if (entry.type === "turn") hand.board.push(...entry.cards);
  if (entry.type === "move" && entry.action === "fold") hand.folded.add(entry.seat);
  if (entry.type === "move" && entry.action === "show") hand.cards.set(entry.seat, entry.cards);
  if (entry.type === "close" || entry.type === "abort") {
    hand.phase = "waiting";
    element("files").hidden = false;
  }

  const rows = roster.map(({ seat, label }) => {
    const title = hand.folded.has(seat) ? `${label} (folded)` : label;
    return drawRow(seat === me ? "mine" : `seat-${seat}`, title, hand.cards.get(seat) ?? [], seat === me);
  });
  const mine = rows.splice(
    roster.findIndex(({ seat }) => seat === me),
    1,
  );
  element("felt").replaceChildren(...rows, drawRow("board", "Board", hand.board, true), ...mine);
  const canAct = hand.phase === "playing" && !hand.folded.has(me);
  element("deal").hidden = hand.phase !== "waiting";
  element("check").hidden = !canAct || hand.board.length === 5;
  element("show").hidden = !canAct || hand.board.length < 5;
  element("fold").hidden = !canAct;
  const statuses = {
    waiting: "Ready to deal.",
    shuffling: "Shuffling…",
    playing: canAct ? "Your move." : "Playing…",
  };
  element("status").textContent = statuses[hand.phase];
}

function showReport(deal: number, { verdict, findings }: Report): void {
  const codes = findings.filter(({ severity }) => severity === verdict).map(({ code }) => code);
  element("verdict").className = verdict;
  element("verdict").textContent =
    `Hand ${deal} ${VERDICTS[verdict]}${codes.length ? `: ${codes.join(", ")}.` : ""}`;
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function main(): Promise<void> {
  // The seat's token is kept, so that a reload or a second tab comes back to the same table.
  const { url, match, seat, token, dealerKey } = await call("sit");
  localStorage.setItem("token", token);
  let stopped = false;
  const onConnection = (connected: boolean) =>
    stopped || showProblem(connected ? "" : "Reconnecting to the dealer…");
  const player = await joinMatch({
    match,
    seat,
    dealerKey,
    transport: httpTransport({ url, match, seat, token, onConnection }),
    onUpdate: follow,
    onReport: showReport,
    onError(error: PlayerError) {
      if (!stopped) showProblem(error);
      // A dealer's failure is final, so nothing later may take it off the screen.
      stopped ||= error.code === "dealer-failed";
    },
  });

  const play = async (move: Move) => call("move", { move: await player.recordMove(move) });
  const actions: Record<string, () => Promise<unknown>> = {
    deal: () => call("deal"),
    check: () => call("check"),
    fold: () => play({ action: "fold" }),
    show: () => play({ action: "show", cards: hand.cards.get(seat) as string[] }),
    receipt: async () => download("receipt.jsonl", await player.exportReceipt()),
    bundle: async () => download("bundle.json", await player.fetchBundle()),
  };
  const buttons = [...document.querySelectorAll("button")];
  for (const button of buttons) {
    button.onclick = async () => {
      if (!stopped) showProblem("");
      buttons.forEach((each) => (each.disabled = true));
      await actions[button.id]().catch((error) => stopped || showProblem(error));
      buttons.forEach((each) => (each.disabled = false));
    };
  }
}

main().catch(showProblem);
