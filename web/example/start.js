// Runs the example table until Ctrl-C: the dealer in a temporary folder, and the game server in front of it.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gameServer } from "./server.js";

// The game server listens first, because the dealer has to be told which origin may call it.
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

const command = process.env.FAIRDEAL ?? "fairdeal";
const folder = mkdtempSync(join(tmpdir(), "fairdeal-example-"));
const data = join(folder, "data");
const dealer = spawn(command, ["serve", "--data", data, "--port", "0", "--allow-origin", origin], {
  stdio: ["ignore", "pipe", "inherit"],
  // The example must never write into a database that the environment names for real matches.
  env: { ...process.env, FAIRDEAL_DATABASE: undefined },
});

let stopping = false;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    stopping = true;
    dealer.kill();
  });
}
process.on("exit", () => {
  dealer.kill();
  rmSync(folder, { recursive: true, force: true });
});
dealer.on("error", (error) => {
  console.error(
    `Cannot run ${command} (${error.code}). Install fairdeal[server], or set FAIRDEAL to its path.`,
  );
  process.exit(2);
});
dealer.on("exit", () => {
  if (!stopping) console.error("The dealer has stopped.");
  process.exit(stopping ? 0 : 1);
});

const [line] = await once(createInterface({ input: dealer.stdout }), "line");
const token = readFileSync(join(data, "operator.token"), "utf8").trim();
server.on("request", await gameServer({ origin, service: JSON.parse(line).url, token }));
console.log(`Open ${origin} to play. Ctrl-C stops the table and deletes its matches.`);
