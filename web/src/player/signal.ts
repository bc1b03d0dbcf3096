/** Stopping work that is under way, with the engine's AbortController or without. */

export interface PlainSignal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** An `AbortSignal` in an engine that has them, and otherwise the part of one that the player uses. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Native } }
  ? Native
  : PlainSignal;

export interface Controller {
  readonly signal: Signal;
  abort(): void;
}

export function controller(): Controller {
  if (typeof AbortController !== "undefined") return new AbortController();
  const listeners = new Set<() => void>();
  const signal = {
    aborted: false,
    addEventListener: (_: "abort", listener: () => void) => void listeners.add(listener),
    removeEventListener: (_: "abort", listener: () => void) => void listeners.delete(listener),
  };
  const abort = () => {
    if (signal.aborted) return;
    signal.aborted = true;
    for (const listener of [...listeners]) listener();
  };
  return { signal: signal satisfies PlainSignal as unknown as Signal, abort };
}

const reasonOf = (signal: PlainSignal) => signal.reason ?? new Error("it was stopped");

export function throwIfAborted(signal: PlainSignal): void {
  if (signal.aborted) throw reasonOf(signal);
}

/** Rejects as soon as the signal aborts, since the app's own function may never answer. */
export function unlessAborted<T>(work: T | PromiseLike<T>, signal: PlainSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(reasonOf(signal));
    signal.addEventListener("abort", stop);
    if (signal.aborted) stop();
    void Promise.resolve(work)
      .then(resolve, reject)
      .then(() => signal.removeEventListener("abort", stop));
  });
}
