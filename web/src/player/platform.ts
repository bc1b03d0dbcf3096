/** What the player takes from the app, or else from the engine if that has it. The language alone has none of it. */
import { toHex } from "../crypto/bytes";
import { PlayerError } from "./errors";

export interface Timers {
  setTimeout(callback: () => void, milliseconds: number): unknown;
  clearTimeout(timer: unknown): void;
}

export interface TimerOptions {
  /** For an engine that has no global `setTimeout` and `clearTimeout`. */
  timers?: Timers;
}

/** Gives so many fresh bytes from the system's secure generator. It must never be built on `Math.random`. */
export type RandomBytes = (
  length: number,
) => Uint8Array | ArrayBuffer | PromiseLike<Uint8Array | ArrayBuffer>;

const SECRET_BYTES = 32;

export function timersOf({ timers }: TimerOptions): Timers {
  if (timers) return timers;
  if (typeof setTimeout === "undefined" || typeof clearTimeout === "undefined")
    throw new PlayerError("bad-call", "this engine has no setTimeout, so give the option `timers`");
  return {
    setTimeout: (callback, milliseconds) => setTimeout(callback, milliseconds),
    clearTimeout: (timer) => clearTimeout(timer as number),
  };
}

export function randomBytesOf({ randomBytes }: { randomBytes?: RandomBytes }): RandomBytes {
  if (randomBytes) return randomBytes;
  if (typeof crypto === "undefined" || !crypto?.getRandomValues)
    throw new PlayerError("randomness", "this engine has no crypto, so give the option `randomBytes`");
  return (length) => crypto.getRandomValues(new Uint8Array(length));
}

/** A host may make its buffers in another realm, where `instanceof` does not know them. */
export function isBytes(value: unknown): value is Uint8Array | ArrayBuffer {
  return /^\[object (Uint8Array|ArrayBuffer)\]$/.test(Object.prototype.toString.call(value));
}

/** A seat's randomness for one batch, in hexadecimal. */
export async function drawSecret(randomBytes: RandomBytes): Promise<string> {
  try {
    const given = await randomBytes(SECRET_BYTES);
    if (!isBytes(given)) throw new Error("`randomBytes` gave neither a Uint8Array nor an ArrayBuffer");
    const bytes = new Uint8Array(given);
    if (bytes.length !== SECRET_BYTES)
      throw new Error(`\`randomBytes\` gave ${bytes.length} bytes, and not ${SECRET_BYTES}`);
    if (bytes.every((byte) => byte === 0)) throw new Error("`randomBytes` gave a buffer that was not filled");
    return toHex(bytes);
  } catch (error) {
    throw new PlayerError("randomness", error);
  }
}

/** An app's callback that throws must not stop the exchange, so its error is thrown again outside it. */
export function callApp(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    soon(() => {
      throw error;
    });
  }
}

/** Runs the callback after the code that is running, which an error in it then cannot stop. */
export function soon(callback: () => void): void {
  if (typeof queueMicrotask === "undefined") void Promise.resolve().then(callback);
  else queueMicrotask(callback);
}
