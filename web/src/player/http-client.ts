/** Requests to `fairdeal serve`, with their time limits and repeats. */
import { PlayerError } from "./errors";
import { backoff, pause, withLimit } from "./pause";
import { soon, timersOf, type TimerOptions } from "./platform";
import { requestOf, type HttpRequest, type HttpResponse, type RequestFunction } from "./request";
import { throwIfAborted, type Signal } from "./signal";

/** The most that the service lists in one answer. */
export const PAGE = 1000;
const POLL_SECONDS = 20;
export const ANSWER_SECONDS = 10;
export const EXPORT_SECONDS = 300;
export const EXPORT_TRIES = 6;

export interface ServiceOptions extends TimerOptions {
  /** Where the service is, such as `https://dealer.example.com`. */
  url: string;
  /** The seat's or the sitting's own token, never the operator's. */
  token: string;
  /** Makes one request. It uses `fetch` by default. */
  request?: RequestFunction;
  /** How long a poll waits for news: from 2 to 30, and 20 by default. One that is lost is noticed 10 seconds later. */
  pollSeconds?: number;
  /** Called when the service stops answering, and when it answers again. */
  onConnection?: (connected: boolean) => void;
}

export interface Client {
  readonly pollSeconds: number;
  /** Makes one request, and gives a successful answer. */
  request(
    path: string,
    seconds: number,
    signal: Signal,
    more?: Pick<HttpRequest, "body" | "binary">,
  ): Promise<HttpResponse>;
  /** Repeats the attempt while it meets an `Outage`, which a network error, a 429 and a 5xx all are. */
  retry<T>(attempt: () => Promise<T>, signal: Signal, tries?: number): Promise<T>;
}

/** A failure that a repeat may not meet. */
export class Outage extends Error {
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

export function httpClient(options: ServiceOptions): Client {
  const base = `${options.url.replace(/\/+$/, "")}/v1`;
  const requestOnce = requestOf(options);
  const timers = timersOf(options);
  const { pollSeconds = POLL_SECONDS } = options;
  if (!Number.isInteger(pollSeconds) || pollSeconds < 2 || pollSeconds > 30)
    throw new PlayerError("bad-call", "pollSeconds must be a whole number from 2 to 30");
  let connected = true;

  function setConnected(now: boolean): void {
    if (now !== connected) soon(() => options.onConnection?.(now));
    connected = now;
  }

  const request: Client["request"] = async (path, seconds, signal, { body, binary } = {}) => {
    throwIfAborted(signal);
    const ask = (limit: Signal) =>
      requestOnce({
        url: base + path,
        method: body ? "POST" : "GET",
        headers: {
          Authorization: `Bearer ${options.token}`,
          ...(body && { "Content-Type": "application/json" }),
        },
        body,
        ...(binary && { binary }),
        timeout: seconds * 1000,
        signal: limit,
      });
    // A connection that dies silently, as on a phone that changes network, would otherwise hang for minutes.
    const response = await withLimit(seconds * 1000, ask, signal, timers).catch(() => {
      throw new Outage("the service did not answer");
    });
    if (typeof response?.status !== "number" || !(binary || typeof response.body === "string"))
      throw new PlayerError("transport", "`request` must give a numeric `status`, and the `body` as text");
    const { status } = response;
    if (status >= 200 && status < 300) return response;
    const cause = explain(status, response.body);
    if (status !== 429 && status < 500) throw new PlayerError("transport", cause);
    throw new Outage(cause, retryAfter(response));
  };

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

  return { pollSeconds, request, retry };
}
