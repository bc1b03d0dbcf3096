/** The other browser tests are only as good as their harness, so each of its checks is shown to fail. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { type Browser, inEachBrowser, PHONE } from "./browsers";

const SCRIPT = `
  window.log = [];
  one.onclick = () => log.push("one");
  two.onclick = () => log.push("two");
  bad.onclick = () => { fetch("data:,").catch(() => {}); throw new Error("broken"); };
  files.onchange = async () => {
    const [...picked] = files.files;
    files.value = "";
    log.push(await Promise.all(picked.map(async (file) => file.name + " " + (await file.text()))));
  };
  save.onclick = () => {
    const href = URL.createObjectURL(new Blob(["回执"]));
    Object.assign(document.createElement("a"), { href, download: "a.txt" }).click();
    URL.revokeObjectURL(href);
  };`;
const HASH = createHash("sha256").update(SCRIPT).digest("base64");
const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${HASH}'">
  <main><h1>Test</h1><p><label>Name <input id="field"></label></p>${"<p>A long page.</p>".repeat(40)}
  ${["one", "two", "bad", "save"].map((id) => `<p><button id="${id}">${id}</button></p>`).join("")}
  <input id="files" type="file" multiple hidden></main><script>${SCRIPT}</script></html>`;

const folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
const file = join(folder, "page.html");
writeFileSync(file, HTML);
after(() => rmSync(folder, { recursive: true }));

inEachBrowser("the harness", (launch, firstEngine) => {
  let browser: Browser;
  before(async () => void (browser = await launch({ language: "zh-CN" })));

  test("a page has a phone's width and the preferred language", async () => {
    const tab = await browser.open(file);
    assert.deepEqual(await tab.evaluate("[innerWidth, navigator.language]"), [PHONE.width, "zh-CN"]);
    await tab.screenshot(join(folder, "page.png"));
  });

  test("clicks, keys and files reach the page, and its files and errors come back", async () => {
    const tab = await browser.open(file);
    await tab.type("#field", "Ab 1");
    assert.equal(await tab.evaluate("field.value"), "Ab 1");
    await tab.doubleClick("button", "one");
    await tab.focus("#one");
    await tab.press("Tab", "Enter", "Shift+Tab", "Space");
    assert.deepEqual(await tab.evaluate("log.splice(0)"), ["one", "one", "two", "one"]);
    for (const names of [["说明.txt", "b"], ["c"]]) {
      await tab.setFiles(
        "#files",
        names.map((name) => ({ name, content: "x" })),
      );
      assert.deepEqual(
        await tab.waitUntil("log.pop()"),
        names.map((name) => `${name} x`),
      );
    }
    await tab.click("#save");
    assert.deepEqual(await tab.download(), { name: "a.txt", content: Buffer.from("回执") });
    assert.deepEqual(await tab.problems(), []);
    await tab.click("#bad");
    await tab.waitUntil("seenByTests.problems.length >= 2");
    assert.match((await tab.problems()).join(), /connect-src refused/);
    await assert.rejects(tab.evaluate("absent.value"), /ReferenceError/);
  });

  test("the accessibility check runs under a strict policy, and fails on an inaccessible page", async () => {
    const tab = await browser.open(file);
    await tab.expectAccessible();
    assert.deepEqual(await tab.problems(), []);
    await tab.evaluate(() => {
      document.querySelector("#one")!.textContent = "";
      document.querySelector("h1")!.style.color = "#eee";
    });
    await assert.rejects(tab.expectAccessible(), /button-name at #one[^]*color-contrast at h1/);
  });

  test("tabs share storage across a reload, and another browser does not", async (t) => {
    const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(HTML));
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => void server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const [first, second] = [await browser.open(origin), await browser.open(origin)];
    await first.evaluate("localStorage.kept = 'yes'");
    await first.click("#one");
    await second.click("#two");
    assert.deepEqual([await first.evaluate("log"), await second.evaluate("log")], [["one"], ["two"]]);
    await first.close();
    await second.reload();
    assert.deepEqual(await second.evaluate("[log, localStorage.kept]"), [[], "yes"]);
    // Each start is slow, and each gets a profile of its own in the same way.
    if (!firstEngine) return;
    const other = await (await launch()).open(origin);
    assert.deepEqual(await other.evaluate("[localStorage.length, navigator.language]"), [0, "en-GB"]);
  });
});
