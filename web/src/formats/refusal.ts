import type { Text } from "../games/text";

/** A file that cannot be judged. It is no verdict, and accuses nobody. */
export class Refusal extends Error {
  constructor(readonly text: Text) {
    super(text.en);
    this.name = "Refusal";
  }
}

export function refuse(en: string, zh: string): never {
  throw new Refusal({ en, zh });
}

/** Runs `read`, and says in any refusal where it was met. */
export function within<T>(place: Text, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse(`${place.en}: ${error.text.en}`, `${place.zh}：${error.text.zh}`);
  }
}
