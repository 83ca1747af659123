// Git's patterns, written as globs for the one matcher. Git compares bytes, and gives no meaning to `{`, `(` or `|`. So
// in both a pattern and a path, each byte but `/` is spelt as a letter that means nothing in a glob.
import { matcher } from "./globs";

const FIRST_LETTER = 0x100;
const TOKEN = /\\.?|\*+|\[[!^]?(?:\[:[^\]]{0,20}:\]|\\.|[^\\])(?:\[:[^\]]{0,20}:\]|\\.|[^\\\]])*\]|[^[]/gsy;
const MEMBER = /\[:([^\]]*):\]|\\?(.)(?:-\\?(.))?/gs;
const BYTES = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
const CLASSES = new Map(
  Object.entries({
    alnum: /[a-z\d]/i,
    alpha: /[a-z]/i,
    blank: /[ \t]/,
    cntrl: /[^ -~\x80-\xff]/,
    digit: /\d/,
    graph: /[!-~]/,
    lower: /[a-z]/,
    print: /[ -~]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /[ \t\r\n]/,
    upper: /[A-Z]/,
    xdigit: /[a-f\d]/i,
  }),
);

/** A character for each byte. */
export function byteString(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return Array.from(bytes, (byte) => BYTES[byte]).join("");
}

/** A path as `gitPattern` takes it. */
export function spell(path: string, ignoresCase: boolean): string {
  return letters(byteString(ignoresCase ? lower(path) : path));
}

/** `pattern` is a `byteString`. As in git, one with an open `[` or a closing `\` matches nothing. */
export function gitPattern(pattern: string, ignoresCase: boolean): (spelt: string) => boolean {
  const tokens = pattern.match(TOKEN) ?? [];
  const parts = tokens.map((token) => globOf(token, ignoresCase));
  if (parts.includes(undefined) || tokens.join("") !== pattern) return () => false;
  const glob = parts
    .join("")
    .split("/")
    .map((name) => (name === "**" ? name : name.replaceAll("**", "*")))
    .join("/")
    // To git, `a/**` is all that is in `a`, and not `a` itself.
    .replace(/(?<=^|\/)\*\*$/, "**/*");
  // Most lines of an ignore file never meet their text, and are never compiled.
  const cue = glob.split(/\[[^\]]*\]|[*?/]/).reduce((a, b) => (b.length > a.length ? b : a));
  let matches: ((spelt: string) => boolean) | undefined;
  return (spelt) => {
    if (!glob || !spelt.includes(cue)) return false;
    matches ??= matcher(glob);
    return matches(spelt);
  };
}

function globOf(token: string, ignoresCase: boolean): string | undefined {
  if (token === "\\") return undefined;
  if (token === "?" || token.startsWith("*")) return token.slice(0, 2);
  if (token.startsWith("[")) return setOf(token.slice(1, -1), ignoresCase);
  return letters(token.startsWith("\\") ? token.slice(1) : ignoresCase ? lower(token) : token);
}

function setOf(body: string, ignoresCase: boolean): string | undefined {
  const isNegated = /^[!^]/.test(body);
  const members = [...body.slice(Number(isNegated)).matchAll(MEMBER)];
  if (members.length === 0 || members.some(([, name]) => name !== undefined && !CLASSES.has(name))) return undefined;
  const has = (byte: string): boolean =>
    members.some(([, name, first = "", last]) => {
      const cases = ignoresCase && /[a-z]/.test(byte) ? [byte, byte.toUpperCase()] : [byte];
      if (name) return cases.some((each) => CLASSES.get(name)?.test(each));
      return byte === first || (last !== undefined && cases.some((each) => first <= each && each <= last));
    });
  const bytes = BYTES.filter((byte) => byte !== "/" && has(byte) !== isNegated);
  return bytes.length > 0 ? `[${letters(bytes.join(""))}]` : undefined;
}

function letters(bytes: string): string {
  return bytes.replace(/[^/]/g, (byte) => String.fromCharCode(FIRST_LETTER + byte.charCodeAt(0)));
}

/** Git knows the case of ASCII letters only. */
function lower(text: string): string {
  return text.replace(/[A-Z]+/g, (upper) => upper.toLowerCase());
}
