/** Words for a person, in each language that the reports speak. */
export interface Text {
  en: string;
  zh: string;
}

export const text = (en: string, zh: string): Text => ({ en, zh });

export const joined = (parts: readonly Text[], between = text("; ", "；")): Text =>
  text(parts.map(({ en }) => en).join(between.en), parts.map(({ zh }) => zh).join(between.zh));
