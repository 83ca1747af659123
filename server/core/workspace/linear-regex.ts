/** Takes the offsets at which a part of the expression may start, and gives those at which it may end. */
type Step = (text: string, starts: ReadonlySet<number>) => Set<number>;

const ESCAPE = /\\[\s\S]/;
const CLASS = /\[(?:\\[\s\S]|[^\]\\])*\]/;
const OPENER = /\((?:\?(?:<?[=!]|:))?/;
const QUANTIFIER = /(?:[*+?]|\{\d+(?:,\d*)?\})\??/;
const TOKEN = new RegExp([ESCAPE, CLASS, OPENER, QUANTIFIER, /[\s\S]/].map(({ source }) => source).join("|"), "g");
const IS_QUANTIFIER = new RegExp(`^${QUANTIFIER.source}$`);

/**
 * Tests an expression from the start of a text by following all ways through it at once. JavaScript tries them one after
 * the other, which for `*a*a*a*a*a*a*a*a*b` takes years. It takes the syntax that globs compile to.
 */
export function withoutBacktracking({ source }: RegExp): (text: string) => boolean {
  const whole = readAlternatives([...(source.match(TOKEN) ?? [])].reverse());
  return (text) => whole(text, new Set([0])).size > 0;
}

/** `tokens` is a stack. This takes all up to the bracket that closes the group, and that too. */
function readAlternatives(tokens: string[]): Step {
  const alternatives: Step[][] = [[]];
  for (let token = tokens.pop(); token !== undefined && token !== ")"; token = tokens.pop()) {
    if (token === "|") alternatives.push([]);
    else alternatives.at(-1)?.push(readQuantifier(tokens, readAtom(token, tokens)));
  }
  return (text, starts) =>
    new Set(alternatives.flatMap((steps) => [...steps.reduce((offsets, step) => step(text, offsets), starts)]));
}

function readAtom(token: string, tokens: string[]): Step {
  if (!token.startsWith("(")) {
    const atom = new RegExp(token, "y");
    return (text, starts) => {
      const ends = new Set<number>();
      for (const start of starts) {
        atom.lastIndex = start;
        if (atom.test(text)) ends.add(atom.lastIndex);
      }
      return ends;
    };
  }
  const group = readAlternatives(tokens);
  if (!/[=!]/.test(token)) return group;
  const matchesAt = (text: string, offset: number): boolean =>
    token.includes("<")
      ? group(text, new Set(Array(offset + 1).keys())).has(offset)
      : group(text, new Set([offset])).size > 0;
  return (text, starts) => new Set([...starts].filter((start) => matchesAt(text, start) === token.endsWith("=")));
}

function readQuantifier(tokens: string[], step: Step): Step {
  if (!IS_QUANTIFIER.test(tokens.at(-1) ?? "")) return step;
  const [least, most] = boundsOf(tokens.pop() ?? "");
  return (text, starts) => {
    let latest = starts;
    for (let count = 0; count < least && latest.size > 0; count++) latest = step(text, latest);
    const ends = new Set(latest);
    for (let count = least; count < most && latest.size > 0; count++) {
      latest = new Set([...step(text, latest)].filter((end) => !ends.has(end)));
      for (const end of latest) ends.add(end);
    }
    return ends;
  };
}

function boundsOf(quantifier: string): [number, number] {
  const [, least, most = least] = /(\d+)(?:,(\d*))?/.exec(quantifier) ?? [];
  if (least) return [Number(least), Number(most || Number.POSITIVE_INFINITY)];
  return [quantifier.startsWith("+") ? 1 : 0, quantifier.startsWith("?") ? 1 : Number.POSITIVE_INFINITY];
}
