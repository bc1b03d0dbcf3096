/** Repeats each message that is due until it has arrived, or is no longer due. Updates keep coming in meanwhile. */
import { asPlayerError, type PlayerError } from "./errors";
import { backoff, longBackoff, pause, pauseIdly } from "./pause";
import type { Timers } from "./platform";
import { controller, throwIfAborted, type Controller } from "./signal";
import type { PlayerMessage, Transport } from "./transport";

/** A blind table cannot go on without a message, so one that stays unlogged is sent again, first after 2 to 4 seconds. */
const FIRST_REPEAT = 4;

interface Surroundings {
  transport: Transport;
  timers: Timers;
  /** Is awaited before each sending, and says whether the message may still go. */
  clear(message: PlayerMessage): Promise<boolean>;
  complain(error: PlayerError): void;
}

export class Outbox {
  /** The messages that are on their way or have arrived, as text, and the means to stop repeating each. */
  private readonly sending = new Map<string, Controller>();

  constructor(private readonly around: Surroundings) {}

  /** Makes these the messages that are due. */
  set(messages: readonly PlayerMessage[]): void {
    const due = new Map(messages.map((message) => [JSON.stringify(message), message]));
    for (const [text, stale] of this.sending) if (!due.has(text) && this.sending.delete(text)) stale.abort();
    for (const [text, message] of due) {
      if (this.sending.has(text)) continue;
      const stale = controller();
      this.sending.set(text, stale);
      void this.send(message, stale);
    }
  }

  private async send(message: PlayerMessage, stale: Controller): Promise<void> {
    const { transport, timers, clear, complain } = this.around;
    const { signal } = stale;
    const prepare = async () => {
      if (!(await clear(message))) stale.abort();
      throwIfAborted(signal);
    };
    for (let failures = 0, repeats = FIRST_REPEAT; !signal.aborted;) {
      try {
        await prepare();
        await transport.send(message, signal, prepare);
        if (message.type === "commit" || message.type === "reveal") return;
        await pauseIdly(longBackoff(repeats++), signal, timers);
      } catch (error) {
        if (!signal.aborted) complain(asPlayerError("transport", error));
        await pause(backoff(++failures), signal, timers);
      }
    }
  }
}
