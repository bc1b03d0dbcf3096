// Times the verifier's page, and a device at a blind table. BROWSERS chooses where.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { BROWSERS, launch } from "../test/browsers";
import { build } from "../test/page-support";
import { blindHand } from "./bench/blind-hand";
import { guandanMatch } from "./bench/guandan-match";

const RUNS = 5;

const directory = mkdtempSync(join(tmpdir(), "fairdeal-bench-"));
process.on("exit", () => rmSync(directory, { recursive: true }));
const { path } = build(directory, "page", "player");

console.log(`${availableParallelism()} cores`);
for (const { title, time } of [guandanMatch(directory, path), await blindHand(directory)]) {
  console.log(`${title} (target: under 1 s in Chromium)`);
  for (const name of BROWSERS) {
    const browser = await launch(name);
    try {
      const seconds: string[] = [];
      for (let run = 0; run < RUNS; run++) seconds.push(((await time(browser)) / 1000).toFixed(2));
      const median = [...seconds].sort((a, b) => Number(a) - Number(b))[RUNS >> 1];
      const load = loadavg()[0].toFixed(1);
      console.log(`${name} ${browser.version}: median ${median} s of ${seconds.join(", ")}, at load ${load}`);
    } finally {
      await browser.close();
    }
  }
}
console.log(`verifier.html: ${statSync(path).size} bytes (target: under 500,000)`);
