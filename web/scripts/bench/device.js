// The tab's side of blind-hand.ts: the built player library, with its wallet in IndexedDB and its proofs in a worker.
import { joinMatch } from "./player.js";

/** The type of the seat's own message that an entry holds, if it holds one. */
const needs = (entry, seat) => (entry.type === "keys" ? "key" : entry.seat === seat && entry.type);

globalThis.playAgain = ({ match, seat, updates, drawn, database }) =>
  new Promise((resolve, reject) => {
    const sent = new Set();
    let wake, start;
    const transport = {
      // Updates come one at a time, as at a live table. None comes before the message that it holds.
      async receive(index, wait) {
        const update = updates[index];
        const isDue = () => update && (!needs(update.entry, seat) || sent.has(needs(update.entry, seat)));
        while (wait && !isDue()) await new Promise((done) => (wake = done));
        if (!isDue() || (index > 0 && !wait)) return { updates: [], late: false };
        if (update.entry.type === "lock") start = performance.now();
        return { updates: [update], late: false };
      },
      async send({ type }) {
        sent.add(type);
        wake?.();
      },
    };
    let seen = 0;
    joinMatch({
      match,
      seat,
      database,
      transport,
      workerUrl: "/prover.js",
      randomBytes: () => Uint8Array.from(drawn.shift()),
      onUpdate: () => seen++,
      onView: ({ hand }) => seen === updates.length && resolve([hand, performance.now() - start]),
      onError: reject,
    }).catch(reject);
  });
