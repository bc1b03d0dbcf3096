/** Tells the files that are not text by their first bytes. */
import type { OtherKind } from "./kinds";

const MARKS: [OtherKind, RegExp][] = [
  ["picture", /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|\0{3}\x0cJXL )/s],
  // Pictures and films share one container. A picture has one of these among its brands.
  ["picture", /^\0\0..ftyp(.{4}){0,6}(hei[cxms]|hev[cx]|mif1|msf1|avi[fs])/s],
  ["video", /^(\0\0..ftyp|\0...(moov|mdat|wide)|\x1a\x45\xdf\xa3|RIFF.{4}(AVI |WAVE)|FLV\x01)/s],
  ["video", /^(OggS\0|ID3[\x02-\x04]|#!AMR|\x02?#!SILK)/],
  ["pdf", /^%PDF-/],
  ["office", /^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1/],
  ["other-archive", /^(Rar!\x1a\x07|7z\xbc\xaf|\xfd7zXZ\0|BZh[1-9]1AY|\x28\xb5\x2f\xfd)/],
  ["system", /^(\0\0\0\x01Bud1|\0\x05\x16\x07)/],
];

export function binaryKind(bytes: Uint8Array): OtherKind | null {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  return MARKS.find(([, mark]) => mark.test(start))?.[0] ?? null;
}
