/**
 * One device's whole work in a blind hand, from the lock to its hole cards. Six devices first play the hand here, at the
 * real service. A fresh tab then plays one seat again with the same random bytes, so the recorded updates fit what it
 * sends, and it never waits for a network or another seat.
 */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { httpTransport, joinMatch } from "../../src/player";
import { type Browser } from "../../test/browsers";
import { fairdeal } from "../../test/service-support";
import { until } from "../../test/waiting";

const SEATS = 6;
const SEAT = 3;

async function play(url: string, operatorToken: string) {
  async function operator(path: string, body: unknown) {
    const headers = { Authorization: `Bearer ${operatorToken}`, "Content-Type": "application/json" };
    const response = await fetch(`${url}/v1/matches${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  }
  const roster = Array.from({ length: SEATS }, (_, seat) => ({ label: `Seat ${seat}` }));
  const { match, seats } = await operator("", { game: "house-holdem", mode: "blind", seats: roster });
  const devices = roster.map(() => ({
    drawn: [] as number[][],
    updates: [] as unknown[],
    hand: [] as string[],
  }));
  const players = devices.map((device, seat) => {
    const saved = new Map<string, string>();
    return joinMatch({
      match,
      seat,
      storage: { get: (key) => saved.get(key), set: (key, text) => saved.set(key, text) },
      transport: httpTransport({ url, match, seat, token: seats[seat].token }),
      randomBytes(count) {
        const bytes = new Uint8Array(randomBytes(count));
        device.drawn.push([...bytes]);
        return bytes;
      },
      onUpdate: (update) => device.updates.push(update),
      onView: ({ hand }) => (device.hand = hand),
      onError: console.error,
    });
  });
  try {
    await Promise.all(players);
    await operator(`/${match}/lock`, {});
    await until(async () => devices.every(({ hand }) => hand.length === 2), "the hole cards");
    return { match, seat: SEAT, ...devices[SEAT] };
  } finally {
    for (const player of players) await (await player).close();
  }
}

async function record(data: string) {
  const service = spawn(fairdeal, ["serve", "--data", data, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, FAIRDEAL_DATABASE: undefined },
  });
  try {
    const { url } = JSON.parse((await once(createInterface({ input: service.stdout }), "line"))[0]);
    return await play(url, readFileSync(join(data, "operator.token"), "utf8").trim());
  } finally {
    if (service.kill()) await once(service, "exit");
  }
}

export async function blindHand(directory: string) {
  const recorded = await record(join(directory, "service"));
  const scripts = new Map([
    ["/player.js", join(directory, "player.js")],
    ["/prover.js", join(directory, "prover.js")],
    ["/device.js", new URL("device.js", import.meta.url)],
  ] as [string, string | URL][]);
  const server = createServer(({ url }, response) => {
    const script = scripts.get(url!);
    // Without a cache, no run finds code that an earlier one compiled.
    response.writeHead(200, {
      "content-type": script ? "text/javascript" : "text/html",
      "cache-control": "no-store",
    });
    response.end(
      script ? readFileSync(script) : '<!doctype html><script type="module" src="/device.js"></script>',
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  async function time(browser: Browser): Promise<number> {
    const tab = await browser.open(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    const input = JSON.stringify({ ...recorded, database: randomUUID() });
    const [hand, milliseconds] = await tab.evaluate<[], [string[], number]>(`playAgain(${input})`);
    assert.deepEqual(hand, recorded.hand);
    await tab.close();
    return milliseconds;
  }
  return {
    title: `A device's work in a blind hand of ${SEATS} seats, from the lock to its hole cards`,
    time,
  };
}
