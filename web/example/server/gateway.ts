/**
 * Passes a player's own requests on to the dealer, so that the dealer stays on loopback and friends need one address.
 * It adds no token: the dealer judges the player's own. A real site does this in its TLS proxy (docs/deploying.md).
 */
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../api";

const PLAYERS_ROUTE =
  /^\/dealer(\/v1\/(?:sittings\/\w{32}(?:\/bundles)?|matches\/\w{32}\/seats\/\d\/(?:updates|messages|bundle))(?:\?[\w=&]*)?)$/;

export async function passOn(
  dealerUrl: string,
  request: IncomingMessage,
  body: string,
  response: ServerResponse,
  gone: AbortSignal,
): Promise<void> {
  const path = PLAYERS_ROUTE.exec(request.url!)?.[1];
  const { authorization = "" } = request.headers;
  // Even a stolen operator's token opens nothing from outside.
  if (!path || !authorization.startsWith("Bearer sitting.")) throw new Refusal("not-found");
  const post = request.method === "POST";
  const answer = await fetch(dealerUrl + path, {
    method: post ? "POST" : "GET",
    headers: { authorization, "content-type": "application/json" },
    body: post ? body : undefined,
    signal: gone,
  }).catch(() => null);
  for (const name of ["content-type", "retry-after"]) {
    const value = answer?.headers.get(name);
    if (value) response.setHeader(name, value);
  }
  response.writeHead(answer?.status ?? 502);
  await pipeline((answer?.body as AsyncIterable<Uint8Array> | undefined) ?? [], response);
}
