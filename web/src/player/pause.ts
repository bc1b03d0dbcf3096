import type { Timers } from "./platform";
import type { Signal } from "./signal";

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
