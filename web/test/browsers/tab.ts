/** A tab, used in the same way in every browser. Selectors are CSS. */
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { type TabDriver } from "./driver";
import { until } from "../waiting";

/** A path, or a file to be written first. */
export type Pick = string | { name: string; content: string | Uint8Array };

/** Keeps a document's errors, refusals by its policy and downloads, for the methods that ask for them. */
const WATCH = `(() => {
  const seen = (window.seenByTests ??= { problems: [], downloads: [], blobs: new Map() });
  addEventListener("error", (event) => seen.problems.push(event.message));
  addEventListener("unhandledrejection", (event) => seen.problems.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) =>
    seen.problems.push(event.effectiveDirective + " refused " + event.blockedURI));
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => { const url = create(blob); seen.blobs.set(url, blob); return url; };
  const keep = (event) => {
    const link = event.target.closest?.("a[download]");
    if (!link || event.defaultPrevented || !seen.blobs.has(link.href)) return;
    event.preventDefault();
    seen.downloads.push({ name: link.download, blob: seen.blobs.get(link.href) });
  };
  addEventListener("click", keep);
  const click = HTMLElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.isConnected) this.addEventListener("click", keep, { once: true });
    click.call(this);
  };
  return "";
})()`;

export class Tab {
  constructor(
    private readonly driver: TabDriver,
    private readonly folder: string,
  ) {}

  /** Opens an address, or the file at a path. */
  async goto(address: string) {
    await this.driver.goto(/^[a-z]+:/.test(address) ? address : pathToFileURL(address).href);
    await this.driver.run(WATCH);
  }

  async reload() {
    await this.driver.reload();
    await this.driver.run(WATCH);
  }

  /** Runs an expression, or a function that uses nothing from outside itself. Values cross as JSON. */
  async evaluate<A extends unknown[], R>(
    code: string | ((...args: A) => R),
    ...args: A
  ): Promise<Awaited<R>> {
    const call = typeof code === "string" ? code : `(${code})(...${JSON.stringify(args)})`;
    // tsx wraps named functions in calls to __name, which the page does not have.
    const answer = await this.driver.run(`(async (__name) => {
      try { return JSON.stringify({ value: await (${call}) }); }
      catch (error) { return JSON.stringify({ error: String(error) }); }
    })((named) => named)`);
    const { value, error } = JSON.parse(answer);
    if (error !== undefined) throw new Error(`In the page: ${error}`);
    return value;
  }

  /** Evaluates until the value is truthy, and gives it. */
  async waitUntil<A extends unknown[], R>(code: string | ((...args: A) => R), ...args: A) {
    return until(() => this.evaluate(code, ...args), `${code} ${JSON.stringify(args)}`);
  }

  /** Waits for a visible element that holds this text, and gives all its text. */
  async waitFor(selector: string, text = ""): Promise<string> {
    const found = await until(
      () => this.evaluate<[], { text: string }>(`(${find})(${JSON.stringify([selector, text, false])})`),
      `${selector} ${text}`,
    );
    return found.text;
  }

  /** The text of every element that matches at this moment. */
  texts(selector: string): Promise<string[]> {
    return this.evaluate(
      (css) => [...document.querySelectorAll(css)].map((each) => each.textContent!),
      selector,
    );
  }

  /** Waits for an element, visible or not, and gives this attribute of it. */
  async attribute(selector: string, name: string): Promise<string | null> {
    await this.waitUntil((css) => !!document.querySelector(css), selector);
    return this.evaluate((css, key) => document.querySelector(css)!.getAttribute(key), selector, name);
  }

  /** Clicks with the pointer, once an element that holds this text is visible, enabled and not covered. */
  click(selector: string, text = "") {
    return this.point(selector, text, 1);
  }

  /** Clicks twice on one spot, whatever the first click puts there. */
  doubleClick(selector: string, text = "") {
    return this.point(selector, text, 2);
  }

