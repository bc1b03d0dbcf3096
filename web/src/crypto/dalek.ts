/** The back end in WebAssembly. Its source, which describes each call, is in web/wasm. */
import { inflateSync } from "fflate";
import type { Backend } from "./backend";
import binary from "./dalek.wasm.json";
import { fromBase64, u32 } from "./encoding";

const SCALAR_BYTES = 32;
const DECODED_BYTES = 160;

type Operation = "sha256" | "sha512" | "decode" | "derive" | "sum" | "secret_sum" | "signature_point";
type Exports = Record<Operation, () => number> & {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
};

/** An input is a row of byte strings and scalars. */
type Part = Uint8Array | bigint;

const sizeOf = (part: Part) => (typeof part === "bigint" ? SCALAR_BYTES : part.length);
const terms = (scalars: bigint[], points: Uint8Array[]) =>
  scalars.flatMap((scalar, i) => [scalar, points[i]]);

/** Throws where WebAssembly is missing or refused. */
export function loadDalek(): Backend<Uint8Array> {
  if (typeof WebAssembly === "undefined") throw new Error("this engine has no WebAssembly");
  const { Instance, Module } = WebAssembly;
  const wasm = new Instance(new Module(inflateSync(fromBase64(binary)) as BufferSource)).exports as Exports;

  let [bytes, words] = [new Uint8Array(), new DataView(new ArrayBuffer(0))];

  /** Any call can grow the memory, which empties every earlier view of it. */
  function addressFrom(result: number): number {
    if (bytes.length === 0)
      [bytes, words] = [new Uint8Array(wasm.memory.buffer), new DataView(wasm.memory.buffer)];
    return result >>> 0;
  }

  function write(parts: Part[]): void {
    let at = addressFrom(wasm.reserve(parts.reduce((size, part) => size + sizeOf(part), 0)));
    for (const part of parts) {
      if (typeof part !== "bigint") bytes.set(part, at);
      else
        for (let byte = 0, rest = part; byte < SCALAR_BYTES; byte += 8, rest >>= 64n)
          words.setBigUint64(at + byte, rest, true);
      at += sizeOf(part);
    }
  }

  function call(operation: Operation, parts: Part[], outputLength: number): Uint8Array | null {
    write(parts);
    const output = addressFrom(wasm[operation]());
    return output === 0 ? null : bytes.slice(output, output + outputLength);
  }

  return {
    sha256: (message) => call("sha256", [message], 32)!,
    sha512: (pieces) =>
      call(
        "sha512",
        pieces.flatMap((piece) => [u32(piece.length), piece]),
        64 * pieces.length,
      )!,
    decode: (encoding) => call("decode", [encoding], DECODED_BYTES),
    derive: (uniform) => call("derive", [uniform], 32)!,
    sum: (scalars, points) => call("sum", terms(scalars, points), 32)!,
    secretSum: (scalars, points) => call("secret_sum", terms(scalars, points), 32)!,
    signaturePoint: (key, s, challenge) => call("signature_point", [key, s, challenge], 32),
  };
}
