/** Calls to the game server. Each is safe to repeat, so each is repeated until it is answered. */
import { POLL_SECONDS, Refusal, type RoomView } from "../api";

const ANSWER_SECONDS = 4;

export class GameServer {
  /** The calls that have gone unanswered, and are being repeated. */
  private readonly failing = new Set<object>();

  constructor(
    private readonly secret: string,
    private readonly signal: AbortSignal,
    private readonly onConnection: (connected: boolean) => void,
  ) {}

  /** Throws a `Refusal` if the server says no. */
  async call(name: "enter" | "news" | "name" | "deal" | "move", fields: object): Promise<RoomView> {
    const seconds = ANSWER_SECONDS + (name === "news" ? POLL_SECONDS : 0);
    for (let failures = 0; !this.signal.aborted; failures++) {
      // A repeated poll names no version, and so is answered at once.
      const sent = failures > 0 ? { ...fields, version: undefined } : fields;
      const answer = await this.post(name, sent, seconds).catch(() => null);
      const answered = answer?.room || answer?.refusal;
      this.failing[answered ? "delete" : "add"](fields);
      this.onConnection(this.failing.size === 0);
      if (answer?.refusal) throw new Refusal(answer.refusal);
      if (answered) return answer;
      await new Promise((wake) => setTimeout(wake, Math.min(250 * 2 ** failures, 2000)));
    }
    throw new Error("the page has stopped");
  }

  private async post(name: string, fields: object, seconds: number) {
    const limit = new AbortController();
    const stop = () => limit.abort();
    const timer = setTimeout(stop, seconds * 1000);
    this.signal.addEventListener("abort", stop);
    try {
      const response = await fetch(`/api/${name}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${this.secret}`, "Content-Type": "application/json" },
        body: JSON.stringify(fields),
        signal: limit.signal,
      });
      return await response.json();
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener("abort", stop);
    }
  }
}
