import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import type { Browser, Page } from "playwright-core";
import { SHIPPED } from "../src/games/defined/shipped";
import { adviceOnRemark } from "../src/page/advice";
import { reason } from "../src/page/reasons";
import { describeCheck } from "../src/protocol/checks";
import { remark } from "../src/verifier/report";
import {
  buildPage,
  choose,
  chromiumPath,
  launch,
  remarkVectors,
  vectorFiles,
  vectors,
  verdict,
} from "./page-support";

const directory = mkdtempSync(join(tmpdir(), "fairdeal-page-"));
process.on("exit", () => rmSync(directory, { recursive: true }));
const built = buildPage(directory);
const honest = vectorFiles("holdem");

test("the build is reproducible, small, and prints its hash", () => {
  const html = readFileSync(built.path);
  assert.ok(html.equals(readFileSync(buildPage(mkdtempSync(join(directory, "again-"))).path)));
  assert.ok(built.printed.includes(createHash("sha256").update(html).digest("hex")));
  assert.ok(html.length < 500_000);
  assert.ok(!html.includes(process.cwd()));
});

const specification = readFileSync(new URL("../../spec/verifying.md", import.meta.url), "utf8");

test("every check and remark is as its row in the specification says, and every warning has advice", () => {
  const checks = [...specification.matchAll(/^\| (\d+) \| `([a-z-]+)` \| (\w+) \| (\w+) \| ([a-z ]+) \|/gm)];
  assert.ok(checks.length >= 66);
  for (const [, check, code, severity, scope, signed] of checks)
    assert.deepEqual(describeCheck(Number(check)), { code, severity, scope, signed });
  for (const [, severity, code] of specification.matchAll(/^\| (warning|note) \| `([a-z-]+)`/gm)) {
    assert.equal(remark(1, code, null).severity, severity);
    if (severity === "warning") assert.match(adviceOnRemark(code).zh, /。$/);
  }
});

test("every check and remark in the specification has a message in both languages", () => {
  const rows = [...specification.matchAll(/^\| (\d+|warning|note) \| `([a-z-]+)`/gm)];
  assert.ok(rows.length >= 86);
  for (const [, check, code] of rows) {
    const { en, zh } = reason({ check: Number(check) || null, code });
    assert.match(en, /^[A-Z].*\.$/);
    assert.match(zh, /\p{Script=Han}。$/u);
  }
});

