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

export function tooLarge(): never {
  refuse(
    "The file is too large: the limit is 256 MiB, packed or unpacked.",
    "文件太大：解压前后都不能超过 256 MiB。",
  );
}

export function damaged(): never {
  refuse("The archive is damaged or cut short. Download it again.", "压缩包已损坏或不完整，请重新下载。");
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
