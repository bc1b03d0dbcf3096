/** What the page and its worker say to each other. */
import type { Text } from "../games/text";
import type { Report } from "../verifier";

export interface Job {
  bundles: File[];
  receipt?: File;
  dealerKey?: string;
  gameHash?: string;
}

export type Outcome =
  { kind: "report"; report: Report } | { kind: "refused"; text: Text; file?: string } | { kind: "error" };

export type Reply = Outcome | { kind: "progress"; percent: number };
