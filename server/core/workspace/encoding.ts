import type { Encoding } from "../model/file";

export interface Decoded {
  text: string;
  encoding: Encoding;
}

const MARKS: [Encoding, number[]][] = [
  ["utf-8-bom", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];
const NOT_TEXT: Decoded = { text: "", encoding: "unknown" };

/** The byte order mark names the encoding, and is left out of the text. Without one, it is UTF-8. */
export function decode(bytes: Uint8Array): Decoded {
  const [encoding = "utf-8"] = MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte)) ?? [];
  try {
    const text = new TextDecoder(encoding.replace("-bom", ""), { fatal: true }).decode(bytes);
    // Binary data can be valid UTF-8, and no fix may be written into it.
    return /^.*\0/.test(text) ? NOT_TEXT : { text, encoding };
  } catch {
    return NOT_TEXT;
  }
}
