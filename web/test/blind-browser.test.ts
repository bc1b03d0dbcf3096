/** The built library in a real browser, with its own IndexedDB, at a blind table with a Python device. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expectAllVerified, openTable, pythonDevice } from "./blind-player-support";
import { inFirstBrowser } from "./browsers";
import { startProxy } from "./example-support";
import { build } from "./page-support";
import { folder, skip, url, withService } from "./service-support";
import { until } from "./waiting";

inFirstBrowser(
  "a blind table",
  (launch) => {
    withService();

    test("a device that is reloaded at each message plays a hand against a Python device", async (t) => {
      build(folder, "player");
      const library = readFileSync(join(folder, "player.cjs"), "utf8");
      const { made, match, step } = await openTable();
      const python = pythonDevice(match, 1);
      const proxy = await startProxy(url);
      t.after(proxy.close);
      let held = "key";
      const isHeld = ({ body }) => body.includes(`"type":"${held}"`);
      proxy.fault = (request) =>
        request.path === "/" ? { status: 200, body: "<!doctype html>" } : isHeld(request) && "hang";

      const tab = await (await launch()).open(proxy.url);
      async function sit() {
        await tab.evaluate(`((module) => { ${library}\n; window.library = module.exports; })({})`);
        await tab.evaluate(
          async (table) => {
            window.player = await window.library.joinMatch({
              ...table,
              transport: window.library.httpTransport(table),
              onView: (view) => (window.view = view),
              onReport: (_, { verdict }) => (window.verdict = verdict),
              onError: reportError,
            });
          },
          { url: proxy.url, match, seat: 0, token: made.seats[0].token, mode: "blind" },
        );
      }
      async function reloadAtEachMessage() {
        for (const next of ["shuffle", "shares", "nothing"]) {
          await until(() => proxy.seen.some(isHeld));
          await tab.reload();
          held = next;
          await sit();
        }
      }
      await sit();
      await step("lock");
      await Promise.all([reloadAtEachMessage(), python.beDealtIn()]);

      await tab.waitUntil("window.view?.offers.length");
      const card = await tab.evaluate("view.hand[0]");
      await step(
        "seats/0/messages",
        await tab.evaluate(`player.recordMove({ action: "play", cards: ["${card}"] })`),
      );
      await python.receive();
      await python.move("fold");
      await step("close");
      await python.receive();
      assert.deepEqual([await tab.waitUntil("window.verdict"), await tab.problems()], ["verified", []]);
      await expectAllVerified(match, [await tab.evaluate("player.exportReceipt()"), python.receipt()]);
      for (const type of ["shuffle", "shares"]) {
        const sent = proxy.seen.map(({ body }) => body).filter((body) => body.includes(`"type":"${type}"`));
        assert.deepEqual([sent.length > 1, new Set(sent).size], [true, 1]);
      }
    });
  },
  { skip },
);
