/** The command's flags. */
import { parseArgs } from "node:util";

export const USAGE = `Usage: npm run example -- [OPTIONS]

  --host ADDRESS     The address to listen on. [127.0.0.1]
  --port N           0 picks a free one. [0]
  --dealer URL       Use this running service, and start none.
  --token-file FILE  Holds that service's operator token, or one with the right "deal".
  --draws MODE       lanes or fresh. A blind room always has lanes. [lanes]
  --turn-seconds N   The time that a person has for a move. [45]
  --stall-seconds N  The time that a device in a blind room has to answer. [15]
  --pace N           The milliseconds before a bot's move or a street. [700]
  --rooms N          The most rooms at one time. [100]
  --idle-minutes N   A room closes after so long without a visit or a move. [30]`;

const text = (fallback: string) => ({ type: "string", default: fallback }) as const;

/** Throws an error that names the flag. */
export function readOptions() {
  const { values } = parseArgs({
    options: {
      help: { type: "boolean", short: "h" },
      host: text("127.0.0.1"),
      port: text("0"),
      dealer: { type: "string" },
      "token-file": { type: "string" },
      draws: text("lanes"),
      "turn-seconds": text("45"),
      "stall-seconds": text("15"),
      pace: text("700"),
      rooms: text("100"),
      "idle-minutes": text("30"),
    },
  });
  function whole(flag: keyof typeof values, least: number, most: number): number {
    const value = /^\d+$/.test(String(values[flag])) ? Number(values[flag]) : NaN;
    if (value >= least && value <= most) return value;
    throw new Error(`--${flag} must be a whole number from ${least} to ${most}`);
  }
  const { help, host, dealer, "token-file": tokenFile } = values;
  const draws = (["lanes", "fresh"] as const).find((each) => each === values.draws);
  if (!draws) throw new Error("--draws must be lanes or fresh");
  if (!host) throw new Error("--host must name an address");
  if (!dealer !== !tokenFile) throw new Error("--dealer and --token-file go together");
  if (dealer && !/^https?:\/\/[^/]/.test(dealer))
    throw new Error("--dealer must start with http:// or https://");
  return {
    help,
    host,
    port: whole("port", 0, 65535),
    running: dealer && tokenFile ? { url: dealer.replace(/\/+$/, ""), tokenFile } : undefined,
    settings: {
      draws,
      turnSeconds: whole("turn-seconds", 1, 3600),
      stallSeconds: whole("stall-seconds", 1, 3600),
      paceMilliseconds: whole("pace", 0, 10_000),
      mostRooms: whole("rooms", 1, 1000),
      idleMinutes: whole("idle-minutes", 1, 10_000),
    },
  };
}
