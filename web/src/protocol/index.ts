/** What a live player needs of the protocol. */
export { commitment } from "../crypto/seed";
export { headerHash, lockHash, nextHead, updateIsSigned } from "../formats/hashes";
export { canonical, parseJson, same } from "../formats/json";
export type { Entry, Header, Lock, ReceiptLine, ReceiptStart, SentMove, Update } from "../formats/messages";
export { Refusal } from "../formats/refusal";
export { codeOf, type Fault } from "./checks";
export { Follower } from "./follow";
export { headerEnding, headerFault, linkFault, openMatch, type Ending, type Match } from "./match";
export { parseBundle, parseReceipt, parseUpdate, type Receipt } from "./read";
export type { Batch } from "./replay";
export { repeatFault } from "./saved-deals";
export { SentMoves } from "./sent-moves";
