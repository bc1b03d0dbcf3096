/** The page's files, and a copy of the verifier page. Each is built when it is first asked for. */
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";

const POLICY = [
  "default-src 'self'",
  // The player library checks proofs faster where it may use WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

export interface StaticFile {
  type: string;
  policy: string;
  content(): Promise<string>;
}

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

async function bundle(entry: string): Promise<string> {
  const options = { bundle: true, minify: true, write: false, format: "esm", target: "es2020" } as const;
  return (await build({ entryPoints: [here(entry)], ...options })).outputFiles[0].text;
}

async function verifierPage(folder: string): Promise<string> {
  await promisify(execFile)(process.execPath, [here("../../scripts/build.js"), "--out", folder, "page"]);
  return readFile(join(folder, "verifier.html"), "utf8");
}

function file(type: string, make: () => Promise<string>, policy = POLICY): StaticFile {
  let made: Promise<string> | undefined;
  return { type: `${type}; charset=utf-8`, policy, content: () => (made ??= make()) };
}

/** `folder` is one that the build may write in. */
export function staticFiles(folder: string): Map<string, StaticFile> {
  return new Map([
    ["/", file("text/html", () => readFile(here("../page/index.html"), "utf8"))],
    ["/table.js", file("text/javascript", () => bundle("../page/main.ts"))],
    ["/prover.js", file("text/javascript", () => bundle("../../src/player/blind/worker.ts"))],
    ["/table.css", file("text/css", () => bundle("../page/table.css"))],
    // The verifier page carries a stricter policy in itself.
    ["/verifier.html", file("text/html", () => verifierPage(folder), "frame-ancestors 'none'")],
  ]);
}
