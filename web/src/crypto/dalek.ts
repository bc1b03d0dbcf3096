/** The back end in WebAssembly. Its source, which describes each call, is in web/wasm. */
import { numberToBytesLE } from "@noble/curves/utils.js";
import type { Backend } from "./backend";
import { fromBase64, join } from "./bytes";
import binary from "./dalek.wasm.json";

const DECODED_BYTES = 160;

type Operation = "decode" | "derive" | "sum" | "signature_point";
type Exports = Record<Operation, () => number> & {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
};

const scalar = (value: bigint) => numberToBytesLE(value, 32);

/** Throws where WebAssembly is missing or refused. */
export function loadDalek(): Backend<Uint8Array> {
  const { Instance, Module } = WebAssembly;
  const wasm = new Instance(new Module(fromBase64(binary) as BufferSource)).exports as Exports;
  // Any call can grow the memory, which empties every earlier view of it, so no view is kept.
  const view = (address: number, length: number) => new Uint8Array(wasm.memory.buffer, address >>> 0, length);

  function call(operation: Operation, parts: Uint8Array[], outputLength: number): Uint8Array | null {
    const input = join(parts);
    view(wasm.reserve(input.length), input.length).set(input);
    const output = wasm[operation]();
    return output === 0 ? null : view(output, outputLength).slice();
  }

  return {
    decode: (encoding) => call("decode", [encoding], DECODED_BYTES),
    derive: (uniform) => call("derive", [uniform], 32)!,
    sum(scalars, points) {
      const terms = scalars.flatMap((value, index) => [scalar(value), points[index]]);
      return call("sum", terms, 32)!;
    },
    signaturePoint: (key, s, challenge) => call("signature_point", [key, scalar(s), scalar(challenge)], 32),
  };
}
