/** The verdicts that the wallet keeps, so that an app can show a tally, and the player knows which it still owes. */
import { last } from "../formats/builtins";
import type { Report, Verdict } from "../verifier";
import { parseLine } from "./ledger";
import type { ReceiptId, ReceiptRecord, Shelf } from "./shelf";
import { openStore, type StorageOptions } from "./store";

export interface VerdictRecord {
  version: 1;
  deal: number;
  verdict: Verdict;
  codes: string[];
  tableCode: string | null;
  calledOff?: true;
  /** It was not reached with the dealer's signed bundle for the deal, which is therefore still asked for. */
  interim: boolean;
  /** How many of the ledger's revisions it takes into account. */
  revised: number;
}

/** Says that no verdict was owed when the receipt had so many lines. Any release that adds a line outdates it. */
export interface SettledMark {
  version: 1;
  lines: number;
}

export interface SavedVerdict {
  match: string;
  seat: number;
  dealerKey: string;
  deal: number;
  /** It is "waiting" until the deal has been judged. Never show that as if it were verified. */
  verdict: Verdict | "waiting";
  /** False for a deal that the device takes part in, and has not seen end. */
  ended: boolean;
  /** The codes of the findings that keep the deal from being verified. */
  codes: string[];
  tableCode: string | null;
  /** Is there for a blind deal that ended before it had any cards, and did not fail. Leave it out of a tally. */
  calledOff?: true;
}

/** The checks of the bundle's key, header, signature and game, and that it holds the deal. */
const OF_THE_DOWNLOAD: (number | null)[] = [1, 2, 3, 60, 66];

export function recordOf(deal: number, { verdict, findings, deals }: Report, revised: number): VerdictRecord {
  const codes = findings.filter(({ severity }) => severity === verdict).map(({ code }) => code);
  return {
    version: 1,
    deal,
    verdict,
    codes: [...new Set(codes)],
    tableCode: last(deals)?.tableCode ?? null,
    ...(last(deals)?.calledOff && verdict !== "failed" && { calledOff: true }),
    interim: findings.some(({ check }) => OF_THE_DOWNLOAD.includes(check)),
    revised,
  };
}

/** For a failure that the receipts show by themselves, whatever the dealer sends later. */
export function failedRecord(deal: number, code: string): VerdictRecord {
  return { version: 1, deal, verdict: "failed", codes: [code], tableCode: null, interim: false, revised: 0 };
}

/** A record of a later release counts as none. */
export const usable = (record: VerdictRecord | undefined): record is VerdictRecord => record?.version === 1;

/** Tabs may judge one deal at the same time, and the one that knows less may be the last to save. */
function outranks(saved: VerdictRecord, record: VerdictRecord): boolean {
  if (saved.interim) return false;
  if (saved.verdict === "failed" || record.interim) return true;
  return record.verdict !== "failed" && saved.revised > record.revised;
}

export async function keepVerdict(shelf: Shelf, id: ReceiptId, record: VerdictRecord): Promise<void> {
  const saved = await shelf.verdict(id, record.deal);
  if (usable(saved) && (outranks(saved, record) || JSON.stringify(saved) === JSON.stringify(record))) return;
  await shelf.putVerdict(id, record);
}

/** Whether the receipt may have a deal whose verdict is owed. It spares replaying the others. */
export async function unsettled(shelf: Shelf, receipt: ReceiptRecord): Promise<boolean> {
  const mark = await shelf.settled(receipt);
  return receipt.lines > (mark?.version === 1 ? mark.lines : 1);
}

/** What `Ledger.ended` would hold, found without checking anything again. */
function endedDeals(lines: readonly string[]): number[] {
  const ended: number[] = [];
  let next = 1;
  let running: number | undefined;
  for (const line of lines.map(parseLine)) {
    if ("format" in line || line.type !== "update" || line.update.index < next) continue;
    const { entry } = line.update;
    next++;
    if (entry.type === "lock") running = entry.deal;
    if (running === undefined || (entry.type !== "close" && entry.type !== "abort")) continue;
    ended.push(running);
    running = undefined;
  }
  return ended;
}

async function verdictsOf(shelf: Shelf, receipt: ReceiptRecord): Promise<SavedVerdict[]> {
  const { match, seat, dealerKey, inMidDeal, unfinishedDeal } = receipt;
  const found = new Map<number, SavedVerdict>();
  const open = inMidDeal ? unfinishedDeal : null;
  const ended = (await unsettled(shelf, receipt)) ? endedDeals(await shelf.read(receipt)) : [];
  const add = (deal: number, rest: Pick<SavedVerdict, "verdict" | "codes" | "tableCode" | "calledOff">) =>
    found.set(deal, { match, seat, dealerKey, deal, ended: deal !== open, ...rest });
  for (const deal of ended.concat(open ?? [])) add(deal, { verdict: "waiting", codes: [], tableCode: null });
  for (const { deal, verdict, codes, tableCode, calledOff } of (await shelf.verdicts(receipt)).filter(usable))
    add(deal, { verdict, codes, tableCode, ...(calledOff && { calledOff }) });
  return [...found.values()].sort((a, b) => a.deal - b.deal);
}

/**
 * Lists each deal that has ended or failed, or that the device is taking part in, with its latest verdict. The oldest
 * receipt's come first. It verifies nothing, and needs no dealer.
 */
export async function listVerdicts(options: StorageOptions = {}): Promise<SavedVerdict[]> {
  return openStore(options).transact("readonly", async (shelf) => {
    const lists: SavedVerdict[][] = [];
    for (const receipt of await shelf.list()) lists.push(await verdictsOf(shelf, receipt));
    return lists.flat();
  });
}
