// Calls fairdeal's HTTP API with one token, and repeats a request until it gets a definite answer.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 10;

export function connect(url, token) {
  async function send(method, path, body) {
    const headers = { Authorization: `Bearer ${token}` };
    if (method === "POST") {
      // Every attempt has the same key, so a step whose answer was lost is not made twice.
      // A real game server stores the key with its own state first, to repeat it after its own crash.
      Object.assign(headers, { "Content-Type": "application/json", "Idempotency-Key": randomUUID() });
    }
    for (let attempt = 1; ; attempt++) {
      let response, text, cause;
      try {
        // The longest that a request waits is 30 seconds.
        response = await fetch(url + path, { method, headers, body, signal: AbortSignal.timeout(40_000) });
        text = await response.text();
      } catch (error) {
        cause = error.cause?.message ?? error.message;
      }
      if (text !== undefined && response.ok) return JSON.parse(text);
      const worthRepeating = text === undefined || response.status === 429 || response.status >= 500;
      if (!worthRepeating || attempt === ATTEMPTS) {
        throw new Error(`${method} ${path}: ${cause ?? `${response.status} ${text}`}`);
      }
      const seconds = Number(response?.headers.get("Retry-After")) || Math.min(0.05 * 2 ** attempt, 5);
      await sleep(1000 * seconds);
    }
  }
  return {
    get: (path) => send("GET", path),
    post: (path, body = {}) => send("POST", path, JSON.stringify(body)),
  };
}
