/** The two back ends give the same answers, and nothing that befalls WebAssembly reaches a verdict. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Backend } from "../src/crypto/backend";
import { loadDalek } from "../src/crypto/dalek";
import { toBase64, utf8 } from "../src/crypto/encoding";
import { ORDER, wide } from "../src/crypto/group";
import { noble } from "../src/crypto/noble";
import { layer } from "./page-support";

const dalek = loadDalek();
const seeded = (seed: string) => new Uint8Array(createHash("sha512").update(seed).digest());

function agree<T>(work: (backend: Backend) => T): T {
  const answer = work(dalek);
  assert.deepEqual(answer, work(noble));
  return answer;
}

test("both give the same hashes, at every length across two blocks", () => {
  for (let length = 0; length <= 260; length++) {
    const message = Uint8Array.from({ length }, (_, at) => at * length);
    agree((backend) => [backend.sha256(message), backend.sha512([message, message.subarray(1)])]);
  }
});

test("both accept the same strings as points and as keys", () => {
  const seen = new Set<string>();
  for (let i = 0; i < 300; i++) {
    const bytes = seeded(`string ${i}`).slice(0, 32);
    seen.add(`point ${agree((backend) => backend.decode(bytes) !== null)}`);
    seen.add(`key ${agree((backend) => backend.signaturePoint(bytes, BigInt(i), wide(bytes))) !== null}`);
    // The second time, each remembers the key.
    agree((backend) => backend.signaturePoint(bytes, 1n, 2n));
  }
  assert.equal(seen.size, 4);
});

test("both give the same sums, at each length where a method changes and while the memory grows", () => {
  const points = Array.from({ length: 20 }, (_, i) =>
    agree((backend) => backend.derive(seeded(`point ${i}`))),
  );
  points.push(new Uint8Array(32));
  for (const length of [0, 1, 2, 189, 190, 400, 500, 800, 8000, 3]) {
    const scalars = Array.from(
      { length },
      (_, i) => [ORDER - 1n, 0n, 1n][i] ?? wide(seeded(`${length} ${i}`)),
    );
    // The slower back end adds up each point's scalars first, unless the sum is short.
    const sumBy = (backend: Backend, factors: bigint[]) => {
      const decoded = points.map((point) => backend.decode(point));
      return backend.sum(
        factors,
        factors.map((_, i) => decoded[i % points.length]),
      );
    };
    const merged = points.map((_, at) =>
      scalars.reduce((total, each, i) => (i % points.length === at ? (total + each) % ORDER : total), 0n),
    );
    assert.deepEqual(
      sumBy(dalek, scalars),
      sumBy(noble, length <= 400 ? scalars : merged),
      `${length} terms`,
    );
  }
});

test("the constant-time sums agree with the others, zero and the identity included", () => {
  const points = [dalek.derive(seeded("one")), new Uint8Array(32), dalek.derive(seeded("two"))];
  for (const scalars of [[], [0n], [1n, 5n], [ORDER - 1n, 0n, wide(seeded("scalar"))]])
    agree((backend) => {
      const decoded = scalars.map((_, i) => backend.decode(points[i]));
      assert.deepEqual(backend.secretSum(scalars, decoded), backend.sum(scalars, decoded));
    });
});

test("base64 and UTF-8 are Node's, for short texts and long", () => {
  for (const length of [0, 1, 2, 3, 4, 500]) {
    const text = "a牌\ud800".repeat(length).slice(1);
    assert.deepEqual(utf8(text), new Uint8Array(Buffer.from(text)));
    const bytes = Uint8Array.from({ length }, (_, at) => 255 - 7 * at);
    assert.equal(toBase64(bytes), Buffer.from(bytes).toString("base64"));
  }
});

const { text: source } = buildSync({
  entryPoints: [fileURLToPath(new URL("../src/conformance/answer.ts", import.meta.url))],
  bundle: true,
  write: false,
  format: "iife",
  globalName: "library",
}).outputFiles[0];

/** A fresh copy of the verifier, in an engine that has this as its WebAssembly. */
const answerWith = (webAssembly: unknown) =>
  new Function("WebAssembly", `${source}; return library.answer;`)(webAssembly);

/** WebAssembly that counts the calls into it, and in which the call with the number `fatal` traps. */
function watched(fatal = Infinity) {
  const count = { calls: 0, traps: 0 };
  function Instance(module: WebAssembly.Module) {
    const exports = { ...new WebAssembly.Instance(module).exports } as Record<string, CallableFunction>;
    const { reserve } = exports;
    exports.reserve = (length: number) => {
      try {
        // No allocation this large can succeed, so the module itself traps.
        return reserve(++count.calls === fatal ? 2 ** 32 - 1 : length);
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) count.traps++;
        throw error;
      }
    };
    return { exports };
  }
  return { count, answer: answerWith({ Module: WebAssembly.Module, Instance }) };
}

const PROOF_CHECKS = [25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35];
const matches = layer("verify").filter(
  ({ name, check }) => name === "holdem" || PROOF_CHECKS.includes(check),
);
const cases = [
  ...["group", "shuffle", "decryption", "signatures", "blind"].flatMap((name) =>
    layer(name).map((each) => ({ ...each, layer: name })),
  ),
  ...matches.map((each) => ({ ...each, layer: "verify" })),
];

function runVectors(answer) {
  assert.ok(cases.length > 100);
  for (const { layer, name, input, output } of cases) assert.deepEqual(answer(layer, input), output, name);
}

test("WebAssembly answers the vectors of the curve and the proofs, and never hands over", () => {
  const { count, answer } = watched();
  runVectors(answer);
  const before = count.calls;
  answer("verify", matches[0].input);
  assert.ok(count.calls > before);
});

test("without WebAssembly, JavaScript answers the same vectors", () => runVectors(answerWith(undefined)));

test("a trap at any stage changes no answer, and the module is not called again", () => {
  for (const { input, output } of [
    matches.find(({ name }) => name === "holdem"),
    matches.find(({ check }) => check === 35),
  ]) {
    const whole = watched();
    assert.deepEqual(whole.answer("verify", input), output);
    for (const share of [0, 0.3, 0.7, 1]) {
      const fatal = Math.max(1, Math.round(share * whole.count.calls));
      const { count, answer } = watched(fatal);
      assert.deepEqual(answer("verify", input), output);
      assert.deepEqual(count, { calls: fatal, traps: 1 });
    }
  }
});
