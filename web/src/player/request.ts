/** One HTTP request, which is all that the transport needs of the network. */
import { PlayerError } from "./errors";
import type { Signal } from "./signal";

export interface HttpRequest {
  url: string;
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
  /** The answer is wanted as `bytes`. Only a sitting's zip is. */
  binary?: true;
  /** The milliseconds after which the transport gives up. A limit of the app's own must be no shorter. */
  timeout: number;
  /** Aborts when the answer is no longer wanted. Heeding it only frees the connection sooner. */
  signal: Signal;
}

export interface HttpResponse {
  status: number;
  /** The text as it came, not parsed. */
  body: string;
  /** The answer to a `binary` request, whose `body` may then be empty. */
  bytes?: Uint8Array | ArrayBuffer;
  /** Only `Retry-After` is read, in capitals or not. */
  headers?: Readonly<Record<string, string | null | undefined>>;
}

/** Makes the request once, past any cache. It resolves for every status, and rejects if no answer came. */
export type RequestFunction = (request: HttpRequest) => PromiseLike<HttpResponse>;

export function requestOf({ request }: { request?: RequestFunction }): RequestFunction {
  if (request) return request;
  if (typeof fetch === "undefined")
    throw new PlayerError("bad-call", "this engine has no fetch, so give the option `request`");
  return async ({ url, method, headers, body, binary, signal }) => {
    const response = await fetch(url, { method, headers, body, cache: "no-store", signal });
    return {
      status: response.status,
      ...(binary && response.ok
        ? { body: "", bytes: await response.arrayBuffer() }
        : { body: await response.text() }),
      headers: { "Retry-After": response.headers.get("Retry-After") },
    };
  };
}
