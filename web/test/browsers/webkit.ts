/** WebKit, through WebKitWebDriver and its MiniBrowser, on a display of their own. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { type BrowserDriver, KEYS, PHONE, type TabDriver } from "./driver";
import { PATIENCE_SECONDS, until } from "../waiting";

const PATIENCE = PATIENCE_SECONDS * 1000;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Fills a home folder for MiniBrowser, and gives the environment that points to it. */
function prepare(home: string, language: string) {
  // WebKit takes its language from the name of the locale, which must exist, so the neutral one stands in.
  const locale = `${language.replace("-", "_")}.utf8`;
  symlinkSync("/usr/lib/locale/C.utf8", join(home, locale));
  // With its usual padding, the toolbar keeps the window wider than a phone.
  mkdirSync(join(home, "gtk-3.0"));
  writeFileSync(
    join(home, "gtk-3.0", "gtk.css"),
    "* { padding: 0; margin: 0; min-width: 0; font-size: 4px; }",
  );
  return {
    PATH: process.env.PATH,
    HOME: home,
    XDG_CONFIG_HOME: home,
    LOCPATH: home,
    LANG: locale,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
}

export async function startWebKit(
  executable: string,
  language: string,
  home: string,
): Promise<BrowserDriver> {
  const children: ChildProcess[] = [];
  function start(...args: Parameters<typeof spawn>) {
    children.unshift(spawn(...args));
    return children[0];
  }
  function stop() {
    process.off("exit", stop);
    process.off("SIGINT", interrupted).off("SIGTERM", interrupted);
    // Each leads a process group, so the browser ends with its driver.
    for (const { pid, exitCode, signalCode } of children)
      if (pid && exitCode === null && signalCode === null) process.kill(-pid);
  }
  const interrupted = () => process.exit(1);
  process.on("exit", stop).on("SIGINT", interrupted).on("SIGTERM", interrupted);

  try {
    const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"], {
      stdio: ["ignore", "pipe", "ignore"],
      detached: true,
    });
    await once(screen, "spawn");
    const display = String((await once(screen.stdout!, "data"))[0]).trim();
    const port = await freePort();
    const env = { ...prepare(home, language), DISPLAY: `:${display}` };
    start(executable, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore", detached: true });
    return await drive(`http://127.0.0.1:${port}`, stop);
  } catch (error) {
    stop();
    throw error;
  }
}

async function drive(origin: string, stop: () => void): Promise<BrowserDriver> {
  async function send(method: string, path: string, body?: object) {
    const response = await fetch(origin + path, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  await until(() => send("GET", "/status").catch(() => null), "WebKitWebDriver to start");
  const { sessionId, capabilities } = await send("POST", "/session", {
    capabilities: { alwaysMatch: { timeouts: { script: PATIENCE } } },
  });
  const command = (method: string, path: string, body?: object) =>
    send(method, `/session/${sessionId}${path}`, body);

  // The session has one current window, so commands take turns. The first window stays, to keep it alive.
  const first: string = await command("GET", "/window");
  let current = first;
  let last: Promise<unknown> = Promise.resolve();
  function inWindow(handle: string, method: string, path: string, body?: object) {
    const result = last.then(async () => {
      if (current !== handle) await command("POST", "/window", { handle });
      current = handle;
      return command(method, path, body);
    });
    last = result.catch(() => {});
    return result;
  }

  async function newTab(): Promise<TabDriver> {
    const { handle } = await inWindow(first, "POST", "/window/new", { type: "window" });
    const post = (path: string, body = {}) => inWindow(handle, "POST", path, body);
    const run = (expression: string) => post("/execute/sync", { script: `return ${expression}`, args: [] });
    const act = (type: string, actions: object[]) =>
      post("/actions", { actions: [{ type, id: type, actions }] });
    const find = async (value: string) =>
      Object.values(await post("/element", { using: "css selector", value }))[0];
    const stroke = (values: string[]) => [
      ...values.map((value) => ({ type: "keyDown", value })),
      ...values.map((value) => ({ type: "keyUp", value })).reverse(),
    ];
    await post("/window/rect", PHONE);
    return {
      goto: (url) => post("/url", { url }),
      reload: () => post("/refresh"),
      run,
      click(x, y, count) {
        const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
        return act("pointer", [
          { type: "pointerMove", x, y, duration: 0 },
          ...Array(count).fill(click).flat(),
        ]);
      },
      press: (keys) => act("key", stroke(keys.map((key) => KEYS[key as keyof typeof KEYS] ?? key))),
      type: (text) =>
        act(
          "key",
          [...text].flatMap((key) => stroke(/[A-Z]/.test(key) ? [KEYS.Shift, key] : [key])),
        ),
      setFiles: async (selector, paths) =>
        post(`/element/${await find(selector)}/value`, { text: paths.join("\n") }),
      screenshot: async () => Buffer.from(await inWindow(handle, "GET", "/screenshot"), "base64"),
      close: () => inWindow(handle, "DELETE", "/window"),
    };
  }

  return { version: capabilities.browserVersion, newTab, close: () => command("DELETE", "").finally(stop) };
}
