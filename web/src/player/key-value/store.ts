/** The wallet in the app's own storage. */
import { asPlayerError } from "../errors";
import type { Shelf, Store } from "../shelf";
import { KeyValueShelf } from "./shelf";
import type { KeyValueStorage } from "./storage";
import { Transaction } from "./transaction";

/** Each wallet's latest transaction. They go by name, since an app may wrap one storage in many objects. */
const queues = new Map<string, Promise<unknown>>();

export class KeyValueStore implements Store {
  constructor(
    readonly name: string,
    private readonly storage: KeyValueStorage,
  ) {}

  transact<T>(_mode: unknown, work: (shelf: Shelf) => Promise<T>): Promise<T> {
    const { name, storage } = this;
    const run = async () => {
      const transaction = new Transaction(storage, name);
      const value = await work(await KeyValueShelf.open(transaction));
      await transaction.commit();
      return value;
    };
    const done = (queues.get(name) ?? Promise.resolve()).then(() =>
      storage.lock ? storage.lock(run) : run(),
    );
    queues.set(
      name,
      done.catch(() => {}),
    );
    return done.catch((error) => {
      throw asPlayerError("storage", error);
    });
  }
}
