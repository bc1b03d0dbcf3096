/**
 * Compares all the files of a match, which no one call of the verifier does. A dealer could give each seat, or each of
 * a player's devices, a history of its own that verifies alone (spec/wallet.md, "Verifying a wallet").
 */
import { judgeEvidence, type MadeEvidence } from "../verifier";
import {
  claimsOf,
  evidenceText,
  isExport,
  isGenuine,
  isUpdate,
  type Statement,
} from "../verifier/evidence/statements";
import { grouped } from "./group";
import type { Entry } from "./sort";

type File = Entry<"bundle"> | Entry<"receipt">;

export interface Contradiction {
  check: number;
  files: File[];
  evidence: MadeEvidence;
}

const headerOf = (file: File) => (file.kind === "bundle" ? file.bundle : file.receipt).header;

function statementsOf(file: File): Statement[] {
  if (file.kind === "receipt")
    return [file.receipt.start, ...file.receipt.lines].flatMap((line) =>
      "update" in line ? line.update : [],
    );
  const { header, seat, deals } = file.bundle;
  return deals.map((deal) => ({ header, seat, deal }));
}

/** What each statement says the log has at an index, and what an update says that its seat was told there. */
function* sayings(file: File) {
  for (const by of statementsOf(file)) {
    for (const { index, head } of claimsOf(by))
      yield { file, by, index, about: `${index}`, says: head, check: index === 0 ? 2 : 43 };
    if (isUpdate(by))
      yield {
        file,
        by,
        index: by.index,
        about: `${by.index}/${by.seat}`,
        says: JSON.stringify(by.note),
        check: 42,
      };
  }
}

function toEvidence(statements: Statement[], match: string, dealerKey: string): MadeEvidence {
  const text = evidenceText(statements, match, dealerKey);
  const { code, deal, disclosed, sets } = judgeEvidence(text);
  return { result: "made", text, code: code!, deal, dealerKey, match, disclosed, sets };
}

/** Gives the earliest two statements in these files of one match that differ, and that this key signed. */
export function findContradiction(files: readonly File[], dealerKey: string): Contradiction | null {
  const { match } = headerOf(files[0]);
  // Signatures are slow to check, so only those of statements that differ are looked at.
  const checked = new Map<Statement, boolean>();
  const genuine = ({ by }: { by: Statement }) => {
    if (!checked.has(by)) checked.set(by, isGenuine(by, match, dealerKey));
    return checked.get(by)!;
  };
  const all = files
    .filter((file) => headerOf(file).dealer_key === dealerKey)
    .flatMap((file) => [...sayings(file)])
    // An update discloses fewer cards than an export.
    .sort((a, b) => a.index - b.index || Number(isExport(a.by)) - Number(isExport(b.by)));
  for (const group of grouped(all, ({ about }) => about).values()) {
    const versions = [...grouped(group, ({ says }) => says).values()];
    const pair = versions.length > 1 ? versions.flatMap((each) => each.find(genuine) ?? []).slice(0, 2) : [];
    if (pair.length < 2) continue;
    const evidence = toEvidence(
      pair.map(({ by }) => by),
      match,
      dealerKey,
    );
    return { check: pair[0].check, files: pair.map(({ file }) => file), evidence };
  }
  return null;
}
