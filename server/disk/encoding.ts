import { isUtf8 } from "node:buffer";
import type { Encoding } from "../core/model/file";

const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);
const SNIFFED_BYTES = 64;

export interface Decoded {
  text: string;
  encoding: Encoding;
  /** Whether UTF-16 text came with a byte order mark. */
  hasMark?: boolean;
}

export function decode(bytes: Buffer): Decoded {
  const utf16 = utf16Order(bytes);
  if (utf16) {
    try {
      const text = new TextDecoder(utf16, { fatal: true, ignoreBOM: true }).decode(bytes);
      const hasMark = text.startsWith("\uFEFF");
      // UTF-32 starts with the same mark, and reads as text full of NULs.
      if (!text.includes("\0")) return { text: hasMark ? text.slice(1) : text, encoding: utf16, hasMark };
    } catch {
      // Not UTF-16 after all.
    }
    return { text: "", encoding: "unknown" };
  }
  if (!isUtf8(bytes) || bytes.subarray(0, SNIFFED_BYTES).includes(0)) return { text: "", encoding: "unknown" };
  const hasMark = bytes.subarray(0, UTF8_MARK.length).equals(UTF8_MARK);
  return { text: bytes.toString("utf8", hasMark ? UTF8_MARK.length : 0), encoding: hasMark ? "utf-8-bom" : "utf-8" };
}

/** By its mark, or else by the zero byte beside each of the ASCII characters that a skill starts with. */
function utf16Order([first, second, third, fourth]: Buffer): "utf-16le" | "utf-16be" | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) return "utf-16be";
  return undefined;
}

export function encode({ text, encoding, hasMark }: Decoded): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "utf-8-bom") return Buffer.concat([UTF8_MARK, Buffer.from(text)]);
  if (encoding === "unknown") throw new Error("its encoding is unknown");
  const bytes = Buffer.from(hasMark ? `\uFEFF${text}` : text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
