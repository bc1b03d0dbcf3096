/** What the page's tests and its benchmark share. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";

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

export const chromiumPath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, "chromium"))
    .find(existsSync);

export function launch() {
  if (!chromiumPath) throw new Error("Chromium was not found: put it on PATH, or set CHROMIUM.");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath: chromiumPath, args });
}

export function buildPage(directory: string, ...more: string[]): { path: string; printed: string } {
  const script = fileURLToPath(new URL("../scripts/build.js", import.meta.url));
  const printed = execFileSync(process.execPath, [script, "--out", directory, "page", ...more], {
    cwd: directory,
    encoding: "utf8",
  });
  return { path: join(directory, "verifier.html"), printed };
}

export function choose(
  page: Page,
  slot: "bundles" | "receipt",
  contents: (string | Uint8Array)[],
  name: string = slot,
) {
  const files = contents.map((content) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  return page.setInputFiles(`#${slot}`, files);
}

/** Presses Verify, and gives the state that the page comes to. */
export async function verdict(page: Page): Promise<string | null> {
  await page.locator("#verify").press("Enter");
  return page.locator("[data-state]").getAttribute("data-state", { timeout: 120_000 });
}
