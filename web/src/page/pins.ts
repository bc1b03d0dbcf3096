/** Reads a key, hash or seed that was pasted from a chat or a web page. */
import { refuse } from "../formats/refusal";
import type { Text } from "../games/text";

/** Drops what cannot be seen, and folds full-width forms and capitals. */
export const cleaned = (pasted: string): string =>
  pasted
    .normalize("NFKC")
    .replace(/[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .toLowerCase();

export const isHash = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);

/** Gives each run of 64 digits, and throws `Refusal` for anything else. `name` is the field's. */
export function hashesIn(pasted: string, name: Text, most = Infinity): string[] {
  const text = cleaned(pasted);
  const all = text.match(/.{1,64}/gu) ?? [];
  if (all.length > most || !all.every(isHash))
    refuse(
      `${name.en}: this must be 64 characters, each 0 to 9 or a to f. You entered ${text.length}. Paste it again, or clear it.`,
      `${name.zh}应为 64 位，只含数字 0–9 和字母 a–f，你填了 ${text.length} 位。请重新粘贴，或将其清除。`,
    );
  return all;
}

/** Enough of a key or id to tell it from another at a glance. */
export const shortened = (hex: string): string =>
  hex.length > 16 ? `${hex.slice(0, 8)}…${hex.slice(-4)}` : hex;
