/** Runs the example table until Ctrl-C: a dealer in a temporary folder, and the game server in front of it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { staticFiles } from "./files";
import { gameServer } from "./http";
import { readOptions, USAGE } from "./options";

let stop: () => void = () => process.exit(0);

async function startDealer(data: string): Promise<{ url: string; tokenFile: string }> {
  const command = process.env.FAIRDEAL ?? "fairdeal";
  const dealer = spawn(command, ["serve", "--data", data, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
    // The example must never write into a database that the environment names for real matches.
    env: { ...process.env, FAIRDEAL_DATABASE: undefined },
  });
  await once(dealer, "spawn").catch(({ code }) => {
    throw new Error(
      `${command} did not run (${code}). Install fairdeal[server], or set FAIRDEAL to its path`,
    );
  });
  let stopping = false;
  stop = () => (stopping = dealer.kill());
  process.prependListener("exit", () => dealer.kill());
  dealer.on("exit", () => {
    if (!stopping) console.error("The dealer has stopped.");
    process.exit(stopping ? 0 : 1);
  });
  const [line] = await once(createInterface({ input: dealer.stdout }), "line");
  return { url: JSON.parse(line).url, tokenFile: join(data, "operator.token") };
}

/** The page's link for friends is its own address, so "every address" must be spelled out as those that they can open. */
function addresses({ address, port }: AddressInfo): string[] {
  const all = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  const outward = all.filter(({ family, internal }) => family === "IPv4" && !internal);
  const everywhere = [...outward.map((each) => each.address), "127.0.0.1"];
  const hosts = ["0.0.0.0", "::"].includes(address) ? everywhere : [address];
  return hosts.map((host) => `http://${host.includes(":") ? `[${host}]` : host}:${port}`);
}

async function main(): Promise<void> {
  const { help, host, port, running, settings } = readOptions();
  if (help) return console.log(USAGE);
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-example-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());

  const { url, tokenFile } = running ?? (await startDealer(join(folder, "data")));
  const token = readFileSync(tokenFile, "utf8").trim();
  const server = gameServer({ ...settings, url, token }, staticFiles(folder)).listen(port, host);
  await once(server, "listening");
  const ending = running ? "." : " and deletes its matches.";
  console.log(`Open ${addresses(server.address() as AddressInfo).join(" or ")} to play.`);
  console.log(`Ctrl-C stops the table${ending}`);
}

await main().catch((error) => {
  console.error(`The table cannot start: ${error.message}.`);
  process.exit(2);
});
