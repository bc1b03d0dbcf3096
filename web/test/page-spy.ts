/** The page falls back in silence, so only a spy in its worker can show that WebAssembly runs there. */
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { built, freshFolder } from "./page-driving";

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
export function spiedOn({ refused = "", setUp = "" }: { refused?: string | RegExp; setUp?: string }) {
  const spy = `${IN_PAGE}; ${setUp}`;
  const html = readFileSync(built.path, "utf8")
    .replace(refused, "")
    .replace("script-src ", `script-src 'sha256-${createHash("sha256").update(spy).digest("base64")}' `)
    .replace("<script>", `<script>${spy}</script><script>`);
  const copy = join(freshFolder(), "verifier.html");
  writeFileSync(copy, html);
  return copy;
}
