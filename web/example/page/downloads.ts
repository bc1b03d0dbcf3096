/** The two files that a player takes to a verifier. */
import { unzipSync, zipSync } from "fflate";
import { exportWallet, listReceipts } from "../../src/player";
import type { Ticket } from "../api";
import { ticketFor } from "./device";
import { element } from "./dom";
import { DEALER_URL } from "./seat";

const DOWNLOAD_MILLISECONDS = 60_000;

function offer(download: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** Each of these says whether the file is whole. */
export async function saveWallet(): Promise<boolean> {
  offer("wallet.zip", await exportWallet());
  return true;
}

async function bundlesOf({ sitting, token }: Ticket): Promise<Record<string, Uint8Array>> {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), DOWNLOAD_MILLISECONDS);
  const response = await fetch(`${DEALER_URL}/v1/sittings/${sitting}/bundles`, {
    headers: { Authorization: `Bearer ${token}` },
    signal: limit.signal,
  });
  return unzipSync(new Uint8Array(await response.arrayBuffer()));
}

/** A wallet needs the bundles of all its sittings, so they go into one zip. */
export async function saveBundles(): Promise<boolean> {
  const tickets = (await listReceipts()).flatMap(({ match }) => ticketFor(match) ?? []);
  const files: Record<string, Uint8Array> = {};
  let whole = true;
  for (const ticket of new Map(tickets.map((each) => [each.sitting, each])).values()) {
    const bundles = await bundlesOf(ticket).catch(() => null);
    Object.assign(files, bundles);
    whole &&= bundles !== null;
  }
  if (Object.keys(files).length === 0) return false;
  offer("bundles.zip", new Blob([zipSync(files) as BlobPart], { type: "application/zip" }));
  return whole;
}
