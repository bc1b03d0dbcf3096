/** The one way in which tests wait. Its limit only ends a test that hangs, so a slow machine does not reach it. */
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_SECONDS = 120;

/** Asks until the answer is truthy, and gives it. `awaited` says what never happened. */
export async function until<T>(ask: () => T | Promise<T>, awaited = String(ask)): Promise<NonNullable<T>> {
  // Tests may set the other clocks.
  const deadline = process.uptime() + PATIENCE_SECONDS;
  for (let pause = 2; ; pause = Math.min(pause * 1.3, 100)) {
    const answer = await ask();
    if (answer) return answer;
    if (process.uptime() > deadline) throw new Error(`Waited ${PATIENCE_SECONDS} s for ${awaited}`);
    await sleep(pause);
  }
}
