import { frame, join, sha512, utf8 } from "./bytes";
import { wideAll } from "./group";

/** The Fiat-Shamir transcript from which a proof's challenges come. It keeps its bytes, so either back end can hash them. */
export class Transcript {
  private readonly frames: Uint8Array[];

  constructor(kind: string) {
    this.frames = [frame("transcript", utf8(kind))];
  }

  absorb(label: string, data: Uint8Array): this {
    this.frames.push(frame(label, data));
    return this;
  }

  challenge(name: string): bigint {
    return this.challenges(name, 1)[0];
  }

  /** As `count` calls of `challenge`, but in one pass over the transcript. */
  challenges(name: string, count: number): bigint[] {
    const asked: Uint8Array[] = new Array(count).fill(frame("challenge", utf8(name)));
    const hashes = sha512(join(this.frames), ...asked);
    this.frames.push(join(asked));
    return wideAll(hashes.subarray(64));
  }

  hash(): Uint8Array {
    return sha512(join(this.frames));
  }
}
