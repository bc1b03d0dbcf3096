/** The page's state: the chosen files, the running worker and the outcome on screen. */
import { element, quoted } from "./dom";
import type { Job, Outcome, Reply } from "./job";
import { result } from "./result";
import { FORM, type Language, LANGUAGE_TAGS, WORDS } from "./words";

/** The bundled worker.ts, which the build puts here. */
declare const WORKER_SOURCE: string;

const find = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const pins = ["key", "hash"].map((id) => find<HTMLInputElement>(id));
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const chosen: Record<"bundles" | "receipt", File[]> = { bundles: [], receipt: [] };

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "en";
let language: Language = /^zh/i.test(preferred) ? "zh" : "en";
let worker: Worker | null = null;
let percent: number | null = null;
let outcome: Outcome | null = null;

function showLanguage(): void {
  document.documentElement.lang = LANGUAGE_TAGS[language];
  for (const node of document.querySelectorAll<HTMLElement>("[data-text]"))
    node.textContent = FORM[node.dataset.text!][language];
  find("language").textContent = language === "en" ? "中文" : "English";
  find("language").lang = LANGUAGE_TAGS[language === "en" ? "zh" : "en"];
}

function showProgress(): void {
  const label = (step: number) =>
    (percent === null ? WORDS.reading : WORDS.checking(percent - (percent % step)))[language];
  find("working").hidden = !worker;
  find("progress-label").textContent = label(1);
  if (percent === null) find("progress").removeAttribute("value");
  else find<HTMLProgressElement>("progress").value = percent / 100;
  // A screen reader hears every quarter, not every step.
  const spoken = worker ? label(25) : "";
  if (find("status").textContent !== spoken) find("status").textContent = spoken;
}

function showOutcome(): void {
  find("result").replaceChildren();
  try {
    if (outcome) find("result").append(result(outcome, language));
  } catch {
    find("result").append(result({ kind: "error" }, language));
  }
}

/** Stops any work and shows `next`. Every change of input comes through here, so no result outlives its files. */
function settle(next: Outcome | null): void {
  worker?.terminate();
  worker = percent = null;
  outcome = next;
  showProgress();
  showOutcome();
  if (!next) return;
  find("result").querySelector("h2")!.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function run(job: Job): void {
  settle(null);
  const started = new Worker(workerAddress);
  worker = started;
  started.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (worker !== started) return;
    if (data.kind !== "progress") return settle(data);
    percent = data.percent;
    showProgress();
  };
  started.onerror = started.onmessageerror = () => worker === started && settle({ kind: "error" });
  started.postMessage(job);
  showProgress();
  find("working").scrollIntoView({ block: "nearest" });
}

function submit(): void {
  const [dealerKey, gameHash] = pins.map(({ value }) => value.replace(/\s/g, "").toLowerCase() || undefined);
  const malformed = (pin: string | undefined) => pin !== undefined && !/^[0-9a-f]{64}$/.test(pin);
  if (!chosen.bundles.length && !chosen.receipt.length)
    return settle({ kind: "refused", text: WORDS.noFiles });
  if (chosen.receipt.length > 1) return settle({ kind: "refused", text: WORDS.oneReceipt });
  if (malformed(dealerKey)) return settle({ kind: "refused", text: WORDS.badKey });
  if (malformed(gameHash)) return settle({ kind: "refused", text: WORDS.badHash });
  try {
    run({ bundles: chosen.bundles, receipt: chosen.receipt[0], dealerKey, gameHash });
  } catch {
    settle({ kind: "error" });
  }
}

function choose(slot: keyof typeof chosen, files: File[]): void {
  chosen[slot] = files;
  find(`${slot}-names`).replaceChildren(...files.map(({ name }) => element("li", {}, quoted(name))));
  settle(null);
}

for (const slot of ["bundles", "receipt"] as const) {
  const input = find<HTMLInputElement>(slot);
  const zone = find(`${slot}-drop`);
  input.onchange = () => {
    choose(slot, [...input.files!]);
    // Otherwise choosing a newer file of the same name would not count as a change.
    input.value = "";
  };
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = ({ dataTransfer }) => {
    zone.classList.remove("over");
    if (dataTransfer?.files.length) choose(slot, [...dataTransfer.files]);
  };
  find("form").addEventListener("reset", () => choose(slot, []));
}

// A file that misses its box must not replace the page, nor leave a verdict that seems to be about it.
for (const type of ["dragover", "drop"] as const)
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") settle(null);
  });

for (const pin of pins) pin.oninput = () => settle(null);
find("form").onsubmit = (event) => {
  event.preventDefault();
  submit();
};
find("language").onclick = () => {
  language = language === "en" ? "zh" : "en";
  showLanguage();
  showProgress();
  showOutcome();
};

showLanguage();
find("unsupported").hidden = true;
find("form").hidden = find("language").hidden = false;
