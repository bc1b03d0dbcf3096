import type { Timers } from "./platform";
import { controller, type Signal } from "./signal";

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
