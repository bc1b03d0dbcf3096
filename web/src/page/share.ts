/** Gets text off the page: by the clipboard, as a saved file, or through the phone's own way of sharing. */
import { button, type Child, element, hint } from "./dom";
import { say } from "./language";

function save(file: File): void {
  const link = element("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  // Safari asks its user first, and reads the address only then.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

export function fileButtons(label: string, name: string, content: string, look = ""): Child[] {
  const file = new File([content], name, {
    type: name.endsWith(".json") ? "application/json" : "text/plain",
  });
  // Closing the phone's sheet without choosing is reported as an error too.
  const send = () =>
    void navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save(file));
  return [
    button(label, () => save(file), { class: `save ${look}` }),
    !!navigator.canShare?.({ files: [file] }) && button(say("Send…", "发送…"), send, { class: "send" }),
  ];
}

export function summaryTools(summary: string): HTMLElement {
  const box = element("textarea", { readonly: "", rows: "10", "aria-label": say("Summary", "摘要") });
  box.value = summary;
  const text = element(
    "details",
    { class: "more" },
    element("summary", {}, say("Read the summary", "查看摘要内容")),
    box,
  );
  const status = element("p", { role: "status" });
  async function copy(): Promise<void> {
    let copied = true;
    try {
      await navigator.clipboard.writeText(summary);
    } catch {
      text.open = true;
      box.focus();
      box.setSelectionRange(0, summary.length);
      copied = document.execCommand("copy");
    }
    status.textContent = copied
      ? say("Copied.", "已复制。")
      : say(
          "This browser would not copy it. Press and hold the text below, and choose Copy.",
          "浏览器不允许自动复制。请长按下方文字，选择“复制”。",
        );
  }
  return element(
    "div",
    { id: "summary" },
    element(
      "div",
      { class: "actions" },
      button(say("Copy summary", "复制摘要"), copy, { class: "copy" }),
      // The byte-order mark keeps phones' viewers from taking Chinese text for another encoding.
      fileButtons(say("Save summary", "保存摘要"), "fairdeal-summary.txt", `\ufeff${summary}`),
    ),
    status,
    hint(
      say(
        "The summary is for the operator. It holds none of your cards.",
        "摘要可以发给运营方，里面没有你的任何一张牌。",
      ),
    ),
    text,
  );
}
