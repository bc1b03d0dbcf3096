/** Lists in which order does not count, but the number of copies does. Results keep the first list's order. */

export function without(some: readonly string[], taken: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const item of taken) left.set(item, (left.get(item) ?? 0) + 1);
  return some.filter((item) => {
    const copies = left.get(item) ?? 0;
    left.set(item, copies - 1);
    return copies <= 0;
  });
}

export const common = (some: readonly string[], more: readonly string[]): string[] =>
  without(some, without(some, more));

/** As many copies of each item as the list that has more of it. */
export const union = (some: readonly string[], more: readonly string[]): string[] => [
  ...some,
  ...without(more, some),
];

export const alike = (some: readonly string[], more: readonly string[]): boolean =>
  some.length === more.length && without(some, more).length === 0;
