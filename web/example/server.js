// The operator's side of the example. It alone holds the operator's token; a browser gets only its seat's.
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const PERSON = 0;
const SEATS = [{ label: "You" }, { label: "Bot 1", bot: true }, { label: "Bot 2", bot: true }];
const BODY_LIMIT = 4096;

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const refusal = (status, message) => Object.assign(new Error(message), { status });

async function readBody(request) {
  let text = "";
  for await (const chunk of request.setEncoding("utf8")) {
    text += chunk;
    if (text.length > BODY_LIMIT) throw refusal(413, "The request is too large.");
  }
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw refusal(400, "The request is not JSON.");
  }
}

export async function gameServer({ origin, service, token }) {
  const script = await build({ entryPoints: [here("table.ts")], bundle: true, format: "esm", write: false });
  const files = new Map([
    ["/", ["text/html", readFileSync(here("index.html"))]],
    ["/table.css", ["text/css", readFileSync(here("table.css"))]],
    ["/table.js", ["text/javascript", script.outputFiles[0].text]],
  ]);
  const policy = `default-src 'self'; img-src data:; connect-src 'self' ${service}; frame-ancestors 'none'`;
  /** Each table by its person's seat token, which stands in for a real site's login. */
  const tables = new Map();

  async function dealer(path, body) {
    const response = await fetch(`${service}/v1/matches${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw refusal(response.status, answer.error.message);
    return answer;
  }

  async function sit() {
    const { match, dealer_key: dealerKey, seats } = await dealer("", { game: "holdem", seats: SEATS });
    const ticket = { url: service, match, dealerKey, ...seats.find(({ seat }) => seat === PERSON) };
    tables.set(ticket.token, { ticket, turn: Promise.resolve() });
    return ticket;
  }

  const offered = (status, seat, action) =>
    status.moves.some((m) => m.seat === seat && m.actions.includes(action));
  const auto = (match, seat, action, cards = []) =>
    dealer(`/${match}/moves`, { seat, action, cards, auto: true });

  /** Plays the bots and the table until the person is to act again, or the hand is over. */
  async function playOn(match, personIsIn) {
    let status = await dealer(`/${match}`);
    // Nobody bets here. The last bot may fold on a whim, without a look at any card.
    const whimsical = SEATS.length - 1;
    if (offered(status, whimsical, "fold") && randomInt(5) === 0)
      status = await auto(match, whimsical, "fold");
    while (offered(status, null, "stage")) {
      status = await auto(match, null, "stage");
      if (personIsIn) return;
    }
    const atShowdown = [...SEATS.keys()].filter((seat) => seat !== PERSON && offered(status, seat, "fold"));
    for (const seat of atShowdown) {
      await auto(match, seat, "show", (await dealer(`/${match}/seats/${seat}/hand`)).cards);
    }
    await auto(match, null, "end");
    await dealer(`/${match}/close`, {});
  }

  const steps = new Map(
    Object.entries({
      "/api/deal": (match) => dealer(`/${match}/lock`, {}),
      "/api/check": (match) => playOn(match, true),
      async "/api/move"(match, { move }) {
        if (move?.type !== "move") throw refusal(400, "The request has no move.");
        // The move goes on exactly as the device saved it, or the receipt would not match the log.
        await dealer(`/${match}/seats/${PERSON}/messages`, move);
        await playOn(match, false);
      },
    }),
  );

  async function answer(request) {
    if (request.method !== "POST") throw refusal(404, "There is no such page.");
    if (request.headers.origin !== origin) throw refusal(403, "Only the table's own page may call this.");
    const body = await readBody(request);
    const table = tables.get(body.token);
    if (request.url === "/api/sit") return table?.ticket ?? sit();
    const step = steps.get(request.url);
    if (!step || !table) throw refusal(404, "There is no such step or table.");
    // Two tabs may click at once, and a step is several calls to the dealer.
    const done = table.turn.then(() => step(table.ticket.match, body));
    table.turn = done.catch(() => {});
    await done;
    return {};
  }

  return async (request, response) => {
    const send = (status, type, content) => {
      response.writeHead(status, {
        "Content-Type": `${type}; charset=utf-8`,
        "Content-Security-Policy": policy,
      });
      response.end(content);
    };
    if (request.method === "GET" && files.has(request.url)) return send(200, ...files.get(request.url));
    try {
      send(200, "application/json", JSON.stringify(await answer(request)));
    } catch (error) {
      send(error.status ?? 502, "application/json", JSON.stringify({ error: error.message }));
    }
  };
}
