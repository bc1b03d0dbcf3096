import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ed25519 } from "@noble/curves/ed25519.js";
import { frame } from "../src/crypto/bytes";
import { fullBudget } from "../src/files/bytes";
import { open } from "../src/files/open";
import { unpack } from "../src/files/unpack";
import { headerHash } from "../src/formats/hashes";
import { canonical } from "../src/formats/json";
import { tar, vectorFiles, zip } from "./pile-support";

const { bundle, receipt } = vectorFiles("non-ascii-labels");
const file = (content: string | Uint8Array, name = "saved") => ({ name, bytes: Buffer.from(content) });
const read = (content: string | Uint8Array, name?: string) =>
  unpack(file(content, name), fullBudget()).map((each) =>
    "bytes" in each ? open(each) : { kind: "unreadable", cause: each.refusal.text },
  );
const kinds = (content: string | Uint8Array, name?: string) => read(content, name).map(({ kind }) => kind);
const texts = (kind: string) => (content: string | Uint8Array) =>
  read(content).map((each) => (assert.equal(each.kind, kind, each.cause?.en), each.text));
const [bundles, receipts] = [texts("bundle"), texts("receipt")];
const values = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
function refused(content: string | Uint8Array, cause: RegExp) {
  const [only, ...others] = read(content);
  assert.deepEqual([only.kind, others], ["unreadable", []]);
  assert.match(only.cause.en, cause);
}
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
  for (const times of forms) assert.deepEqual(kinds(zip({ ...times, receipt })), ["times", "receipt"]);
  const named = (content: string | Uint8Array) => kinds(content, "saved-times.jsonl")[0];
  assert.deepEqual(["", Buffer.from("7b22ff22ff7d", "hex"), bundle].map(named), ["times", "times", "bundle"]);
  assert.equal(named(receipt), "unreadable");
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
    "tar.gz": gzipSync(tar({ "d/a": bundle, "d/._a": "x" })),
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
      assert.ok(
        Buffer.concat([data, data]).equals(unpack(file(Buffer.concat([part, part])), fullBudget())[0].bytes),
      );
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
    tar({ a: bundle }).subarray(0, -512),
    tar({ a: bundle }).subarray(0, 2048),
    changed(tar({ a: bundle }), 0, 1),
  ])
    refused(bad, /damaged or cut short/);
  refused(changed(zipped, directory + 8, 1), /password/);
  refused(changed(zipped, directory + 10, 12), /compression method/);
  refused(changed(zipped, directory + 27, 0x20), /too large/);
  refused(zip({ ".DS_Store": "x" }), /no file/);
  refused(nested(5), /nested/);
  refused(Buffer.concat(Array(40_001).fill(gzipSync(""))), /too many/);
  refused(Buffer.concat(Array(257).fill(gzipSync(Buffer.alloc(2 ** 20)))), /too large/);
});

test("a damaged entry does not hide the others", () => {
  assert.deepEqual(kinds(changed(zip({ a: bundle, b: bundle }, 0), 200, 1)), ["unreadable", "bundle"]);
});

test("an entry's name is read as GBK if it is not UTF-8", () => {
  const zipped = zip({ "AAAA.txt": "x" }).toString("latin1").replaceAll("AAAA", "\xcb\xb5\xc3\xf7");
  assert.equal(unpack(file(Buffer.from(zipped, "latin1")), fullBudget())[0].name, "saved/说明.txt");
});

