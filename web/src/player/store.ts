/** Where the wallet is kept. */
import { IndexedDbStore } from "./indexed-db/store";
import type { KeyValueStorage } from "./key-value/storage";
import { KeyValueStore } from "./key-value/store";
import type { Store } from "./shelf";

export interface StorageOptions {
  /** The wallet's name, `fairdeal` by default. Restarts are noticed only within one wallet. */
  database?: string;
  /** Keeps the wallet there, and not in IndexedDB. Give it to every call. */
  storage?: KeyValueStorage;
}

export function openStore({ database = "fairdeal", storage }: StorageOptions): Store {
  return storage ? new KeyValueStore(database, storage) : new IndexedDbStore(database);
}
