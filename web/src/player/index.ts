/** fairdeal's player for web clients, and for apps that supply what a browser would. Everything exported here is a stable interface. */
export type { Entry, SentMove, Update } from "../formats/messages";
export type { Report } from "../verifier";
export { catchUp, type CatchUpOptions } from "./catch-up";
export { PlayerError, type PlayerErrorCode } from "./errors";
export { httpTransport, type HttpTransportOptions } from "./http";
export type { KeyValueStorage } from "./key-value/storage";
export type { RandomBytes, Timers } from "./platform";
export { joinMatch, type Move, type Player, type PlayerOptions } from "./player";
export { exportReceipt, exportWallet, exportWalletBytes, listDeals, listReceipts } from "./receipts";
export type { SavedDeal, SavedReceipt } from "./receipts";
export type { HttpRequest, HttpResponse, RequestFunction } from "./request";
export type { Signal } from "./signal";
export { joinSitting, type Sitting, type SittingOptions } from "./sitting";
export type { Place } from "./sitting/routes";
export type { StorageOptions } from "./store";
export type { ContributionMessage, Delivery, Transport } from "./transport";
export { listVerdicts, type SavedVerdict } from "./verdicts";
export type { DealView, Offer, Pile } from "./view";
