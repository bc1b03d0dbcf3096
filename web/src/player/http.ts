/** The transport for `fairdeal serve`. */
import { PlayerError } from "./errors";
import { backoff, pause } from "./pause";
import { soon, timersOf, type TimerOptions } from "./platform";
import { requestOf, type HttpResponse, type RequestFunction } from "./request";
import { controller, throwIfAborted, unlessAborted, type Signal } from "./signal";
import type { Transport } from "./transport";

const PAGE = 1000;
const POLL_SECONDS = 20;
const ANSWER_SECONDS = 10;
const EXPORT_SECONDS = 300;
const BUNDLE_TRIES = 6;

export interface HttpTransportOptions extends TimerOptions {
  /** Where the service is, such as `https://dealer.example.com`. */
  url: string;
  match: string;
  seat: number;
  /** The seat's own token, never the operator's. */
  token: string;
  /** Makes one request. It uses `fetch` by default. */
  request?: RequestFunction;
  /** Called when the service stops answering, and when it answers again. */
  onConnection?: (connected: boolean) => void;
}

/** A failure that a repeat may not meet. */
class Outage extends Error {
  constructor(
    message: string,
    readonly retryAfter = 0,
  ) {
    super(message);
  }
}

function explain(status: number, body: string): string {
  try {
    const { code, message } = JSON.parse(body).error;
    return `HTTP ${status}, ${code}: ${message}`;
  } catch {
    return `HTTP ${status}`;
  }
}

function retryAfter({ headers }: HttpResponse): number {
  const header = Object.entries(headers ?? {}).find(([name]) => name.toLowerCase() === "retry-after");
  return Math.min(Number(header?.[1]) || 0, 60) * 1000;
}

/** Long-polls for one seat, and repeats any request that meets a network error, a 429 or a 5xx. */
export function httpTransport(options: HttpTransportOptions): Transport {
  const base = `${options.url.replace(/\/+$/, "")}/v1/matches/${options.match}/seats/${options.seat}`;
  const requestOnce = requestOf(options);
  const timers = timersOf(options);
  let connected = true;

  function setConnected(now: boolean): void {
    if (now !== connected) soon(() => options.onConnection?.(now));
    connected = now;
  }

  async function request(path: string, seconds: number, signal: Signal, body?: string): Promise<string> {
    throwIfAborted(signal);
    // A connection that dies silently, as on a phone that changes network, would otherwise hang for minutes.
    const limit = controller();
    const stop = () => limit.abort();
    const timer = timers.setTimeout(stop, seconds * 1000);
    signal.addEventListener("abort", stop);
    let response: HttpResponse;
    try {
      const asked = requestOnce({
        url: base + path,
        method: body ? "POST" : "GET",
        headers: {
          Authorization: `Bearer ${options.token}`,
          ...(body && { "Content-Type": "application/json" }),
        },
        body,
        timeout: seconds * 1000,
        signal: limit.signal,
      });
      response = await unlessAborted(asked, limit.signal);
    } catch {
      throw new Outage("the service did not answer");
    } finally {
      timers.clearTimeout(timer);
      signal.removeEventListener("abort", stop);
    }
    if (typeof response?.status !== "number" || typeof response.body !== "string")
      throw new PlayerError("transport", "`request` must give a numeric `status`, and the `body` as text");
    const { status, body: text } = response;
    if (status >= 200 && status < 300) return text;
    const cause = explain(status, text);
    if (status !== 429 && status < 500) throw new PlayerError("transport", cause);
    throw new Outage(cause, retryAfter(response));
  }

  async function retry<T>(attempt: () => Promise<T>, signal: Signal, tries = Infinity): Promise<T> {
    for (let failures = 1; ; failures++) {
      throwIfAborted(signal);
      try {
        const value = await attempt();
        setConnected(true);
        return value;
      } catch (error) {
        throwIfAborted(signal);
        if (!(error instanceof Outage)) throw error;
        if (failures >= tries) throw new PlayerError("transport", error);
        setConnected(false);
        await pause(Math.max(error.retryAfter, backoff(failures)), signal, timers);
      }
    }
  }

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
        let last = await page(start, wait && !late ? POLL_SECONDS : 0, signal);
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
      return retry(() => request(path, EXPORT_SECONDS, signal), signal, BUNDLE_TRIES);
    },
  };
}
