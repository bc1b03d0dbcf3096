/** The built library in QuickJS, which has no browser or Node globals, against the real service. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { closeDevices, openTable, TWINS } from "./blind-player-support";
import { build, vectors } from "./page-support";
import { commandLine, folder, operator, skip as noService, url, withService } from "./service-support";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const qjs = process.env.QJS ?? "qjs";
const noEngine = process.env.CI !== "true" && !!spawnSync(qjs, ["-e", "0"]).error;
const skip = noService || (noEngine && "QuickJS was not found: put qjs on PATH, or set QJS");

/** One false proof of each kind. QuickJS has no randomness to fold the equations with. */
const forged = [27, 35].map((check) => vectors.find((vector) => vector.check === check));

/** Runs a script at a table of its own, and gives it the network and the randomness that it asks for. */
async function inQuickJs(t, script, made?) {
  const seats = [{ label: "玩家 🂡" }, { label: "Other", bot: true }];
  made ??= await operator("", { game: "holdem", seats });
  const dealerKey = made.dealer_key;
  let { match } = made;
  const engine = spawn(qjs, ["-m", here(`quickjs/${script}`), folder], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const polls = new AbortController();
  t.after(() => {
    polls.abort();
    engine.kill();
  });
  const result = await new Promise((done, reject) => {
    const functions = {
      done,
      failed: assert.fail,
      table: () => ({ url, match, seat: 0, token: made.seats[0].token, dealerKey }),
      operator: (step, body) => operator(`/${match}/${step}`, body),
      async seatBeside(bot) {
        const seats = [
          { seat: 0, player: "user" },
          { seat: 1, player: bot, bot: true },
        ];
        const table = await operator("", { table: "wechat", game: "holdem", seats }, "tables");
        match = table.match;
        return { url, dealerKey, ...table.seats[0] };
      },
      random: (length) => [...randomBytes(length)],
      forged: () => forged.map(({ input }) => input),
      async request({ url: address, method, headers, body, binary }) {
        assert.ok(address.startsWith(`${url}/`));
        const response = await fetch(address, { method, headers, body, signal: polls.signal });
        return {
          status: response.status,
          body: binary ? [...new Uint8Array(await response.arrayBuffer())] : await response.text(),
        };
      },
    };
    async function answer(line) {
      const { id, name, args } = JSON.parse(line);
      const text = JSON.stringify({ id, value: await functions[name](...args) });
      const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
      engine.stdin.write(`${text.replace(/[^ -~]/g, escape)}\n`);
    }
    createInterface({ input: engine.stdout }).on("line", (line) => answer(line).catch(reject));
    engine.stdin.on("error", reject);
    engine.on("error", reject).on("close", (status) => reject(new Error(`QuickJS ended with ${status}`)));
  });
  return { match, ...result };
}

describe("in QuickJS", { skip }, () => {
  withService();
  before(() => void build(folder, "player", "verify"));

  test("a hand is played and verified with what the host supplies", async (t) => {
    const got = await inQuickJs(t, "play.js");
    for (const name of ["console", "print", "std", "os", "performance", "setTimeout", "WeakRef"])
      assert.ok(!got.globals.includes(name), name);
    assert.deepEqual(got.missing, {
      storage: "storage",
      randomBytes: "randomness",
      timers: "bad-call",
      request: "bad-call",
    });
    assert.deepEqual([got.live.verdict, got.report.verdict], ["verified", "verified"]);
    assert.deepEqual([got.report.deals[0].dealt, got.report.labels[0]], [got.cards, "玩家 🂡"]);
    assert.equal((await commandLine(got.match, 0, got.receipt)).verdict, "verified");
    for (const [i, { check }] of forged.entries())
      assert.ok(got.forged[i].some((finding) => finding.check === check));
    const [receipt, times] = Object.values(unzipSync(Uint8Array.from(got.wallet))).map((file) =>
      strFromU8(file),
    );
    assert.deepEqual(
      [receipt, JSON.parse(times).time * 1000],
      [got.receipt, Date.parse(got.live.deals[0].savedAt)],
    );
  });

  test("a blind deal is proven in place, and verified", async (t) => {
    const opening = [{ ...TWINS.opening[0], count: 1 }];
    const table = await openTable({ ...TWINS, deck: [{ faces: ["x", "y", "z"] }], opening });
    t.after(closeDevices);
    await table.sit(1);
    const { match, live, receipt } = await inQuickJs(t, "blind.js", table.made);
    assert.deepEqual(
      [live.verdict, (await commandLine(match, 0, receipt)).verdict],
      ["verified", "verified"],
    );
  });

  test("the WeChat guide's code plays a hand and a sitting, and follows a hand that was cut off", async (t) => {
    const [, code] = /```js\n(.*?)```/s.exec(readFileSync(here("../../docs/wechat.md"), "utf8"));
    writeFileSync(join(folder, "fair-table.js"), code);
    copyFileSync(join(folder, "player.cjs"), join(folder, "fairdeal.js"));
    const { modals, toasts, zip } = await inQuickJs(t, "wechat.js");
    assert.deepEqual(
      [modals.map(({ title }) => title), toasts],
      [["验证通过", "Incomplete", "验证通过", "验证通过"], []],
    );
    assert.equal(Object.keys(unzipSync(Uint8Array.from(zip))).length, 2);
    assert.match(modals[0].content, /^#1 · 牌桌码 \w/);
  });
});
