import { sha512 } from "@noble/hashes/sha2.js";
import { frame, utf8 } from "./bytes";
import { wide } from "./group";

/** The Fiat-Shamir transcript from which a proof's challenges come. */
export class Transcript {
  private readonly state = sha512.create();

  constructor(kind: string) {
    this.state.update(frame("transcript", utf8(kind)));
  }

  absorb(label: string, data: Uint8Array): this {
    this.state.update(frame(label, data));
    return this;
  }

  challenge(name: string): bigint {
    this.absorb("challenge", utf8(name));
    return wide(this.hash());
  }

  hash(): Uint8Array {
    return this.state.clone().digest();
  }
}
