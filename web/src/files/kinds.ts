/** What a saved file can turn out to be. */

/** The kinds that are read further. */
export type UsefulKind = "bundle" | "receipt" | "times" | "evidence" | "bluffking";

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
  | "note"
  /** It could not be opened, or is none of the above and may be a damaged bundle or receipt. */
  | "unreadable";

export type FileKind = UsefulKind | OtherKind;
