/** An entry is what a player types for one deal: perhaps its number, the own cards, and others after "table:". */
import { refuse, within } from "../formats/refusal";
import { text } from "../games/text";
import { printable, type Deck } from "./names";
import { readCards } from "./reading";

const DEAL = /^\s*(?:(?:deal\s*)?(\d{1,9})\s*:|第\s*(\d{1,9})\s*局\s*:?)/i;
const TABLE = /(?:table|桌面)\s*:/i;

/** Everything typed for one deal, in its order. */
export interface Typed {
  own: string[];
  table: string[];
}

/** Cuts a text box's content into entries. A line starts another only if it starts with a deal's number. */
export function typedEntries(box: string): string[] {
  const entries: string[] = [];
  for (const line of box.split(/[\r\n]+/).filter((each) => each.trim())) {
    if (entries.length === 0 || DEAL.test(line.normalize("NFKC"))) entries.push(line);
    else entries[entries.length - 1] += ` ${line}`;
  }
  return entries;
}

function brief(entry: string): string {
  const characters = [...entry];
  return printable(characters.length <= 60 ? entry : `${characters.slice(0, 60).join("")}...`);
}

function dealOf(entry: string, numbers: readonly number[]): [number: number, rest: string] {
  if (numbers.length === 0) refuse("there is no deal to compare it with", "没有可供比对的牌局");
  const normal = entry.normalize("NFKC");
  const named = DEAL.exec(normal);
  if (!named && numbers.length > 1)
    refuse(
      `say which deal these cards are from by starting with its number, as in "${numbers[0]}: ${brief(entry)}"`,
      `请在开头写明这些牌属于第几局，例如“第${numbers[0]}局：${brief(entry)}”`,
    );
  if (!named) return [numbers[0], normal];
  const number = Number(named[1] ?? named[2]);
  if (!numbers.includes(number))
    refuse(`deal ${number} is not among the deals checked`, `所验证的牌局中没有第 ${number} 局`);
  return [number, normal.slice(named[0].length)];
}

/** The cards by deal, among the deals of `numbers`. Several entries for one deal add up. Throws `Refusal`. */
export function readEntries(
  entries: readonly string[],
  deck: Deck,
  numbers: readonly number[],
): Map<number, Typed> {
  const typed = new Map<number, Typed>();
  for (const entry of entries) {
    within(text(`You typed "${brief(entry)}"`, `你输入的“${brief(entry)}”`), () => {
      const [number, rest] = dealOf(entry, numbers);
      const [own, ...table] = rest.split(TABLE).map((part) => readCards(part, deck));
      if (own.length + table.flat().length === 0) refuse("it names no card", "其中没有写任何牌");
      const before = typed.get(number) ?? { own: [], table: [] };
      typed.set(number, { own: before.own.concat(own), table: before.table.concat(...table) });
    });
  }
  return typed;
}
