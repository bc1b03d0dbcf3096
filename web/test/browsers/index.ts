/**
 * Drives Chromium, Firefox and WebKit through one interface, at a phone's width.
 * BROWSERS=chromium,webkit chooses among them. CHROMIUM, FIREFOX and WEBKIT name their programs.
 *
 *     inEachBrowser("the page", (launch) => {
 *       test("opens", async () => {
 *         const tab = await (await launch({ language: "zh-CN" })).open("dist/verifier.html");
 *         await tab.expectAccessible();
 *       });
 *     });
 */
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, describe, type TestOptions } from "node:test";
import { startChromium, startFirefox } from "./puppeteer";
import { Tab } from "./tab";
import { startWebKit } from "./webkit";

export { PHONE } from "./driver";
export type { Pick, Tab } from "./tab";

const ENGINES = {
  chromium: { program: "chromium", start: startChromium },
  firefox: { program: "firefox-esr", start: startFirefox },
  webkit: { program: "WebKitWebDriver", start: startWebKit },
};
export type BrowserName = keyof typeof ENGINES;

/** The browsers that this run uses. */
export const BROWSERS = (process.env.BROWSERS?.split(",") ?? Object.keys(ENGINES)).map((name) => {
  if (!Object.hasOwn(ENGINES, name))
    throw new Error(`BROWSERS names "${name}": choose from ${Object.keys(ENGINES).join(", ")}`);
  return name as BrowserName;
});

/** A running browser with a fresh profile. Its tabs share storage, and two browsers share nothing. */
export interface Browser {
  name: BrowserName;
  version: string;
  /** Opens an address, or the file at a path, in a new tab. */
  open(address: string): Promise<Tab>;
  close(): Promise<void>;
}

export interface LaunchOptions {
  /** What the page sees as `navigator.language`. The default is en-GB. */
  language?: string;
}

function locate(name: BrowserName) {
  const paths = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, ENGINES[name].program));
  return process.env[name.toUpperCase()] ?? paths.find(existsSync);
}

const notFound = (name: BrowserName) =>
  `${ENGINES[name].program} was not found: put it on PATH, or set ${name.toUpperCase()}`;

/** Starts a browser, which the caller must close. */
export async function launch(
  name: BrowserName,
  { language = "en-GB" }: LaunchOptions = {},
): Promise<Browser> {
  const program = locate(name);
  if (!program) throw new Error(notFound(name));
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-browser-"));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  const driver = await ENGINES[name].start(program, language, folder).catch((error) => {
    remove();
    throw error;
  });
  let closed: Promise<void> | undefined;
  return {
    name,
    version: driver.version,
    async open(address) {
      const tab = new Tab(await driver.newTab(), folder);
      await tab.goto(address);
      return tab;
    },
    close: () => (closed ??= driver.close().finally(remove)),
  };
}

type Suite = (launch: (options?: LaunchOptions) => Promise<Browser>, first: boolean) => void;

/**
 * Declares a suite once for each browser. What its `launch` starts is closed by the suite's end.
 * The suite is skipped if its browser is missing, unless CI=true.
 */
export function inEachBrowser(title: string, suite: Suite, options: TestOptions = {}, names = BROWSERS) {
  for (const name of names) {
    const skip = options.skip || (process.env.CI !== "true" && !locate(name) && notFound(name));
    describe(`${title}, in ${name}`, { ...options, skip }, () => {
      const started: Browser[] = [];
      after(() => Promise.all(started.map((browser) => browser.close())));
      suite(async (launchOptions) => {
        const browser = await launch(name, launchOptions);
        started.push(browser);
        return browser;
      }, name === BROWSERS[0]);
    });
  }
}

/** For what does not differ between engines. */
export const inFirstBrowser = (title: string, suite: Suite, options?: TestOptions) =>
  inEachBrowser(title, suite, options, BROWSERS.slice(0, 1));
