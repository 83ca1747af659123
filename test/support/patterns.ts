// Finds the product's regular expressions, and the lines on which each one backtracks most.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join, relative } from "node:path";
import { runInNewContext } from "node:vm";
import { RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { transformSync } from "esbuild";
import { vi } from "vitest";
import { parseAst } from "vitest/node";

const ROOT = join(import.meta.dirname, "../..");
const ALPHABET = [..." a1-*_\n.,`|/A\"'()[]<>#:é"];
const SAMPLES = 12;

const SOURCES = ["server", "client"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => join(ROOT, folder, path)),
);

/** Each distinct pattern in the source, with its file. */
export async function allPatterns() {
  const found = [];
  const modules = [];
  for (const path of SOURCES) {
    const file = relative(ROOT, path);
    const { code } = transformSync(readFileSync(path, "utf8"), { loader: extname(path).slice(1) });
    const visit = (node, isInFunction) => {
      const isComposed = node.callee?.name === "RegExp";
      if (node.regex) found.push({ file, pattern: new RegExp(node.regex.pattern, node.regex.flags) });
      else if (isComposed) modules.push(path);
      const template = isComposed ? node.arguments[0] : node.quasi;
      if (isInFunction && template?.quasis)
        found.push(...partOf(template, !isComposed).map((pattern) => ({ file, pattern })));
      for (const child of Object.values(node))
        if (child && typeof child === "object") visit(child, isInFunction || /Function/.test(node.type));
    };
    visit(parseAst(code), false);
  }
  found.push(...(await composedOnLoading([join(ROOT, "server/core/service.ts"), ...modules])));
  return [...new Map(found.map((each) => [String(each.pattern), each])).values()];
}

/** What a function composes is known only in part. Each part stands for a pattern that goes on, and then fails. */
function partOf({ quasis }, isRaw) {
  try {
    return [new RegExp(`(?:${quasis.map(({ value }) => (isRaw ? value.raw : value.cooked)).join("x")})\\x01`)];
  } catch {
    return [];
  }
}

async function composedOnLoading(modules) {
  const [found, original] = [[], RegExp];
  // A module that is loaded already would compose nothing.
  vi.resetModules();
  globalThis.RegExp = new Proxy(original, {
    construct(target, args) {
      const pattern = new target(...args);
      const caller = new Error().stack.split("\n")[2].replaceAll("\\", "/");
      const path = SOURCES.find((each) => caller.includes(each.replaceAll("\\", "/")));
      if (path) found.push({ file: relative(ROOT, path), pattern });
      return pattern;
    },
  });
  try {
    for (const path of modules) await import(path);
  } finally {
    globalThis.RegExp = original;
  }
  return found;
}

/** For each loop in a pattern: text that leads up to it, and text that keeps it going. */
export function attacksOn({ source, flags }) {
  const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode: flags.includes("u") });
  let seed = 1;
  const pick = (items) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return items[seed % items.length];
  };
  const classes = new Map();
  function charactersOf({ raw }) {
    if (!classes.has(raw)) {
      const test = new RegExp(raw, flags.replace(/[gy]/g, ""));
      classes.set(
        raw,
        [...new Set([...ALPHABET, ...raw])].filter((each) => test.test(each)),
      );
    }
    return classes.get(raw);
  }
  function sample(node) {
    if (node.type === "Character") return String.fromCodePoint(node.value);
    if (/^Character(?:Class|Set)$/.test(node.type)) return pick(charactersOf(node).slice(0, 4)) ?? "";
    if (node.type === "Quantifier") return sample(node.element).repeat(Math.min(node.max, node.min + pick([0, 0, 1])));
    if (node.type === "Alternative") return node.elements.map(sample).join("");
    return node.alternatives && node.type !== "Assertion" ? sample(pick(node.alternatives)) : "";
  }
  function leadTo(node) {
    const { parent } = node;
    const before = parent?.type === "Alternative" ? parent.elements.slice(0, parent.elements.indexOf(node)) : [];
    return parent ? leadTo(parent) + before.map(sample).join("") : "";
  }
  const attacks = new Map();
  const add = (lead, pump) => pump && attacks.set(`${lead}\0${pump}`, { lead, pump });
  visitRegExpAST(tree, {
    onQuantifierEnter(loop) {
      if (loop.max < 10) return;
      const { element } = loop;
      const bodies = /^Character(?:Class|Set)$/.test(element.type)
        ? charactersOf(element)
        : Array.from({ length: SAMPLES * 4 }, () => sample(element));
      for (const body of bodies) add(leadTo(loop), body);
      // The same start, again and again, makes every attempt run to the end of the line.
      for (let count = 0; count < SAMPLES; count++) add("", leadTo(loop) + sample(element));
    },
  });
  return [...attacks.values()];
}

export const lineOf = ({ lead, pump }, length) => `${lead}${pump.repeat(length / pump.length)}\0\r\0`;

/** The processor time of `work` in milliseconds, which a busy machine does not stretch. It may be stopped past `enough`. */
export function costOf(work, enough) {
  // Only the clock can stop it, so a run that was stopped too early is given twice as long.
  for (let timeout = enough * 1.25; ; timeout *= 2) {
    const start = process.cpuUsage();
    const cost = () => process.cpuUsage(start).user / 1000;
    try {
      runInNewContext("work()", { work }, { timeout });
      return cost();
    } catch (error) {
      if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (cost() > enough) return cost();
    }
  }
}
