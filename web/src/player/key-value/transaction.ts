/**
 * A transaction on storage that has none. The key `head` holds the records that the latest transaction changed, and
 * counts for more than their own keys. Setting it is a transaction's last write, and the only one that a reader can
 * see. So a crash leaves nothing to repair, and a wallet whose storage is full can still be read.
 */
import type { KeyValueStorage } from "./storage";

const VERSION = 1;
const HEAD = "head";

export function damaged(): never {
  throw new Error("the saved wallet is damaged");
}

function parse(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the text.
    return damaged();
  }
}

export class Transaction {
  private head = new Map<string, string>();
  private readonly records = new Map<string, string>();
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly storage: KeyValueStorage,
    private readonly name: string,
  ) {}

  /** Says whether any transaction has been kept. */
  async begin(): Promise<boolean> {
    const text = await this.text(HEAD);
    if (text === undefined) return false;
    const head = parse(text);
    if (head?.version > VERSION) throw new Error("the wallet was saved by a later version of fairdeal");
    if (head?.version !== VERSION || !Array.isArray(head.records)) damaged();
    this.head = new Map(head.records);
    return true;
  }

  async text(key: string): Promise<string | undefined> {
    const text = this.texts.get(key) ?? (await this.storage.get(`${this.name}/${key}`)) ?? "";
    if (typeof text !== "string") throw new Error("the storage's `get` gave something other than text");
    return text || undefined;
  }

  /**
   * For a key that nothing reads until a record of this transaction points to it, or whose loss does no harm. Such
   * a text needs no place in the head, which therefore stays small however much is saved at once. Texts are written in
   * the order in which they were last added.
   */
  addText(key: string, text: string): void {
    this.texts.delete(key);
    this.texts.set(key, text);
  }

  async record<T>(key: string): Promise<T | undefined> {
    const text = this.records.get(key) ?? this.head.get(key) ?? (await this.text(key));
    return text === undefined ? undefined : parse(text);
  }

  putRecord(key: string, value: unknown): void {
    this.records.set(key, JSON.stringify(value));
  }

  async commit(): Promise<void> {
    if (this.records.size === 0) return this.write([...this.texts]);
    const leavingHead = [...this.head].filter(([key]) => !this.records.has(key));
    const head = JSON.stringify({ version: VERSION, records: [...this.records] });
    return this.write([...leavingHead, ...this.texts, [HEAD, head]]);
  }

  private async write(entries: [string, string][]): Promise<void> {
    for (const [key, text] of entries) await this.storage.set(`${this.name}/${key}`, text);
  }
}
