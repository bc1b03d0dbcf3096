/** The framing that every hashed or signed byte string uses. */
import { compute } from "./backend";
import { utf8 } from "./encoding";

export * from "./encoding";

export function frame(label: string, ...parts: Uint8Array[]): Uint8Array {
  const fields = [utf8(`fairdeal/v1/${label}`), ...parts];
  const bytes = new Uint8Array(fields.reduce((size, field) => size + 8 + field.length, 0));
  let at = 0;
  for (const field of fields) {
    // The length takes eight bytes, the lowest last.
    at += 8;
    for (let rest = field.length, place = at; rest > 0; rest = Math.floor(rest / 256)) bytes[--place] = rest;
    bytes.set(field, at);
    at += field.length;
  }
  return bytes;
}

export function digest(label: string, ...parts: Uint8Array[]): Uint8Array {
  const framed = frame(label, ...parts);
  return compute((backend) => backend.sha256(framed));
}

/** Given several pieces of a message, it joins the hashes so far after each. */
export function sha512(...pieces: Uint8Array[]): Uint8Array {
  return compute((backend) => backend.sha512(pieces));
}
