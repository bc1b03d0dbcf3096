/** The example table as a process, a proxy that makes faults, and what a person does at the table. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import type { Tab } from "./browsers";
import { fairdeal } from "./service-support";

export const START = fileURLToPath(new URL("../example/start.js", import.meta.url));

export async function startTable(flags: string[], env = {}) {
  const table = spawn(process.execPath, [START, "--pace", "0", ...flags], {
    env: { ...process.env, FAIRDEAL: fairdeal, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const { value } = await createInterface({ input: table.stdout })[Symbol.asyncIterator]().next();
  const exited = once(table, "exit");
  return { origin: value.match(/http:\S+/)[0], stop: () => (table.kill("SIGINT"), exited) };
}

/**
 * Passes requests on to `target`, after `rewrite`. `proxy.fault` is asked about each, before it goes on and again with its
 * answer. It may give "cut" to drop the connection, "hang" never to answer, or a status and a body to answer with.
 */
export async function startProxy(target: string, rewrite?: (request) => void) {
  const proxy = { fault: (() => undefined) as (request, answer?) => unknown, seen: [], url: "", close() {} };
  const server = createServer(async (incoming, response) => {
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    try {
      const request = { path: incoming.url, body: Buffer.concat(await incoming.toArray()).toString() };
      rewrite?.(request);
      proxy.seen.push(request);
      let outcome = proxy.fault(request);
      if (!outcome) {
        const kept = ["authorization", "content-type", "idempotency-key"];
        const real = await fetch(target + request.path, {
          method: incoming.method,
          headers: Object.entries(incoming.headers).filter(([name]) => kept.includes(name)),
          body: request.body || undefined,
          signal: gone.signal,
        });
        const answer = { status: real.status, body: Buffer.from(await real.arrayBuffer()) };
        for (const name of ["content-type", "content-security-policy"])
          if (real.headers.has(name)) response.setHeader(name, real.headers.get(name));
        outcome = proxy.fault(request, answer) || answer;
      }
      if (outcome === "cut") response.destroy();
      else if (outcome !== "hang") response.writeHead(outcome.status).end(outcome.body);
    } catch {
      response.destroy();
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  proxy.url = `http://127.0.0.1:${server.address().port}`;
  proxy.close = () => void server.close().closeAllConnections();
  return proxy;
}

/** The id of the first button that takes a press, if there is one. */
export const offered = (tab: Tab): Promise<string | undefined> =>
  tab.evaluate(
    () =>
      [...document.querySelectorAll("#controls [aria-disabled=false]")].find((each) => each.checkVisibility())
        ?.id,
  );

export async function tally(tab: Tab) {
  const [verified, incomplete, failed, waiting] = (await tab.texts("#tally b")).map(Number);
  return { verified, incomplete, failed, waiting };
}

export const waitForTally = (tab: Tab, ...counts: number[]) =>
  tab.waitUntil(
    (wanted) => [...document.querySelectorAll("#tally b")].map((each) => each.textContent).join() === wanted,
    counts.join(),
  );

export async function download(tab: Tab, button: string): Promise<Buffer> {
  await tab.click(button);
  return (await tab.download()).content;
}

/** The lines of all the receipts in the wallet. */
export async function receiptLines(tab: Tab) {
  const files = Object.entries(unzipSync(await download(tab, "#wallet")));
  const receipts = files.filter(([name]) => name.endsWith(".receipt.jsonl"));
  return receipts.flatMap(([, bytes]) =>
    strFromU8(bytes)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
}

/** Saves both files, and has the command line verify them. */
export async function verifyDownloads(tab: Tab): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
  const [wallet, bundles] = [join(folder, "wallet.zip"), join(folder, "bundles.zip")];
  writeFileSync(wallet, await download(tab, "#wallet"));
  writeFileSync(bundles, await download(tab, "#bundles"));
  const run = spawnSync(fairdeal, ["verify", "--wallet", wallet, bundles], { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  assert.equal(run.status, 0, run.stdout + run.stderr);
}
