/** Whose key it is. Anybody can make one, so it is the operator's only if the reader entered it. */
import type { PileResult } from "../pile";
import type { EvidenceReport, Report } from "../verifier";
import { button, type Child, element, paragraph } from "./dom";
import { goToField } from "./form";
import { say } from "./language";

export type KeyState = "pinned" | "unpinned" | "other";

export function keyState(report: Report | EvidenceReport): KeyState {
  if (!report.keyPinned) return "unpinned";
  const other =
    "findings" in report
      ? report.findings.some(({ code }) => code === "wrong-dealer-key")
      : report.result === "other-key";
  return other ? "other" : "pinned";
}

export const isPinned = (report: Report | EvidenceReport): boolean => keyState(report) === "pinned";

/** Null if nothing in the pile is signed. */
export function keyStateOfPile({ matches, evidence }: PileResult): KeyState | null {
  const states = [...matches, ...evidence].map(({ report }) => keyState(report));
  return states.includes("other") ? "other" : (states[0] ?? null);
}

export function keySentence(state: KeyState): string {
  if (state === "pinned")
    return say(
      "The files name the operator's key that you entered.",
      "文件里的公钥，正是你填写的运营方公钥。",
    );
  if (state === "other")
    return say("The files name another key than the one that you entered.", "文件里的公钥与你填写的不一致。");
  return say(
    "Who dealt is not confirmed: anybody can make a key.",
    "尚未确认是谁发的牌：任何人都能生成公钥。",
  );
}

export function keyLine(state: KeyState): Child {
  return element(
    "div",
    { class: `key-line ${state}` },
    paragraph(keySentence(state)),
    state === "unpinned" &&
      button(say("Enter the operator's key", "填写运营方的公钥"), () => goToField("key"), {
        class: "quiet",
        id: "enter-key",
      }),
  );
}
