/** The example table in browsers, against the real service. Two proxies on loopback make the faults. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { type Browser, inEachBrowser, inFirstBrowser, type Tab } from "./browsers";
import { offered, receiptLines, startProxy, startTable, tally } from "./example-support";
import { verifyDownloads, waitForTally } from "./example-support";
import { DEADLINES, folder, operator, skip, url, withService } from "./service-support";
import { until } from "./waiting";

const SPILLS = "document.documentElement.scrollWidth > document.documentElement.clientWidth";

const nextButton = (tab: Tab) => until(() => offered(tab), "a button");

async function foldOneHand(tab: Tab) {
  await tab.click("#deal");
  // A big blind to whom the bots fold is never asked.
  if ((await nextButton(tab)) === "stay") await tab.click("#fold");
}

/** Each player goes all in or calls, until the hand is over. */
async function showDown(...tabs: Tab[]) {
  for (;;) {
    const buttons = () => Promise.all(tabs.map(offered)).then((ids) => ids.some(Boolean) && ids);
    const ids = await until(buttons, "a turn");
    if (ids.includes("deal")) return;
    const tab = tabs[ids.indexOf("stay")];
    await tab.click((await tab.evaluate("document.getElementById('raising').hidden")) ? "#stay" : "#all-in");
  }
}

function lengthenDeadlines(request) {
  if (request.path === "/v1/tables")
    request.body = JSON.stringify({ ...JSON.parse(request.body), ...DEADLINES });
}

/** Opens tabs in one browser for a whole suite, and closes them after each test. */
function opener(launch: () => Promise<Browser>) {
  let browser: Browser;
  const tabs: Tab[] = [];
  before(async () => void (browser = await launch()));
  afterEach(async () => {
    for (const tab of tabs.splice(0)) await tab.close();
  });
  return async (address: string) => tabs[tabs.push(await browser.open(address)) - 1];
}

