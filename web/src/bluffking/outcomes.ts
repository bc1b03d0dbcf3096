/** Short ways to write a finding that names no card. Its advice is added by its code, in `words.ts`. */
import { text } from "../games/text";
import type { Outcome } from "../typed/compare";

export const outcome = (code: string, severity: Outcome["severity"], en: string, zh: string): Outcome => ({
  code,
  severity,
  text: text(en, zh),
  advice: null,
  cards: [],
});

export const gap = (code: string, en: string, zh: string): Outcome => outcome(code, "incomplete", en, zh);

export const failure = (code: string, en: string, zh: string): Outcome => outcome(code, "failed", en, zh);
