/** Chromium and Firefox, through puppeteer-core. */
import puppeteer, { type Browser, type ElementHandle, type KeyInput } from "puppeteer-core";
import { type BrowserDriver, PHONE, type TabDriver } from "./driver";
import { PATIENCE_SECONDS } from "../waiting";

const timeout = PATIENCE_SECONDS * 1000;
const SETTINGS = { defaultViewport: PHONE, timeout };

export async function startChromium(executablePath: string, language: string) {
  const args = [`--accept-lang=${language}`, "--disable-gpu", "--disable-quic", "--disable-component-update"];
  // Chromium does not start as root with its sandbox, and CI is root.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return drive(await puppeteer.launch({ executablePath, args, ...SETTINGS }));
}

export async function startFirefox(executablePath: string, language: string) {
  const extraPrefsFirefox = { "intl.accept_languages": language, "ui.useOverlayScrollbars": 1 };
  return drive(
    await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, ...SETTINGS }),
  );
}

async function drive(browser: Browser): Promise<BrowserDriver> {
  let inFront: unknown;

  async function newTab(): Promise<TabDriver> {
    const page = await browser.newPage();
    page.setDefaultTimeout(timeout);
    inFront = page;
    /** A tab in the background draws no frames, so input and screenshots would wait for it for ever. */
    async function front() {
      if (inFront !== page) await page.bringToFront();
      inFront = page;
      return page;
    }
    return {
      goto: async (url) => void (await (await front()).goto(url)),
      reload: async () => void (await (await front()).reload()),
      run: async (expression) => (await front()).evaluate(expression) as Promise<string>,
      click: async (x, y, count) => (await front()).mouse.click(x, y, { count }),
      async press(keys) {
        const { keyboard } = await front();
        const named = keys.map((key) => (key === "Space" ? " " : key) as KeyInput);
        for (const key of named) await keyboard.down(key);
        for (const key of named.reverse()) await keyboard.up(key);
      },
      type: async (text) => (await front()).keyboard.type(text),
      async setFiles(selector, paths) {
        const input = (await (await front()).$(selector)) as ElementHandle<HTMLInputElement>;
        await input.uploadFile(...paths);
      },
      screenshot: async () => (await front()).screenshot({ fullPage: true }),
      close: () => page.close(),
    };
  }

  return { version: (await browser.version()).replace(/.*\//, ""), newTab, close: () => browser.close() };
}
