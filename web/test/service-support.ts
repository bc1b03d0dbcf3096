/** `fairdeal serve` on loopback, for the tests in which the player meets the real dealer. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";

export const fairdeal = process.env.FAIRDEAL ?? "fairdeal";
export const VERDICTS = { 0: "verified", 1: "failed", 3: "incomplete" };

export const skip =
  process.env.CI !== "true" && !!spawnSync(fairdeal, ["--help"]).error && "fairdeal was not found";
export let url: string, folder: string;
let token: string;

/** Runs the service for as long as the suite that calls this. */
export function withService() {
  let service;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
    service = spawn(fairdeal, ["serve", "--data", join(folder, "data"), "--port", "0"], {
      stdio: ["ignore", "pipe", "inherit"],
      env: { ...process.env, FAIRDEAL_DATABASE: undefined },
    });
    ({ url } = JSON.parse((await once(createInterface({ input: service.stdout }), "line"))[0]));
    token = readFileSync(join(folder, "data", "operator.token"), "utf8").trim();
  });
  after(async () => {
    if (service?.kill()) await once(service, "exit");
    rmSync(folder, { recursive: true, force: true });
  });
}

export function request(path, body?, routes = "matches") {
  return fetch(`${url}/v1/${routes}${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
}

/** For each match and table, so that no test reaches them. */
export const DEADLINES = { commit_seconds: 600, reveal_seconds: 600 };

export async function operator(path, body?, routes?) {
  const response = await request(path, body && { ...(path === "" && DEADLINES), ...body }, routes);
  assert.ok(response.ok, await response.clone().text());
  return response.json();
}

/** Says who sits where at a hold'em table. `seats` gives each player's seat. */
export function seatPlayers(table: string, seats: Record<string, number>) {
  const list = Object.entries(seats)
    .map(([player, seat]) => ({ seat, player }))
    .sort((a, b) => a.seat - b.seat);
  return operator("", { table, game: "holdem", seats: list }, "tables");
}

/** What `fairdeal verify` says of a seat's bundle and this receipt. */
export async function commandLine(match: string, seat: number, receiptText: string) {
  const [bundle, receipt] = [join(folder, "bundle.json"), join(folder, "receipt.jsonl")];
  writeFileSync(bundle, JSON.stringify(await operator(`/${match}/seats/${seat}/bundle`)));
  writeFileSync(receipt, receiptText);
  const run = spawn(fairdeal, ["verify", bundle, "--receipt", receipt, "--json"]);
  const [output, [status]] = await Promise.all([run.stdout.toArray(), once(run, "exit")]);
  return { verdict: VERDICTS[status], printed: Buffer.concat(output).toString() };
}
