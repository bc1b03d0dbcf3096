/** What this browser keeps beside the wallet, and which of its tabs plays. */
import type { Ticket } from "../api";

/** The version is that of what the keys hold. */
const PREFIX = "example-table/1/";

function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function remembered(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // The page plays on without it. A wallet that cannot save is what matters, and the library reports that.
  }
}

/** The secret by which the server knows this browser. Unlike localStorage, IndexedDB lets only one tab make it. */
export function deviceSecret(): Promise<string> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("example-table", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("device").put(randomId(), "secret");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const reading = opening.result.transaction("device").objectStore("device").get("secret");
      reading.onsuccess = () => resolve(reading.result);
      reading.onerror = () => reject(reading.error);
      opening.result.close();
    };
  });
}

/** The wallet keeps no tokens, and an earlier match's is needed for its verdicts and bundles. */
export const keepTicket = (match: string, ticket: Ticket) =>
  remember(`ticket/${match}`, JSON.stringify(ticket));

export const ticketFor = (match: string): Ticket | null =>
  JSON.parse(remembered(`ticket/${match}`) ?? "null");

/**
 * Makes this the tab that plays, until a later one is opened. A tab holds three polls open, and over HTTP/1.1 a
 * browser has six connections to a site, so two that played at once would leave none for a move.
 */
export function takeOver(onLost: () => void): void {
  const tab = randomId();
  addEventListener("storage", ({ key }) => {
    if (key === `${PREFIX}tab` && remembered("tab") !== tab) onLost();
  });
  remember("tab", tab);
}
