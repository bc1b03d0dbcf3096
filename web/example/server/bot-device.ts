/** A bot's device at a blind table. It is a player like any other, whose wallet is in memory. */
import { EventEmitter, once } from "node:events";
import { joinSitting, type DealView, type SentMove, type Sitting } from "../../src/player";
import type { Ticket } from "../api";
import type { Deal } from "./dealer";

const CATCH_UP_MILLISECONDS = 30_000;

export class BotDevice {
  private ticket?: Ticket;
  private sitting?: Promise<Sitting>;
  private seen: { match?: string; view?: DealView; entries: number } = { entries: 0 };
  private readonly news = new EventEmitter();

  constructor(private readonly url: string) {}

  async sit(ticket: Ticket): Promise<void> {
    if (ticket.sitting === this.ticket?.sitting) return;
    await this.close();
    this.ticket = ticket;
    const wallet = new Map<string, string>();
    this.sitting = joinSitting({
      ...ticket,
      url: this.url,
      database: `bot-${ticket.sitting}`,
      storage: { get: (key) => wallet.get(key), set: (key, text) => wallet.set(key, text) },
      onMatch: (place) => (this.seen = { match: place?.match, entries: 0 }),
      onUpdate: ({ index }) => (this.seen.entries = index + 1),
      onView: (view) => {
        this.seen.view = view;
        this.news.emit("view");
      },
      onError: (error) => error.code !== "transport" && console.error(`A bot's device: ${error.message}`),
    });
    await this.sitting;
  }

  /** The bot's own cards, once its device has seen the whole log. */
  async cards({ id, entries }: Deal): Promise<string[]> {
    const signal = AbortSignal.timeout(CATCH_UP_MILLISECONDS);
    while (this.seen.match !== id.match || this.seen.entries < entries)
      await once(this.news, "view", { signal });
    return this.seen.view!.hand;
  }

  async show(deal: Deal): Promise<SentMove> {
    const cards = await this.cards(deal);
    return (await this.sitting!).recordMove({ action: "show", cards });
  }

  async close(): Promise<void> {
    await (await this.sitting)?.close();
  }
}
