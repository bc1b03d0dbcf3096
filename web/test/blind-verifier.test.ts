/** What the vectors of blind tables cannot show. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../src/games/lists";
import { judgePile } from "../src/pile";
import { forgetProven } from "../src/protocol/blind/proven";
import { Follower } from "../src/protocol/follow";
import { openMatch } from "../src/protocol/match";
import { parseReceipt } from "../src/protocol/read";
import { Cutter } from "../src/protocol/saved-deals";
import { withSeen } from "../src/typed";
import { verifyHeld } from "../src/verifier";
import { makeEvidence, replayDeal, verify } from "../src/verify";
import { added } from "./pile-support";
import { judged, named, vectorsOf } from "./report-support";

const blind = judged.filter(({ file, receipt }) => file.startsWith("blind") && receipt);

function logOf(name: string) {
  const { header, deals } = JSON.parse(named(name).bundles[0]);
  return { match: openMatch(header, null), log: deals[0].log };
}

/** The first fault's check, and the replay as far as it came. */
function follow(match, log) {
  const follower = new Follower(match, 0, log[0]);
  let check = null;
  for (const entry of log) check ??= follower.takeEntry(entry, [])?.check ?? null;
  return { check, replay: follower.replay };
}

test("a proof that held in one log is checked again in any other", () => {
  const { match, log } = logOf("blind-smallest");
  const [first, second] = log.filter(({ type }) => type === "shuffle");
  const [share, other] = log.filter(({ type }) => type === "shares");
  const changed = (from, to) => log.map((entry) => (entry === from ? { ...entry, ...to } : entry));
  const forgeries = [
    changed(log[0], { previous: "00".repeat(32) }),
    changed(second, { deck: first.deck }),
    changed(share, { points: other.points }),
  ];
  forgetProven();
  const fresh = forgeries.map((each) => follow(match, each).check);
  assert.deepEqual(fresh, [68, 27, 72]);
  assert.equal(follow(match, log).check, null);
  assert.deepEqual(
    forgeries.map((each) => follow(match, each).check),
    fresh,
  );
});

test("a seat's parting slots are those that the other implementation gives, and only once it is out", () => {
  const { match, log } = logOf("blind-parting-shares");
  const { outAt } = follow(match, log).replay;
  const [[seat, place]] = outAt;
  assert.equal(follow(match, log.slice(0, place)).replay.shares.parting(seat), null);
  const at = log.findIndex((entry, i) => i > place && entry.type === "shares" && entry.seat === seat);
  const before = follow(match, log.slice(0, at)).replay.shares;
  assert.ok(before.parting(seat).length > before.owed(seat).length);
  assert.deepEqual(before.parting(seat), log[at].slots);
  assert.deepEqual(follow(match, log.slice(0, at + 1)).replay.shares.parting(seat), []);
});

test("a seat must stay if fewer than 20 cards would be left closed, or one of its own is", () => {
  const { match, log } = logOf("blind-parting-shares");
  const [[seat, place]] = follow(match, log).replay.outAt;
  const { table, shares } = follow(match, log.slice(0, place + 1)).replay;
  const closed = range(0, match.game.faces.length).filter(
    (slot) => !shares.hasGiven(seat, slot) && !shares.sawPrivately(seat, slot),
  );
  const parting = (wanted, own = []) => {
    table.parting = () => ({ wanted, own });
    return shares.parting(seat);
  };
  assert.ok(closed.length > 20);
  assert.deepEqual(parting(closed.slice(20)), closed.slice(20));
  assert.equal(parting(closed.slice(19)), null);
  assert.equal(parting(closed.slice(20), [closed[0]]), null);
});

test("a player's report on one deal is the verifier's, whatever was called off before it", () => {
  const cases = vectorsOf("verify").filter(({ name, receipt }) => receipt && /call(ed|ing)-off/.test(name));
  assert.ok(cases.length >= 4);
  for (const { name, bundles, receipt } of cases) {
    const held = parseReceipt(receipt);
    const cutter = new Cutter(held.start);
    for (const line of held.lines) cutter.take(line);
    const whole = JSON.parse(bundles[0]);
    for (const exported of whole.deals) {
      const { deal } = exported.log[0];
      const alone = JSON.stringify({ ...whole, deals: [exported] });
      assert.deepEqual(
        verifyHeld(alone, { ...held, cutter, sound: true }, deal).findings,
        verify(alone, receipt, { deal }).findings,
        `${name}, deal ${deal}`,
      );
    }
  }
});

test("a replay shows the seat's own cards, and of the others' only what the public sees", () => {
  for (const { name, bundles, receipt, output } of blind) {
    if (output.verdict !== "verified") continue;
    const { deals, seat } = verify(bundles, receipt);
    const { deal, shown } = deals.at(-1)!;
    const { steps } = replayDeal(bundles, receipt, deal);
    const own = steps.flatMap(({ effects }) => effects.filter(({ text }) => text.en.startsWith("You ")));
    assert.deepEqual(own.flatMap(({ cards }) => cards).sort(), shown.map(({ face }) => face).sort(), name);
    const others = (all) => all.map(({ seats }) => seats.filter((each) => each.seat !== seat));
    assert.deepEqual(others(steps), others(replayDeal(bundles, undefined, deal).steps), name);
    assert.doesNotMatch(JSON.stringify(steps), /undefined|gave shares|locked/, name);
  }
});

test("neither a report nor evidence holds a secret, and evidence discloses no card", () => {
  let made = 0;
  for (const { name, bundles, receipt } of blind.filter(({ file }) => file.includes("checks"))) {
    const secrets = parseReceipt(receipt).lines.flatMap((line) => (line.type === "secret" ? line.value : []));
    const evidence = makeEvidence(bundles, receipt);
    const text = JSON.stringify([verify(bundles, receipt), evidence]);
    assert.ok(!secrets.some((secret) => text.includes(secret)), name);
    if (evidence.result !== "made" || evidence.code === "wrong-card" || secrets.length === 0) continue;
    assert.deepEqual(evidence.disclosed, [], name);
    made++;
  }
  assert.ok(made >= 10);
});

test("the public bundle serves with a receipt, and nothing more is asked for", () => {
  const { bundles, receipt } = named("blind-public-bundle-with-receipt");
  const { verdict, items } = judgePile(added({ "public.json": bundles[0], "receipt.jsonl": receipt }));
  assert.deepEqual([verdict, ...items.map(({ notice }) => notice)], ["verified", null, null]);
});

test("typed cards are compared in an exported deal that has no table code, and never in one that is only saved", () => {
  const { bundles, receipt } = named("blind-house-holdem");
  const report = verify(bundles, receipt);
  const { dealt, public: seen } = report.deals[0];
  const unseen = report.game.faces.find((face) => ![...dealt, ...seen].includes(face));
  const codeless = { ...report, deals: [{ ...report.deals[0], tableCode: null }] };
  const code = (about, typed) => withSeen(about, [typed]).seen[0].code;
  assert.equal(code(codeless, dealt.join(" ")), "seen-matches");
  assert.equal(code(codeless, unseen), "seen-mismatch");
  assert.equal(code(verify([], receipt), unseen), "card-not-opened");
});
