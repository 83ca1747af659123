// Turns a folder of skills into the benchmark's inputs.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { block, questions, skill } from "./inputs.mjs";

const SKIPPED = new Set([".git", "node_modules"]);
const holdsSkill = (folder) => existsSync(join(folder, "SKILL.md"));

function skillsIn(folder) {
  const below = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !SKIPPED.has(entry.name))
    .flatMap(({ name }) => skillsIn(join(folder, name)));
  return holdsSkill(folder) ? [folder, ...below] : below;
}

export class Collection {
  constructor(root) {
    this.root = root;
    this.skills = existsSync(root) ? skillsIn(root).sort() : [];
    if (this.skills.length === 0) throw new Error(`There is no SKILL.md in ${root}`);
  }

  /** `count` of its skills, evenly spread. Each is repeated if there are too few. */
  sample(count) {
    return Array.from({ length: count }, (_, index) => this.skills[Math.floor((index * this.skills.length) / count)]);
  }

  /** Writes `count` skills with their side files. Each repeat has a tree of its own, so that no names clash. */
  copyTo(target, count) {
    const copies = new Map();
    for (const source of this.sample(count)) {
      copies.set(source, (copies.get(source) ?? 0) + 1);
      cpSync(source, join(target, `copy-${copies.get(source)}`, relative(dirname(this.root), source)), {
        recursive: true,
        filter: (path) => path === source || !(SKIPPED.has(basename(path)) || holdsSkill(path)),
      });
    }
  }

  bodies(folders = this.skills) {
    return folders.map((folder) =>
      readFileSync(join(folder, "SKILL.md"), "utf8").replace(/^---\r?\n.*?\n---\r?\n/s, ""),
    );
  }

  /** One skill of at least `bytes`, made of the bodies of many, with five questions to edit in its middle. */
  longSkill(bytes, candidates = this.bodies(this.sample(16))) {
    const bodies = [];
    for (let left = bytes, index = 0; left > 0; index++) {
      // Cut at a heading, so that no fence is left open.
      const body = `${candidates[index % candidates.length]}\n`;
      const cut = body.indexOf("\n## ", left);
      bodies.push(cut < 0 ? body : body.slice(0, cut));
      left -= Buffer.byteLength(bodies.at(-1));
    }
    bodies.splice(bodies.length >> 1, 0, `## Questions\n\n${block(questions(5))}`);
    return skill(bodies.join("\n\n"));
  }
}
