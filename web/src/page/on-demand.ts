/** A button that gives way to something that takes time to make. */
import { button, type Child, element, hint } from "./dom";
import { say } from "./language";

export function onDemand(name: string, label: string, make: () => Promise<Child[]>, look = ""): HTMLElement {
  const box = element("div", { class: name, tabindex: "-1" });
  const start = button(label, press, { class: `start ${look}` });
  async function press(): Promise<void> {
    box.focus({ preventScroll: true });
    box.replaceChildren(hint(say("One moment…", "请稍候…")));
    try {
      box.replaceChildren(element("div", { class: "made" }, await make()));
    } catch {
      const sorry = say(
        "This could not be done. Try again, or use a newer browser.",
        "未能完成。请重试，或换用较新的浏览器。",
      );
      box.replaceChildren(element("p", { role: "alert" }, sorry), start);
    }
  }
  box.append(start);
  return box;
}
