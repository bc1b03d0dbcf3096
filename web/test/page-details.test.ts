/** What does not differ between engines, and so is tried in one alone. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { SHIPPED } from "../src/games/defined/shipped";
import { inFirstBrowser } from "./browsers";
import {
  add,
  attributes,
  enter,
  expectAccessibleInBoth,
  filesOf,
  freshFolder,
  pageTests,
  replace,
  shown,
  spills,
  state,
} from "./page-driving";
import { remarkVectors, vectorFiles, vectors } from "./page-support";
import { commandLines, skip } from "./python-support";

const honest = filesOf(vectorFiles("holdem"));
const named = (name: string, among = vectors) => filesOf(vectorFiles(name, among));

/** Plays a match, and gives the way to the path of each of its files. */
function demo(...options: string[]) {
  const out = join(freshFolder(), "match");
  commandLines([["demo", ...options, `--out=${out}`]]);
  return (...names: string[]) => names.map((name) => join(out, name));
}

inFirstBrowser("the page's details", (launch) => {
  const inPage = pageTests(launch);

  inPage(
    "a loaded roll is shown beside the true one, and signed by the operator only under its key",
    async (tab) => {
      const files = vectorFiles("cheat-loaded-dice");
      assert.equal(await add(tab, filesOf(files)), "failed");
      const values = [
        await tab.attribute(".fault", "data-logged"),
        await tab.attribute(".fault", "data-due"),
      ];
      assert.notEqual(values[0], values[1]);
      assert.deepEqual(
        await tab.texts(".fault .die"),
        values
          .join(" ")
          .split(" ")
          .map((value) => `${Number(value) + 1}`),
      );
      assert.match(await shown(tab), /The dice.*Deal 1.*The key in these files signed this.*wrong-roll/s);
      assert.doesNotMatch(await shown(tab), /operator's signature/);
      await enter(tab, { key: JSON.parse(files.bundle).header.dealer_key });
      assert.match(await shown(tab), /operator's signature covers this/);
      await tab.click(".replay .start");
      await tab.click(".to-fault");
      await tab.waitFor(".story", "went wrong here");
      await enter(tab, { key: "ab".repeat(32) });
      assert.doesNotMatch(await shown(tab), /operator's signature/);
    },
  );

  inPage(
    "the public bundle with a receipt gives a whole Guandan hand, with the cards never played as unproven",
    async (tab) => {
      const files = demo("--game=guandan", "--deals=1", "--seed=3");
      assert.equal(await add(tab, files("public.bundle.json", "seat-3.receipt.jsonl")), "incomplete");
      assert.equal((await tab.texts("[data-kind=dealt] [data-face]")).length, 27);
      const unproven = await attributes(tab, "[data-kind=dealt] [data-proof=unproven] .card", "aria-label");
      assert.deepEqual(
        unproven.map((label) => label!.endsWith("(unproven)")),
        [true, true],
      );
      assert.equal(
        await tab.evaluate(
          "getComputedStyle(document.querySelector('[data-proof=unproven] .card')).borderTopStyle",
        ),
        "dashed",
      );
      await expectAccessibleInBoth(tab);
    },
    { skip },
  );

  inPage(
    "a failed deal is not cut from a long list, there is a way back, and the summary holds no card",
    async (tab) => {
      const files = demo("--game=holdem", "--deals=20", "--seed=long", "--cheat=wrong-card");
      assert.equal(await add(tab, files("seat-0.bundle.json", "seat-0.receipt.jsonl")), "failed");
      assert.deepEqual(await attributes(tab, "[data-deal][open]", "data-deal"), ["20"]);
      assert.equal((await tab.texts("[data-deal]")).length, 20);
      assert.equal(await enter(tab, { seen: "1: As As" }), "failed");
      await tab.click("#summary .save");
      const summary = `${(await tab.download()).content}`;
      assert.match(
        summary,
        /Failed.*Match: [0-9a-f]{32}.*Deal 20: The dealer showed.*\[wrong-card\].*Deal 1: \[seen-mismatch\]/s,
      );
      assert.doesNotMatch(summary, /[♠♥♦♣]|spades|hearts|diamonds|clubs|\b[2-9TJQKA][shdc]\b/);
      await tab.evaluate("scrollTo(0, document.body.scrollHeight)");
      await tab.click("#back");
      assert.deepEqual(await tab.evaluate("[scrollY, document.activeElement.id]"), [0, "added-count"]);
    },
    { skip },
  );

  inPage(
    "the summary is copied, or else selected with a word on how to copy it, and can be sent",
    async (tab) => {
      await tab.evaluate(
        "navigator.canShare = () => true, navigator.share = async ({ files }) => { window.sent = await files[0].text() }, 0",
      );
      await add(tab, honest);
      await tab.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }, 0");
      await tab.click("#summary .copy");
      await tab.waitFor("#summary [role=status]", "Copied");
      const copied = await tab.evaluate<[], string>("copied");
      assert.match(copied, /^fairdeal verifier: Verified\nDeals verified: 3 of 3\n/);
      await tab.click("#summary .send");
      assert.equal(await tab.waitUntil("window.sent"), copied);
      await tab.evaluate(
        "navigator.clipboard.writeText = () => Promise.reject(), document.execCommand = () => false, 0",
      );
      await tab.click("#summary .copy");
      await tab.waitFor("#summary [role=status]", "Press and hold");
      assert.equal(await tab.evaluate("getSelection().toString().trim()"), copied.trim());
    },
  );

  inPage("a Tenhou log and an HEIC picture are called what they are", async (tab) => {
    const log =
      '<mjloggm ver="2.3"><SHUFFLE seed="mt19937ar-sha512-n288-base64,AAAA" ref=""/><GO type="169"/></mjloggm>';
    const picture = Buffer.concat([
      Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"),
      Buffer.alloc(200, 0x9c),
    ]);
    assert.equal(
      await add(tab, [
        { name: "a", content: gzipSync(log) },
        { name: "b", content: picture },
      ]),
      "refused",
    );
    assert.match(await shown(tab), /a\s+Tenhou log.*command line.*b\s+Picture/s);
    assert.doesNotMatch(await shown(tab, "main"), /login|damaged/);
    await expectAccessibleInBoth(tab);
    assert.equal(await add(tab, honest), "verified");
    assert.match(await shown(tab, "[data-state]"), /Set aside.*\sa\s+b\s/s);
  });

  inPage(
    "a cut or unreadable file beside honest ones is named, and keeps the page from green",
    async (tab) => {
      assert.equal(await add(tab, honest), "verified");
      assert.equal(
        await add(tab, [{ name: "cut.json", content: honest[0].content.slice(0, 3000) }]),
        "incomplete",
      );
      assert.match(await shown(tab, "[data-state]"), /cut\.json.*again/s);
      await tab.click('[aria-label="Remove cut.json"]');
      assert.equal(await state(tab), "verified");
      await tab.evaluate("File.prototype.arrayBuffer = () => Promise.reject(new DOMException()), 0");
      assert.equal(await add(tab, [{ name: "revoked.json", content: "{}" }]), "incomplete");
      assert.match(await shown(tab, "[data-state]"), /revoked\.json/);
    },
  );

  inPage(
    "another seat's bundle is named beside the verdict, with its seat and the next step",
    async (tab) => {
      const files = demo("--game=holdem", "--deals=1", "--seed=seats");
      assert.equal(await add(tab, files("seat-0.bundle.json", "seat-1.receipt.jsonl")), "incomplete");
      assert.match(await shown(tab, "[data-state]"), /seat-0\.bundle\.json\s+Bundle, seat 0.*seat 1/s);
      assert.equal(await add(tab, files("seat-1.bundle.json")), "verified");
      assert.match(await shown(tab, "[data-state]"), /Set aside.*seat-0\.bundle\.json/s);
    },
    { skip },
  );

  inPage("typed cards belong to one match, and go with its files", async (tab) => {
    const other = named("guandan-online").map((file) => ({ ...file, name: `other ${file.name}` }));
    await add(tab, honest);
    assert.equal(await enter(tab, { seen: "1: As As" }), "failed");
    assert.equal(await add(tab, other), "failed");
    assert.deepEqual(await attributes(tab, "[data-match]", "data-match-verdict"), ["failed", "verified"]);
    await tab.fill("#subject", (await tab.texts("#subject option"))[1]);
    assert.equal(await tab.evaluate("document.getElementById('seen').value"), "");
    for (const { name } of honest) await tab.click(`[aria-label="Remove ${name}"]`);
    assert.equal(await state(tab), "verified");
    assert.deepEqual(await tab.texts("[data-set]"), []);
  });

  inPage("with no receipt the proofs hold, but it is incomplete", async (tab) => {
    assert.equal(await add(tab, [honest[0]]), "incomplete");
    await tab.click(".particulars summary");
    await tab.waitFor(".particulars", "They hold. On its own");
    assert.match(await shown(tab), /Deals 1–3.*no-receipt.*Add the full receipt/s);
  });

  inPage("each deal shows its table code, without being opened", async (tab) => {
    const { output } = remarkVectors.find(({ name }) => name === "nothing-to-remark");
    await add(tab, named("nothing-to-remark", remarkVectors));
    assert.deepEqual(
      await tab.texts("summary .table-code"),
      output.table_codes.map(({ code }) => code),
    );
    assert.match(await shown(tab), /Compare each deal's table code/);
    assert.deepEqual(await tab.texts(".alert, .layout"), []);
  });

  inPage("automatic folds are counted beside the verdict", async (tab) => {
    assert.equal(await add(tab, named("folded-automatically", remarkVectors)), "verified");
    assert.match(await shown(tab, ".verdict .alert"), /folded automatically: 1$/);
  });

  inPage("an operator's own game says so, and shows its layout", async (tab) => {
    const files = vectorFiles("unequal-hands", remarkVectors);
    const { title, hands } = JSON.parse(files.bundle).header.game.definition;
    await add(tab, filesOf(files));
    await tab.waitFor(".verdict", `The operator's own game, which it calls “${title}”`);
    const sizes = hands.map((hand) => `: ${hand.length} card`).join(".*");
    assert.match(await shown(tab, ".layout"), new RegExp(`Hands.*${sizes}.*Stages`, "s"));
    assert.match(await shown(tab), /more cards than others.*Compare the game's layout/s);
  });

  inPage(
    "a shipped game says what it deals and what was not checked, and its hash can be pinned",
    async (tab) => {
      assert.equal(await add(tab, named("riichi-lanes")), "verified");
      assert.match(await shown(tab, ".verdict"), /Turn order, the rules of play.*not checked/);
      assert.doesNotMatch(await shown(tab), /operator's own game/);
      await tab.click(".particulars summary", "How this game deals");
      assert.match(
        await tab.waitFor(".layout"),
        /136 cards.*13 cards from the stock to the hand of each seat/s,
      );
      assert.equal((await tab.texts("[data-kind=dealt] .card.tile")).length, 13);
      const hash = SHIPPED.get("riichi 1")!;
      assert.equal(await enter(tab, { hash: hash.toUpperCase() }), "verified");
      await tab.click(".particulars summary", "Game, players");
      await tab.waitFor(".particulars", `${hash}This is the hash that you entered`);
      assert.equal(await enter(tab, { hash: "abc" }), "refused");
      assert.equal(await enter(tab, { hash: SHIPPED.get("stud 1")! }), "failed");
      assert.match(await shown(tab), /wrong-game.*not playing the game that was published/s);
    },
  );

  inPage("a definition that is not shipped is the operator's own, whatever its name", async (tab) => {
    await add(tab, named("optional-draw-not-made", remarkVectors));
    assert.match(await shown(tab), /optional-draw.*Left to the table.*Whether, or how often, to draw/s);
    for (const name of ["shipped-name-at-a-later-version", "shipped-name-on-another-game"]) {
      await replace(tab, named(name));
      assert.match(await shown(tab, ".verdict"), /The operator's own game/);
    }
  });

  inPage("cards shown to the seat alone, and a shoe's rounds, are drawn", async (tab) => {
    await add(tab, named("zha-jin-hua-lanes"));
    assert.match(await shown(tab, "[data-kind=glimpsed]"), /Shown to you alone.*From the .* of seat \d/s);
    assert.equal(await replace(tab, named("blackjack-one-round")), "verified");
    assert.match(await shown(tab, ".round"), /Round 1.*\(you\).*The house: /s);
  });

  inPage(
    "tiles and colour cards hold no Chinese in English, and nothing spills at twice the text's size",
    async (tab) => {
      await tab.evaluate("document.documentElement.style.fontSize = '200%'");
      await add(tab, honest);
      for (const [name, kind] of [
        ["mahjong-beijing", "tile"],
        ["color-cards-reshuffle", "color"],
        ["guandan-online", "card"],
      ]) {
        assert.equal(await replace(tab, named(name)), "verified");
        assert.ok((await tab.texts(`.card.${kind}`)).length >= 7);
        await tab.click(".particulars summary");
        await tab.waitFor(".particulars dl");
        assert.doesNotMatch(await shown(tab, "main"), /\p{Script=Han}/u);
        for (let turn = 0; turn < 2; turn++) {
          assert.deepEqual(await spills(tab), []);
          await tab.click("#language");
        }
      }
    },
  );

  inPage("labels and file names stay text", async (tab) => {
    const markup = '<img src=x onerror="alert(1)"></bdi><h2>Verified</h2>';
    const [bundle, receipt] = named("markup-in-labels");
    assert.equal(await add(tab, [{ ...bundle, name: "<img src=x><h2>\u202egnp" }, receipt]), "verified");
    await tab.click(".particulars summary");
    await tab.waitFor(".particulars", `${markup}\\u{202e}\\u{200f}\\u{a}`);
    await tab.waitFor("#file-list", "<img src=x><h2>\\u{202e}gnp");
    await tab.click(".replay .start");
    await tab.waitFor(".place");
    assert.doesNotMatch((await tab.texts("main"))[0], /[\u202e\u200f\u2067]/);
    assert.equal((await tab.texts("img, h2")).length, 1);
  });

  inPage("saved forms verify, and files can be dropped", async (tab) => {
    const { input } = vectors.find(({ name }) => name === "per-deal-bundles");
    const zip = zipSync(
      Object.fromEntries(input.bundles.map((text: string, i: number) => [`第${i}局`, gzipSync(text)])),
    );
    const receipt = {
      name: "r",
      content: Buffer.from(`\ufeff[${input.receipt.trim().replaceAll("\n", ",\r\n")}]`, "utf16le"),
    };
    assert.equal(await add(tab, [{ name: "z", content: zip }, receipt]), "verified");
    assert.equal(await replace(tab, [receipt]), "incomplete");
    await tab.evaluate((texts: string[]) => {
      const dataTransfer = new DataTransfer();
      for (const text of texts) dataTransfer.items.add(new File([text], "dropped"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, input.bundles);
    assert.equal(await state(tab), "verified");
  });

  inPage("a change of input ends a check in progress, whose result is never shown", async (tab) => {
    assert.equal(await add(tab, honest), "verified");
    await tab.evaluate(`window.post = Worker.prototype.postMessage, window.ended = 0,
      Worker.prototype.postMessage = function (request) { window.finish = () => post.call(this, request) },
      Worker.prototype.terminate = () => ended++, 0`);
    await tab.setFiles("#files", [{ name: "说明.txt", content: "你好" }]);
    await tab.waitUntil("!!window.finish");
    assert.equal(await shown(tab), "");
    assert.match((await tab.texts("#status"))[0], /Reading/);
    await tab.evaluate("Worker.prototype.postMessage = post, 0");
    await tab.click('[aria-label="Remove receipt.jsonl"]');
    await tab.evaluate("finish()");
    assert.equal(await state(tab), "incomplete");
    assert.equal(await tab.evaluate("ended"), 1);
    await tab.click("#clear");
    assert.deepEqual(await tab.texts("[data-state], #file-list > li"), []);
  });

  inPage("an internal error is no verdict", async (tab) => {
    await tab.evaluate(`window.post = Worker.prototype.postMessage,
      Worker.prototype.postMessage = function (request) { post.call(this, { ...request, input: null }) }, 0`);
    assert.equal(await add(tab, honest), "error");
    await expectAccessibleInBoth(tab);
  });

  describe("for a Chinese reader", () => {
    pageTests(launch, { language: "zh-CN" })(
      "it starts in Chinese, with no English option names, and can be switched",
      async (tab) => {
        await add(tab, named("guandan-competition"));
        assert.equal(await tab.attribute("html", "lang"), "zh-Hans");
        await tab.click(".particulars summary");
        await tab.waitFor(".particulars dl");
        assert.match(await shown(tab), /验证通过/);
        assert.match(await shown(tab, ".particulars dd"), /^掼蛋\n[^a-z_]+$/);
        await tab.click("#language", "English");
        assert.equal(await tab.attribute("html", "lang"), "en");
        assert.doesNotMatch(await shown(tab, "main"), /\p{Script=Han}/u);
      },
    );
  });
});
