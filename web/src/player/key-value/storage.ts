/**
 * Storage of text by key, such as `wx.setStorage` or AsyncStorage. It needs no transactions, but the app must see to
 * these (docs/browser.md, "Storage"):
 *
 * 1. When `set` returns or resolves, the value outlives a crash. If it cannot save, it throws or rejects.
 * 2. A `set` that fails or is cut off leaves the old value or the whole new one, for good.
 * 3. `get` gives the value last set. If it cannot read, it throws or rejects, and does not give nothing.
 * 4. One copy of this library uses the wallet at a time, or else there is a `lock`.
 * 5. Nothing else changes or removes the wallet's keys, which start with its name and a slash.
 */
export interface KeyValueStorage {
  /** For a key that was never set, it gives null, undefined or "". */
  get(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
  /** A promise that it returns is awaited. */
  set(key: string, value: string): unknown;
  /** Runs `work` while no other tab, worker or process does, and settles as that does. */
  lock?<T>(work: () => Promise<T>): PromiseLike<T>;
}