  private async point(selector: string, text: string, count: number) {
    const { x, y } = await until(
      () =>
        this.evaluate<[], { x: number; y: number }>(`(${find})(${JSON.stringify([selector, text, true])})`),
      `${selector} ${text} to take a click`,
    );
    await this.driver.click(x, y, count);
  }

  async focus(selector: string) {
    await this.waitFor(selector);
    await this.evaluate((css) => document.querySelector<HTMLElement>(css)!.focus(), selector);
  }

  /** Types key by key into a field. */
  async type(selector: string, text: string) {
    await this.focus(selector);
    await this.driver.type(text);
  }

  /** Replaces a field's value at once, as pasting does. It also chooses in a `select`. */
  async fill(selector: string, value: string) {
    await this.focus(selector);
    await this.evaluate((pasted) => {
      const field = document.activeElement as HTMLInputElement;
      field.value = pasted;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
  }

  /** Presses keys in turn, where the focus is: `press("Tab", "Enter", "Shift+Tab")`. */
  async press(...keys: string[]) {
    for (const key of keys) await this.driver.press(key.split(/\+(?=.)/));
  }

  /** Picks files in a file input, which may be hidden. */
  async setFiles(selector: string, files: Pick[]) {
    const paths = files.map((file) => {
      if (typeof file === "string") return file;
      const path = join(mkdtempSync(join(this.folder, "pick-")), file.name);
      writeFileSync(path, file.content);
      return path;
    });
    await this.waitUntil((css) => !!document.querySelector(css), selector);
    await this.driver.setFiles(selector, paths);
  }

  /** Waits for the next file that the page offers from a blob. It is caught before the browser saves it. */
  async download(): Promise<{ name: string; content: Buffer }> {
    await this.waitUntil("seenByTests.downloads.length");
    const { name, url } = await this.evaluate<[], { name: string; url: string }>(`new Promise((resolve) => {
      const { name, blob } = seenByTests.downloads.shift();
      const reader = new FileReader();
      reader.onload = () => resolve({ name, url: reader.result });
      reader.readAsDataURL(blob);
    })`);
    return { name, content: Buffer.from(url.slice(url.lastIndexOf(",") + 1), "base64") };
  }

  /** Uncaught errors, and whatever the page's policy refused, since `goto` or `reload` last ended. */
  problems(): Promise<string[]> {
    return this.evaluate("seenByTests.problems");
  }

  /** Saves a PNG of the whole page. WebKit draws only what is in the window. */
  async screenshot(path: string) {
    writeFileSync(path, await this.driver.screenshot());
  }

  /** Fails if axe-core finds a violation of any of its default rules in the page as it stands. */
  async expectAccessible() {
    if (!(await this.evaluate("!!window.axe")))
      await this.driver.run(`(() => { ${axe.source}\n; return ""; })()`);
    // Preloading would fetch style sheets, which a strict policy refuses.
    const violations = await this.evaluate(async () => {
      const page = window as unknown as { axe: typeof axe };
      const results = await page.axe.run({ preload: false, resultTypes: ["violations"] });
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
      );
    });
    assert.ok(violations.length === 0, `The page is not accessible:\n${violations.join("\n")}`);
  }

  close() {
    return this.driver.close();
  }
}

/** Runs in the page, and gives the first match's text and, for a click, the point at which to aim. */
async function find([selector, wanted, toClick]: [string, string, boolean]) {
  for (const element of document.querySelectorAll(selector)) {
    const text = element.textContent!;
    if (!text.includes(wanted) || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (!toClick) return { text };
    if (element.matches(":disabled, [aria-disabled=true]")) continue;
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    // Firefox aims the pointer by what it last drew.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const box = element.getClientRects()[0];
    if (!box) continue;
    const [x, y] = [Math.floor(box.x + box.width / 2), Math.floor(box.y + box.height / 2)];
    if (element.contains(document.elementFromPoint(x, y))) return { x, y };
  }
  return null;
}
