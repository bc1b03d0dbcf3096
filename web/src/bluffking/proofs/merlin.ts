/** Merlin transcripts (https://merlin.cool), from which the site's proofs draw their challenges. */
import { keccakP } from "@noble/hashes/sha3.js";
import { utf8 } from "../../crypto/bytes";
import { wide } from "../../crypto/group";
import { littleEndian } from "./hashing";

const RATE = 166;
const [META, DATA, CHALLENGE] = [0x12, 0x02, 0x07];

export class Merlin {
  private readonly lanes = new Uint32Array(50);
  // Every engine that runs a browser keeps numbers little-endian, as Keccak does.
  private readonly state = new Uint8Array(this.lanes.buffer);
  private position = 0;
  private begin = 0;

  constructor(label: string) {
    this.state.set([1, RATE + 2, 1, 0, 1, 96, ...utf8("STROBEv1.0.2")]);
    keccakP(this.lanes);
    this.operate(META, utf8("Merlin v1.0"));
    this.put("dom-sep", utf8(label));
  }

  put(label: string, message: Uint8Array): void {
    this.operate(META, utf8(label), littleEndian(message.length, 4));
    this.operate(DATA, message);
  }

  number(label: string, value: number): void {
    this.put(label, littleEndian(value, 8));
  }

  /** A scalar. Its 64 bytes always fit in one block. */
  challenge(label: string): bigint {
    this.operate(META, utf8(label), littleEndian(64, 4));
    this.operate(CHALLENGE);
    if (this.position > 0) this.permute();
    const value = wide(this.state.slice(0, 64));
    this.state.fill(0, 0, 64);
    this.position = 64;
    return value;
  }

  private operate(flags: number, ...parts: Uint8Array[]): void {
    const opening = Uint8Array.of(this.begin, flags);
    this.begin = this.position + 1;
    for (const part of [opening, ...parts]) {
      for (const byte of part) {
        this.state[this.position++] ^= byte;
        if (this.position === RATE) this.permute();
      }
    }
  }

  private permute(): void {
    this.state[this.position] ^= this.begin;
    this.state[this.position + 1] ^= 0x04;
    this.state[RATE + 1] ^= 0x80;
    keccakP(this.lanes);
    this.position = this.begin = 0;
  }
}
