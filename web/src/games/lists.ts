/** Small helpers for lists and plain objects. */
import { hasOwn } from "../formats/builtins";

/** `from`, `from + step`, … below `to`. */
export function range(from: number, to: number, step = 1): number[] {
  return Array.from({ length: Math.max(0, Math.ceil((to - from) / step)) }, (_, i) => from + i * step);
}

export const ascending = (numbers: readonly number[]): number[] => [...numbers].sort((a, b) => a - b);

export const repeat = <T>(item: T, times: number): T[] => new Array<T>(times).fill(item);

export const count = <T>(items: readonly T[], item: T): number => items.filter((x) => x === item).length;

export const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

export const allSame = <T>(items: readonly T[]): boolean => items.every((x) => x === items[0]);

export const isInteger = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

export function isPermutation(value: unknown, size: number): value is number[] {
  return Array.isArray(value) && value.length === size && range(0, size).every((i) => value.includes(i));
}

/** Whether `value` is an object with these keys and no others. */
export function hasExactly(value: unknown, keys: readonly string[]): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return Object.keys(value).length === keys.length && keys.every((key) => hasOwn(value, key));
}

/** What is left of `items` when each of `taken` has removed one that equals it. */
export function without<T>(items: readonly T[], taken: readonly T[]): T[] {
  const toTake = new Map<T, number>();
  for (const item of taken) toTake.set(item, (toTake.get(item) ?? 0) + 1);
  return items.filter((item) => {
    const copies = toTake.get(item) ?? 0;
    toTake.set(item, copies - 1);
    return copies <= 0;
  });
}

/** Sorts by code point, which the UTF-16 of a plain comparison does not. */
export function byCodePoint(a: string, b: string): number {
  const [x, y] = [a, b].map((word) => [...word].map((character) => character.codePointAt(0)!));
  const at = x.findIndex((point, i) => point !== y[i]);
  return at < 0 ? x.length - y.length : x[at] - (y[at] ?? -1);
}
