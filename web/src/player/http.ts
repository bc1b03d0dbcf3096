/** The transport for `fairdeal serve`. */
import { PlayerError } from "./errors";
import { ANSWER_SECONDS, EXPORT_SECONDS, EXPORT_TRIES, httpClient, PAGE } from "./http-client";
import type { Client, ServiceOptions } from "./http-client";
import type { ReceiptId } from "./shelf";
import type { Signal } from "./signal";
import type { Transport } from "./transport";

export interface HttpTransportOptions extends ServiceOptions {
  match: string;
  seat: number;
}

/** Long-polls for one seat, and repeats any request that meets a network error, a 429 or a 5xx. */
export function httpTransport(options: HttpTransportOptions): Transport {
  return seatTransport(httpClient(options), options);
}

export function seatTransport(client: Client, { match, seat }: ReceiptId): Transport {
  const { retry } = client;
  const request = async (path: string, seconds: number, signal: Signal, body?: string) =>
    (await client.request(`/matches/${match}/seats/${seat}${path}`, seconds, signal, { body })).body;

  async function page(start: number, wait: number, signal: Signal): Promise<unknown[]> {
    const text = await request(`/updates?start=${start}&wait=${wait}`, wait + ANSWER_SECONDS, signal);
    try {
      const { updates } = JSON.parse(text);
      if (Array.isArray(updates)) return updates;
    } catch {
      // A parser's message would quote the answer, which may hold hidden cards.
    }
    throw new PlayerError("transport", "the answer is not a list of updates");
  }

  return {
    receive(start, wait, signal) {
      let attempts = 0;
      return retry(async () => {
        // Catching up does not wait, so that what is logged from now on is not marked late.
        const late = attempts++ > 0;
        let last = await page(start, wait && !late ? client.pollSeconds : 0, signal);
        const updates = [...last];
        while (last.length >= PAGE) {
          last = await page(start + updates.length, 0, signal);
          updates.push(...last);
        }
        return { updates, late };
      }, signal);
    },

    async send(message, signal, beforeRepeat) {
      let attempts = 0;
      await retry(async () => {
        if (attempts++ > 0) await beforeRepeat?.();
        return request("/messages", ANSWER_SECONDS, signal, JSON.stringify(message));
      }, signal);
    },

    bundle(deal, signal) {
      const path = deal === undefined ? "/bundle" : `/bundle?deal=${deal}`;
      return retry(() => request(path, EXPORT_SECONDS, signal), signal, EXPORT_TRIES);
    },
  };
}
