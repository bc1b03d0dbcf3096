/** Turns files as people save them (spec/saved-files.md) into the texts that the verifier takes. */
import { exportIsSigned, updateIsSigned } from "../formats/hashes";
import { parseJson } from "../formats/json";
import { bundle, receiptLine, receiptStart } from "../formats/messages";
import { Refusal, refuse } from "../formats/refusal";
import { decode } from "./decode";
import { toJsonLines } from "./layout";
import { naming, type SavedFile } from "./problem";
import { holdsTimes, type Kind, recognise, refuseKnownBinary, refuseTimes } from "./recognise";
import { fullBudget } from "./bytes";
import { unpack as unpackAll } from "./unpack";

const unpack = (file: SavedFile) =>
  unpackAll(file, fullBudget()).map((each) =>
    "bytes" in each ? each : naming(each.name, () => refuse(each.refusal.text.en, each.refusal.text.zh)),
  );

export { FileRefusal, naming, type SavedFile, SIZE_LIMIT, tooLarge } from "./problem";

export interface OpenedFile {
  name: string;
  text: string;
}

const outsideAscii = (value: unknown) => /[^\0-\x7f]/.test(JSON.stringify(value));

function bundleIsSigned(text: string): boolean {
  const { header, seat, deals } = bundle(parseJson(text), "");
  const deal = outsideAscii(header) ? deals[0] : deals.find(outsideAscii);
  return deal !== undefined && exportIsSigned({ header, seat, deal });
}

function receiptIsSigned(text: string): boolean {
  const [first, ...rest] = toJsonLines(text)
    .split("\n")
    .filter((line) => line.trim());
  const { update } = receiptStart(parseJson(first), "");
  if (update.entry.type !== "header") return false;
  const key = update.entry.dealer_key;
  if (outsideAscii(update)) return updateIsSigned(update, key);
  for (const written of rest.filter(outsideAscii)) {
    const line = receiptLine(parseJson(written), "");
    if (line.type === "update") return updateIsSigned(line.update, key);
  }
  return false;
}

function isSigned(text: string): boolean {
  try {
    return recognise(text) === "bundle" ? bundleIsSigned(text) : receiptIsSigned(text);
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function open(file: SavedFile): OpenedFile & { kind: Kind } {
  return naming(file.name, () => {
    refuseKnownBinary(file.bytes);
    const text =
      decode(file.bytes, isSigned) ??
      refuse("This is not a text file, or it is damaged.", "这不是文本文件，或者文件已损坏。");
    return { name: file.name, text, kind: recognise(text) };
  });
}

export function openBundles(file: SavedFile): OpenedFile[] {
  const inner = unpack(file);
  return inner.map(open).map(({ name, text, kind }) =>
    naming(name, () => {
      if (kind === "bundle") return { name, text };
      if (inner.length === 1)
        refuse(
          "This is a receipt, but it was chosen as a bundle. Are the two files the wrong way round?",
          "这是回执，却被选成了证明文件。两个文件是不是放反了？",
        );
      refuse(
        "A receipt that comes packed with bundles is not used, since the dealer could have made it. Unpack the bundles, and choose the receipt that your own device saved.",
        "和证明文件打包在一起的回执不能采用，因为它可能是发牌方伪造的。请先解压出证明文件，再单独选择你自己设备保存的回执。",
      );
    }),
  );
}

export function openReceipt(file: SavedFile): OpenedFile {
  return naming(file.name, () => {
    // A wallet's times change no verdict, so they are passed over.
    const inner = unpack(file).filter((each) => !holdsTimes(each));
    if (inner.length === 0) refuseTimes();
    if (inner.length > 1)
      refuse(
        "The archive holds several files. Choose only the receipt that your own device saved.",
        "压缩包里有多个文件。请只选择你自己设备保存的那一份回执。",
      );
    const { name, text, kind } = open(inner[0]);
    if (kind === "bundle")
      refuse(
        "This is a bundle, but it was chosen as the receipt. Are the two files the wrong way round?",
        "这是证明文件，却被选成了回执。两个文件是不是放反了？",
      );
    return { name, text: toJsonLines(text) };
  });
}
