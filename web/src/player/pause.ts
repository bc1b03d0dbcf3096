import type { Timers } from "./platform";
import { controller, throwIfAborted, unlessAborted, type Signal } from "./signal";

/** Waits, but no longer than until the signal aborts. */
export function pause(milliseconds: number, signal: Signal, timers: Timers): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const wake = () => {
      timers.clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = timers.setTimeout(wake, milliseconds);
    signal.addEventListener("abort", wake);
  });
}

/** The pause after so many failures in a row. It stays well under the dealer's usual deadline, and is spread out. */
export function backoff(failures: number): number {
  return Math.min(100 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
}

/** The same for what has no deadline, and may never succeed. It grows to about a minute. */
export function longBackoff(failures: number): number {
  return Math.min(250 * 2 ** failures, 60_000) * (0.5 + Math.random() / 2);
}

/** A pause that does not keep a Node process running by itself. */
export function pauseIdly(milliseconds: number, signal: Signal, timers: Timers): Promise<void> {
  return pause(milliseconds, signal, {
    setTimeout(wake, delay) {
      const timer = timers.setTimeout(wake, delay);
      (timer as { unref?(): void } | undefined)?.unref?.();
      return timer;
    },
    clearTimeout: (timer) => timers.clearTimeout(timer),
  });
}

/** Gives the work a signal that aborts with this one, or after so many milliseconds. It then rejects at once. */
export async function withLimit<T>(
  milliseconds: number,
  work: (signal: Signal) => T | PromiseLike<T>,
  signal: Signal,
  timers: Timers,
): Promise<T> {
  throwIfAborted(signal);
  const limit = controller();
  const stop = () => limit.abort();
  const timer = timers.setTimeout(stop, milliseconds);
  signal.addEventListener("abort", stop);
  try {
    return await unlessAborted(work(limit.signal), limit.signal);
  } finally {
    timers.clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}

/** Waits for the work, but no longer than so many milliseconds, or than until the signal aborts. */
export async function atMost(
  milliseconds: number,
  work: Promise<unknown>,
  signal: Signal,
  timers: Timers,
): Promise<void> {
  const waiting = controller();
  const stop = () => waiting.abort();
  if (signal.aborted) return;
  signal.addEventListener("abort", stop);
  work.then(stop, stop);
  await pause(milliseconds, waiting.signal, timers);
  signal.removeEventListener("abort", stop);
}
