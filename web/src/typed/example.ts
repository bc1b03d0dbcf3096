import { text, type Text } from "../games/text";
import { shortNames, type Deck } from "./names";

/** A few of the deck's cards as a player could type them. With `deal`, it starts with that number. */
export function exampleFor(deck: Deck, hasBoard: boolean, deal?: number): Text {
  const faces = [...new Set(deck.faces)];
  const spread = [0.9, 0.6, 0.1, 0.3, 0.45].map((share) => faces[Math.floor(share * faces.length)]);
  const named = (some: string[]): Text => {
    const { en, zh } = shortNames(deck, [...new Set(some)]);
    // Suit signs are hard to find on a phone's keyboard.
    const letters = en.replace(/[♠♥♦♣]/g, (sign) => "shdc"["♠♥♦♣".indexOf(sign)]);
    const words = zh.replace(/[♠♥♦♣]/g, (sign) => ["黑桃", "红桃", "方块", "梅花"]["♠♥♦♣".indexOf(sign)]);
    return deck.faces.some((face) => /[♠♥♦♣]/.test(face)) ? text(en, zh) : text(letters, words);
  };
  const [own, table] = [named(spread.slice(0, hasBoard ? 2 : 3)), named(spread.slice(2))];
  const start = deal === undefined ? text("", "") : text(`${deal}: `, `第${deal}局：`);
  return hasBoard
    ? text(`${start.en}${own.en} table: ${table.en}`, `${start.zh}${own.zh} 桌面：${table.zh}`)
    : text(start.en + own.en, start.zh + own.zh);
}
