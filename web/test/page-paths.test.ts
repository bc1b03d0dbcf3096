/** The main ways through the page, from disk, in every browser. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { honestProof } from "./bluffking-support";
import { inEachBrowser, type Tab } from "./browsers";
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
  state,
} from "./page-driving";
import { vectorFiles } from "./page-support";
import { commandLines, skip } from "./python-support";

const honest = vectorFiles("holdem");
const { header } = JSON.parse(honest.bundle);
const bytes = (text: string) => new TextEncoder().encode(text);

const proof = skip ? null : honestProof();

/** In each of these matches, only the last deal is rigged. A false opening does not show in the receipt. */
const folder = freshFolder();
const CHEATS = ["wrong-card", "false-opening"];
const [rigged, falselyOpened] = CHEATS.map((cheat) =>
  ["seat-0.bundle.json", "seat-0.receipt.jsonl"].map((name) => join(folder, cheat, name)),
);
if (!skip)
  commandLines(
    CHEATS.map((cheat) => [
      "demo",
      "--game=holdem",
      "--seed=page",
      `--cheat=${cheat}`,
      `--out=${join(folder, cheat)}`,
    ]),
  );

inEachBrowser("the page, from disk", (launch, first) => {
  const inPage = pageTests(launch);
  /** The markup is the same in each engine, so one checks it in both languages. */
  const expectAccessible = (tab: Tab, reopen?) =>
    first ? expectAccessibleInBoth(tab, reopen) : tab.expectAccessible();

  inPage("an honest match verifies, with the verdict in focus and the cards named", async (tab) => {
    await tab.click("#pins summary");
    await expectAccessibleInBoth(tab);
    assert.equal(await add(tab, filesOf(honest)), "verified");
    assert.equal(await tab.evaluate("document.activeElement.textContent"), "Verified");
    const names = await attributes(tab, "[data-kind=dealt] [data-proof=proven] [role=img]", "aria-label");
    assert.match(names.join(), /^\w+ of \w+s,\w+ of \w+s$/);
    assert.match(await shown(tab), /What this does not prove/);
    await expectAccessibleInBoth(tab);
    assert.equal(await replace(tab, filesOf(vectorFiles("blind-house-holdem"))), "verified");
  });

  inPage(
    "the failed deal comes first, opened, with the wrong card beside the true one",
    async (tab) => {
      assert.equal(await add(tab, rigged), "failed");
      assert.deepEqual(await attributes(tab, "[data-deal]", "data-deal"), ["3", "1", "2"]);
      assert.deepEqual(await attributes(tab, "[data-deal][open]", "data-verdict"), ["failed"]);
      const [face, due] = [
        await tab.attribute(".fault", "data-logged"),
        await tab.attribute(".fault", "data-due"),
      ];
      const seen = readFileSync(rigged[1], "utf8");
      assert.ok(face !== due && seen.includes(`"${face}"`));
      assert.deepEqual(await attributes(tab, "[data-proof=wrong]", "data-face"), [face]);
      assert.deepEqual(await attributes(tab, "[data-proof=wrong]", "data-true-face"), [due]);
      assert.match(
        await shown(tab),
        /Failed.*The dealer showed you.*concerns you.*wrong-card.*Dealt to you.*What to do/s,
      );
      await expectAccessible(tab);
    },
    { skip },
  );

  inPage(
    "a rigged match's bundles add up, picked one at a time and last first, and can be removed",
    async (tab) => {
      const bundle = JSON.parse(readFileSync(falselyOpened[0], "utf8"));
      const perDeal = bundle.deals.map((deal, i) => ({
        name: `deal-${i + 1}.json`,
        content: JSON.stringify({ ...bundle, deals: [deal] }),
      }));
      assert.equal(await add(tab, [falselyOpened[1]]), "incomplete");
      await expectAccessible(tab);
      for (const file of perDeal.reverse()) assert.equal(await add(tab, [file]), "failed");
      assert.match(await shown(tab, "#file-list"), /deal-3\.json\s+Bundle, seat 0, deal 3 · match/);
      await tab.click('[aria-label="Remove deal-3.json"]');
      assert.equal(await state(tab), "incomplete");
      assert.equal((await tab.texts("#file-list > li")).length, 3);
    },
    { skip },
  );

  inPage("a zip with stray files verifies, and they are named beside the verdict", async (tab) => {
    const zip = zipSync({
      "对局/证明.json": bytes(honest.bundle),
      "说明.txt": bytes("请妥善保存"),
      ".nomedia": bytes(""),
    });
    assert.equal(await add(tab, [{ name: "download.zip", content: zip }, filesOf(honest)[1]]), "verified");
    assert.match(await shown(tab, "[data-state]"), /Set aside.*说明\.txt/s);
    await tab.expectAccessible();
  });

  inPage("a wallet gives each match with its time, the failed one first", async (tab) => {
    const other = vectorFiles("cheat-loaded-dice");
    const { seat } = JSON.parse(honest.bundle);
    const time = {
      format: "fairdeal-saved-time",
      version: 1,
      match: header.match,
      seat,
      deal: 1,
      time: 1798234980,
    };
    const wallet = zipSync({
      "a.jsonl": bytes(honest.receipt),
      "b.jsonl": bytes(other.receipt),
      "saved-times.jsonl": bytes(JSON.stringify(time)),
    });
    assert.equal(await add(tab, [{ name: "wallet.zip", content: wallet }, filesOf(honest)[0]]), "failed");
    assert.equal(await add(tab, [filesOf(other)[0]]), "failed");
    assert.deepEqual(await attributes(tab, "[data-match]", "data-match-verdict"), ["failed", "verified"]);
    assert.deepEqual(await attributes(tab, "[data-deal][open]", "data-verdict"), ["failed"]);
    assert.deepEqual(await attributes(tab, "[data-match] > summary time", "datetime"), [
      "2026-12-25T21:43:00.000Z",
    ]);
    assert.match(
      await shown(tab),
      /Matches verified: 1 of 2.*Your wallet.*Deals that you took part in\s+\d.*:\d3 UTC[+-]\d\d:\d\d/s,
    );
    await expectAccessible(tab);
  });

  inPage(
    "evidence shows what it discloses, is saved, and holds here and on the command line",
    async (tab) => {
      await add(tab, rigged);
      const make = async () => {
        await tab.click(".evidence .start");
        return tab.waitFor(".evidence .disclosed");
      };
      assert.deepEqual(await tab.texts(".evidence .save"), []);
      assert.match(await make(), /will see these hidden cards:Deal 3 · Your cards/);
      await expectAccessible(tab, make);
      await tab.click(".evidence .save");
      const file = await tab.download();
      const path = join(freshFolder(), file.name);
      writeFileSync(path, file.content);
      const [checked] = commandLines([["evidence", "--check", path]]);
      assert.deepEqual([checked.status, /wrong-card/.test(checked.out)], [0, true]);

      assert.equal(await replace(tab, [path]), "failed");
      assert.match(
        await shown(tab),
        /The evidence holds.*showed a player.*accuses only the key.*wrong-card/s,
      );
      assert.doesNotMatch(await shown(tab), /operator's signature/);
      await expectAccessible(tab);
      assert.equal(await enter(tab, { key: JSON.parse(`${file.content}`).dealer_key }), "failed");
      assert.match(await shown(tab), /operator's signature/);
      assert.equal(await enter(tab, { key: "ab".repeat(32) }), "not-proven");
      await expectAccessible(tab);
    },
    { skip },
  );

  inPage("a replay steps forwards and back, with no other seat's hidden cards", async (tab) => {
    await add(tab, filesOf(honest));
    const start = async () => {
      await tab.click(".replay .start");
      await tab.waitFor(".story");
    };
    const cardsAt = (place: string) => attributes(tab, `.replay ${place} .card`, "aria-label");
    await start();
    while ((await cardsAt(".shared")).length === 0) await tab.click(".replay .next");
    const { seat } = JSON.parse(honest.bundle);
    assert.equal((await cardsAt(".shared")).length, 3);
    assert.deepEqual(
      await cardsAt(`[data-seat="${seat}"]`),
      await attributes(tab, "[data-kind=dealt] .card", "aria-label"),
    );
    assert.deepEqual(await cardsAt(`[data-seat]:not([data-seat="${seat}"])`), []);
    await tab.click(".replay .previous");
    assert.deepEqual(await cardsAt(".shared"), []);
    await expectAccessible(tab, start);
  });

  inPage("typed cards are compared, and stay in sight", async (tab) => {
    await add(tab, filesOf(honest));
    const hand = await attributes(tab, "[data-kind=dealt] [data-face]", "data-face");
    await tab.click("#result button", "Compare the cards");
    await tab.type("#seen", `1: ${hand.join(" ")}`);
    assert.equal(await shown(tab), "");
    await tab.click("#verify");
    assert.equal(await state(tab), "verified");
    assert.match(await shown(tab, "[data-state] [data-set=seen]"), new RegExp(hand.join(" ")));
    assert.equal(await enter(tab, { seen: `1: ${hand[0]} ${hand[0]}` }), "failed");
    assert.deepEqual(await attributes(tab, "[data-severity=failed]", "data-code"), ["seen-mismatch"]);
    await expectAccessible(tab);
    assert.equal(await enter(tab, { seen: "1: Zz" }), "incomplete");
    assert.match(await shown(tab, "[data-state]"), /Zz/);
    await tab.click("[data-state] [data-set=seen] button");
    assert.equal(await state(tab), "verified");
  });

  inPage(
    "BluffKing's proof verifies with what the player saved, and fails with another commitment",
    async (tab) => {
      const { text, commitment, seed, seat, typed } = proof!;
      assert.equal(await add(tab, [{ name: "hand.json", content: text }]), "incomplete");
      await tab.click(".enter-saved");
      assert.equal(await tab.evaluate("document.activeElement.id"), "commitments");
      assert.equal(
        await enter(tab, { commitments: commitment, seeds: seed, seat: `${seat}`, seen: typed }),
        "verified",
      );
      await expectAccessible(tab);
      assert.equal(await enter(tab, { commitments: "ab".repeat(32) }), "failed");
      assert.ok((await attributes(tab, "[data-severity=failed]", "data-code")).includes("deck-not-locked"));
    },
    { skip },
  );

  inPage("a pasted key is cleaned, changes the look, and stays in sight for the next files", async (tab) => {
    const look = (page: Tab) =>
      page.evaluate(() => getComputedStyle(document.querySelector("[data-state]")!).borderTopStyle);
    await add(tab, filesOf(honest));
    assert.equal(await look(tab), "dashed");
    const key: string = header.dealer_key;
    const wide = key.slice(32).replace(/./g, (digit) => String.fromCharCode(digit.charCodeAt(0) + 0xfee0));
    await tab.click("#enter-key");
    assert.equal(
      await enter(tab, { key: `\u200b${key.slice(0, 32).toUpperCase()}\u3000\u200d${wide}\n` }),
      "verified",
    );
    assert.equal(await look(tab), "solid");
    assert.equal(await enter(tab, { key: key.slice(1) }), "refused");
    assert.match(await shown(tab), /64 characters.*You entered 63/);
    await expectAccessible(tab);

    // With the field folded away, another dealer's match is the next to be checked.
    await enter(tab, { key: "ab".repeat(32) });
    await tab.click("#pins summary");
    for (let file = 0; file < 2; file++) await tab.click("#file-list .remove");
    assert.equal(await add(tab, filesOf(honest)), "failed");
    assert.deepEqual(await attributes(tab, "[data-severity=failed]", "data-code"), ["wrong-dealer-key"]);
    for (const place of ["form", "[data-state]"]) await tab.waitFor(`${place} [data-set=key]`, "abababab");
    await expectAccessible(tab);
    await tab.click("[data-state] [data-set=key] button");
    assert.equal(await state(tab), "verified");
  });
});