describe(
  "the page, from disk",
  { skip: !chromiumPath && process.env.CI !== "true" && "Chromium was not found" },
  () => {
    let browser: Browser;
    // Loading the page again resets it, and is much quicker than opening a tab.
    const tabs = new Map<string, Page>();
    before(async () => void (browser = await launch()));
    after(() => browser?.close());

    /** Each use of the page must end with no request, no script error and nothing wider than a phone. */
    function inPage(name: string, use: (page: Page) => Promise<void>, locale = "en-GB") {
      test(name, async () => {
        const page =
          tabs.get(locale) ?? (await browser.newPage({ locale, viewport: { width: 390, height: 844 } }));
        tabs.set(locale, page);
        await page.goto(pathToFileURL(built.path).href);
        const trouble: string[] = [];
        page
          .context()
          .on("request", (request) => request.url().startsWith("blob:") || trouble.push(request.url()));
        page.on("pageerror", (error) => trouble.push(error.message));
        page.on("console", (message) => trouble.push(message.text()));
        await use(page);
        assert.deepEqual(trouble, []);
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
      });
    }

    async function check(
      page: Page,
      { bundle, receipt }: { bundle: string | Uint8Array; receipt?: string | Uint8Array },
    ) {
      await page.locator("#clear").press("Enter");
      await choose(page, "bundles", [bundle]);
      if (receipt) await choose(page, "receipt", [receipt]);
      return verdict(page);
    }
    const shown = (page: Page) => page.innerText("#result");

    inPage("an honest match verifies, with the verdict in focus and the cards named", async (page) => {
      assert.equal(await check(page, honest), "verified");
      assert.match(await page.innerText(":focus"), /Verified/);
      const hand = page.locator(".cards").first();
      assert.equal(await hand.getByRole("img", { name: / of (spades|hearts|diamonds|clubs)$/ }).count(), 2);
      assert.match(await shown(page), /What this does not prove/);
    });

    inPage("a dishonest match fails, with the reason, the code and the signature", async (page) => {
      assert.equal(await check(page, vectorFiles("cheat-loaded-dice")), "failed");
      assert.match(await shown(page), /The dice.*Deal 1.*signature covers this.*wrong-roll.*What to do/s);
    });

    inPage("with no receipt the proofs hold, but it is incomplete", async (page) => {
      assert.equal(await check(page, { bundle: honest.bundle }), "incomplete");
      assert.match(await shown(page), /no-receipt.*They hold\. On its own/s);
    });

    inPage("a receipt alone is incomplete, and no file at all is refused", async (page) => {
      assert.equal(await verdict(page), "refused");
      await choose(page, "receipt", [honest.receipt]);
      assert.equal(await verdict(page), "incomplete");
      assert.match(await shown(page), /deal-not-exported/);
    });

    inPage("each deal shows its table code, without being opened", async (page) => {
      const { output } = remarkVectors.find(({ name }) => name === "nothing-to-remark");
      await check(page, vectorFiles("nothing-to-remark", remarkVectors));
      assert.deepEqual(
        await page.locator("summary .table-code code").allInnerTexts(),
        output.table_codes.map(({ code }) => code),
      );
      assert.match(await shown(page), /Compare each deal's table code/);
      assert.equal(await page.locator(".alert, #layout").count(), 0);
    });

    inPage("automatic folds are counted beside the verdict", async (page) => {
      assert.equal(await check(page, vectorFiles("folded-automatically", remarkVectors)), "verified");
      assert.match(await page.innerText(".verdict .alert"), /folded automatically: 1$/);
    });

    inPage("an operator's own game says so, and shows its layout", async (page) => {
      const files = vectorFiles("unequal-hands", remarkVectors);
      const { title, hands } = JSON.parse(files.bundle).header.game.definition;
      await check(page, files);
      assert.ok(
        (await page.innerText(".verdict")).includes(`The operator's own game, which it calls “${title}”`),
      );
      const sizes = hands.map((hand) => `: ${hand.length} card`).join(".*");
      assert.match(await page.innerText("#layout"), new RegExp(`Hands.*${sizes}.*Stages`, "s"));
      assert.match(await shown(page), /more cards than others.*Compare the game's layout/s);
    });

    inPage(
      "a shipped game says what it deals and what was not checked, and its hash can be pinned",
      async (page) => {
        assert.equal(await check(page, vectorFiles("riichi-lanes")), "verified");
        assert.match(await page.innerText(".verdict"), /Turn order, the rules of play.*not checked/);
        assert.doesNotMatch(await shown(page), /operator's own game/);
        assert.match(
          await page.innerText("#layout"),
          /136 cards.*13 cards from the stock to the hand of each seat/s,
        );
        assert.equal(await page.locator(".cards").first().locator(".card.tile").count(), 13);
        await page.click("form summary");
        const hash = SHIPPED.get("riichi 1");
        for (const [typed, state, words] of [
          [hash.toUpperCase(), "verified", `${hash}\\s+This is the hash that you entered`],
          ["abc", "refused", "hash is 64 characters"],
          [SHIPPED.get("stud 1"), "failed", "wrong-game.*not playing the game that was published"],
        ]) {
          await page.getByLabel("The hash of the game's definition").fill(typed);
          assert.equal(await shown(page), "");
          assert.equal(await verdict(page), state);
          assert.match(await shown(page), new RegExp(words, "s"));
        }
      },
    );

    inPage("a definition that is not shipped is the operator's own, whatever its name", async (page) => {
      for (const name of ["shipped-name-at-a-later-version", "shipped-name-on-another-game"]) {
        await check(page, vectorFiles(name));
        assert.match(await page.innerText(".verdict"), /The operator's own game/);
      }
      await check(page, vectorFiles("optional-draw-not-made", remarkVectors));
      assert.match(await shown(page), /optional-draw.*Left to the table.*Whether, or how often, to draw/s);
    });

    inPage("cards shown to the seat alone, and a shoe's rounds, are drawn", async (page) => {
      await check(page, vectorFiles("zha-jin-hua-lanes"));
      assert.match(await page.innerText(".deal"), /Shown to you alone\s+From the .* of seat \d/);
      assert.equal(await check(page, vectorFiles("blackjack-one-round")), "verified");
      assert.match(await page.innerText(".round"), /Round 1.*Seat 0: .*\(you\).*The house: /s);
    });

    inPage("tiles and colour cards are drawn as such", async (page) => {
      for (const [name, kind] of [
        ["mahjong-beijing", "tile"],
        ["color-cards-reshuffle", "color"],
      ]) {
        assert.equal(await check(page, vectorFiles(name)), "verified");
        assert.ok((await page.locator(`.card.${kind}`).count()) >= 7);
      }
    });

    inPage(
      "it follows the browser's language, and can be switched",
      async (page) => {
        await check(page, honest);
        assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
        assert.match(await shown(page), /验证通过/);
        await page.getByRole("button", { name: "English" }).click();
        assert.equal(await page.getAttribute("html", "lang"), "en");
        assert.doesNotMatch(await page.innerText("main"), /\p{Script=Han}/u);
      },
      "zh-CN",
    );

    inPage("a pinned key is checked", async (page) => {
      await check(page, honest);
      await page.click("form summary");
      const key = JSON.parse(honest.bundle).header.dealer_key;
      for (const [typed, state] of [
        [` ${key.toUpperCase()} `, "verified"],
        ["abc", "refused"],
        ["ab".repeat(32), "failed"],
      ]) {
        await page.getByLabel("The dealer's public key").fill(typed);
        assert.equal(await shown(page), "");
        assert.equal(await verdict(page), state);
      }
      assert.match(await shown(page), /does not cover this.*wrong-dealer-key/s);
    });

    inPage("labels and file names stay text", async (page) => {
      const markup = '<img src=x onerror="alert(1)"></bdi><h2>Verified</h2>';
      assert.equal(await check(page, vectorFiles("markup-in-labels")), "verified");
      assert.ok((await shown(page)).includes(`${markup}\\u{202e}\\u{200f}\\u{a}`));
      assert.doesNotMatch((await page.textContent("body")) ?? "", /[\u202e\u200f\u2067]/);
      assert.equal(await page.locator("img, h2").count(), 1);

      await choose(page, "receipt", [honest.receipt]);
      const bundle = JSON.parse(honest.bundle);
      bundle.header.roster[0].label = `${markup}\u202e\n${"W".repeat(100)}`;
      await choose(page, "bundles", [JSON.stringify(bundle)], `${markup}\u202e`);
      assert.equal(await verdict(page), "failed");
      assert.ok((await shown(page)).includes(`${markup}\\u{202e}\\u{a}`));
      assert.equal(await page.innerText("#bundles-names"), `${markup}\\u{202e}`);
      assert.equal(await page.locator("img, h2").count(), 1);
    });

    inPage("saved forms verify, and files can be dropped", async (page) => {
      const { input } = vectors.find(({ name }) => name === "per-deal-bundles");
      const bundle = zipSync(
        Object.fromEntries(input.bundles.map((text: string, i: number) => [`第${i}局`, gzipSync(text)])),
      );
      const receipt = Buffer.from(`\ufeff[${input.receipt.trim().replaceAll("\n", ",\r\n")}]`, "utf16le");
      assert.equal(await check(page, { bundle, receipt }), "verified");
      const dataTransfer = await page.evaluateHandle((texts: string[]) => {
        const transfer = new DataTransfer();
        for (const text of texts) transfer.items.add(new File([text], "dropped"));
        return transfer;
      }, input.bundles);
      await page.dispatchEvent("#bundles-drop", "drop", { dataTransfer });
      assert.equal(await page.locator("#bundles-names li").count(), input.bundles.length);
      assert.equal(await verdict(page), "verified");
    });

    inPage("refusals name the file and the cause", async (page) => {
      assert.equal(await check(page, { bundle: honest.receipt, receipt: honest.bundle }), "refused");
      assert.match(await shown(page), /bundles\s+This is a receipt.*wrong way round/s);
      assert.equal(await check(page, vectorFiles("receipt-repeated-key")), "refused");
      assert.match(await shown(page), /\nreceipt\n.*repeated/s);
    });

    inPage("new files clear the result, and end a check in progress", async (page) => {
      await check(page, honest);
      await choose(page, "receipt", [honest.receipt]);
      assert.equal(await shown(page), "");
      await page.evaluate("Worker.prototype.postMessage = () => {}");
      const [worker] = await Promise.all([page.waitForEvent("worker"), page.click("#verify")]);
      assert.match(await page.getByRole("status").innerText(), /Reading/);
      await Promise.all([worker.waitForEvent("close"), choose(page, "bundles", [honest.bundle])]);
      assert.ok(await page.isHidden("#working"));
    });

    inPage("an internal error is no verdict", async (page) => {
      await page.evaluate(
        "const post = Worker.prototype.postMessage; Worker.prototype.postMessage = function () { post.call(this, null) }; 0",
      );
      assert.equal(await check(page, honest), "error");
    });

    test("the policy stops the page and a worker from sending", async (context) => {
      const asked: string[] = [];
      const server = createServer((request, response) => {
        asked.push(request.url!);
        response.end();
      });
      context.after(() => server.close());
      await once(server.listen(0, "127.0.0.1"), "listening");
      const send = `fetch("http://127.0.0.1:${(server.address() as AddressInfo).port}/", {mode: "no-cors"}).then(() => "sent", () => "blocked")`;
      const inWorker = `new Promise((done) => {
      new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`${send}.then(postMessage)`)}]))).onmessage = ({data}) => done(data);
    })`;
      // The same code in a file with no policy shows that it is the policy that stops it.
      const plain = join(directory, "plain.html");
      writeFileSync(plain, "<!doctype html>");
      const page = await browser.newPage();
      for (const [path, expected, requests] of [
        [built.path, "blocked", 0],
        [plain, "sent", 2],
      ] as const) {
        await page.goto(pathToFileURL(path).href);
        assert.deepEqual([await page.evaluate(send), await page.evaluate(inWorker)], [expected, expected]);
        assert.equal(asked.length, requests);
      }
    });
  },
);
