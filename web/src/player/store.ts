/** Receipts in IndexedDB. A line, once saved, is never changed. */
import { asPlayerError } from "./errors";

const VERSION = 1;

/** A deal of some match. */
export interface DealId {
  match: string;
  deal: number;
}

/** What a receipt means for the next one under its dealer key. */
export interface Standing {
  /** The number of lines that this was worked out from. */
  lines: number;
  /** The receipt's own unfinished deal, and whether play in it can still go on. */
  unfinished: { deal: number; running: boolean } | null;
  /** What the receipt's first line lists. */
  listed: DealId[];
  /** Whether it has seen one of its seat's deals close. */
  sawClose: boolean;
}

export interface ReceiptId {
  match: string;
  seat: number;
}

export interface ReceiptRecord extends ReceiptId {
  dealerKey: string;
  started: number;
  lines: number;
  /** A cache, which spares replaying every old receipt for each new match. */
  standing?: Standing;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function linesFrom({ match, seat }: ReceiptId, start: number): IDBKeyRange {
  return IDBKeyRange.bound([match, seat, start], [match, seat, Infinity]);
}

async function connect(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name, VERSION);
  request.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion < 1) {
      request.result.createObjectStore("receipts", { keyPath: ["match", "seat"] });
      request.result.createObjectStore("lines");
    }
  };
  return result(request);
}

export class Store {
  constructor(readonly name = "fairdeal") {}

  /** The receipt's lines from `start` on. */
  read(id: ReceiptId, start = 0): Promise<string[]> {
    return this.transact("readonly", (_, lines) => result(lines.getAll(linesFrom(id, start))));
  }

  list(): Promise<ReceiptRecord[]> {
    return this.transact("readonly", (receipts) => result(receipts.getAll()));
  }

  /**
   * Adds lines only if the receipt has exactly `expected` lines, and says whether it did. The test and the
   * write are one transaction, so of two tabs that decide from the same lines, only one is saved.
   */
  append(id: ReceiptId, dealerKey: string, expected: number, added: string[]): Promise<boolean> {
    const { match, seat } = id;
    return this.transact("readwrite", async (receipts, lines) => {
      const saved: ReceiptRecord | undefined = await result(receipts.get([match, seat]));
      if ((saved?.lines ?? 0) !== expected) return false;
      added.forEach((line, offset) => lines.add(line, [match, seat, expected + offset]));
      receipts.put({ match, seat, dealerKey, started: Date.now(), ...saved, lines: expected + added.length });
      return true;
    });
  }

  cache({ match, seat }: ReceiptId, standing: Standing): Promise<void> {
    return this.transact("readwrite", async (receipts) => {
      const saved: ReceiptRecord | undefined = await result(receipts.get([match, seat]));
      if (saved) receipts.put({ ...saved, standing });
    });
  }

  /**
   * Resolves only once the transaction is on disk. Each has a connection of its own, so an idle tab never
   * blocks a newer schema, and a connection that the browser dropped is never used again.
   */
  private async transact<T>(
    mode: IDBTransactionMode,
    work: (receipts: IDBObjectStore, lines: IDBObjectStore) => Promise<T>,
  ): Promise<T> {
    let database: IDBDatabase | undefined;
    try {
      database = await connect(this.name);
      const transaction = database.transaction(["receipts", "lines"], mode, { durability: "strict" });
      const finished = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error("the transaction was aborted"));
      });
      const worked = work(transaction.objectStore("receipts"), transaction.objectStore("lines"));
      // A call that throws does not abort the transaction by itself, and half an append must not be kept.
      worked.catch(() => transaction.abort()).catch(() => {});
      return (await Promise.all([worked, finished]))[0];
    } catch (error) {
      throw asPlayerError("storage", error);
    } finally {
      database?.close();
    }
  }
}
