/** What a dealer's key signed, and what that claims about the log (spec/evidence.md). */
import { exportIsSigned, headerHash, nextHead, updateIsSigned } from "../../formats/hashes";
import type { Entry, Evidence, Export, Header, Update } from "../../formats/messages";
import { firstLock } from "../exports";

export type Statement = Update | Export;

export const isExport = (statement: Statement): statement is Export => "deal" in statement;
export const isUpdate = (statement: Statement): statement is Update => !isExport(statement);

export function headerOf(statement: Statement): Header | null {
  if (isExport(statement)) return statement.header;
  return statement.entry.type === "header" ? statement.entry : null;
}

/** Whether a statement is about that match, and signed by that key. */
export function isGenuine(statement: Statement, match: string, key: string): boolean {
  const header = headerOf(statement);
  if (header && (header.match !== match || header.dealer_key !== key)) return false;
  if (isExport(statement)) return exportIsSigned(statement);
  return statement.match === match && updateIsSigned(statement, key);
}

const sizes = new WeakMap<Statement, number>();

function sizeOf(statement: Statement): number {
  if (!sizes.has(statement)) sizes.set(statement, JSON.stringify(statement).length);
  return sizes.get(statement)!;
}

/** Orders lists by their number of statements, and then by their length. */
export function bySize(a: readonly Statement[], b: readonly Statement[]): number {
  const length = (list: readonly Statement[]) => list.reduce((sum, each) => sum + sizeOf(each), 0);
  return a.length - b.length || length(a) - length(b);
}

export interface Claim {
  index: number;
  entry: Entry;
  head: string;
  by: Statement;
}

export function claimsOf(by: Statement): Claim[] {
  if (isUpdate(by)) return [{ index: by.index, entry: by.entry, head: by.head, by }];
  const claims: Claim[] = [{ index: 0, entry: by.header, head: headerHash(by.header), by }];
  const first = firstLock(by.deal);
  if (!first) return claims;
  let head = first.previous;
  for (const [place, entry] of by.deal.log.entries()) {
    head = nextHead(head, entry);
    claims.push({ index: first.index + place, entry, head, by });
  }
  return claims;
}

/** The deal of each index from which the claims lead back to a lock without a gap. */
export function dealsByIndex(claims: readonly Claim[]): Map<number, number> {
  const deals = new Map<number, number>();
  for (const { index, entry } of [...claims].sort((a, b) => a.index - b.index)) {
    const deal = entry.type === "lock" ? entry.deal : deals.get(index - 1);
    if (deal !== undefined && !deals.has(index)) deals.set(index, deal);
  }
  return deals;
}

export function evidenceText(statements: readonly Statement[], match: string, dealerKey: string): string {
  const evidence: Evidence = {
    format: "fairdeal-evidence",
    version: 1,
    dealer_key: dealerKey,
    match,
    updates: statements.filter(isUpdate),
    exports: statements.filter(isExport),
  };
  return `${JSON.stringify(evidence)}\n`;
}
