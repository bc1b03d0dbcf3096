/** Makes a proof in the worker if there is one that works, and otherwise in place. */
import { withLimit } from "../pause";
import type { Timers } from "../platform";
import type { Signal } from "../signal";
import { proveHere, type Kind, type Proof, type Request } from "./proofs";

/** A browser may end a worker and say nothing. */
const ANSWER_MILLISECONDS = 20_000;

class Helper {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, (proof?: unknown) => void>();
  private lastId = 0;

  constructor(private readonly url: string) {
    this.worker = new Worker(url);
    this.worker.onmessage = ({ data }) => this.waiting.get(data.id)?.(data.proof);
    this.worker.onerror = this.worker.onmessageerror = () => this.dismiss();
  }

  /** Gives nothing if the worker has failed. */
  ask(kind: Kind, request: unknown): Promise<unknown> {
    const id = ++this.lastId;
    return new Promise((resolve) => {
      this.waiting.set(id, resolve);
      this.worker.postMessage({ id, kind, request });
    }).finally(() => this.waiting.delete(id));
  }

  dismiss(): void {
    helpers.set(this.url, null);
    this.worker.terminate();
    for (const answer of this.waiting.values()) answer();
  }
}

/** All tables share one worker for each script. It is null once that has failed. */
const helpers = new Map<string, Helper | null>();

function helperAt(url: string | undefined): Helper | null {
  if (url === undefined || typeof Worker === "undefined") return null;
  try {
    if (!helpers.has(url)) helpers.set(url, new Helper(url));
  } catch {
    helpers.set(url, null);
  }
  return helpers.get(url)!;
}

export async function prove<K extends Kind>(
  kind: K,
  request: Request<K>,
  { workerUrl, signal, timers }: { workerUrl?: string; signal: Signal; timers: Timers },
): Promise<Proof<K>> {
  const helper = helperAt(workerUrl);
  const asked = helper && withLimit(ANSWER_MILLISECONDS, () => helper.ask(kind, request), signal, timers);
  const proof = await asked?.catch((error) => (signal.aborted ? Promise.reject(error) : helper!.dismiss()));
  return (proof as Proof<K> | undefined) ?? proveHere(kind, request);
}
