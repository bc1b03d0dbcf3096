// A game server that plays one hand of hold'em through fairdeal's HTTP API. See README.md.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { connect } from "./api.mjs";
import { Client } from "./client.mjs";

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
  const everyoneSees = (type) => Promise.all(clients.map((client) => client.followUntil(type)));

  // The clients commit and reveal by themselves. Once all have, or their time is up, the cards are dealt.
  await dealer.post(`${match}/lock`);
  await everyoneSees("reveals");

  // Bets and turns are the game server's to judge, so a player's move reaches the dealer through it.
  const forward = (client, message) => dealer.post(`${match}/seats/${client.seat}/messages`, message);
  const [first, ...staying] = clients;
  await forward(first, first.move("fold"));
  for (const street of ["flop", "turn", "river"]) {
    await dealer.post(`${match}/moves`, { seat: null, action: "stage" });
    await everyoneSees("turn");
    console.log(`Dealt the ${street}.`);
  }
  for (const client of staying) {
    await forward(client, client.move("show", client.hand));
    console.log(`Seat ${client.seat} shows ${client.hand.join(" ")}.`);
  }
  await dealer.post(`${match}/close`);
  await everyoneSees("close");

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
