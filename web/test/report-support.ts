/** The vectors' files, as the verifier's calls take them. */
import { readdirSync, readFileSync } from "node:fs";

export function vectorsOf(layer: string) {
  const folder = new URL(`../../vectors/${layer}/`, import.meta.url);
  return readdirSync(folder).flatMap((file) =>
    JSON.parse(readFileSync(new URL(file, folder), "utf8")).vectors.map(({ name, input, output }) => ({
      file,
      name,
      output,
      bundles: input.bundles,
      receipt: input.receipt ?? undefined,
      plain: !input.deal && !input.dealer_key && !input.game_hash,
    })),
  );
}

export const judged = vectorsOf("verify").filter(
  ({ output, plain }) => plain && output.verdict !== "refused",
);
export const named = (wanted: string) => judged.find(({ name }) => name === wanted)!;
