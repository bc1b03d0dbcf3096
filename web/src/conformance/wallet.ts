/** The conformance layer `wallet`, worked out by the code that keeps a player's own wallet. */
import { updateIsSigned } from "../formats/hashes";
import { dealName } from "../formats/messages";
import {
  apply,
  blankRecord,
  byMatchAndDeal,
  mustBeListed,
  stateOf,
  type DealRecord,
} from "../player/deal-record";
import { Ledger } from "../player/ledger";
import { parseReceipt } from "../protocol/read";

export function answerWallet({ receipts, dealer_key: key }: { receipts: string[]; dealer_key: string }) {
  const held = receipts.map(parseReceipt).filter(({ header }) => header.dealer_key === key);
  const records = new Map<string, DealRecord>();
  for (const { start, seat, lines } of held) {
    const ledger = new Ledger(seat);
    const genuine = lines.filter((line) => line.type !== "update" || updateIsSigned(line.update, key));
    for (const change of [start, ...genuine].flatMap((line) => ledger.take(JSON.stringify(line)))) {
      const record = records.get(dealName(change)) ?? blankRecord(key, change);
      apply(record, change, { match: start.update.match, seat });
      records.set(dealName(change), record);
    }
  }
  const sorted = [...records.values()].sort(byMatchAndDeal);
  return {
    deals: sorted.flatMap((record) => {
      const state = stateOf(record);
      return state ? [{ match: record.match, deal: record.deal, state }] : [];
    }),
    to_list: sorted.filter(mustBeListed).map(({ match, deal }) => ({ match, deal })),
  };
}
