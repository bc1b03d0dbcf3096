/** Tests of a parsed value's shape, from which its type follows. A refusal never repeats a value. */
import { hasOwn } from "./builtins";
import { refuse } from "./refusal";

export type Shape<T> = (value: unknown, path: string) => T;
export type Shaped<S> = S extends Shape<infer T> ? T : never;
type Fields = Record<string, Shape<unknown>>;

function wrong(path: string, en: string, zh: string): never {
  return refuse(`${path || "the content"} ${en}`, `${path || "内容"} ${zh}`);
}

function leaf<T>(test: (value: unknown) => boolean, en: string, zh: string): Shape<T> {
  return (value, path) => (test(value) ? (value as T) : wrong(path, `must be ${en}`, `应为${zh}`));
}

const inside = (path: string, key: string) => (path ? `${path}.${key}` : key);

const object = leaf<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "an object",
  "对象",
);

export const boolean = leaf<boolean>(
  (value) => typeof value === "boolean",
  "true or false",
  " true 或 false",
);

export function literal<const T extends string | number>(only: T): Shape<T> {
  return leaf(
    (value) => value === only,
    `${only}: this reader knows no other`,
    ` ${only}：本程序不认识其他值`,
  );
}

export function oneOf<const T extends string | number>(...words: T[]): Shape<T> {
  return leaf(
    (value) => words.includes(value as T),
    `one of ${words.join(", ")}`,
    ` ${words.join("、")} 之一`,
  );
}

export function integer(least: number, most = 2 ** 31 - 1): Shape<number> {
  const test = (value: unknown) => Number.isInteger(value) && least <= Number(value) && Number(value) <= most;
  return leaf(test, `an integer from ${least} to ${most}`, ` ${least} 到 ${most} 的整数`);
}

function string(test: (value: string) => boolean, en: string, zh: string): Shape<string> {
  return leaf((value) => typeof value === "string" && test(value), en, zh);
}

export function text(least: number, most: number): Shape<string> {
  const test = (value: string) =>
    least <= value.length && value.length <= 2 * most && [...value].length <= most;
  return string(test, `text of ${least} to ${most} characters`, ` ${least} 到 ${most} 个字符的文本`);
}

export function hex(bytes: number): Shape<string> {
  const test = (value: string) => value.length === 2 * bytes && /^[0-9a-f]*$/.test(value);
  return string(test, `${2 * bytes} lower-case hexadecimal digits`, ` ${2 * bytes} 位小写十六进制数`);
}

export const name = string((value) => /^[a-z][a-z0-9_-]{0,39}$/.test(value), "a lower-case name", "小写名称");

// The character before the padding must leave its spare bits zero.
const BASE64 = /^[A-Za-z0-9+/]*(?:[AQgw]==|[AEIMQUYcgkosw048]=)?$/;

export const base64 = string(
  (value) => value.length <= 262144 && value.length % 4 === 0 && BASE64.test(value),
  "canonical base64 of at most 262,144 characters",
  "不超过 262,144 个字符的规范 base64",
);

export function nullable<T>(shape: Shape<T>): Shape<T | null> {
  return (value, path) => (value === null ? null : shape(value, path));
}

/** Takes the first shape if the value has that JavaScript type, and otherwise the second. */
export function either<A, B>(
  type: "number" | "boolean" | "string",
  first: Shape<A>,
  second: Shape<B>,
): Shape<A | B> {
  return (value, path) => (typeof value === type ? first : second)(value, path);
}

export function list<T>(item: Shape<T>, most = Infinity, least = 0): Shape<T[]> {
  return (value, path) => {
    if (!Array.isArray(value)) return wrong(path, "must be a list", "应为列表");
    if (value.length < least) wrong(path, "has too few items", "的项目太少");
    if (value.length > most) wrong(path, `has more than ${most} items`, `超过 ${most} 项`);
    return [...value].map((each, index) => item(each, `${path}[${index}]`));
  };
}

export function named<T>(item: Shape<T>, most: number): Shape<Record<string, T>> {
  return (value, path) => {
    const fields = Object.entries(object(value, path));
    if (fields.length > most) wrong(path, `has more than ${most} fields`, `超过 ${most} 个字段`);
    return Object.fromEntries(
      fields.map(([key, each]) => [name(key, inside(path, "*")), item(each, inside(path, key))]),
    );
  };
}

type ShapedFields<F> = { [K in keyof F]: Shaped<F[K]> };

/** An `optional` field may be left out, and is then left out of the result too. */
export function record<F extends Fields, O extends Fields = Record<never, never>>(
  fields: F,
  optional?: O,
): Shape<ShapedFields<F> & Partial<ShapedFields<O>>> {
  const shapes = Object.entries({ ...fields, ...optional }).map(([key, shape]) => ({ key, shape }));
  return (value, path) => {
    const given = object(value, path);
    const result: Record<string, unknown> = {};
    for (const { key, shape } of shapes) {
      if (hasOwn(given, key)) result[key] = shape(given[key], inside(path, key));
      else if (hasOwn(fields, key)) wrong(inside(path, key), "is missing", "缺失");
    }
    if (Object.keys(given).length !== Object.keys(result).length)
      wrong(path, "has an unknown field", "含有未知字段");
    return result as ShapedFields<F> & Partial<ShapedFields<O>>;
  };
}

/** An object whose field `type` says which shape it has. */
export function tagged<F extends Fields>(kinds: F): Shape<Shaped<F[keyof F]>> {
  return (value, path) => {
    const { type } = object(value, path);
    if (typeof type !== "string" || !hasOwn(kinds, type))
      return wrong(inside(path, "type"), "is not a known type", "不是已知的类型");
    return kinds[type](value, path) as Shaped<F[keyof F]>;
  };
}
