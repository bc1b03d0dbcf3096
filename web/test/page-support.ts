/** What the page's tests and its benchmark share. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export function layer(name: string) {
  const folder = new URL("../../vectors/", import.meta.url);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.split(/[./\\]/)[0] === name && file.endsWith(".json"))
    .sort()
    .flatMap((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")).vectors);
}

export const vectors = layer("verify");
export const remarkVectors = layer("remarks");

export function vectorFiles(name: string, among = vectors): { bundle: string; receipt: string } {
  const { input } = among.find((vector) => vector.name === name);
  return { bundle: input.bundles[0], receipt: input.receipt };
}

/** Builds these targets into a folder, and gives the page's path there. */
export function build(directory: string, ...targets: string[]): { path: string; printed: string } {
  const script = fileURLToPath(new URL("../scripts/build.js", import.meta.url));
  const printed = execFileSync(process.execPath, [script, "--out", directory, ...targets], {
    cwd: directory,
    encoding: "utf8",
  });
  return { path: join(directory, "verifier.html"), printed };
}
