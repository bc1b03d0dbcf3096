/**
 * - `storage`: the receipt could not be read or saved, so the player has not acted.
 * - `randomness`: the device gave no usable random bytes, so the player has not committed.
 * - `transport`: a message, an update or a bundle did not get through.
 * - `ignored-update`: an update was malformed, badly signed, or for another match, seat, dealer key, definition or mode.
 * - `dealer-failed`: a signed update broke the protocol, so the player sends nothing more.
 * - `bad-bundle`: the dealer's bundle is unusable, so the deal has no verdict.
 * - `bad-call`: the caller's arguments are malformed, or the call is not possible now.
 */
export type PlayerErrorCode = keyof typeof TEXTS;

const TEXTS = {
  storage: {
    en: "This device cannot save your receipt, so it is not taking part in the shuffle.",
    zh: "本设备无法保存你的回执，因此没有参与洗牌。",
  },
  randomness: {
    en: "This device cannot make secure random numbers, so it is not taking part in the shuffle.",
    zh: "本设备无法生成安全的随机数，因此没有参与洗牌。",
  },
  transport: { en: "The request to the dealer failed.", zh: "向发牌方发出的请求失败了。" },
  "ignored-update": {
    en: "An update was ignored, because it is not the dealer's word to your seat.",
    zh: "有一条更新不是发牌方发给你这个座位的，已忽略。",
  },
  "dealer-failed": {
    en: "The dealer broke the protocol. Keep your receipt, and stop playing this match.",
    zh: "发牌方违反了协议。请保留回执，并停止这场比赛。",
  },
  "bad-bundle": {
    en: "The dealer's bundle cannot be used, so the deal is not verified.",
    zh: "发牌方的证明文件无法使用，这一局未能验证。",
  },
  "bad-call": { en: "The player cannot do that.", zh: "无法执行这个操作。" },
};

/** Whatever the player throws or reports. `text` is for the user, and `message` adds the cause. */
export class PlayerError extends Error {
  override readonly name = "PlayerError";
  declare cause?: unknown;
  readonly code: PlayerErrorCode;
  readonly text: { readonly en: string; readonly zh: string };

  constructor(code: PlayerErrorCode, cause: unknown) {
    super(`${TEXTS[code].en} (${cause instanceof Error ? cause.message : String(cause)})`);
    // Error's own option for this came after ES2020.
    Object.defineProperty(this, "cause", { value: cause, writable: true, configurable: true });
    this.code = code;
    this.text = TEXTS[code];
  }
}

/** Gives a foreign error this code, and leaves the player's own as they are. */
export function asPlayerError(code: PlayerErrorCode, cause: unknown): PlayerError {
  return cause instanceof PlayerError ? cause : new PlayerError(code, cause);
}
