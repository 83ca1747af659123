import { zipSync } from "fflate/browser";

const UNIX = 3;
/** A zip records local time, so this gives the same bytes in every time zone. */
const EPOCH = new Date(1980, 0, 2);

/** A deflated zip that depends on nothing but the paths and bytes, in their order. */
export function zip(files: readonly (readonly [path: string, bytes: Uint8Array])[]): Uint8Array {
  const entries = files.map(([path, bytes]) => [path, [bytes, { attrs: modeOf(bytes) * 0x10000 }]]);
  return zipSync(Object.fromEntries(entries), { mtime: EPOCH, os: UNIX });
}

/** Windows and the browser know no modes, so a script is known by its `#!`. */
function modeOf(bytes: Uint8Array): number {
  return String.fromCharCode(...bytes.subarray(0, 2)) === "#!" ? 0o100755 : 0o100644;
}
