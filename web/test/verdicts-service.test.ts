/** Every ended deal gets its verdict, whatever happens to its bundle, and the wallet keeps it. The dealer is the real one. */
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, mock, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { catchUp, httpTransport, joinMatch, joinSitting, listVerdicts } from "../src/player";
import { BUNDLE_MILLISECONDS } from "../src/player/reporter";
import { Dealer, memory, openPlayers, openTab } from "./player-support";
import { operator, skip, url, withService } from "./service-support";
import { until } from "./waiting";

/** Pauses, which are never whole seconds, are cut short. The first wait for a bundle ends as soon as a test says that it is lost. */
const limits = new Map();
const timers = {
  setTimeout(wake, milliseconds) {
    const timer = setTimeout(wake, milliseconds % 1000 ? milliseconds / 100 : milliseconds);
    if (milliseconds === BUNDLE_MILLISECONDS) limits.set(timer, wake);
    return timer;
  },
  clearTimeout: (timer) => (limits.delete(timer), clearTimeout(timer)),
};

const flipSignature = (body) =>
  body.replace(/("signature":\s*")(.)/, (_, key, digit) => key + (digit === "0" ? 1 : 0));
const MISHAPS = {
  "no connection": () => Promise.reject(new Error("offline")),
  "no answer": () => new Promise(() => limits.forEach((wake) => wake())),
  "a 500": () => ({ status: 500, body: "" }),
  "a 404": () => ({ status: 404, body: "" }),
  "a cut body": (body) => ({ status: 200, body: body.slice(0, 500) }),
  "a login page": () => ({ status: 200, body: "<html>" }),
};

let rooms = 0;

/** One person and a bot at a table. `mishap` gets each real bundle, and gives what arrives instead. */
class Device {
  table = `table-${++rooms}`;
  ticket;
  match;
  mishap;
  asked = [];
  reports = [];
  errors = [];

  constructor(readonly storage?) {}

  request = async ({ url: address, method, headers, body, signal }) => {
    const response = await fetch(address, { method, headers, body, signal });
    const text = await response.text();
    if (address.includes("/bundle")) this.asked.push(address);
    return (address.includes("/bundle") && this.mishap?.(text)) || { status: response.status, body: text };
  };

  get options() {
    const onReport = (_, report) => this.reports.push(report.verdict);
    return { storage: this.storage, timers, onReport, onError: ({ code }) => this.errors.push(code) };
  }

  transport = (match) =>
    httpTransport({ url, match, seat: 0, token: this.ticket.token, request: this.request, timers });

  async seat(bot = "bot") {
    const seats = [
      { seat: 0, player: this.table },
      { seat: 1, player: bot, bot: true },
    ];
    const seating = await operator("", { table: this.table, game: "holdem", seats }, "tables");
    [this.match, this.ticket] = [seating.match, seating.seats[0]];
    return this;
  }

  async join() {
    const { match } = this;
    return this.open(await joinMatch({ ...this.options, match, seat: 0, transport: this.transport(match) }));
  }

  async sit() {
    return this.open(await joinSitting({ ...this.options, ...this.ticket, url, request: this.request }));
  }

  open = (player) => (openPlayers.push(player), player);
  catchUp = (more = {}) =>
    catchUp({ ...this.options, transportFor: ({ match }) => this.transport(match), ...more });
  verdicts = async () => (await listVerdicts(this)).map(({ verdict }) => verdict).join();
  has = (verdicts) => until(async () => (await this.verdicts()) === verdicts);
  shuffle = () => operator(`/${this.match}/lock?wait=30`, {});

  async finish() {
    const asked = this.asked.length;
    await operator(`/${this.match}/moves`, { seat: 1, action: "fold", auto: true });
    await operator(`/${this.match}/moves`, { seat: null, action: "end", auto: true });
    await operator(`/${this.match}/close`, {});
    await until(() => this.asked.length > asked);
  }

  async play() {
    await this.shuffle();
    await this.finish();
  }
}

beforeEach(() => void (globalThis.indexedDB = new IDBFactory()));
afterEach(() => Promise.all(openPlayers.splice(0).map((player) => player.close())));

describe("verdicts, with the real dealer", { skip }, () => {
  withService();

  for (const [name, mishap] of Object.entries(MISHAPS)) {
    test(`after ${name}, the bundle is asked for until the deal is verified`, async () => {
      const device = await new Device().seat();
      // Eight are more than the transport repeats by itself.
      const times = name === "no answer" ? 1 : 8;
      device.mishap = (body) => device.asked.length <= times && mishap(body);
      await device.join();
      await device.play();
      await until(() => device.reports.length > 0);
      assert.deepEqual([device.reports, device.errors.length], [["verified"], 1]);
      assert.deepEqual([await device.verdicts(), device.asked.length], ["verified", times + 1]);
    });
  }

  test("a byte that changes on the way accuses nobody, and one that is always wrong fails until it is right", async () => {
    const device = await new Device().seat();
    const garble = (body) => ({ status: 200, body: flipSignature(body) });
    device.mishap = (body) => device.asked.length === 1 && garble(body);
    await device.join();
    await device.play();
    await device.has("verified");
    device.mishap = garble;
    await device.play();
    await device.has("verified,failed");
    assert.deepEqual((await listVerdicts())[1].codes, ["bad-signature"]);
    device.mishap = undefined;
    await until(() => device.reports.length === 3);
    assert.deepEqual(device.reports, ["verified", "failed", "verified"]);
    await device.has("verified,verified");
  });

  test("another deal's bundle is no verdict that lasts", async () => {
    const device = await new Device().seat();
    let first;
    device.mishap = (body) => ({ status: 200, body: (first ??= body) });
    await device.join();
    await device.play();
    await device.play();
    await device.has("verified,incomplete");
    device.mishap = undefined;
    await device.has("verified,verified");
  });

  for (const kind of ["IndexedDB", "the app's storage"]) {
    for (const again of ["join", "sit", "catchUp"]) {
      test(`in ${kind}, ${again} after a reload gets the verdicts that are owed, and no others`, async () => {
        const device = await new Device(kind === "IndexedDB" ? undefined : memory()).seat();
        const before = await device.sit();
        await device.play();
        await device.has("verified");
        const owed = `${device.match}/seats/0/bundle?deal=2`;
        device.mishap = () => device.asked.at(-1).endsWith(owed) && MISHAPS["a 404"]();
        await device.play();
        for (const bot of again === "join" ? ["bot"] : ["second", "third"])
          await (await device.seat(bot)).play();
        const later = again === "join" ? "verified" : "verified,verified";
        await device.has(`verified,waiting,${later}`);
        await before.close();

        [device.asked, device.errors] = [[], []];
        await device[again]();
        await until(() => device.asked.filter((each) => each.endsWith(owed)).length > 1);
        assert.equal(await device.verdicts(), `verified,waiting,${later}`);
        device.mishap = undefined;
        await device.has(`verified,verified,${later}`);
        // A table that is joined again reports its last deal again.
        assert.equal(device.asked.filter((each) => !each.endsWith(owed)).length, again === "catchUp" ? 0 : 1);
        await Promise.all(openPlayers.splice(0).map((player) => player.leave()));
        await device.catchUp({ transportFor: assert.fail });
        assert.deepEqual(device.errors, ["transport"]);
      });
    }
  }

  test("a wallet that was saved without verdicts waits, and gets them all from catchUp", async () => {
    const storage = memory();
    const device = await new Device(storage).seat();
    const player = await device.join();
    await device.play();
    await device.play();
    await player.leave();
    await player.close();
    const earlier = (key) => !/(^|\/)(verdict|settled)\//.test(key);
    const head = JSON.parse(storage.get("fairdeal/head"));
    storage.set(
      "fairdeal/head",
      JSON.stringify({ ...head, records: head.records.filter(([key]) => earlier(key)) }),
    );
    for (const key of storage.saved.keys()) if (!earlier(key)) storage.saved.delete(key);
    assert.equal(await device.verdicts(), "waiting,waiting");
    const transportFor = mock.fn(({ match }) => device.transport(match), MISHAPS["no connection"], {
      times: 2,
    });
    await device.catchUp({ transportFor });
    await device.has("verified,verified");
    assert.match((await listVerdicts(device))[0].tableCode, /^\w{4}-\w{4}$/);
  });

  test("a verdict that waited for another deal is revised, although its table was closed when that one ended", async () => {
    const [first, second] = [await new Device().seat(), await new Device().seat()];
    await first.join();
    await first.shuffle();
    const player = await second.join();
    await second.play();
    await first.has("waiting,incomplete");
    assert.deepEqual(
      (await listVerdicts()).map(({ ended, codes }) => [ended, codes]),
      [
        [false, []],
        [true, ["other-deal-open"]],
      ],
    );
    await player.close();
    await first.finish();
    await first.has("verified,incomplete");
    await second.catchUp();
    assert.equal(await first.verdicts(), "verified,verified");
  });

  test("a verdict that cannot be saved is reported, and saved when it can be", async () => {
    const storage = memory();
    const { set } = storage;
    storage.set = (key, text) => (assert.doesNotMatch(text, /verdict/), set(key, text));
    const device = await new Device(storage).seat();
    await device.join();
    await device.play();
    await until(() => device.errors.length > 0);
    assert.deepEqual(
      [device.reports, device.errors, await device.verdicts()],
      [["verified"], ["storage"], "waiting"],
    );
    storage.set = set;
    await device.has("verified");
    assert.deepEqual(device.reports, ["verified"]);
  });
});

test("a deal in which the dealer breaks the protocol is failed, though it never ends", async () => {
  const dealer = new Dealer();
  const tab = await openTab(dealer);
  await dealer.shuffle();
  await tab.caughtUp();
  assert.equal((await listVerdicts())[0].verdict, "waiting");
  dealer.move(0, "fold", false);
  await tab.error("dealer-failed");
  await until(async () => (await listVerdicts())[0]?.verdict === "failed");
  assert.deepEqual((await listVerdicts())[0].codes, ["forged-move"]);
});

test("pollSeconds sets a poll's wait, and must be one that the service takes", async () => {
  const request = mock.fn(async () => ({ status: 200, body: '{"updates": []}' }));
  const options = { url: "http://unused", token: "", match: "0".repeat(32), seat: 0, request };
  await httpTransport({ ...options, pollSeconds: 5 }).receive(0, true, new AbortController().signal);
  assert.match(request.mock.calls[0].arguments[0].url, /wait=5$/);
  for (const pollSeconds of [1, 31, 2.5])
    assert.throws(() => httpTransport({ ...options, pollSeconds }), { code: "bad-call" });
});
