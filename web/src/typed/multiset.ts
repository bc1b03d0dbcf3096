/** Lists in which order does not count, but the number of copies does. Results keep the first list's order. */
import { without } from "../games/lists";

export const common = (some: readonly string[], more: readonly string[]): string[] =>
  without(some, without(some, more));

/** As many copies of each item as the list that has more of it. */
export const union = (some: readonly string[], more: readonly string[]): string[] => [
  ...some,
  ...without(more, some),
];

export const alike = (some: readonly string[], more: readonly string[]): boolean =>
  some.length === more.length && without(some, more).length === 0;
