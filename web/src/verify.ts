/** fairdeal's verifier alone, for any engine. Everything exported here is a stable interface. */
import { refuse } from "./formats/refusal";
import * as verifier from "./verifier";
import type { DealReplay, MadeEvidence, NoEvidence } from "./verifier";
import type { Report } from "./verifier/report";

export { Refusal } from "./formats/refusal";
export { judgeEvidence } from "./verifier";
export type { DealReport, FaultStep, Finding, OptionReport, Report } from "./verifier";
export type { Severity, ShownCard, Verdict } from "./verifier";
export type { Disclosure, EvidenceReport, MadeEvidence, NoEvidence } from "./verifier";
export type { DealReplay, PileState, ReplayStep, SeatState, SeenFace } from "./verifier";

export interface VerifyOptions {
  /** The operator's published key. Without it, the key in the files is taken on trust. */
  dealerKey?: string;
  /** The hash of the definition that the user expects. */
  gameHash?: string;
  /** The one deal to judge. */
  deal?: number;
}

type Bundles = string | readonly string[];

function texts(bundle: Bundles, receipt: string | undefined): verifier.Input {
  const bundles = [bundle].flat();
  // Parsing loses what the verifier must refuse, such as a repeated field.
  if ([...bundles, receipt === undefined ? "" : receipt].some((each) => typeof each !== "string"))
    refuse("Give each bundle and the receipt as text, not parsed.", "证明文件和回执必须是未经解析的文本。");
  return { bundles, receipt };
}

/**
 * Judges the text of a bundle, or of several of one match, against the text of the seat's receipt. Without a
 * receipt, the best verdict is incomplete. It throws `Refusal` for files that cannot be judged.
 */
export function verify(
  bundle: Bundles,
  receipt?: string,
  { dealerKey, gameHash, deal }: VerifyOptions = {},
): Report {
  return verifier.verify({ ...texts(bundle, receipt), dealerKey, gameHash, deal });
}

/** Gives one deal step by step, as the seat saw it. For a receipt alone, give an empty list of bundles. */
export function replayDeal(bundle: Bundles, receipt: string | undefined, deal: number): DealReplay {
  return verifier.replayDeal({ ...texts(bundle, receipt), deal });
}

/** Gives the smallest file that proves the dealer's fault to a stranger, or the reason why there is none. */
export function makeEvidence(
  bundle: Bundles,
  receipt?: string,
  { dealerKey }: Pick<VerifyOptions, "dealerKey"> = {},
): MadeEvidence | NoEvidence {
  return verifier.makeEvidence({ ...texts(bundle, receipt), dealerKey });
}
