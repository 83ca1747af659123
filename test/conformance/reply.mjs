import { createHash } from "node:crypto";

/** Codex writes its keys in no fixed order. */
function sortKeys(_key, value) {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b, "en"))) : value;
}

/** What the table keeps of a reply: the part that holds the answers, and a digest in place of the maker's sentences. */
export function fingerprint(reply) {
  if (reply.startsWith("{")) return { json: JSON.parse(reply, sortKeys) };
  const pairs = reply.slice(reply.indexOf('"'), reply.lastIndexOf('"') + 1);
  return { pairs, digest: createHash("sha256").update(reply).digest("hex").slice(0, 12) };
}
