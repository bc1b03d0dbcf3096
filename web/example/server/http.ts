/** The game server's routes. A device says who it is in a header, not a cookie, so no other site can act for it. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { BLIND, LONGEST_NAME, Refusal, REFUSALS, type RoomView } from "../api";
import type { StaticFile } from "./files";
import { passOn } from "./gateway";
import { Lobby, type LobbySettings } from "./lobby";

const BODY_BYTES = 4096;
/** It leaves room for a shuffle with its proof. */
const DEALER_BODY_BYTES = 32_768;
const MOST_CONNECTIONS = 4000;
const REQUEST_MILLISECONDS = 10_000;
/** It is longer than any poll, and than the dealer may take to start a download. */
const SILENCE_MILLISECONDS = 310_000;

async function readBody(request: IncomingMessage, most: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    if ((bytes += chunk.length) > most) throw new Refusal("too-large");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function parse(body: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(body));
  } catch {
    throw new Refusal("bad-request");
  }
}

function checkedName(name: unknown): string {
  if (typeof name !== "string" || name.length > LONGEST_NAME) throw new Refusal("bad-request");
  return name.replace(/\s+/g, " ").trim();
}

/** Every call answers with the room as its caller may know it. */
async function call(
  lobby: Lobby,
  request: IncomingMessage,
  body: string,
  gone: AbortSignal,
): Promise<RoomView> {
  const name = /^\/api\/(enter|news|name|deal|move)$/.exec(request.url!)?.[1];
  if (!name || request.method !== "POST") throw new Refusal("not-found");
  const secret = /^Bearer ([0-9a-f]{32})$/.exec(request.headers.authorization ?? "")?.[1];
  if (!secret) throw new Refusal("bad-request");
  const fields = parse(body);
  const own = name === "enter" && (fields.room === undefined || fields.room === BLIND);
  const room = own ? lobby.home(secret, fields.room === BLIND) : lobby.find(fields.room);
  const person = name === "enter" ? room.enter(secret) : room.person(secret);
  if (name === "news") await room.news(person, fields.version, gone);
  if (name === "name") room.rename(person, checkedName(fields.name));
  if (name === "deal") room.deal(person, fields.turn);
  if (name === "move") room.move(person, fields.turn, fields.move);
  return room.view(person);
}

function sendJson(response: ServerResponse, status: number, value: object): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

export function gameServer(settings: LobbySettings, files: ReadonlyMap<string, StaticFile>): Server {
  const lobby = new Lobby(settings);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    // Chat apps add a query to the links that they pass on.
    const file = request.method === "GET" && files.get(request.url!.split("?")[0]);
    if (file) {
      const content = await file.content();
      response.writeHead(200, { "Content-Type": file.type, "Content-Security-Policy": file.policy });
      return void response.end(content);
    }
    const forDealer = request.url!.startsWith("/dealer/");
    const body = await readBody(request, forDealer ? DEALER_BODY_BYTES : BODY_BYTES);
    if (forDealer) return passOn(settings.url, request, body, response, gone.signal);
    sendJson(response, 200, await call(lobby, request, body, gone.signal));
  }

  const limits = { requestTimeout: REQUEST_MILLISECONDS, connectionsCheckingInterval: 2000 };
  const server = createServer(limits, (request, response) =>
    serve(request, response).catch((error) => {
      if (response.headersSent || response.destroyed) return void response.destroy();
      // The rest of a body that is too large is never read.
      if (!request.complete) response.setHeader("Connection", "close");
      if (error instanceof Refusal) return sendJson(response, REFUSALS[error.code], { refusal: error.code });
      console.error(error);
      sendJson(response, 500, {});
    }),
  );
  server.on("close", () => lobby.close());
  server.maxConnections = MOST_CONNECTIONS;
  return server.setTimeout(SILENCE_MILLISECONDS);
}
