/** The page's state: the added files, the work in progress and the outcome on screen. */
import { Refusal } from "../formats/refusal";
import { type AddedFile, type PileItem, SIZE_LIMIT } from "../pile";
import { find } from "./dom";
import { fitEntries } from "./entries";
import { showFiles } from "./file-list";
import { clearPins, pickFiles, readFields, setFields, showFormWords, watchFields } from "./form";
import { say, switchLanguage } from "./language";
import { type Outcome, result } from "./result";
import { abandonTasks, run } from "./worker";

/** Enough of a file that is too large, to tell its kind. */
const START = 4096;

/** A file is listed at once, and `read` gives its bytes. */
let files: { id: number; name: string; read: Promise<AddedFile> }[] = [];
let lastId = 0;
/** What the files turned out to be. It is empty until they have been looked at. */
let items: PileItem[] = [];
/** Each check has an object of its own, by which it knows whether it is still wanted. */
let work: { percent: number | null } | null = null;
let outcome: Outcome | null = null;

/** Reading starts as a file is added, and on this thread: phones revoke picked files, and WebKit keeps them from a worker. */
async function read(id: number, file: File): Promise<AddedFile> {
  const { name, size } = file;
  try {
    const bytes = new Uint8Array(await (size > SIZE_LIMIT ? file.slice(0, START) : file).arrayBuffer());
    return { id, name, bytes, ...(size > SIZE_LIMIT && { size }) };
  } catch {
    return { id, name, bytes: null };
  }
}

function showProgress(): void {
  const percent = work?.percent ?? null;
  const label = (step: number) => {
    if (percent === null) return say("Reading the files…", "正在读取文件…");
    const shown = percent - (percent % step);
    return say(`Checking… ${shown}%`, `正在验证… ${shown}%`);
  };
  find("working").hidden = !work;
  find("progress-label").textContent = label(1);
  if (percent === null) find("progress").removeAttribute("value");
  else find<HTMLProgressElement>("progress").value = percent / 100;
  // A screen reader hears every quarter, not every step, and then the verdict.
  const spoken = work ? label(25) : (find("result").querySelector("h2")?.textContent ?? "");
  if (find("status").textContent !== spoken) find("status").textContent = spoken;
}

function show(): void {
  showFiles(files, items, remove);
  find("set-fields").replaceChildren(...setFields());
  find("verify").hidden = files.length === 0 || work !== null || outcome !== null;
  find("clear").hidden = files.length === 0 && !find("set-fields").hasChildNodes();
  find("help").hidden = files.length > 0;
  find("outcome").hidden = !outcome;
  try {
    find("result").replaceChildren(...(outcome ? [result(outcome)] : []));
  } catch {
    find("result").replaceChildren(result({ kind: "error" }));
  }
  showProgress();
}

/** Every change of input comes through here, so that no result outlives what it was made from. */
function forget(): void {
  abandonTasks();
  work = outcome = null;
  show();
}

async function judge(own: NonNullable<typeof work>): Promise<Outcome | null> {
  const added = await Promise.all(files.map((file) => file.read));
  if (work !== own) return null;
  try {
    const pile = await run("judge", { files: added, options: readFields() }, (percent) => {
      own.percent = percent;
      showProgress();
    });
    return { kind: "judged", pile };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { kind: "refused", text: error.text, items: await run("sort", added) };
  }
}

/** With `reveal`, the verdict is brought into view. Without it, the reader stays where they were working. */
async function check(reveal: boolean): Promise<void> {
  forget();
  if (files.length === 0) return;
  const own = (work = { percent: null });
  show();
  if (reveal) find("working").scrollIntoView({ block: "nearest" });
  const found = await judge(own).catch((): Outcome => ({ kind: "error" }));
  if (work !== own || !found) return;
  work = null;
  outcome = found;
  items = found.kind === "judged" ? found.pile.items : found.kind === "refused" ? found.items : [];
  if (found.kind === "judged") fitEntries(found.pile);
  show();
  if (!reveal) return;
  if (!document.activeElement?.matches("textarea"))
    find("result").querySelector("h2")!.focus({ preventScroll: true });
  find("result").scrollIntoView();
}

function setFiles(next: typeof files, reveal: boolean): void {
  files = next;
  items = [];
  if (files.length === 0) fitEntries(null);
  void check(reveal);
}

function add(picked: FileList): void {
  const more = Array.from(picked, (file) => ({ id: ++lastId, name: file.name, read: read(lastId, file) }));
  (document.activeElement as HTMLElement | null)?.blur();
  if (more.length > 0) setFiles([...files, ...more], true);
}

function remove(id: number): void {
  setFiles(
    files.filter((file) => file.id !== id),
    false,
  );
  find(files.length > 0 ? "added-count" : "files").focus({ preventScroll: true });
}

/** A file that is dropped anywhere is added, and does not replace the page. */
function watchDrops(): void {
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      find("drop").classList.toggle("over", type === "dragover");
      if (type === "drop") add(event.dataTransfer.files);
    });
}

export function start(): void {
  const input = find<HTMLInputElement>("files");
  input.onchange = () => {
    add(input.files!);
    // Otherwise picking a newer file of the same name would not count as a change.
    input.value = "";
  };
  watchDrops();
  watchFields((change) => (change === "typing" ? forget() : void check(change === "whole")));
  find("form").onsubmit = (event) => {
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    void check(true);
  };
  find("clear").onclick = () => {
    clearPins();
    setFiles([], false);
    input.focus();
  };
  find("add-more").onclick = pickFiles;
  find("back").onclick = () => {
    find("added-count").focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  find("language").onclick = () => {
    switchLanguage();
    showFormWords();
    show();
  };
  showFormWords();
  find("unsupported").hidden = true;
  find("form").hidden = find("language").hidden = false;
}
