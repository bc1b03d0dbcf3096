/** Answers one request of spec/conformance.md. */
import { Refusal } from "../formats/refusal";
import { answerRules } from "../games/conformance";
import { byCodePoint } from "../games/lists";
import { judgeEvidence, verify, type ShownCard } from "../verifier";
import { BLIND } from "./blind";
import { PRIMITIVES, type Operation } from "./primitives";
import { answerWallet } from "./wallet";

export interface VerifyRequest {
  bundles: string[];
  receipt: string | null;
  deal: number | null;
  dealer_key: string | null;
  game_hash?: string | null;
}

function reportOn({ bundles, receipt, deal, dealer_key, game_hash }: VerifyRequest) {
  return verify({
    bundles,
    receipt: receipt ?? undefined,
    deal: deal ?? undefined,
    dealerKey: dealer_key ?? undefined,
    gameHash: game_hash ?? undefined,
  });
}

function answerVerify(request: VerifyRequest) {
  const { verdict, deals, findings } = reportOn(request);
  const listed = findings.filter(({ check, code }) => check !== null || code === "cards-exposed");
  const distinct = new Map(listed.map(({ code, deal }) => [`${code} ${deal}`, { code, deal }]));
  const cards = deals.map(({ deal, dealt, drawn }) => ({ deal, dealt: [...dealt].sort(byCodePoint), drawn }));
  return {
    verdict,
    deals: deals.map(({ deal, verdict }) => ({ deal, verdict })),
    findings: [...distinct.values()].sort(
      (a, b) => byCodePoint(a.code, b.code) || (a.deal ?? 0) - (b.deal ?? 0),
    ),
    cards: verdict === "verified" ? cards : [],
  };
}

function answerRemarks(request: VerifyRequest) {
  const { verdict, deals, findings } = reportOn(request);
  const remarks = findings.filter(({ check }) => check === null);
  const distinct = new Map(
    remarks.map(({ code, deal, seat }) => [`${code} ${deal} ${seat}`, { code, deal, seat }]),
  );
  return {
    verdict,
    remarks: [...distinct.values()].sort(
      (a, b) =>
        byCodePoint(a.code, b.code) || (a.deal ?? 0) - (b.deal ?? 0) || (a.seat ?? -1) - (b.seat ?? -1),
    ),
    table_codes: deals.flatMap(({ deal, tableCode }) => (tableCode ? [{ deal, code: tableCode }] : [])),
  };
}

function answerCards(request: VerifyRequest) {
  // No face is empty, so the empty word puts null first.
  const inOrder = (a: (string | null)[], b: (string | null)[]) =>
    a.map((part, i) => byCodePoint(part ?? "", b[i] ?? "")).find((order) => order !== 0) ?? 0;
  const deals = reportOn(request).deals.map(({ deal, shown, fault }) => {
    const of = (wanted: ShownCard["kind"]) =>
      shown.filter(({ kind }) => kind === wanted).map(({ face, proof, trueFace }) => [face, proof, trueFace]);
    return {
      deal,
      dealt: of("dealt").sort(inOrder),
      drawn: of("drawn"),
      received: of("received").sort(inOrder),
      glimpsed: of("glimpsed").sort(inOrder),
      fault: fault && { check: fault.check, index: fault.index, logged: fault.logged, due: fault.due },
    };
  });
  return { deals };
}

function answerEvidence({ text }: { text: string }) {
  const { code } = judgeEvidence(text);
  return { result: code ? "holds" : "unproven", code };
}

function orRefused(operation: Operation, refused: unknown): Operation {
  return (input) => {
    try {
      return operation(input);
    } catch (error) {
      if (error instanceof Refusal) return refused;
      throw error;
    }
  };
}

const OPERATIONS = new Map<string, Operation>([
  ...Object.entries({ ...PRIMITIVES, ...BLIND }),
  ["rules", answerRules],
  ["verify", orRefused(answerVerify, { verdict: "refused", deals: [], findings: [], cards: [] })],
  ["remarks", answerRemarks],
  ["cards", answerCards],
  ["wallet", answerWallet],
  ["evidence", orRefused(answerEvidence, { result: "refused", code: null })],
]);

/** Gives null for a layer or an operation that it does not know. */
export function answer(layer: string, input: { op?: string }): unknown {
  return OPERATIONS.get(input.op ? `${layer} ${input.op}` : layer)?.(input as never) ?? null;
}
