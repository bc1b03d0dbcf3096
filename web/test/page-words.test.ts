import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { adviceOnRemark } from "../src/page/advice";
import { cleaned } from "../src/page/pins";
import { reason, reasonInEvidence } from "../src/page/reasons";
import { describeCheck } from "../src/protocol/checks";
import { remark } from "../src/verifier/report";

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

test("no signed failure is told as a player's doing, and none in evidence speaks to the player", () => {
  const rows = [
    ...specification.matchAll(/^\| (\d+) \| `([a-z-]+)` \| failed \| \w+ \| (?:yes|if both) \|/gm),
  ];
  assert.ok(rows.length >= 40);
  for (const [, check, code] of rows) {
    const { en, zh } = reason({ check: Number(check), code });
    assert.doesNotMatch(en + zh, /^(A player|One seat)|有玩家|有人/);
    const told = reasonInEvidence(code);
    assert.doesNotMatch(told.en + told.zh, /\byour?\b|你/i);
  }
});

test("a pasted key loses what cannot be seen, and its full-width forms", () => {
  const unseen = "\u200b\u200c\u200d\u200e\u2060\ufeff\u00ad\u00a0\u3000\u3164\ufe0f\u034f\u2800\r\n\t ";
  for (const character of unseen) assert.equal(cleaned(`0a${character}Ｆ９`), "0af9");
  assert.equal(cleaned("0O-g"), "0o-g");
});
