import { Refusal, refuse } from "../formats/refusal";

export const MIB = 2 ** 20;
export const SIZE_LIMIT = 256 * MIB;

export interface SavedFile {
  name: string;
  bytes: Uint8Array;
}

/** A refusal that knows its file. The name is kept apart so that it can be shown as the user's text. */
export class FileRefusal extends Refusal {
  constructor(
    readonly file: string,
    text: Refusal["text"],
  ) {
    super(text);
  }
}

/** Unlike damage to one entry, this refuses the whole of the file that was given. */
export class OverLimit extends Refusal {}

export function tooLarge(): never {
  throw new OverLimit({
    en: "It is too large: the limit is 256 MiB for all the files together, packed or unpacked.",
    zh: "文件太大：所有文件加起来，解压前后都不能超过 256 MiB。",
  });
}

export function tooMany(): never {
  throw new OverLimit({
    en: "There are too many files in archives: the limit is 40,000 in all.",
    zh: "压缩包里的文件太多：总共最多 40,000 个。",
  });
}

/** Gives what `work` gives, or the refusal that it throws. */
export function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function damaged(): never {
  refuse("The archive is damaged or cut short.", "压缩包已损坏或不完整。");
}

/** Runs `work`, and puts the file's name on any refusal that has none yet. */
export function naming<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal && !(error instanceof FileRefusal)
      ? new FileRefusal(name, error.text)
      : error;
  }
}

export function startsWith(bytes: Uint8Array, ...mark: number[]): boolean {
  return mark.every((byte, index) => bytes[index] === byte);
}
