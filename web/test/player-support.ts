/** A scripted hold'em dealer that signs whatever a test tells it to, and tabs that share one fake IndexedDB. */
import "fake-indexeddb/auto";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ed25519 } from "@noble/curves/ed25519.js";
import { frame, toHex, utf8 } from "../src/crypto/bytes";
import { headerHash, nextHead } from "../src/formats/hashes";
import { canonical } from "../src/formats/json";
import { joinMatch, type Player } from "../src/player";
import { HAND_OVER_MILLISECONDS } from "../src/player/sitting";
import { until } from "./waiting";

const hex = (bytes) => randomBytes(bytes).toString("hex");

const handingOverIn = (limit: number) => ({
  setTimeout: (wake, milliseconds) =>
    setTimeout(wake, milliseconds === HAND_OVER_MILLISECONDS ? limit : milliseconds),
  clearTimeout,
});

/** Timers under which a sitting waits only a moment for the end of a superseded match's deal, or as long as it takes. */
export const [hurried, patient] = [50, 600_000].map(handingOverIn);

/** The app's own storage, in memory. */
export function memory(saved = new Map<string, string>()) {
  return { saved, get: (key) => saved.get(key), set: (key, text) => saved.set(key, text) };
}

export class Dealer {
  match = hex(16);
  log = [];
  sent = [];
  deal = 0;
  key;
  header;

  constructor(readonly secret = randomBytes(32)) {
    this.key = toHex(ed25519.getPublicKey(secret));
    this.header = {
      type: "header",
      version: 1,
      mode: "dealer",
      match: this.match,
      dealer_key: this.key,
      game: { name: "holdem", version: 1, options: {}, definition: null },
      roster: [0, 1, 2].map((seat) => ({ seat, label: `Seat ${seat}`, bot: seat > 0 })),
    };
    this.add(this.header);
  }

  sign(entry, note = [], index = this.log.length, changes = {}) {
    const head = index ? nextHead(this.log[index - 1].head, entry) : headerHash(entry);
    const fields = { version: 1, match: this.match, seat: 0, index, head, entry, note, ...changes };
    return {
      ...fields,
      signature: toHex(ed25519.sign(frame("update", utf8(canonical(fields))), this.secret)),
    };
  }

  add(entry, note = []) {
    this.log.push(this.sign(entry, note));
  }

  lock(changes = {}) {
    const links = {
      header: this.log[0].head,
      index: this.log.length,
      previous: this.log.at(-1).head,
      parent: null,
    };
    const rest = { seats: [0, 1], state: {}, retry: false, cards: null, deck: hex(32) };
    this.add({ type: "lock", ...links, deal: ++this.deal, batch: 1, ...rest, ...changes });
  }

  values(type) {
    return this.sent
      .filter((sent) => sent.type === type && sent.deal === this.deal)
      .map(({ value }) => value);
  }

  async received(type) {
    await until(() => this.values(type).length);
    return [{ seat: 0, value: this.values(type)[0] }];
  }

  async seal() {
    this.add({ type: "seal", commitments: await this.received("commit") });
  }

  async order(note = ["As", "Kd"]) {
    this.add({ type: "reveals", reveals: await this.received("reveal") }, note);
  }

  async shuffle(changes = {}) {
    this.lock(changes);
    await this.seal();
    await this.order();
  }

  move(seat, action, auto = true) {
    this.add({ type: "move", seat, action, cards: [], args: {}, hidden: null, auto });
  }

  /** A bundle of the latest deal that is signed and has no proofs, so that its verdict is "failed" for good. */
  bundle() {
    const entries = this.log.map(({ entry }) => entry);
    const log = entries.slice(entries.findLastIndex(({ type }) => type === "lock"));
    const deal = { log, shown: [], hidden: [], batches: [] };
    const signed = frame("deal", utf8(canonical({ ...deal, header: this.log[0].head, seat: 0 })));
    const deals = [{ ...deal, signature: toHex(ed25519.sign(signed, this.secret)) }];
    return { format: "fairdeal-bundle", version: 1, header: this.header, seat: 0, deals };
  }

  finish() {
    this.move(1, "fold");
    this.move(null, "end");
    this.add({ type: "close" });
  }
}

export const openPlayers: Player[] = [];

export async function openTab(dealer: Dealer, options = {}) {
  const tab = { errors: [], updates: [], pushed: [], polls: 0, onSend: async () => {} };
  const transport = {
    async receive(start, wait, signal) {
      tab.polls++;
      while (wait && !signal.aborted && dealer.log.length <= start && !tab.pushed.length) await sleep(2);
      return { updates: [...dealer.log.slice(start), ...tab.pushed.splice(0)], late: false };
    },
    async send(message) {
      await tab.onSend();
      dealer.sent.push(message);
    },
    bundle: async () => "<html>",
  };
  const player = await joinMatch({
    match: dealer.match,
    seat: 0,
    dealerKey: dealer.key,
    transport,
    onUpdate: (update) => tab.updates.push(update),
    onError: (error) => tab.errors.push(error),
    ...options,
  });
  openPlayers.push(player);
  const error = async (code) => {
    await until(() => tab.errors.some((each) => each.code === code));
    return tab.errors.find((each) => each.code === code).message;
  };
  const lines = async () =>
    (await player.exportReceipt())
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  const caughtUp = () => until(() => tab.updates.length === dealer.log.length);
  return Object.assign(tab, { player, error, lines, caughtUp });
}
