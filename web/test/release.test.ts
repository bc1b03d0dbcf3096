/**
 * A wallet as release 1.0.0 saved it, which every later release must open. Never make the files in release/ again.
 * wallet.json holds a verified hand from a dealer, and a blind deal whose shares are saved but not logged.
 * sequel.json holds what that release read from it, and what the dealer sent afterwards.
 */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { catchUp, exportReceipt, exportWalletBytes, joinMatch } from "../src/player";
import { listDeals, listReceipts, listVerdicts } from "../src/player";
import { verify } from "../src/verify";
import { memory } from "./player-support";
import { until } from "./waiting";

const read = (name: string) => JSON.parse(readFileSync(new URL(`release/${name}`, import.meta.url), "utf8"));
const [saved, sequel] = [read("wallet.json"), read("sequel.json")];
const [dealt, blind] = sequel.receipts.map(({ match, seat }) => ({ match, seat }));
const open = () => ({ storage: memory(new Map(Object.entries(saved))) });

test("its receipts, times and verdicts are read as they were", async () => {
  const wallet = open();
  const listed = [await listReceipts(wallet), await listDeals(wallet), await listVerdicts(wallet)];
  assert.deepEqual(JSON.parse(JSON.stringify(listed)), [sequel.receipts, sequel.deals, sequel.verdicts]);
  const files = unzipSync(await exportWalletBytes(wallet));
  for (const { match, seat } of [dealt, blind]) {
    const lines = Object.keys(saved).filter((key) => key.startsWith(`fairdeal/line/${match}/`));
    const receipt = strFromU8(files[`${match}.seat-${seat}.receipt.jsonl`]);
    assert.equal(receipt, lines.map((key) => `${saved[key]}\n`).join(""));
  }
  assert.equal(verify(sequel.dealerBundle, await exportReceipt({ ...wallet, ...dealt })).verdict, "verified");
});

test("only the deal that is not over is taken up again", async () => {
  const transportFor = mock.fn();
  await catchUp({ ...open(), transportFor, onError: assert.ifError });
  assert.deepEqual(
    transportFor.mock.calls.map((call) => call.arguments[0].match),
    [blind.match],
  );
});

test("the blind deal goes on with the saved shares and the saved secret, and is verified", async (t) => {
  const [wallet, sent, errors] = [open(), [], []];
  let view;
  const player = await joinMatch({
    ...wallet,
    ...blind,
    mode: "blind",
    randomBytes: () => assert.fail("nothing is left to draw"),
    transport: {
      async receive(start, wait) {
        if (!wait) return { updates: [], late: false };
        await until(() => sent.length);
        return start > sequel.updates[0].index
          ? new Promise(() => {})
          : { updates: sequel.updates, late: false };
      },
      send: async (message) => void sent.push(message),
      bundle: async () => sequel.blindBundle,
    },
    onView: (latest) => (view = latest),
    onError: (error) => errors.push(error),
  });
  t.after(() => player.close());
  const verdicts = async () => (await listVerdicts(wallet)).map(({ verdict }) => verdict);
  await until(async () => errors.length > 0 || !(await verdicts()).includes("waiting"));
  assert.deepEqual([errors, await verdicts(), view.hand], [[], ["verified", "verified"], sequel.hand]);
  for (const message of sent) assert.deepEqual(message, sequel.pending);
});
