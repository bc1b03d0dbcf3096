/** What a saved file can turn out to be. */

/** The kinds that are read further. */
const USEFUL = ["bundle", "receipt", "times", "evidence", "bluffking"] as const;
export type UsefulKind = (typeof USEFUL)[number];

export const isUseful = (kind: FileKind): kind is UsefulKind => USEFUL.some((each) => each === kind);

export type OtherKind =
  | "bluffking-older"
  | "tenhou"
  | "mahjong-soul"
  | "definition"
  | "secret-key"
  | "key"
  | "report"
  | "login-page"
  | "error-reply"
  | "web-page"
  | "picture"
  | "video"
  | "pdf"
  | "office"
  | "other-archive"
  | "system"
  | "empty"
  | "note";

export type KnownKind = UsefulKind | OtherKind;

/** A file is `unreadable` if it could not be opened, or is of no known kind and may be a damaged bundle or receipt. */
export type FileKind = KnownKind | "unreadable";
