// A game server that plays one hand of hold'em through fairdeal's HTTP API. See README.md.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { connect } from "./api.mjs";
import { Client } from "./client.mjs";

// The engine's side is one call a step. Each answer's `moved` names cards that may be hidden, so no
// answer goes on to a player.
async function runDeal(dealer, match, clients) {
  async function step(path, body) {
    let answer = await dealer.post(`${match}/${path}?wait=30`, body);
    const moved = [...answer.moved];
    // The wait may end before a slow seat's deadline does.
    while (["commit", "reveal"].includes(answer.phase)) {
      answer = await dealer.get(`${match}/moved?start=${answer.next_index}&wait=30`);
      moved.push(...answer.moved);
    }
    return moved;
  }

  const hands = new Map((await step("lock")).map(({ target_seat, cards }) => [target_seat, cards]));

  // Bets and turns are the game server's to judge, so a player's move reaches the dealer through it.
  const forward = (client, message) => step(`seats/${client.seat}/messages`, message);
  const [first, ...staying] = clients;
  await first.sees("reveals");
  await forward(first, first.move("fold"));

  const board = [];
  for (const street of ["flop", "turn", "river"]) {
    for (const { cards } of await step("moves", { seat: null, action: "stage" })) board.push(...cards);
    console.log(`After the ${street}, the board is ${board.join(" ")}.`);
  }
  for (const client of staying) {
    await client.sees("turn", 3);
    await forward(client, client.move("show", client.hand));
    console.log(`Seat ${client.seat} shows ${hands.get(client.seat).join(" ")}.`);
  }
  await dealer.post(`${match}/close`);
}

async function playHand(url, tokenFile, folder) {
  const dealer = connect(url, readFileSync(tokenFile, "utf8").trim());
  mkdirSync(folder);

  const created = await dealer.post("/v1/matches", { game: "holdem", seats: ["North", "East", "South"] });
  const match = `/v1/matches/${created.match}`;

  // Each seat's token goes to that player's device, and to nobody else.
  const clients = created.seats.map(
    ({ seat, token }) =>
      new Client(connect(url, token), created.match, seat, join(folder, `receipt-${seat}.jsonl`)),
  );

  // The clients follow the deal by themselves, and commit and reveal when it asks them to.
  const following = clients.map((client) => client.followUntil("close"));
  await Promise.all([runDeal(dealer, match, clients), ...following]);

  for (const client of clients) {
    const bundle = await client.api.get(`${client.path}/bundle`);
    writeFileSync(join(folder, `bundle-${client.seat}.json`), JSON.stringify(bundle), { mode: 0o600 });
    client.leave();
  }
  console.log(`Saved each seat's bundle and receipt in ${folder}. The dealer key is ${created.dealer_key}.`);
}

try {
  if (process.argv.length !== 5) throw new Error("usage: node server.mjs URL OPERATOR_TOKEN_FILE NEW_FOLDER");
  await playHand(...process.argv.slice(2));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
