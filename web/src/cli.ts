/** Speaks the exchange of spec/conformance.md on standard input and output. */
import { createInterface } from "node:readline";
import { answer } from "./conformance/answer";

function reply(line: string): void {
  let id: unknown = null;
  let output: unknown = null;
  try {
    const request = JSON.parse(line);
    id = request.id;
    if (request.version === 1) output = answer(request.layer, request.input);
  } catch (error) {
    console.error(`Request ${id} has no answer: ${error}`);
    process.exitCode = 1;
  }
  process.stdout.write(`${JSON.stringify({ id, output })}\n`);
}

if (process.argv.length > 2 || process.stdin.isTTY) {
  console.error('This program answers test vectors: fairdeal vectors run --impl "node web/dist/cli.js"');
  process.exitCode = 2;
} else {
  createInterface({ input: process.stdin }).on("line", (line) => line.trim() && reply(line));
}
