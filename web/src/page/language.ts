/** The language that the page speaks. */
import type { Text } from "../games/text";

export type Language = keyof Text;
export const LANGUAGE_TAGS = { en: "en", zh: "zh-Hans" };

const preferred = globalThis.navigator?.languages?.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "en";
export let language: Language = /^zh/i.test(preferred) ? "zh" : "en";

export function switchLanguage(): void {
  language = language === "en" ? "zh" : "en";
}

/** Picks the reader's words. */
export function say(text: Text): string;
export function say(en: string, zh: string): string;
export function say(text: Text | string, zh?: string): string {
  return typeof text === "string" ? (language === "en" ? text : zh!) : text[language];
}
