/** Reads and verifies the files away from the page's thread, so that the page stays responsive. */
import {
  FileRefusal,
  naming,
  openBundles,
  type OpenedFile,
  openReceipt,
  type SavedFile,
  SIZE_LIMIT,
  tooLarge,
} from "../files";
import { Refusal } from "../formats/refusal";
import { parseBundle, parseReceipt } from "../protocol/read";
import { verify } from "../verifier";
import type { Job, Outcome, Reply } from "./job";
import { WORDS } from "./words";

const send = (reply: Reply) => postMessage(reply);

async function load(file: File): Promise<SavedFile> {
  if (file.size > SIZE_LIMIT) naming(file.name, tooLarge);
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    throw error instanceof DOMException ? new FileRefusal(file.name, WORDS.unreadable) : error;
  }
}

async function judge(job: Job): Promise<Outcome> {
  const opened: OpenedFile[][] = [];
  for (const file of job.bundles) opened.push(openBundles(await load(file)));
  const bundles = opened.flat();
  const receipt = job.receipt && openReceipt(await load(job.receipt));

  // The verifier knows no file names, so each file is first read here, where a refusal can be given one.
  for (const { name, text } of bundles) naming(name, () => parseBundle(text));
  if (receipt) naming(receipt.name, () => parseReceipt(receipt.text));

  const input = {
    bundles: bundles.map(({ text }) => text),
    receipt: receipt?.text,
    dealerKey: job.dealerKey,
    gameHash: job.gameHash,
  };
  const report = verify(input, (done, total) =>
    send({ kind: "progress", percent: Math.floor((100 * done) / Math.max(total, 1)) }),
  );
  return { kind: "report", report };
}

onmessage = async ({ data }: MessageEvent<Job>) => {
  try {
    send(await judge(data));
  } catch (error) {
    if (!(error instanceof Refusal)) return send({ kind: "error" });
    send({ kind: "refused", text: error.text, file: error instanceof FileRefusal ? error.file : undefined });
  }
};
