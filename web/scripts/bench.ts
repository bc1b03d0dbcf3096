// Times a 24-deal Guandan match in the page, from pressing Verify to the verdict, in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildPage, launch, verdict } from "../test/page-support";

const DEALS = 24;
const RUNS = 3;
// Most seeds give a match that is won in fewer deals.
const MATCH = ["--deals", `${DEALS}`, "--seed", "benchmark 41", "--option", "failing_at_ace=back-to-two"];

const directory = mkdtempSync(join(tmpdir(), "fairdeal-bench-"));
process.on("exit", () => rmSync(directory, { recursive: true }));
const match = join(directory, "match");
execFileSync(process.env.FAIRDEAL ?? "fairdeal", ["demo", ...MATCH, "--out", match], { stdio: "pipe" });
const bundle = join(match, "seat-0.bundle.json");
assert.equal(JSON.parse(readFileSync(bundle, "utf8")).deals.length, DEALS, "the seed gave a shorter match");
const { path } = buildPage(directory);

const browser = await launch();
try {
  const seconds: string[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path).href);
    await page.setInputFiles("#bundles", bundle);
    await page.setInputFiles("#receipt", join(match, "seat-0.receipt.jsonl"));
    const start = performance.now();
    assert.equal(await verdict(page), "verified");
    seconds.push(((performance.now() - start) / 1000).toFixed(1));
    await page.close();
  }
  console.log(
    `Chromium ${browser.version()}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`,
  );
  console.log(`${DEALS} deals of Guandan: ${seconds.join(", ")} s (target: 10 s)`);
  console.log(`verifier.html: ${statSync(path).size} bytes (target: under 500,000)`);
} finally {
  await browser.close();
}
