/** The page falls back in silence, so only a spy in its worker can show that WebAssembly runs there. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { type Browser, inEachBrowser } from "./browsers";
import { buildPage, vectorFiles, vectors } from "./page-support";

const folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
after(() => rmSync(folder, { recursive: true }));
const { path } = buildPage(folder);

const IN_WORKER = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const { exports } = new Instance(...args);
    return { exports: { ...exports, sum() { const at = exports.sum(); postMessage({ summed: true }); return at; } } };
  },
});`;
const IN_PAGE = `void (window.summed = false,
  Blob = new Proxy(Blob, { construct: (Blob, [parts, kind]) => new Blob([${JSON.stringify(IN_WORKER)}, ...parts], kind) }),
  Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => (summed ||= !!data.summed));
    }
  })`;

/** A copy of the page with the spy in it, since the worker starts as the page loads. */
function spiedOn({ refused = "", setUp = "" }: { refused?: string | RegExp; setUp?: string }) {
  const spy = `${IN_PAGE}; ${setUp}`;
  const html = readFileSync(path, "utf8")
    .replace(refused, "")
    .replace("script-src ", `script-src 'sha256-${createHash("sha256").update(spy).digest("base64")}' `)
    .replace("<script>", `<script>${spy}</script><script>`);
  const copy = join(mkdtempSync(join(folder, "page-")), "verifier.html");
  writeFileSync(copy, html);
  return copy;
}

const forged = vectors.find(({ check }) => check === 35).name;

inEachBrowser("WebAssembly in the page", (launch) => {
  let browser: Browser;
  before(async () => void (browser = await launch()));

  async function judge(page: string, vector: string) {
    const tab = await browser.open(page);
    const files = Object.entries(vectorFiles(vector)).filter(([, content]) => content);
    await tab.setFiles(
      "#files",
      files.map(([name, content]) => ({ name, content })),
    );
    const result = [await tab.attribute("[data-state]", "data-state"), await tab.evaluate("summed")];
    await tab.close();
    return result;
  }

  for (const [title, change, runs] of [
    ["it runs under the page's policy", {}, true],
    ["a policy that refuses it changes no verdict", { refused: " 'wasm-unsafe-eval'" }, false],
    ["a policy that refuses workers changes no verdict", { refused: /(?<=-src) blob:/g }, false],
    ["a browser with no workers gives the same verdicts", { setUp: "Worker = undefined" }, false],
  ] as const)
    test(title, async () => {
      const page = spiedOn(change);
      assert.deepEqual(await judge(page, "holdem"), ["verified", runs]);
      assert.deepEqual(await judge(page, forged), ["failed", runs]);
    });
});
