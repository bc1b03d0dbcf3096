/** What the tests of saved files and of the pile share. */
import { readdirSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";

type Files = Record<string, string | Uint8Array>;

export function layer(name: string) {
  const folder = new URL("../../vectors/", import.meta.url);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.split(/[./\\]/)[0] === name && file.endsWith(".json"))
    .sort()
    .flatMap((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")).vectors);
}

export const vectors = layer("verify");

export function vectorFiles(name: string): { bundle: string; receipt: string } {
  const { input } = vectors.find((vector) => vector.name === name);
  return { bundle: input.bundles[0], receipt: input.receipt };
}

export const zip = (files: Files, level: 0 | 6 = 6) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])),
      { level },
    ),
  );

export function tar(files: Files): Buffer {
  const members = Object.entries(files).flatMap(([name, content]) => {
    const [header, bytes] = [Buffer.alloc(512), Buffer.from(content)];
    header.write(name);
    header.write(bytes.length.toString(8).padStart(11, "0"), 124);
    header.write("        0", 148);
    header.write("ustar\x0000", 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, "0")}\0`,
      148,
    );
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...members, Buffer.alloc(1024)]);
}

/** Files as the page adds them. A file's id is its name's hash, so that it does not depend on the order. */
export const added = (files: Files) =>
  Object.entries(files).map(([name, content]) => ({
    id: [...name].reduce((hash, character) => (hash * 31 + character.charCodeAt(0)) | 0, 0),
    name,
    bytes: new Uint8Array(Buffer.from(content)),
  }));
