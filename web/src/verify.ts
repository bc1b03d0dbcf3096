/** fairdeal's verifier alone, for any engine. Everything exported here is a stable interface. */
import { refuse } from "./formats/refusal";
import { verify as verifyInput } from "./verifier";
import type { Report } from "./verifier/report";

export { Refusal } from "./formats/refusal";
export type { DealReport, Finding, Report, Severity, Verdict } from "./verifier/report";

export interface VerifyOptions {
  /** The operator's published key. Without it, the key in the files is taken on trust. */
  dealerKey?: string;
  /** The hash of the definition that the user expects. */
  gameHash?: string;
  /** The one deal to judge. */
  deal?: number;
}

/**
 * Judges the text of a bundle, or of several of one match, against the text of the seat's receipt. Without a
 * receipt, the best verdict is incomplete. It throws `Refusal` for files that cannot be judged.
 */
export function verify(
  bundle: string | readonly string[],
  receipt?: string,
  { dealerKey, gameHash, deal }: VerifyOptions = {},
): Report {
  const bundles = [bundle].flat();
  // Parsing loses what the verifier must refuse, such as a repeated field.
  if ([...bundles, receipt === undefined ? "" : receipt].some((each) => typeof each !== "string"))
    refuse("Give each bundle and the receipt as text, not parsed.", "证明文件和回执必须是未经解析的文本。");
  return verifyInput({ bundles, receipt, dealerKey, gameHash, deal });
}
