// Times a 24-deal Guandan match in the page, from picking its files to the verdict. BROWSERS chooses where.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { BROWSERS, launch } from "../test/browsers";
import { buildPage } from "../test/page-support";

const DEALS = 24;
const RUNS = 5;
// Most seeds give a match that is won in fewer deals.
const MATCH = ["--deals", `${DEALS}`, "--seed", "benchmark 41", "--option", "failing_at_ace=back-to-two"];

const directory = mkdtempSync(join(tmpdir(), "fairdeal-bench-"));
process.on("exit", () => rmSync(directory, { recursive: true }));
const match = join(directory, "match");
execFileSync(process.env.FAIRDEAL ?? "fairdeal", ["demo", ...MATCH, "--out", match], { stdio: "pipe" });
const bundle = join(match, "seat-0.bundle.json");
assert.equal(JSON.parse(readFileSync(bundle, "utf8")).deals.length, DEALS, "the seed gave a shorter match");
const { path } = buildPage(directory);

// The page keeps the time itself, since asking it again and again would slow it down.
const STOPWATCH = `void (window.timed = new Promise((resolve) => {
  let start;
  addEventListener("change", () => (start ??= performance.now()), true);
  new MutationObserver(() => {
    const state = document.querySelector("[data-state]")?.dataset.state;
    if (state) resolve([state, performance.now() - start]);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}))`;

console.log(`${DEALS} deals of Guandan (target: under 1 s in Chromium), ${availableParallelism()} cores`);
for (const name of BROWSERS) {
  const browser = await launch(name);
  try {
    const seconds: string[] = [];
    for (let run = 0; run < RUNS; run++) {
      const tab = await browser.open(path);
      await tab.evaluate(STOPWATCH);
      await tab.setFiles("#files", [bundle, join(match, "seat-0.receipt.jsonl")]);
      const [state, milliseconds] = await tab.evaluate<[], [string, number]>("timed");
      assert.equal(state, "verified");
      seconds.push((milliseconds / 1000).toFixed(2));
      await tab.close();
    }
    const median = [...seconds].sort((a, b) => Number(a) - Number(b))[RUNS >> 1];
    const load = loadavg()[0].toFixed(1);
    console.log(`${name} ${browser.version}: median ${median} s of ${seconds.join(", ")}, at load ${load}`);
  } finally {
    await browser.close();
  }
}
console.log(`verifier.html: ${statSync(path).size} bytes (target: under 500,000)`);
