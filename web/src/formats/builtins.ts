/** What came into the language after ES2020, to which the library keeps. */

export function last<T>(list: readonly T[]): T | undefined {
  return list[list.length - 1];
}

/** Unlike `list[index]`, its type admits that there may be none. */
export function itemAt<T>(list: readonly T[], index: number): T | undefined {
  return list[index];
}

export function hasOwn(value: object, key: string): boolean {
  return Object.prototype.hasOwnProperty.call(value, key);
}
