// A stand-in for a player's device: it commits, reveals and keeps a real receipt.
//
// It is NOT a complete client. It trusts each update, and cannot resume from its receipt. A real client
// runs on the player's own device, and checks each update's signature and content before it acts on it.
// See "The player" in spec/protocol.md.

import { createHash, randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { appendFileSync, closeSync, fsyncSync, openSync } from "node:fs";

export class Client {
  hand = [];
  #next = 0;
  #types = [];
  #events = new EventEmitter();
  #lock;
  #randomness;

  constructor(api, match, seat, receiptPath) {
    Object.assign(this, { api, match, seat, path: `/v1/matches/${match}/seats/${seat}` });
    this.receipt = openSync(receiptPath, "wx", 0o600);
  }

  // Take updates, and answer them, until an entry of this type has come.
  async followUntil(type) {
    for (;;) {
      const { updates } = await this.api.get(`${this.path}/updates?start=${this.#next}&wait=30`);
      for (const update of updates) await this.#take(update);
      if (updates.some((update) => update.entry.type === type)) return;
    }
  }

  // A player looks at the cards before moving. Wait until so many entries of this type have come.
  async sees(type, count = 1) {
    while (this.#types.filter((each) => each === type).length < count) await once(this.#events, "entry");
  }

  // Save a move, and give the message for the game server.
  move(action, cards = []) {
    const { match } = this;
    const message = { type: "move", match, deal: this.#lock.deal, index: this.#next, action, cards, args: {} };
    this.#save(message);
    return message;
  }

  leave() {
    closeSync(this.receipt);
  }

  async #take(update) {
    const { entry, index, note } = update;
    if (index === 0) this.#save({ format: "fairdeal-receipt", version: 1, unfinished: [], update });
    else this.#save({ type: "update", late: false, update });
    this.#next = index + 1;
    this.hand.push(...note);
    this.#types.push(entry.type);
    this.#events.emit("entry");

    if (entry.type === "lock") {
      const lock = digest("lock", canonical(entry));
      this.#lock = entry;
      this.#randomness = randomBytes(32);
      this.#save({ type: "randomness", lock: lock.toString("hex"), value: this.#randomness.toString("hex") });
      await this.#send("commit", digest("commitment", lock, bigEndian(this.seat, 4), this.#randomness));
    } else if (entry.type === "seal" && entry.commitments.some(({ seat }) => seat === this.seat)) {
      await this.#send("reveal", this.#randomness);
    }
  }

  #send(type, value) {
    const { deal, batch } = this.#lock;
    const message = { type, match: this.match, deal, batch, value: value.toString("hex") };
    return this.api.post(`${this.path}/messages`, message);
  }

  // A line is on the disk before anything is sent on the strength of it.
  #save(line) {
    appendFileSync(this.receipt, JSON.stringify(line) + "\n");
    fsyncSync(this.receipt);
  }
}

// `digest` is defined in spec/cryptography.md, and `canonical` in spec/formats.md.
function digest(label, ...parts) {
  const hash = createHash("sha256");
  for (const part of [`fairdeal/v1/${label}`, ...parts]) {
    hash.update(bigEndian(Buffer.byteLength(part), 8)).update(part);
  }
  return hash.digest();
}

function canonical(value) {
  const sorted = (object) => Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, (_, item) => (item?.constructor === Object ? sorted(item) : item));
}

function bigEndian(number, size) {
  return Buffer.from(number.toString(16).padStart(2 * size, "0"), "hex");
}
