// Runs in QuickJS. It leaves the engine with ES2020 alone, and reaches the test through lines of JSON.
import * as os from "os";
import * as std from "std";

const ES2020 =
  `globalThis Infinity NaN undefined eval isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent
  encodeURI encodeURIComponent Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error
  EvalError Float32Array Float64Array Function Int8Array Int16Array Int32Array JSON Map Math Number Object Promise Proxy
  RangeError ReferenceError Reflect RegExp Set String Symbol SyntaxError TypeError Uint8Array Uint8ClampedArray
  Uint16Array Uint32Array URIError WeakMap WeakSet`.split(/\s+/);
const LATER_METHODS =
  `at findLast findLastIndex toReversed toSorted toSpliced with replaceAll isWellFormed toWellFormed
  hasOwn groupBy fromAsync any withResolvers try union intersection difference symmetricDifference isSubsetOf
  isSupersetOf isDisjointFrom toHex fromHex toBase64 fromBase64 transfer resize`.split(/\s+/);

export const folder = globalThis.scriptArgs[1];
for (const name of Object.getOwnPropertyNames(globalThis))
  if (!ES2020.includes(name)) delete globalThis[name];
const TypedArray = Object.getPrototypeOf(Uint8Array);
for (const kind of [Array, TypedArray, Uint8Array, ArrayBuffer, String, Object, Map, Set, Promise])
  for (const name of LATER_METHODS) for (const holder of [kind, kind.prototype]) delete holder[name];
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];

export const timers = { setTimeout: os.setTimeout, clearTimeout: os.clearTimeout };
export const readFile = (name) => std.loadFile(`${folder}/${name}`);

const waiting = [];
let unread = "";
os.setReadHandler(0, () => {
  // The test writes ASCII alone.
  const bytes = new Uint8Array(16384);
  const size = os.read(0, bytes.buffer, 0, bytes.length);
  if (size <= 0) std.exit(1);
  const lines = (unread + String.fromCharCode(...bytes.subarray(0, size))).split("\n");
  unread = lines.pop();
  for (const { id, value } of lines.map((line) => JSON.parse(line))) waiting[id](value);
});

/** Calls one of the test's functions. */
export function ask(name, ...args) {
  return new Promise((resolve) => {
    std.out.puts(`${JSON.stringify({ id: waiting.push(resolve) - 1, name, args })}\n`);
    std.out.flush();
  });
}

export function run(script) {
  script().then(
    (value) => ask("done", value),
    (error) => ask("failed", `${error}\n${error.stack}`),
  );
}

/** Plays a hand of hold'em to its close, as the user and the game server would. */
export async function playHand(sitDown) {
  let dealt;
  const hand = new Promise((resolve) => (dealt = resolve));
  const player = await sitDown((view) => view.hand.length > 0 && dealt(view.hand));
  await ask("operator", "lock", {});
  const cards = await hand;
  await ask("operator", "seats/0/messages", await player.recordMove({ action: "show", cards }));
  await ask("operator", "moves", { seat: 1, action: "fold", auto: true });
  await ask("operator", "moves", { seat: null, action: "end", auto: true });
  await ask("operator", "close", {});
  return { player, cards };
}
