/** The conformance layer `blind`: the parts of spec/blind.md that need no log. */
import * as blind from "../crypto/blind";
import { fromHex, toHex } from "../crypto/bytes";
import { ciphertextsOf, decodeCiphertexts } from "../crypto/deck";
import { decodeAll, decodePoint, IDENTITY } from "../crypto/group";
import { shuffleChallenges, shuffleEquations } from "../crypto/shuffle";
import { findGame } from "../games/catalogue";
import { BadGame } from "../games/game";
import { range } from "../games/lists";
import { blindCode } from "../protocol/blind/shares";
import { challenges, outcome, type Operation } from "./primitives";

interface Proof {
  lock: string;
  seat: number;
  proof: string;
}
type Key = Proof & { key: string };
type Shuffle = Proof & { keys: string[]; inputs: string; deck: string };
type Shares = Key & { positions: number[]; ciphertexts: string; points: string };

const point = (hex: string) => decodePoint(fromHex(hex))!;
const pointsOf = (hex: string, count: number) => decodeAll(fromHex(hex), count, decodePoint);

function holderOf({ lock, seat, key }: Key): blind.Holder | null {
  const decoded = decodePoint(fromHex(key));
  return decoded && { lock: fromHex(lock), seat, key: decoded };
}

/** A deck that has these ciphertexts at these positions. */
function sparseDeck(hex: string, positions: readonly number[]) {
  const points = pointsOf(hex, 2 * positions.length);
  const half = (parity: number) =>
    range(0, Math.max(...positions) + 1).map((at) => points![2 * positions.indexOf(at) + parity] ?? IDENTITY);
  return points && ciphertextsOf(half(0), half(1));
}

function shuffleOf(q: Shuffle) {
  const deck = blind.shuffledDeck(fromHex(q.lock), q.keys.map(point), q.seat, fromHex(q.deck));
  const inputs = decodeCiphertexts(fromHex(q.inputs));
  return deck && inputs && !deck.key.is0() ? ([deck, inputs, fromHex(q.proof)] as const) : null;
}

function isAllowed(definition: unknown): boolean {
  const game = findGame({ name: "custom", version: 2, options: { draws: "lanes" }, definition });
  try {
    return !!game.blindRules!();
  } catch (error) {
    if (error instanceof BadGame) return false;
    throw error;
  }
}

export const BLIND: Record<string, Operation> = {
  "blind seat-key": (q: { secret: string; lock: string }) => ({
    key: toHex(blind.seatKey(fromHex(q.secret), fromHex(q.lock)).toBytes()),
  }),
  "blind contexts": (q: { lock: string; seat: number; keys: string[] }) => ({
    seat_context: toHex(blind.seatContext(fromHex(q.lock), q.seat)),
    shuffler_context: toHex(blind.shufflerContext(fromHex(q.lock), q.keys.map(point), q.seat)),
    joint_key: toHex(blind.jointKey(q.keys.map(point)).toBytes()),
  }),
  "blind verify-key": (q: Key) => {
    const holder = holderOf(q);
    return outcome(holder && !holder.key.is0() && blind.keyEquations(holder, fromHex(q.proof)));
  },
  "blind key-challenges": (q: Key) =>
    challenges([
      blind.keyStatement(holderOf(q)!).absorb("masks", fromHex(q.proof).subarray(0, 32)).challenge("c"),
    ]),
  "blind verify-shuffle": (q: Shuffle) => {
    const shuffle = shuffleOf(q);
    return outcome(shuffle && shuffleEquations(...shuffle));
  },
  "blind shuffle-challenges": (q: Shuffle) => challenges(shuffleChallenges(...shuffleOf(q)!)),
  "blind verify-shares": (q: Shares) => {
    const [holder, deck] = [holderOf(q), sparseDeck(q.ciphertexts, q.positions)];
    const shares = pointsOf(q.points, q.positions.length);
    return outcome(
      holder && deck && shares && blind.sharesEquations(holder, deck, q.positions, shares, fromHex(q.proof)),
    );
  },
  "blind shares-challenges": (q: Shares) => {
    const { bytes } = sparseDeck(q.ciphertexts, q.positions)!;
    const shares = pointsOf(q.points, q.positions.length)!;
    const { transcript, weights } = blind.sharesStatement(holderOf(q)!, bytes, q.positions, shares);
    return challenges([
      ...weights,
      transcript.absorb("masks", fromHex(q.proof).subarray(0, 64)).challenge("c"),
    ]);
  },
  "blind open": (q: { ciphertext: string; shares: string[]; cards: number[] }) => ({
    card: blind.openCard(sparseDeck(q.ciphertext, [0])!, 0, q.shares.map(point), q.cards),
  }),
  "blind table-code": (q: { lock: string; keys: string[]; logged: { slot: number; point: string }[][] }) => {
    const given = q.logged.map((shares) => new Map(shares.map((each) => [each.slot, fromHex(each.point)])));
    const keys = q.keys.map((key) => fromHex(key));
    return { table_code: blindCode(q.lock, keys, given) };
  },
  "blind definition": (q: { definition: unknown }) => ({ allowed: isAllowed(q.definition) }),
};
