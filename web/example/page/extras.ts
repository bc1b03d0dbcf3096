/** What lies below the table: the link for friends and the downloads. */
import { byId, fill } from "./dom";
import { saveBundles, saveWallet } from "./downloads";
import { say } from "./words";

async function copyLink(): Promise<void> {
  const link = byId<HTMLInputElement>("link");
  link.select();
  // Without HTTPS there is no `navigator.clipboard`, and only the older call can copy.
  const copied = await (navigator.clipboard?.writeText(link.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  const local = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  fill(
    "copied",
    copied ? say("Copied. ", "已复制。") : say("Please copy the selected link. ", "请复制选中的链接。"),
    local && say("This address opens only on this computer.", "这个地址只能在这台电脑上打开。"),
  );
}

function onceAtATime(save: () => Promise<boolean>): () => Promise<void> {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    fill("saving", say("Getting the file…", "正在获取文件……"));
    const whole = await save().catch(() => false);
    fill(
      "saving",
      !whole && say("Not everything could be fetched. Please try again.", "有内容没能取到，请重试。"),
    );
    busy = false;
  };
}

export function setUpExtras(): void {
  byId("copy").onclick = copyLink;
  byId("wallet").onclick = onceAtATime(saveWallet);
  byId("bundles").onclick = onceAtATime(saveBundles);
}
