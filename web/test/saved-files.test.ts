import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ed25519 } from "@noble/curves/ed25519.js";
import { zipSync } from "fflate";
import { frame } from "../src/crypto/bytes";
import { FileRefusal, openBundles, openReceipt } from "../src/files";
import { unpack } from "../src/files/unpack";
import { headerHash } from "../src/formats/hashes";
import { canonical } from "../src/formats/json";
import { vectorFiles } from "./page-support";

const { bundle, receipt } = vectorFiles("non-ascii-labels");
const file = (content: string | Uint8Array) => ({ name: "saved", bytes: Buffer.from(content) });
const zip = (files: Record<string, string | Uint8Array>, level: 0 | 6 = 6) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])),
      { level },
    ),
  );
const bundles = (content: string | Uint8Array) => openBundles(file(content)).map(({ text }) => text);
const values = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const refused = (work: () => unknown, cause: RegExp) =>
  assert.throws(
    work,
    (error) => error instanceof FileRefusal && error.file.startsWith("saved") && cause.test(error.text.en),
  );
const nested = (depth: number): Buffer => (depth ? gzipSync(nested(depth - 1)) : Buffer.from(bundle));
const changed = (bytes: Buffer, at: number, bits: number) =>
  bytes.map((byte, index) => (index === at ? byte ^ bits : byte));

test("a wallet's times are known by their name or their first line, and are never taken for a receipt", () => {
  const line = `${JSON.stringify({ format: "fairdeal-saved-time", version: 1, match: "0".repeat(32), seat: 0, deal: 1, time: 0 })}\n`;
  const forms = [
    { "wallet/saved-times.jsonl": "damaged" },
    { renamed: line + line },
    { wide: Buffer.from(`\ufeff${line}`, "utf16le") },
  ];
  for (const times of forms) {
    assert.equal(openReceipt(file(zip({ ...times, receipt }))).text, receipt);
    refused(() => openReceipt(file(zip(times))), /only says when/);
  }
  refused(() => bundles(zip({ bundle, times: line })), /only says when/);
  refused(() => openReceipt(file(zip({ "saved-times.jsonl": receipt }))), /only says when/);
  refused(() => openReceipt(file(zip({ "saved-times.jsonl": bundle, receipt }))), /several files/);
  refused(() => openReceipt(file(zip({ renamed: "damaged", receipt }))), /several files/);
});

test("each saved form of a bundle gives its text", () => {
  const utf8 = Buffer.from(bundle);
  const forms = {
    marked: `\ufeff${bundle}`,
    "UTF-16LE": Buffer.from(bundle, "utf16le"),
    "marked UTF-16LE": Buffer.from(`\ufeff${bundle}`, "utf16le"),
    "UTF-16BE": Buffer.from(bundle, "utf16le").swap16(),
    "marked UTF-16BE": Buffer.from(`\ufeff${bundle}`, "utf16le").swap16(),
    "gzip parts": Buffer.concat([
      gzipSync(utf8.subarray(0, 99)),
      Buffer.alloc(7),
      gzipSync(utf8.subarray(99)),
    ]),
    "four deep": nested(4),
    stored: zip({ a: bundle }, 0),
    cluttered: zip({
      "d/": "",
      "d/a.gz": gzipSync(bundle),
      "__macosx\\a": "x",
      "d/._a": "x",
      "d/Thumbs.db": "x",
    }),
  };
  for (const [name, form] of Object.entries(forms)) assert.deepEqual(bundles(form), [bundle], name);
  assert.deepEqual(bundles(zip({ a: bundle, b: `${bundle} ` })), [bundle, `${bundle} `]);
});

test("a gzip part's end is found wherever it falls", () => {
  for (let size = 16_360; size < 16_400; size++)
    for (const level of [0, 1, 9]) {
      const noise = createHash("shake256", { outputLength: size * (level ? 2 : 1) })
        .update("seed")
        .digest();
      const data = level ? Buffer.from(noise.toString("hex")) : noise;
      const part = gzipSync(data, { level });
      assert.ok(Buffer.concat([data, data]).equals(unpack(file(Buffer.concat([part, part])))[0].bytes));
    }
});

