/** Uses the built page from disk, as a player would. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { before, test, type TestOptions } from "node:test";
import { type Browser, type LaunchOptions, PHONE, type Pick, type Tab } from "./browsers";
import { build } from "./page-support";

const directory = mkdtempSync(join(tmpdir(), "fairdeal-page-"));
process.on("exit", () => rmSync(directory, { recursive: true }));

export const freshFolder = () => mkdtempSync(join(directory, "folder-"));
export const built = build(directory, "page");

export const filesOf = ({ bundle, receipt }: { bundle: string; receipt: string | null }) => [
  { name: "bundle.json", content: bundle },
  ...(receipt === null ? [] : [{ name: "receipt.jsonl", content: receipt }]),
];

export const state = (tab: Tab) => tab.attribute("[data-state]", "data-state");

/** Adds files, and gives the state that the page comes to. */
export async function add(tab: Tab, files: Pick[]) {
  const listed = (await tab.texts("#file-list > li")).length + files.length;
  await tab.setFiles("#files", files);
  await tab.waitUntil((count) => document.querySelectorAll("#file-list > li").length === count, listed);
  return state(tab);
}

/** As `add`, with nothing left of what was there. */
export async function replace(tab: Tab, files: Pick[]) {
  await tab.click("#clear");
  return add(tab, files);
}

/** Fills a field, presses Verify if the page waits for that, and gives the state that it comes to. */
export async function enter(tab: Tab, fields: Record<string, string>) {
  for (const [id, value] of Object.entries(fields)) {
    await tab.evaluate((field) => void (document.getElementById(field)!.closest("details")!.open = true), id);
    await tab.fill(`#${id}`, value);
  }
  if (await tab.evaluate("!document.getElementById('verify').hidden")) await tab.click("#verify");
  return state(tab);
}

export const attributes = (tab: Tab, selector: string, name: string) =>
  tab.evaluate(
    (css, key) => Array.from(document.querySelectorAll(css), (each) => each.getAttribute(key)),
    selector,
    name,
  );

export const shown = (tab: Tab, selector = "#result") =>
  tab.evaluate((css) => document.querySelector<HTMLElement>(css)!.innerText, selector);

/** Whatever reaches beyond a phone's screen, or beyond its card. */
export const spills = (tab: Tab) =>
  tab.evaluate(
    (width) => [
      ...(document.documentElement.scrollWidth > width ? ["the page"] : []),
      ...[...document.querySelectorAll(".card")]
        .filter(
          (card) => card.scrollWidth > card.clientWidth + 1 || card.scrollHeight > card.clientHeight + 1,
        )
        .map((card) => card.textContent),
    ],
    PHONE.width,
  );

/** Checks the page as it stands, and again in the other language, in which `reopen` brings back what was open. */
export async function expectAccessibleInBoth(tab: Tab, reopen?: () => Promise<unknown>) {
  for (let turn = 0; turn < 2; turn++) {
    await tab.expectAccessible();
    assert.deepEqual(await spills(tab), []);
    assert.doesNotMatch(await shown(tab, "main"), /`|undefined|\[object|NaN/);
    await tab.click("#language");
    await reopen?.();
  }
}

/** Gives a way to declare tests that each start on a fresh page, and must end with no error and nothing spilt. */
export function pageTests(
  launch: (options?: LaunchOptions) => Promise<Browser>,
  launchOptions?: LaunchOptions,
) {
  // Loading the page again resets it, and is much quicker than opening a tab.
  let tab: Tab;
  before(async () => void (tab = await (await launch(launchOptions)).open(built.path)));
  return (name: string, use: (tab: Tab) => Promise<void>, options: TestOptions = {}) =>
    test(name, options, async () => {
      await tab.goto(built.path);
      await use(tab);
      assert.deepEqual(await tab.problems(), []);
      assert.deepEqual(await spills(tab), []);
    });
}
