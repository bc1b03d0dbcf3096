import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { before, test, type TestContext } from "node:test";
import { type Browser, inEachBrowser } from "./browsers";
import { add, built, filesOf, freshFolder } from "./page-driving";
import { spiedOn } from "./page-spy";
import { build, vectorFiles, vectors } from "./page-support";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};
const hash = (content: string | Buffer, encoding: "hex" | "base64") =>
  createHash("sha256").update(content).digest(encoding);

const again = freshFolder();
build(again, "page", "site", "player");

async function serve(context: TestContext, listener: RequestListener) {
  const server = createServer(listener);
  const stop = () => void server.close().closeAllConnections();
  context.after(stop);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

test("the build is reproducible, small, and prints its hash", () => {
  const html = readFileSync(built.path);
  assert.ok(html.equals(readFileSync(join(again, "verifier.html"))));
  assert.ok(built.printed.includes(hash(html, "hex")));
  assert.ok(html.length < 500_000);
  assert.ok(!html.includes(process.cwd()));
});

test("the page carries no prover", () => {
  const drawsNonces = (name: string) => readFileSync(join(again, name), "utf8").includes('"nonces"');
  assert.deepEqual(["prover.js", "verifier.html"].map(drawsNonces), [true, false]);
});

inEachBrowser("the built page", (launch) => {
  let browser: Browser;
  before(async () => void (browser = await launch()));

  const forged = vectors.find(({ check }) => check === 35).name;
  for (const [title, change, runs] of [
    ["WebAssembly runs under its policy", {}, true],
    ["a policy that refuses WebAssembly changes no verdict", { refused: " 'wasm-unsafe-eval'" }, false],
    ["a policy that refuses workers changes no verdict", { refused: /(?<=-src) blob:/g }, false],
    ["a browser with no workers gives the same verdicts", { setUp: "Worker = undefined" }, false],
  ] as const)
    test(title, async () => {
      const tab = await browser.open(spiedOn(change));
      for (const [vector, verdict] of [
        ["holdem", "verified"],
        [forged, "failed"],
      ]) {
        await tab.evaluate("void (summed = false, document.getElementById('clear').click())");
        assert.deepEqual(
          [await add(tab, filesOf(vectorFiles(vector))), await tab.evaluate("summed")],
          [verdict, runs],
        );
      }
      await tab.close();
    });

  test("its policy stops the page and a worker from sending", async (context) => {
    let asked = 0;
    const { address } = await serve(context, (_, response) => {
      asked++;
      response.end();
    });
    const send = `fetch("${address}/", {mode: "no-cors"}).then(() => "sent", () => "blocked")`;
    const inWorker = `new Promise((done) => {
      new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`${send}.then(postMessage)`)}]))).onmessage = ({data}) => done(data);
    })`;
    // The same code in a file with no policy shows that it is the policy that stops it.
    const plain = join(freshFolder(), "plain.html");
    writeFileSync(plain, "<!doctype html>");
    for (const [path, expected, requests] of [
      [built.path, "blocked", 0],
      [plain, "sent", 2],
    ] as const) {
      const tab = await browser.open(path);
      assert.deepEqual([await tab.evaluate(send), await tab.evaluate(inWorker)], [expected, expected]);
      assert.equal(asked, requests);
    }
  });

  test("the hosted form picks up a whole new build, and works offline", async (context) => {
    const names = ["index.html", "manifest.json", "icon.svg", "service-worker.js"];
    const site = new Map(names.map((each) => [each, readFileSync(join(again, "site", each), "utf8")]));
    const { address, stop } = await serve(context, ({ url }, response) => {
      const file = url!.replace("/club/check/", "") || "index.html";
      response.writeHead(site.has(file) ? 200 : 404, {
        "content-type": TYPES[extname(file)] ?? "text/plain",
      });
      response.end(site.get(file));
    });
    const tab = await browser.open(`${address}/club/check/`);
    await tab.waitUntil("navigator.serviceWorker.controller?.state === 'activated'");

    /** Asks for the newest service worker, and gives the state that it comes to. */
    const update = () =>
      tab.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        const found = new Promise((done) => {
          registration.onupdatefound = () => {
            const worker = registration.installing!;
            worker.onstatechange = () =>
              ["activated", "redundant"].includes(worker.state) && done(worker.state);
          };
        });
        await registration.update().catch(() => {});
        return found;
      });
    const first = site.get("index.html")!;
    const second = first.replace("<main>", '<main class="second">');
    const worker = site.get("service-worker.js")!;
    site.set(
      "service-worker.js",
      worker.replace(hash(first, "base64"), hash(second, "base64")).replace(/"[0-9a-f]{64}"/, '"second"'),
    );
    assert.equal(await update(), "redundant", "half of an upload is not taken");
    site.set("index.html", second);
    assert.equal(await update(), "activated");

    stop();
    await tab.goto(`${address}/club/check/index.html?from=chat`);
    assert.equal(await tab.attribute("main", "class"), "second");
    assert.equal((await tab.evaluate<[], string[]>("caches.keys()")).length, 1);
    assert.equal(await add(tab, filesOf(vectorFiles("holdem"))), "verified");
    assert.deepEqual(await tab.problems(), []);
  });
});