describe("the example table", { skip }, () => {
  /** `inner` lies between the game server and the dealer, and `outer` between the browser and the game server. */
  let table, inner, outer;
  const proxies = [];
  /** Each test gets a new address, at which a browser has stored nothing yet. */
  beforeEach(async () => {
    Object.assign(inner, { fault() {}, seen: [] });
    proxies.push((outer = await startProxy(table.origin)));
  });
  withService();
  before(async () => {
    inner = await startProxy(url, lengthenDeadlines);
    const dealer = ["--dealer", inner.url, "--token-file", join(folder, "data", "operator.token")];
    table = await startTable([...dealer, "--turn-seconds=3600", "--stall-seconds=3600"]);
  });
  after(async () => {
    await table?.stop();
    for (const proxy of [inner, ...proxies]) proxy?.close();
  });

  inEachBrowser("two friends", (launch) => {
    const [english, chinese] = ["en-GB", "zh-CN"].map((language) => opener(() => launch({ language })));

    test("play to a showdown in two languages, and the command line verifies their files", async () => {
      const host = await english(outer.url);
      await host.waitFor("#status", "Ready to deal.");
      await host.fill("#name", "<b>Ann</b>&lt;");
      await host.click("#rename");
      const link = await host.evaluate<[], string>("document.getElementById('link').value");
      const friend = await chinese(link);
      await friend.waitFor("#others bdi", "<b>Ann</b>&lt;");
      await host.waitFor("#others", "Player 2");
      await friend.click("#deal", "发牌");

      await host.waitFor("#stay[aria-disabled=false]", "Call 10");
      await host.fill("#amount", "15");
      await host.click("#raise");
      await host.waitFor("#problems", "Type a whole number from 20 to 1000.");
      await host.expectAccessible();
      await host.fill("#amount", "30");
      await host.click("#raise");
      await friend.waitFor("#others", "加注到 30");
      await friend.waitFor("#stay[aria-disabled=false]", "跟注 25");
      assert.deepEqual(await friend.texts("#others .card:not(.back)"), []);
      await friend.expectAccessible();
      await friend.evaluate("void (document.documentElement.style.fontSize = '200%')");
      assert.equal(await friend.evaluate(SPILLS), false);
      await showDown(host, friend);

      await host.waitFor("#verdict .verified", "This hand: Verified");
      await friend.waitFor("#verdict .verified", "验证通过");
      assert.match(await host.waitFor("#status"), / wins? \d+ with (an? |two|three|four)/);
      assert.match(await friend.waitFor("#status"), /以.+赢得 \d+/);
      assert.equal(await host.waitFor("#verdict .code"), await friend.waitFor("#verdict .code"));
      assert.equal((await host.texts("#board .card")).length, 5);
      assert.deepEqual(
        await host.texts("#mine .card"),
        await friend.texts("#others .player:last-child .card"),
      );
      for (const tab of [host, friend]) {
        await tab.expectAccessible();
        await verifyDownloads(tab);
        assert.deepEqual([await tab.evaluate(SPILLS), await tab.problems()], [false, []]);
      }
    });

    test("show down in a blind room with proofs from a worker, and the server has no hidden card", async () => {
      const host = await english(outer.url);
      await host.waitFor("#other-room[href='#blind']", "Open a blind room");
      await host.goto(`${outer.url}/?from=chat#blind`);
      await host.waitFor("#blind", "meant to be blind");
      await host.evaluate(() => {
        const { postMessage } = Worker.prototype;
        window.proven = new Set();
        Worker.prototype.postMessage = function (task) {
          this.addEventListener("message", ({ data }) => data.id === task.id && window.proven.add(task.kind));
          postMessage.call(this, task);
        };
      });
      const link = await host.evaluate<[], string>("document.getElementById('link').value");
      const friend = await chinese(link);
      await host.waitFor("#others", "Player 2");
      await friend.click("#deal", "发牌");

      await host.waitFor("#stay[aria-disabled=false]");
      await host.waitFor("#blind", "the server cannot see your cards");
      await friend.waitFor("#blind", "服务器看不到你的牌");
      const code = await host.waitFor("#blind .code");
      assert.equal(await friend.waitFor("#blind .code"), code);
      const match = inner.seen.findLast(({ path }) => path.includes("/lock")).path.split("/")[3];
      assert.deepEqual((await operator(`/${match}/seats/0/hand`)).cards, ["", ""]);
      assert.equal((await host.texts("#mine .card:not(.back)")).length, 2);
      assert.deepEqual(await host.evaluate("[...proven]"), ["key", "shuffle", "shares"]);
      await host.expectAccessible();
      await showDown(host, friend);

      await host.waitFor("#verdict .verified", code);
      await friend.waitFor("#verdict .verified", code);
      assert.match(await host.waitFor("#status"), / wins? \d+ with /);
      assert.deepEqual(await host.texts("#mine .card"), await friend.texts("#others .card"));
      await friend.expectAccessible();
      await verifyDownloads(friend);
      for (const tab of [host, friend])
        assert.deepEqual([await tab.evaluate(SPILLS), await tab.problems()], [false, []]);
    });
  });

  inFirstBrowser("faults", (launch) => {
    const open = opener(launch);
    const visit = () => open(outer.url);
    const bodies = (route) =>
      outer.seen.filter(({ path }) => path === `/api/${route}`).map(({ body }) => body);
    /** A request that is answered late is repeated, and counts once. */
    const sent = (route) => new Set(bodies(route)).size;

    test("a double tap, or Tab and Enter twice, is one action, even if a button has appeared meanwhile", async () => {
      const tab = await visit();
      // This presses each button in the moment at which it appears, as the second of two taps might.
      await tab.evaluate(() => {
        const pressAll = (changes) =>
          changes.forEach(
            ({ target }) => !target.hidden && (target.querySelector("#all-in") ?? target).click(),
          );
        const watched = { subtree: true, attributeFilter: ["hidden"], attributeOldValue: true };
        new MutationObserver((changes) =>
          pressAll(changes.filter(({ oldValue }) => oldValue !== null)),
        ).observe(document.getElementById("controls"), watched);
        // However slowly the presses of one gesture arrive, a new button's 0.7 seconds last until the last of them.
        const { setTimeout } = window;
        window.gesture = Promise.resolve();
        window.setTimeout = (wake, delay) =>
          setTimeout(delay === 700 ? () => window.gesture.then(wake) : wake, delay);
      });
      async function quickly(press) {
        await nextButton(tab);
        await tab.evaluate("void (gesture = new Promise((end) => (window.endGesture = end)))");
        await press();
        await tab.evaluate("endGesture()");
      }
      await quickly(() => tab.doubleClick("#deal"));
      const presses = [
        () => tab.doubleClick("#stay"),
        () => tab.press("Tab", "Enter", "Enter"),
        () => tab.press("Tab", "Enter", "Tab", "Enter"),
      ];
      let turns = 0;
      while (turns < presses.length || (await nextButton(tab)) !== "deal") {
        // The bots may fold before each way of pressing has been tried.
        if ((await nextButton(tab)) === "deal") await tab.click("#deal");
        else await quickly(presses[turns++ % presses.length]);
        await nextButton(tab);
        assert.equal(sent("move"), turns);
      }
      await waitForTally(tab, sent("deal"), 0, 0, 0);
      const saved = (await receiptLines(tab)).filter(({ type }) => type === "move");
      assert.equal(saved.length, turns);
      assert.ok(saved.every(({ action }) => action !== "fold"));
    });

    test("failed, incomplete and waiting hands stay in the tally through new hands and a reload", async () => {
      const tab = await visit();
      let connected = false;
      outer.fault = ({ path }, answer) => {
        if (path.endsWith("bundle?deal=2") && !connected) return "cut";
        if (!path.endsWith("bundle?deal=1") || !answer) return undefined;
        const bundle = JSON.parse(answer.body);
        bundle.deals[0].shown.push(1);
        return { status: 200, body: JSON.stringify(bundle) };
      };
      await foldOneHand(tab);
      await tab.waitFor("#verdict .failed", "signature");
      await foldOneHand(tab);
      await tab.waitFor("#verdict .waiting", "keeps asking");
      await tab.reload();
      await waitForTally(tab, 0, 0, 1, 1);
      connected = true;
      await waitForTally(tab, 1, 0, 1, 0);
      inner.fault = ({ path }) => path.endsWith("/close") && { status: 409, body: "{}" };
      await foldOneHand(tab);
      await tab.waitFor("#status", "All bets went back.");
      await tab.waitFor("#verdict .incomplete");
      await tab.expectAccessible();
      await tab.click("#deal");
      await tab.reload();
      await tab.waitFor("#tally-advice", "A hand failed its check.");
      const { verified, incomplete, failed } = await tally(tab);
      assert.ok(verified === 1 && incomplete >= 1 && failed === 1);
    });

    test("losing the dealer after a fold is said in plain words, and the hand goes on", async () => {
      const tab = await visit();
      await tab.click("#deal");
      let lost = false;
      inner.fault = ({ body }, answer) => (lost ||= !!answer && body.includes('"fold"')) && "cut";
      await tab.click("#fold");
      await tab.waitFor("#problems", "The dealer is not answering.");
      inner.fault = () => undefined;
      await waitForTally(tab, 1, 0, 0, 0);
      await tab.waitUntil("!document.getElementById('problems').textContent");
      assert.equal(await nextButton(tab), "deal");
    });

    test("a request that is never answered is repeated, and counts once", async () => {
      const tab = await visit();
      // The deal's answer is lost, and the move never arrives.
      outer.fault = ({ path }, answer) =>
        ((path === "/api/deal" && answer && bodies("deal").length === 1) ||
          (path === "/api/move" && bodies("move").length === 1)) &&
        "hang";
      await tab.click("#deal");
      await tab.click("#fold");
      await tab.waitFor("#problems", "The table is not answering. Trying again…");
      await waitForTally(tab, 1, 0, 0, 0);
      assert.equal(await nextButton(tab), "deal");
      assert.deepEqual([sent("deal"), sent("move"), await tab.texts("#problems p")], [1, 1, []]);
      assert.ok(bodies("deal").length > 1 && bodies("move").length > 1);
    });

    test("two tabs on a first visit get one seat in one room, and the one that has stopped says so", async () => {
      // Neither tab hears of a room until both have asked for one.
      outer.fault = ({ path }, answer) => path === "/api/enter" && answer && "cut";
      const tabs = [await visit()];
      await tabs[0].waitFor("#problems", "not answering");
      tabs.push(await visit());
      outer.fault = () => undefined;
      await tabs[1].click("#deal");
      await tabs[1].waitFor("#fold");
      const [cards, room] = [await tabs[1].texts("#mine .card"), await tabs[1].evaluate("location.href")];
      await tabs[0].waitFor("#why-ended", "This table is open in another tab");
      await tabs[0].waitFor("#restart", "Play here");
      await tabs[0].reload();
      await tabs[1].waitFor("#why-ended", "another tab");
      await tabs[0].waitFor("#fold");
      assert.deepEqual(
        [await tabs[0].texts("#mine .card"), await tabs[0].evaluate("location.href")],
        [cards, room],
      );
      assert.deepEqual(await tabs[0].texts("#others bdi"), ["Bot 1", "Bot 2"]);
      await tabs[0].click("#fold");
      await waitForTally(tabs[0], 1, 0, 0, 0);
    });

    test("a blind room's page shows no card and gives no share too early, whatever the server asks", async () => {
      const tab = await open(`${outer.url}/#blind`);
      const shares = () => outer.seen.filter(({ body }) => body.includes('"shares"')).length;
      outer.fault = (_, answer) => {
        const room = answer?.body.includes('"asked":{') && JSON.parse(answer.body);
        if (room) room.hand.asked.choices = null;
        return room && { status: 200, body: JSON.stringify(room) };
      };
      await tab.click("#deal");
      await tab.waitFor("#status", "to show");
      await tab.waitFor("#blind .code");
      const given = shares();
      const match = inner.seen.find(({ path }) => path.includes("/lock")).path.split("/")[3];
      await operator(`/${match}/moves`, { seat: null, action: "flop" });
      await tab.waitFor("#problems", "keeps those cards closed");
      await tab.waitFor("#status", "Waiting for shares from Player 1 (you)…");
      await tab.expectAccessible();
      assert.deepEqual([given > 0, shares(), sent("move")], [true, given, 0]);
    });

    test("a blind room's page takes no part in a hand that the server deals itself", async () => {
      const tab = await open(`${outer.url}/#blind`);
      inner.fault = (request) => void (request.body = request.body.replace('"blind"', '"dealer"'));
      await tab.click("#deal");
      await tab.waitFor("#problems", "An update was ignored");
      assert.match(await tab.waitFor("#blind"), /^This room is meant to be blind/);
      assert.deepEqual(
        outer.seen.filter(({ path }) => path.endsWith("/messages")),
        [],
      );
    });

    test("a reload between commit and reveal loses nothing, and the tally outlives the room", async () => {
      const tab = await visit();
      outer.fault = ({ body }) => body.includes('"reveal"') && "cut";
      await tab.click("#deal");
      await tab.waitFor("#problems", "The dealer is not answering.");
      await tab.reload();
      outer.fault = () => undefined;
      await tab.click("#fold");
      await waitForTally(tab, 1, 0, 0, 0);
      await tab.goto(`${outer.url}/?from=chat#closed`);
      await tab.waitFor("#why-ended", "This room has closed");
      await waitForTally(tab, 1, 0, 0, 0);
      await tab.expectAccessible();
      await verifyDownloads(tab);
    });
  });
});
