/** fairdeal's player for web clients. Everything exported here is a stable interface. */
export type { Entry, SentMove, Update } from "../formats/messages";
export type { Report } from "../verifier";
export { catchUp, type CatchUpOptions } from "./catch-up";
export { PlayerError, type PlayerErrorCode } from "./errors";
export { httpTransport, type HttpTransportOptions } from "./http";
export { joinMatch, type Move, type Player, type PlayerOptions } from "./player";
export {
  exportReceipt,
  exportWallet,
  listReceipts,
  type SavedReceipt,
  type StorageOptions,
} from "./receipts";
export type { ContributionMessage, Delivery, Transport } from "./transport";
export type { DealView, Offer, Pile } from "./view";