test("bad archives are refused with the cause", () => {
  const [gzipped, zipped] = [gzipSync(bundle), zip({ a: bundle }, 0)];
  const directory = zipped.lastIndexOf("PK\x01\x02");
  for (const bad of [
    gzipped.subarray(0, 500),
    gzipped.subarray(0, -1),
    changed(gzipped, gzipped.length - 6, 1),
    zipped.subarray(0, -9),
    changed(zipped, 200, 1),
  ])
    refused(() => bundles(bad), /damaged or cut short/);
  refused(() => bundles(changed(zipped, directory + 8, 1)), /password/);
  refused(() => bundles(changed(zipped, directory + 10, 12)), /compression method/);
  refused(() => bundles(changed(zipped, directory + 27, 0x20)), /too large/);
  refused(() => bundles(zip({ ".DS_Store": "x" })), /no file/);
  refused(() => bundles(nested(5)), /nested/);
  refused(() => bundles(Buffer.concat(Array(40_001).fill(gzipSync("")))), /too many/);
  refused(() => bundles(Buffer.concat(Array(257).fill(gzipSync(Buffer.alloc(2 ** 20))))), /too large/);
});

test("other files are named for what they are", () => {
  refused(() => bundles("<!doctype html>"), /web page/);
  refused(() => bundles('{"error": "secret"}'), /error reply/);
  refused(() => bundles(Buffer.from("89504e470d0a1a0a", "hex")), /picture/);
  refused(() => bundles("ab".repeat(32)), /key/);
  refused(() => bundles(" \n"), /empty/);
  refused(() => bundles(bundle.slice(0, 900)), /cut short/);
  refused(() => bundles(Buffer.from("7b22ff22ff7d", "hex")), /not a text file/);
  refused(() => bundles(`[${bundle}]`), /neither/);
});

test("a receipt is taken only when it is given alone", () => {
  refused(() => bundles(receipt), /wrong way round/);
  refused(() => openReceipt(file(bundle)), /wrong way round/);
  refused(() => bundles(zip({ bundle, receipt })), /dealer could have made it/);
  refused(() => openReceipt(file(zip({ bundle, receipt }))), /several files/);
  assert.equal(openReceipt(file(zip({ receipt }))).text, receipt);
});

test("a reformatted receipt gives the same lines, unless it is torn", () => {
  const lines = values(receipt);
  const pretty = lines.map((line) => JSON.stringify(line, null, 2)).join("\r\n");
  const rewritten = [JSON.stringify(lines, null, 1), pretty, receipt.replaceAll("\n", " ")];
  for (const text of [...rewritten, receipt.replaceAll("\n", "\r")])
    assert.deepEqual(values(openReceipt(file(text)).text), lines);
  for (const text of rewritten) refused(() => openReceipt(file(text.slice(0, -9))), /cut short/);
  refused(() => openReceipt(file(`${pretty}{"a": "b\nc"}`)), /not valid JSON/);
  assert.match(openReceipt(file(`${pretty}{"a":1.0,"a":2}`)).text, /\{"a":1\.0,"a":2\}/);
  const torn = Buffer.concat([
    Buffer.from(`${receipt}{"`),
    Buffer.from("谢").subarray(0, 2),
    Buffer.from("\r\n"),
  ]);
  assert.equal(openReceipt(file(torn)).text, `${receipt}{"\r\n`);
});

test("the signature tells GB18030 from UTF-8 where both fit", () => {
  const secret = new Uint8Array(32).fill(7);
  const sign = (label: string, value: unknown) =>
    Buffer.from(ed25519.sign(frame(label, Buffer.from(canonical(value))), secret)).toString("hex");
  const bytes = Buffer.from("d0a1d0bb", "hex");
  for (const label of ["小谢", bytes.toString()]) {
    const parsed = JSON.parse(vectorFiles("holdem").bundle);
    const { header, seat, deals } = parsed;
    header.dealer_key = Buffer.from(ed25519.getPublicKey(secret)).toString("hex");
    header.roster[0].label = label;
    delete deals[0].signature;
    deals[0].signature = sign("deal", { ...deals[0], header: headerHash(header), seat });
    const update = {
      version: 1,
      match: header.match,
      seat,
      index: 0,
      head: headerHash(header),
      entry: header,
      note: [],
    };
    const start = {
      format: "fairdeal-receipt",
      version: 1,
      unfinished: [],
      update: { ...update, signature: sign("update", update) },
    };
    const saved = (text: string) => text.replace(label, bytes.toString());
    assert.deepEqual(bundles(saved(JSON.stringify(parsed))), [JSON.stringify(parsed)]);
    assert.equal(openReceipt(file(saved(JSON.stringify(start)))).text, JSON.stringify(start));
  }
});
