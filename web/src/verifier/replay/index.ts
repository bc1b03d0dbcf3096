/** One deal, step by step. */
import { refuse } from "../../formats/refusal";
import { text } from "../../games/text";
import type { Note } from "../../protocol/follow";
import { cutReceipt, type SavedDeal } from "../../protocol/saved-deals";
import type { Entry } from "../../formats/messages";
import { blindCards } from "../blind-cards";
import { faultText } from "../entry-words";
import { findFailures, numberOf, type Judged } from "../failures";
import { gather, headerFinding, readBundles, readReceipt, type Files, type Input } from "../files";
import type { DealReplay } from "../replay-report";
import { agreedEntries, placedFault } from "../shown";
import { Narrator } from "./narrator";

export type ReplayInput = Pick<Input, "bundles" | "receipt"> & { deal: number };

const LINK_CHECKS = [37, 38, 39];
const PROOF_FAILED = text("The proof of this deal's cards does not hold.", "本局的牌的证明不成立。");
const FAILED = text(
  "This deal failed a check that belongs to no single step.",
  "本局有一项检查未通过，但它不属于某一个步骤。",
);

/** Judges the deal as `verify` does, but spares the proofs of earlier deals where they cannot matter. */
function judgeAlone(files: Files, saved: ReadonlyMap<number, SavedDeal>, deal: number): Judged | undefined {
  const from = (first: number) => {
    const bundles = files.bundles.map((each) => ({
      ...each,
      deals: each.deals.filter((one) => numberOf(one) >= first),
    }));
    const later = new Map([...saved].filter(([number]) => number >= first));
    return findFailures({ ...files, bundles }, later, deal).find(
      ({ number }) => number === deal && number > 0,
    );
  };
  const judged = from(deal - 1);
  // A link is tested only if the deal before passed its own.
  return judged?.faults.some(({ check }) => LINK_CHECKS.includes(check)) ? from(0) : judged;
}

/** What the device saved, and then whatever more the export has, with the notes that the seat must have got. */
function entriesOf(judged: Judged, seat: number): { entry: Entry; note: Note }[] {
  const { source, saved } = judged;
  const updates = saved?.steps.map(({ update }) => update) ?? [];
  if (!source || agreedEntries(judged, seat) < updates.length) return updates;
  const { deal, view, replay, proofFailed } = source;
  const rest = deal.log.slice(updates.length).map((entry, i) => {
    const place = updates.length + i;
    const known = !proofFailed && place < replay.heads.length;
    return {
      entry,
      note: known ? view.noted(place, seat).map((slot) => view.opened.get(slot) ?? null) : null,
    };
  });
  return [...updates, ...rest];
}

/** Throws `Refusal` for files that `verify` refuses, and for a deal that its report would not list. */
export function replayDeal({ bundles, receipt: saved, deal }: ReplayInput): DealReplay {
  const receipt = readReceipt(saved);
  const files = gather(readBundles(bundles), receipt);
  const { match, seat } = files;
  if (headerFinding(files)) refuse("The files differ in their header.", "这些文件的头记录不一致。");
  const judged = judgeAlone(files, receipt ? cutReceipt(receipt).deals : new Map(), deal);
  if (!judged) return refuse(`No file has deal ${deal}.`, `这些文件里没有第 ${deal} 局。`);
  const first = judged.saved?.lock ?? judged.source?.replay.first;
  if (!first) return { deal, seat, steps: [] };

  const blind = match.blind && blindCards(match, judged, seat);
  const narrator = new Narrator(match, seat, first, blind?.read);
  const fault = placedFault(judged);
  const entries = blind?.log.map((entry) => ({ entry, note: [] })) ?? entriesOf(judged, seat ?? -1);
  const told = entries.slice(0, fault?.at!.place).every(({ entry, note }) => narrator.tell(entry, note));
  if (fault && told) {
    const { place, index, entry } = fault.at!;
    // Only a wrong note belongs to an entry that was itself lawful, and it is the cards that the seat needs to see.
    const note = fault.check === 45 ? entries[place]?.note : undefined;
    narrator.blame(index, faultText(match.game, fault, seat), entry, note);
  } else if (judged.faults.length > 0) {
    narrator.blame(narrator.lastIndex, judged.source?.proofFailed ? PROOF_FAILED : FAILED);
  }
  return { deal, seat, steps: narrator.steps };
}
