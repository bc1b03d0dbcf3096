/** The wallet's database. IndexedDB runs one writing transaction at a time across tabs, which is the wallet's lock. */
import { asPlayerError } from "../errors";
import type { Shelf, Store } from "../shelf";
import { STORES, upgrade, VERSION } from "./schema";
import { IndexedDbShelf, result } from "./shelf";

/** A call that throws does not abort its transaction by itself, and half a step must not be kept. */
function abortOnError(transaction: IDBTransaction, work: Promise<unknown>): void {
  work.catch(() => transaction.abort()).catch(() => {});
}

async function connect(name: string): Promise<IDBDatabase> {
  if (typeof indexedDB === "undefined" || typeof IDBKeyRange === "undefined")
    throw new Error("this engine has no IndexedDB, so give the option `storage`");
  const request = indexedDB.open(name, VERSION);
  request.onupgradeneeded = ({ oldVersion }) =>
    abortOnError(request.transaction!, upgrade(request.transaction!, oldVersion));
  return result(request);
}

export class IndexedDbStore implements Store {
  constructor(readonly name: string) {}

  /**
   * Each transaction has a connection of its own, so an idle tab never blocks a newer schema, and a dropped one is
   * never used again.
   */
  async transact<T>(mode: IDBTransactionMode, work: (shelf: Shelf) => Promise<T>): Promise<T> {
    let database: IDBDatabase | undefined;
    try {
      database = await connect(this.name);
      const transaction = database.transaction(STORES, mode, { durability: "strict" });
      const finished = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error("the transaction was aborted"));
      });
      const worked = work(new IndexedDbShelf(transaction));
      abortOnError(transaction, worked);
      return (await Promise.all([worked, finished]))[0];
    } catch (error) {
      throw asPlayerError("storage", error);
    } finally {
      database?.close();
    }
  }
}
