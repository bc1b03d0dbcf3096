/** The added files, each with what it turned out to be. */
import type { PileItem } from "../pile";
import { button, type Child, element, find, firstFew, folded, hint, quoted, visible } from "./dom";
import { say } from "./language";
import { shortened } from "./pins";
import { more } from "./words";

function kindLine({ title, match, used }: PileItem): HTMLElement {
  return hint(
    !used && element("span", { class: "badge note" }, say("Set aside", "未采用")),
    !used && " ",
    say(title),
    match !== null && [say(" · match ", " · 比赛 "), element("code", {}, shortened(match))],
  );
}

/** What is the matter with a file, and the next step. */
export function noticeLine({ notice }: PileItem): Child {
  return (
    notice !== null &&
    element(
      "p",
      { class: "notice" },
      say(notice.text),
      notice.next !== null && say(" ", "") + say(notice.next),
    )
  );
}

const describe = (item: PileItem): HTMLElement =>
  element("div", { "data-file-kind": item.kind }, kindLine(item), noticeLine(item));

function contents(name: string, items: PileItem[]): Child[] {
  if (items.length === 1 && items[0].name === name) return [describe(items[0])];
  const inner = (item: PileItem) =>
    element("div", { class: "inner" }, quoted(item.name.slice(name.length + 1) || name), describe(item));
  const used = items.filter((item) => item.used);
  const count = say(
    used.length === 1 ? "1 file used" : `${used.length} files used`,
    `采用了其中 ${used.length} 个文件`,
  );
  const aside = items.filter((item) => !item.used).sort((a, b) => Number(b.doubt) - Number(a.doubt));
  return [
    used.length > 0 && folded([count], () => used.map(inner), false, { class: "more" }),
    ...firstFew(aside.map(inner), 3, more),
  ];
}

export function showFiles(
  files: readonly { id: number; name: string }[],
  items: readonly PileItem[],
  remove: (id: number) => void,
): void {
  const rows = files.map(({ id, name }) => {
    const own = items.filter(({ file }) => file === id);
    const label = say(`Remove ${visible(name)}`, `移除 ${visible(name)}`);
    return element(
      "li",
      {},
      element("div", {}, element("b", {}, quoted(name)), contents(name, own)),
      button(say("Remove", "移除"), () => remove(id), { class: "quiet remove", "aria-label": label }),
    );
  });
  find("file-list").replaceChildren(...rows);
  find("added").hidden = files.length === 0;
  find("added-count").textContent = say(`Your files (${files.length})`, `已添加的文件（${files.length}）`);
}
