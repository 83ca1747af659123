import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { SourceFile } from "../core/service";

/**
 * Writes a file whole or not at all, through any symbolic link, keeping its mode. The content is first written beside it,
 * so a full disk cuts nothing short. With `original`, it refuses a file that holds something else by then. Throws the cause.
 */
export function replaceFile(given: string, content: Uint8Array | string, original?: Uint8Array): void {
  const path = fs.existsSync(given) ? fs.realpathSync(given) : given;
  const draft = join(dirname(path), `.skill-intake-${process.pid}.tmp`);
  try {
    writeDraft(draft, content, replaceable(path));
    // As late as can be, since no lock keeps an editor from saving meanwhile.
    if (original && !fs.readFileSync(path).equals(original)) throw new Error("it has changed since it was read");
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** The bytes of a file that was decoded without loss. */
export function encode({ text, encoding = "utf-8" }: SourceFile): Buffer {
  if (encoding === "unknown") throw new Error("its encoding is unknown");
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === "utf-8-bom" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

function replaceable(path: string): fs.Stats | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error("it is not a regular file");
  // Replacing the file would get round its being read-only.
  fs.accessSync(path, fs.constants.W_OK);
  if (stats.nlink > 1) throw new Error("it has other hard links, which would keep the old text");
  return stats;
}

function writeDraft(draft: string, content: Uint8Array | string, like: fs.Stats | undefined): void {
  const descriptor = fs.openSync(draft, "wx", like?.mode);
  try {
    fs.writeFileSync(descriptor, content);
    if (like) copyOwnerAndMode(descriptor, like);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function copyOwnerAndMode(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  for (const copy of [() => fs.fchownSync(descriptor, uid, gid), () => fs.fchmodSync(descriptor, mode)]) {
    try {
      copy();
    } catch {
      // Only root may give a file away, and some file systems have neither owners nor modes.
    }
  }
}
