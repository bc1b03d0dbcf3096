/** Devices at a blind table of the real service, behind a relay that a test can make lose or change things. */
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { exportReceipt, httpTransport, joinMatch, type Player } from "../src/player";
import { verify } from "../src/verify";
import { commandLines, flags } from "./python-support";
import { fairdeal, folder, operator, url } from "./service-support";
import { until } from "./waiting";

/** Twelve cards of two faces, so that a hand of three always has twins. */
export const TWINS = {
  format: "fairdeal-game",
  version: 2,
  title: "Twins",
  seats: { least: 2, most: 3 },
  deck: [{ faces: ["x", "y"], copies: 6 }],
  piles: [
    { name: "muck", face: "down" },
    { name: "played", face: "up" },
  ],
  opening: [{ type: "move", from: "stock", to: "hand", seat: "each", count: 3 }],
  actions: [
    { name: "fold", by: "seat", effects: [{ type: "out" }] },
    { name: "draw", by: "seat", effects: [{ type: "move", from: "stock", to: "hand", count: 1 }] },
    { name: "hide", by: "seat", effects: [{ type: "move", from: "hand", to: "muck", choose: { most: 1 } }] },
    {
      name: "play",
      by: "seat",
      effects: [{ type: "move", from: "hand", to: "played", choose: { least: 1, most: 2 } }],
    },
    { name: "show", by: "seat", effects: [{ type: "show", from: "hand", count: "all" }] },
  ],
  end: [{ seats_in: { most: 1 } }, { all_moved: true }],
};

/** A seat that the command line plays, one process a step. */
export function pythonDevice(match: string, seat: number) {
  const wallet = join(folder, randomUUID());
  let state = { status: { next_index: 0 }, hand: [] };
  async function step(args: string[], input = "") {
    const run = promisify(execFile)(fairdeal, ["player", ...args, "--wallet", wallet]);
    run.child.stdin.end(input);
    state = JSON.parse((await run).stdout);
    for (const message of state.send) await operator(`/${match}/seats/${seat}/messages`, message);
  }
  async function receive() {
    const updates = await operator(`/${match}/seats/${seat}/updates?start=${state.status.next_index}`);
    await step(["receive"], JSON.stringify(updates));
  }
  return {
    receive,
    hand: () => state.hand,
    move: (action: string, cards = []) => step(["move", "--action", action, ...flags("card", cards)]),
    receipt: () => readFileSync(join(wallet, `${match}.seat-${seat}.receipt.jsonl`), "utf8"),
    /** Gives its key, its shuffle and its first shares, each once the table waits for it alone. */
    async beDealtIn() {
      for (let turn = 0; turn < 3; turn++) {
        await until(async () => String((await operator(`/${match}`)).waiting) === String(seat));
        await receive();
      }
    },
  };
}

/** Both verifiers must verify each seat's receipt. */
export async function expectAllVerified(match: string, receipts: string[]) {
  const commands = [];
  for (const [seat, receipt] of receipts.entries()) {
    const bundle = JSON.stringify(await operator(`/${match}/seats/${seat}/bundle`));
    assert.equal(verify(bundle, receipt).verdict, "verified");
    const [bundleFile, receiptFile] = [join(folder, `${seat}.json`), join(folder, `${seat}.jsonl`)];
    writeFileSync(bundleFile, bundle);
    writeFileSync(receiptFile, receipt);
    commands.push(["verify", bundleFile, "--receipt", receiptFile]);
  }
  for (const { status, out, err } of commandLines(commands)) assert.equal(status, 0, out + err);
}

const opened: Player[] = [];
export const closeDevices = () => Promise.all(opened.splice(0).map((player) => player.close()));

export async function openTable(game: unknown = TWINS, size = 2, mode = "blind") {
  const seats = Array.from({ length: size }, (_, seat) => ({ label: `Seat ${seat}` }));
  const made = await operator("", { game, seats, mode });
  const { match, dealer_key: dealerKey, seats: tokens } = made;
  const step = (name: string, body = {}) => operator(`/${match}/${name}`, body);
  const status = () => operator(`/${match}`);

  /** A second call with the same `database` is another tab of that device, or the same after a reload. */
  async function sit(seat: number, { relay = {}, ...more } = {}) {
    const wallet = { database: more.database ?? randomUUID(), storage: more.storage };
    const real = httpTransport({ url, match, seat, token: tokens[seat].token });
    const seen = { sent: [], errors: [], updates: [], reports: [], view: undefined };
    const receipt = () => exportReceipt({ ...wallet, match, seat });
    const lines = async (type: string) =>
      (await receipt())
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line))
        .filter((line) => line.type === type);
    const player = await joinMatch({
      ...wallet,
      match,
      seat,
      dealerKey,
      transport: {
        ...real,
        receive: (...args) => relay.receive?.(...args) ?? real.receive(...args),
        async send(message, ...rest) {
          seen.sent.push(message);
          if (!(await relay.drop?.(message, lines))) await real.send(message, ...rest);
        },
      },
      onUpdate: (update) => seen.updates.push(update),
      onView: (view) => (seen.view = view),
      onReport: (_, report) => seen.reports.push(report),
      onError: (error) => seen.errors.push(error),
      ...more,
    });
    opened.push(player);
    /** Waits until the device has seen all that is logged, and nothing is awaited. */
    const settled = () =>
      until(async () => {
        const { phase, next_index } = await status();
        return ["play", "close", "lock"].includes(phase) && seen.updates.length === next_index;
      });
    async function move(action: string, cards = [], args = {}) {
      await settled();
      const message = await player.recordMove({ action, cards, args });
      await step(`seats/${seat}/messages`, message);
      return message;
    }
    async function expectVerified() {
      const report = await until(() => seen.reports.at(-1));
      assert.deepEqual([report.verdict, seen.errors], ["verified", []], JSON.stringify(report.findings));
      return report;
    }
    return Object.assign(seen, { player, wallet, receipt, lines, settled, move, expectVerified });
  }

  return { made, match, step, status, sit };
}