test("other files are named for what they are, and their text is not kept", () => {
  const bytes = (text: string) => Buffer.from(text, "latin1");
  const wall = "1m2m3m4p5p6p7s8s9s".repeat(15);
  const samples = {
    picture: [
      ...["\x89PNG\r\n", "\xff\xd8\xff\xe0", "GIF89a", "RIFF\n\0\0\0WEBP"],
      ...["\0\0\0\x18ftypheic\0\0\0\0mif1", "\0\0\0\x1cftypavif", "\0\0\0\x18ftypmiaf\0\0\0\0mif1"],
    ].map(bytes),
    video: [
      "\0\0\0\x18ftypmp42\0\0\0\0isom",
      "\0\0\0\x14ftypqt  ",
      "\x1a\x45\xdf\xa3",
      "RIFF\0\0\0\0AVI ",
    ].map(bytes),
    pdf: ["%PDF-1.7"],
    office: [
      zip({ "[Content_Types].xml": "<Types/>", "word/document.xml": "<w/>" }),
      zip({ mimetype: "application/vnd.oasis.opendocument.text", "META-INF/manifest.xml": "<m/>" }),
      bytes("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    ],
    "other-archive": ["Rar!\x1a\x07\0", "7z\xbc\xaf\x27\x1c"].map(bytes),
    system: [bytes("\0\0\0\x01Bud1")],
    "login-page": [
      '<!doctype html><form><input name="p" type="password">',
      "<html><head><title>502 Bad Gateway</title>",
      bytes("<html><title>\xb5\xc7\xc2\xbc</title>"),
      '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>',
    ],
    "web-page": ["<!doctype html><title>House rules</title><p>Log in to play."],
    report: ['<!DOCTYPE html><meta name="generator" content="fairdeal"><title>x</title>'],
    "error-reply": ['{"error": "no"}', '{"code": 401, "msg": "未登录"}', "Internal Server Error"],
    definition: ['{"version": 2, "format": "fairdeal-game"}'],
    "secret-key": [
      `{"format":"fairdeal-dealer-key","version":1,"secret":"${"ab".repeat(32)}"}`,
      '{"format":"fairdeal-dealer-key","version":1,"secret":"abab',
      "-----BEGIN PRIVATE KEY-----",
    ],
    key: [`${"ab".repeat(32)}\n`],
    tenhou: [
      gzipSync('<mjloggm ver="2.3"><GO type="169"/>'),
      '<?xml version="1.0"?>\n<mjloggm ver="2.3">',
      '{"ver": 2.3, "name": [], "rule": {}, "log": []}',
      '{"seed_base64": "AAAA", "first_wall": []}',
      "https://tenhou.net/0/?log=2020010100gm-00a9-0000-00000000&tw=1",
    ],
    "mahjong-soul": [
      `{"wall": "${wall}"}`,
      `[{"paishan": "${wall}"}]`,
      `牌山：${wall}`,
      `ソルト: a\n牌山コード: ${wall}`,
    ],
    "bluffking-older": ['{"hand_id": "a", "server_seed": "b", "seed_commit": "c", "hole_cards": {}}'],
    empty: ["", " \n", "\ufeff"],
    note: [
      "[注意] 请把 fairdeal-bundle 和回执分开保存",
      `dealer_key: ${"ab".repeat(32)}`,
      bytes("caf\xe9 \xff ok"),
      "Run:\n```\na\n```\nand:\n```\nb\n```",
    ],
  };
  for (const [kind, contents] of Object.entries(samples))
    for (const [at, content] of contents.entries())
      assert.deepEqual(read(content), [{ kind }], `${kind} ${at}`);
});

test("what is left of a bundle or a receipt is never taken for a stray file", () => {
  refused(bundle.slice(0, 900), /cut short/);
  refused(bundle.slice(0, 12), /cut short/);
  refused(Buffer.from("7b22ff22ff7d", "hex"), /damaged/);
  refused(Buffer.alloc(4096), /damaged/);
  refused(changed(gzipSync(bundle), 0, 1), /damaged/);
  refused(Buffer.from(bundle).toString("base64"), /damaged/);
  refused(`<html><pre>${bundle.replaceAll('"', "&quot;")}</pre>`, /saved as a web page/);
  refused(bundle.replace('"version":1', '"version":9'), /version/);
  for (const text of [bundle, receipt])
    for (const form of [
      text.slice(40),
      text.slice(Math.max(text.trim().indexOf("\n"), 1)),
      `Here it is: ${text}`,
      JSON.stringify(text),
      JSON.stringify({ message: "ok", data: text }),
      text.replaceAll('"', "“"),
      `{\\rtf1 ${text}}`,
    ])
      refused(form, /part of a bundle|cut short/);
  refused(`[${bundle}]`, /part of a bundle/);
});

test("text from a chat is taken out of its fence", () => {
  for (const [before, after] of [
    ["```json\n", "\n```"],
    ['我的"文件"：\r\n````\r\n', "\r\n`````\r\n谢谢"],
    ["see ```", "``` thanks"],
    ["~~~ json \n", "\n~~~\n"],
  ]) {
    assert.equal(bundles(before + bundle + after)[0].trim(), bundle.trim());
    assert.deepEqual(values(receipts(before + receipt + after)[0]), values(receipt));
  }
  const fenced = (before: string, after = "\n```") => `${before}\`\`\`\n${bundle}${after}`;
  assert.equal(bundles(fenced("谢".repeat(1364))).length, 1);
  refused(fenced("谢".repeat(1365)), /other text/);
  refused(fenced('a "quote '), /other text/);
  refused(fenced("{ "), /other text/);
  refused(fenced("", ""), /not closed/);
  refused(fenced("", "\n``` }"), /not closed/);
  refused(fenced("", `\n\`\`\`${"谢".repeat(1365)}`), /not closed/);
  refused(fenced("`"), /not closed/);
  refused(fenced("", `\n\`\`\`\n${fenced("")}`), /several code blocks/);
});

test("a comma before a closing bracket is named as the cause", () => {
  refused(bundle.trim().replace(/}$/, ",\n}"), /comma/);
  refused(`\`\`\`\n${bundle.replace("]", ",]")}\n\`\`\``, /comma/);
  refused(JSON.stringify(values(receipt)).replace(/]$/, ",]"), /comma/);
  refused('{"a": ",}", "b"', /cut short/);
});

test("a reformatted receipt gives the same lines, unless it is torn", () => {
  const lines = values(receipt);
  const pretty = lines.map((line) => JSON.stringify(line, null, 2)).join("\r\n");
  const rewritten = [JSON.stringify(lines, null, 1), pretty, receipt.replaceAll("\n", " ")];
  for (const text of [...rewritten, receipt.replaceAll("\n", "\r")])
    assert.deepEqual(values(receipts(text)[0]), lines);
  for (const text of rewritten) refused(text.slice(0, -9), /cut short/);
  refused(`${pretty}{"a": "b\nc"}`, /not valid JSON/);
  refused(`${pretty}{"a":1.0}`, /fraction/);
  const torn = Buffer.concat([
    Buffer.from(`${receipt}{"`),
    Buffer.from("谢").subarray(0, 2),
    Buffer.from("\r\n"),
  ]);
  assert.equal(receipts(torn)[0], `${receipt}{"\r\n`);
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
    assert.equal(receipts(saved(JSON.stringify(start)))[0], JSON.stringify(start));
  }
});
