/** A long match in the page, from picking its files to the verdict. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "../../test/browsers";
import { fairdeal } from "../../test/service-support";

const DEALS = 24;
// Most seeds give a match that is won in fewer deals.
const MATCH = ["--deals", `${DEALS}`, "--seed", "benchmark 41", "--option", "failing_at_ace=back-to-two"];

// The page keeps the time itself, since asking it again and again would slow it down.
const STOPWATCH = `void (window.timed = new Promise((resolve) => {
  let start;
  addEventListener("change", () => (start ??= performance.now()), true);
  new MutationObserver(() => {
    const state = document.querySelector("[data-state]")?.dataset.state;
    if (state) resolve([state, performance.now() - start]);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}))`;

export function guandanMatch(directory: string, page: string) {
  const match = join(directory, "match");
  execFileSync(fairdeal, ["demo", ...MATCH, "--out", match], { stdio: "pipe" });
  const bundle = join(match, "seat-0.bundle.json");
  assert.equal(JSON.parse(readFileSync(bundle, "utf8")).deals.length, DEALS, "the seed gave a shorter match");

  async function time(browser: Browser): Promise<number> {
    const tab = await browser.open(page);
    await tab.evaluate(STOPWATCH);
    await tab.setFiles("#files", [bundle, join(match, "seat-0.receipt.jsonl")]);
    const [state, milliseconds] = await tab.evaluate<[], [string, number]>("timed");
    assert.equal(state, "verified");
    await tab.close();
    return milliseconds;
  }
  return { title: `${DEALS} deals of Guandan`, time };
}
