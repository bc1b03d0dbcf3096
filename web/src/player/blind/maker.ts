/** Makes a blind deal's lines and messages. The deal may go on meanwhile, so each reads it before its first wait. */
import { fromHex, join, toBase64, toHex } from "../../crypto/bytes";
import type { ReceiptLine, SentMove, Shares } from "../../formats/messages";
import { drawSecret, randomBytesOf, type RandomBytes, type Timers } from "../platform";
import { unlessAborted, type Signal } from "../signal";
import type { KeyMessage } from "../transport";
import type { Chosen } from "./choice";
import type { Chore, Duties } from "./duties";
import type { Kind, Proof, Request } from "./proofs";
import { prove } from "./prover";

interface Means {
  match: string;
  seat: number;
  randomBytes?: RandomBytes;
  workerUrl?: string;
  timers: Timers;
  signal: Signal;
}

export class Maker {
  /** A key's proof is not saved, since any will do. It is kept so that a repeat is the same message. */
  private key?: { secret: string; message: KeyMessage };

  constructor(private readonly means: Means) {}

  async line(duties: Duties, chore: Chore): Promise<ReceiptLine> {
    const { lock, cards, mix } = duties.batch;
    const ofDeal = { match: this.means.match, deal: lock.deal };
    if (chore.type === "shares")
      return { type: "shares", ...ofDeal, ...(await this.shares(duties, chore.slots)) };
    if (chore.type === "secret") return { type: "secret", lock: chore.lock, value: await this.draw() };
    const { deck, proof } = await this.prove("shuffle", chore.lock, {
      keys: mix!.keys!,
      inputs: mix!.deck ?? cards,
    });
    return { type: "shuffle", ...ofDeal, batch: lock.batch, deck: toBase64(deck), proof: toBase64(proof) };
  }

  async proveKey(duties: Duties | undefined): Promise<void> {
    const secret = duties?.secretDue;
    if (!secret || secret === this.key?.secret) return;
    const { hash, lock } = duties.batch;
    const { key, proof } = await this.prove("key", hash, { secret: fromHex(secret) });
    const ofBatch = { match: this.means.match, deal: lock.deal, batch: lock.batch };
    this.key = { secret, message: { type: "key", ...ofBatch, key: toHex(key), proof: toBase64(proof) } };
  }

  /** The key that is due, once it has been proven. */
  keyFor({ secretDue }: Duties): KeyMessage[] {
    return this.key && this.key.secret === secretDue ? [this.key.message] : [];
  }

  async move(duties: Duties, move: SentMove, { slots, hidden, toProve }: Chosen): Promise<SentMove> {
    const choice = { ...(await this.shares(duties, toProve)), slots };
    return { ...move, cards: hidden ? [] : move.cards, choice };
  }

  private async shares({ follower, secrets }: Duties, slots: number[]): Promise<Shares> {
    const parts = await Promise.all(
      follower.replay
        .shares!.byBatch(slots)
        .map(({ batch: { hash, mix }, positions }) =>
          this.prove("shares", hash, { secret: fromHex(secrets.get(hash)!), deck: mix!.deck!, positions }),
        ),
    );
    return {
      slots,
      points: toBase64(join(parts.map(({ points }) => points))),
      proofs: toBase64(join(parts.map(({ proof }) => proof))),
    };
  }

  private async prove<K extends Kind>(
    kind: K,
    lock: string,
    rest: Omit<Request<K>, "lock" | "seat" | "random">,
  ): Promise<Proof<K>> {
    const common = { lock: fromHex(lock), seat: this.means.seat, random: fromHex(await this.draw()) };
    return prove(kind, { ...rest, ...common } as Request<K>, this.means);
  }

  private draw(): Promise<string> {
    return unlessAborted(drawSecret(randomBytesOf(this.means)), this.means.signal);
  }
}
