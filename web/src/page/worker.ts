/** Runs tasks away from the page's thread, so that the page stays responsive. Both ends of that are here. */
import { TASKS, type Tasks, warmUp } from "./tasks";

interface Request {
  id: number;
  name: keyof Tasks;
  input: unknown;
}
type Reply = { id: number } & ({ percent: number } | { output: unknown } | { failed: true });

function perform({ id, name, input }: Request, send: (reply: Reply) => void): void {
  const progress = (done: number, total: number) =>
    send({ id, percent: Math.floor((100 * done) / Math.max(total, 1)) });
  try {
    send({ id, output: TASKS[name](input as never, progress) });
  } catch {
    send({ id, failed: true });
  }
}

/** The worker's end. */
export function serve(): void {
  onmessage = ({ data }: MessageEvent<Request>) => perform(data, (reply) => postMessage(reply));
  warmUp();
}

const ownScript = globalThis.document?.currentScript;
const waiting = new Map<number, { request: Request; hear: (reply: Reply) => void }>();
let address: string | undefined;
let worker: Worker | null = null;
let lastId = 0;

const hear = (reply: Reply) => waiting.get(reply.id)?.hear(reply);

/** Some apps' built-in browsers allow no worker. The page then does the work itself, once it has shown that it is busy. */
function withoutWorker(): void {
  worker?.terminate();
  worker = null;
  setTimeout(() => {
    for (const { request } of [...waiting.values()]) perform(request, hear);
  }, 50);
}

/** Starts the worker if there is none, and gives it the request if there is one. */
function post(request?: Request): void {
  try {
    if (!worker) {
      address ??= URL.createObjectURL(new Blob([ownScript!.textContent!], { type: "text/javascript" }));
      worker = new Worker(address);
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = worker.onmessageerror = withoutWorker;
    }
    if (request) worker.postMessage(request);
  } catch {
    withoutWorker();
  }
}

// The worker gets ready while the reader is still picking files.
if (ownScript) post();

/** The promise is rejected if the task breaks, and never settles after `abandonTasks`. */
export function run<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  progress?: (percent: number) => void,
): Promise<ReturnType<Tasks[Name]>> {
  return new Promise((resolve, reject) => {
    const request = { id: ++lastId, name, input };
    const hear = (reply: Reply) => {
      if ("percent" in reply) return progress?.(reply.percent);
      waiting.delete(request.id);
      if ("output" in reply) resolve(reply.output as ReturnType<Tasks[Name]>);
      else reject(new Error(`The task ${name} broke.`));
    };
    waiting.set(request.id, { request, hear });
    post(request);
  });
}

/** An idle worker is kept, since its code has warmed up. */
export function abandonTasks(): void {
  if (waiting.size === 0) return;
  waiting.clear();
  worker?.terminate();
  worker = null;
}
