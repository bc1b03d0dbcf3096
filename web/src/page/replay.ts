/** Steps through a deal, with the hands and the table as far as the player may see them. */
import type { SetName } from "../games/decks";
import { sortFaces } from "../games/faces";
import type { Input, Report } from "../verifier";
import type { DealReplay, ReplayStep } from "../verifier";
import { cardRow } from "./cards";
import { button, type Child, element, hint, paragraph, quoted } from "./dom";
import { language, say } from "./language";
import { onDemand } from "./on-demand";
import { cardCount, seatName } from "./words";
import { run } from "./worker";

function place(sets: readonly SetName[], title: Child[], size: number, faces: readonly string[]): Child[] {
  const down = size - faces.length;
  const count =
    down > 0 && faces.length > 0
      ? say(`${cardCount(size)}, ${down} face down`, `${size} 张，其中 ${down} 张未亮`)
      : cardCount(size);
  return [
    paragraph(title, element("span", { class: "hint" }, ` · ${count}`)),
    faces.length > 0 && cardRow(sets, faces, language),
  ];
}

function table({ game: { sets }, labels }: Report, viewer: number | null, step: ReplayStep): Child[] {
  const pilesOf = (owner: number | null) =>
    step.piles
      .filter(({ seat }) => seat === owner)
      .flatMap(({ title, size, cards }) => place(sets, [quoted(say(title))], size, cards));
  const seats = [...step.seats].sort((a, b) => Number(b.seat === viewer) - Number(a.seat === viewer));
  const shared = pilesOf(null);
  return [
    shared.length > 0 && element("div", { class: "place shared" }, shared),
    ...seats.map(({ seat, size, cards, out }) => {
      const title = [
        element("b", {}, seat === viewer ? say("You", "你") : seatName(seat)),
        " ",
        quoted(labels[seat] ?? ""),
        out && say(" · out", " · 已退出本局"),
      ];
      const attributes = { class: `place${seat === step.seat ? " moved" : ""}`, "data-seat": `${seat}` };
      return element("div", attributes, place(sets, title, size, sortFaces(sets, cards)), pilesOf(seat));
    }),
  ];
}

function story({ game: { sets } }: Report, { text, cards, effects, atFault }: ReplayStep): Child[] {
  const line = (words: Child, faces: (string | null)[]) => [
    paragraph(words),
    faces.length > 0 && cardRow(sets, faces, language),
  ];
  return [
    atFault &&
      element("p", { class: "alert failed" }, say("The deal went wrong here.", "问题就出在这一步。")),
    ...line(element("strong", {}, say(text)), cards),
    ...effects.flatMap((effect) => line(say(effect.text), effect.cards)),
  ];
}

function player(report: Report, { steps, seat }: DealReplay): Child[] {
  if (steps.length === 0)
    return [hint(say("No file holds a signed account of this deal.", "这些文件里没有这一局带签名的记录。"))];
  const last = steps.length - 1;
  const slider = element("input", {
    type: "range",
    min: "0",
    max: `${last}`,
    value: "0",
    "aria-label": say("Step", "步骤"),
  });
  const [count, told, cloth] = [
    element("span", { class: "step-count" }),
    element("div", { class: "story", "aria-live": "polite" }),
    element("div", {}),
  ];
  const previous = button(say("Previous", "上一步"), () => show(slider.valueAsNumber - 1), {
    class: "previous",
  });
  const next = button(say("Next", "下一步"), () => show(slider.valueAsNumber + 1), { class: "next primary" });
  function show(wanted: number): void {
    const at = Math.max(0, Math.min(wanted, last));
    slider.value = `${at}`;
    count.textContent = `${at + 1} / ${steps.length}`;
    slider.setAttribute("aria-valuetext", count.textContent);
    // A button that is disabled outright would drop the keyboard's focus.
    previous.setAttribute("aria-disabled", `${at === 0}`);
    next.setAttribute("aria-disabled", `${at === last}`);
    told.replaceChildren(element("div", {}, story(report, steps[at])));
    cloth.replaceChildren(element("div", {}, table(report, seat, steps[at])));
  }
  slider.oninput = () => show(slider.valueAsNumber);
  show(0);
  // The controls come first, so that they stay under the thumb while what is below them changes in height.
  return [
    element("div", { class: "actions" }, previous, next),
    element("div", { class: "track" }, slider, count),
    steps[last].atFault &&
      button(say("Go to the step at fault", "跳到出错的一步"), () => show(last), { class: "quiet to-fault" }),
    told,
    cloth,
  ];
}

export const replayButton = (report: Report, input: Input, deal: number): HTMLElement =>
  onDemand("replay", say("Replay this deal", "回放这一局"), async () =>
    player(report, await run("replay", { ...input, deal })),
  );
