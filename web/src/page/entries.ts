/** What a player types about one match or BluffKing hand. Each keeps its own entries, which go when its files go. */
import { text as t, type Text } from "../games/text";
import type { BluffKingResult, MatchResult, PileOptions, PileResult } from "../pile";
import { typedEntries, typedExample } from "../typed";
import { element, find } from "./dom";
import { say } from "./language";
import { cleaned, hashesIn, shortened } from "./pins";
import { FORM } from "./form-words";
import { Refusal } from "../formats/refusal";
import { seatName } from "./words";

export const ENTRY_FIELDS = ["seen", "commitments", "seeds", "seat"] as const;
type Entries = Record<(typeof ENTRY_FIELDS)[number], string>;
export type Subject = MatchResult | BluffKingResult;

const blank = (): Entries => ({ seen: "", commitments: "", seeds: "", seat: "" });
const idOf = (subject: Subject) =>
  "hand" in subject ? `hand ${subject.hand}` : `match ${subject.report.match} ${subject.report.seat}`;

let subjects = new Map<string, { subject: Subject; entries: Entries }>();
/** The one that the fields show. */
let chosen = "";

function nameOf(subject: Subject): string {
  const title = say(subject.report.game.title);
  if ("hand" in subject) return `BluffKing · ${title} · ${shortened(subject.hand)}`;
  const { match, seat } = subject.report;
  return [title, shortened(match), ...(seat === null ? [] : [seatName(seat)])].join(" · ");
}

export function showEntries(): void {
  const current = subjects.get(chosen);
  const ids = [...subjects.keys()];
  const select = find<HTMLSelectElement>("subject");
  select.replaceChildren(
    ...Array.from(subjects.values(), ({ subject }) => element("option", {}, nameOf(subject))),
  );
  select.selectedIndex = ids.indexOf(chosen);
  select.onchange = () => {
    chosen = ids[select.selectedIndex];
    showEntries();
  };
  find("remembered").hidden = !current;
  find("subjects").hidden = ids.length < 2;
  if (!current) return;
  const { subject, entries } = current;
  find("bluffking").hidden = !("hand" in subject);
  find("remembered-title").textContent = say("hand" in subject ? FORM.bluffking : FORM.remembered);
  find("seen-hint").textContent = say("hand" in subject ? FORM.handHint : FORM.seenHint);
  const example: Text | null = "hand" in subject ? subject.report.game.example : typedExample(subject.report);
  find<HTMLTextAreaElement>("seen").placeholder = example ? say(example) : "";
  for (const id of ENTRY_FIELDS) {
    const field = find<HTMLTextAreaElement>(id);
    if (field.value !== entries[id]) field.value = entries[id];
  }
}

/** Null says that there are no files. */
export function fitEntries(pile: PileResult | null): void {
  const all = pile ? [...pile.bluffking, ...pile.matches.filter(({ role }) => role === "counted")] : [];
  subjects = new Map(
    all.map((subject) => [
      idOf(subject),
      { subject, entries: subjects.get(idOf(subject))?.entries ?? blank() },
    ]),
  );
  if (!subjects.has(chosen)) chosen = all.length > 0 ? idOf(all[0]) : "";
  showEntries();
}

export function chooseSubject(subject: Subject): void {
  chosen = idOf(subject);
  showEntries();
}

/** Notes what the fields hold. */
export function keepEntries(): void {
  const current = subjects.get(chosen);
  if (current) for (const id of ENTRY_FIELDS) current.entries[id] = find<HTMLTextAreaElement>(id).value;
}

/** The typed cards that are set, each with its subject. */
export const typedCards = (): { subject: Subject; typed: string }[] =>
  [...subjects.values()].flatMap(({ subject, entries: { seen } }) =>
    seen.trim() ? { subject, typed: seen } : [],
  );

function readSeat(typed: string): number | undefined {
  const seat = cleaned(typed);
  if (!/^\d{0,3}$/.test(seat))
    throw new Refusal(t("Your seat must be a number, such as 0.", "座位应填数字，例如 0。"));
  return seat ? Number(seat) : undefined;
}

/** Throws `Refusal` for an entry that has the wrong form. */
export function readEntries(): Pick<PileOptions, "seen" | "bluffking"> {
  const all = [...subjects.values()];
  return {
    seen: all.flatMap(({ subject, entries }) =>
      "hand" in subject
        ? []
        : { match: subject.report.match, seat: subject.report.seat, typed: typedEntries(entries.seen) },
    ),
    bluffking: all.flatMap(({ subject, entries }) =>
      "hand" in subject
        ? {
            hand: subject.hand,
            commitments: hashesIn(entries.commitments, FORM.commitments),
            seeds: hashesIn(entries.seeds, FORM.seeds),
            seat: readSeat(entries.seat),
            typed: typedEntries(entries.seen),
          }
        : [],
    ),
  };
}
