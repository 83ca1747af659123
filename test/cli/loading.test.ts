// Holds what we say about loading and asking to what the real hosts did, on the very files that they were given.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { LOAD_FAULTS, OUTCOMES } from "../../server/core/hosts/loading";
import { allOf, TARGETS } from "../../server/core/hosts/targets";
import { SITUATIONS } from "../conformance/probes/situations.mjs";
import { CROWD, namesakeOf, SKILL_PROBES } from "../conformance/probes/skills.mjs";
import { OBSERVED } from "../conformance/table";
import { project } from "../support/files";
import { fence } from "../support/skills";

const RUN = TARGETS.filter(({ id }) => id in OBSERVED);

/** The outcomes that are true of what a host did. The table does not tell one kind of garbling from another. */
function outcomesFor(fault, { loads, isInCatalogue, loadsFromHome, description, sent, whenToUse, names }, target) {
  if (loadsFromHome) return ["home-only"];
  if (!loads) return [isInCatalogue ? "hides" : "skips"];
  if (description !== "whole" && sent === "none") return ["sends-no-description"];
  if (typeof whenToUse === "number") return ["cuts-when-to-use"];
  if (whenToUse === "none" && allOf(target.keys).includes("when_to_use")) return ["drops-later-keys"];
  if (description === "body") return ["body-as-description"];
  if (description === "cut" || typeof sent === "number") return ["cuts-description"];
  if (description === "garbled")
    return ["garbage-as-description", "dashes-as-description", "body-as-description", "garbles-letters"];
  if (fault === "duplicate-key") return ["keeps-last"];
  if (fault === "duplicate-name")
    return names.length < 2 ? ["keeps-one"] : [names[0] === names[1] ? "loads" : "folder-as-name"];
  if (fault === "name-with-colon" && !names.some((name) => name.includes(":"))) return ["hyphen-for-colon"];
  const isRenamed = fault === "no-name" || !names.includes(SKILL_PROBES[fault].name);
  return [isRenamed && fault !== "plugin-in-skills" ? "folder-as-name" : "loads"];
}

const isAsMeant = (outcomes) => outcomes.every((outcome) => OUTCOMES[outcome].effect === "as-meant");

/** The probes that their author keeps from the model, by the setting that does it. */
const HIDING = {
  "disable-model-invocation": "disable-model-invocation",
  paths: "paths",
  "no-implicit-invocation": "allow_implicit_invocation",
};

test("only the hosts that were run have facts marked so", () => {
  const marked = TARGETS.filter(({ faults, folders, keys }) => faults.run || folders.run || keys.run);
  expect(marked.map(({ id }) => id).sort()).toEqual(Object.keys(OBSERVED).sort());
});

describe.each(RUN.map((target) => [target.id, target]))("%s", (id, target) => {
  const { skills, folders, situations, tool, keptNames, crowd, crowdWithSmallModel } = OBSERVED[id];
  const call = fence(`${tool}({ questions: [{ question: "Which?", options: ["Red", "Green"] }] })`);
  const verdictsIn = (folder) => {
    const { files } = JSON.parse(folder.cli("test", "--format", "json", "--target", id).stdout);
    return (path) => files.find((file) => file.path === path)?.worksOn?.find((host) => host.id === id);
  };

  test("its row is what it did", () => {
    const probed = Object.keys(skills).filter((fault) => fault in LOAD_FAULTS);
    expect(Object.keys(target.faults.run).sort()).toEqual(
      [...probed, ...(keptNames.length > 0 ? ["built-in-name"] : [])].sort(),
    );
    for (const fault of probed)
      expect.soft(outcomesFor(fault, skills[fault], target), fault).toContain(target.faults.run[fault]);
    expect(target.folders.run.toSorted()).toEqual(folders);
    expect(allOf(target.keys).includes("context")).toBe(situations["claude-code-keys"] !== "asks");
  });

  test("its list of skills is what the model was sent", () => {
    const { shows, budget, hiddenBy = [], keptNames: kept = [] } = target.list;
    const hiding = Object.keys(HIDING).filter((probe) => !skills[probe].loads);
    expect(shows).toBe(skills.sound.sent === "whole" ? "descriptions" : "names");
    expect([hiddenBy, kept]).toEqual([hiding.map((probe) => HIDING[probe]), keptNames]);
    expect(budget?.drops ?? "nothing").toBe(crowd.drops);
    if (budget) expect(Math.abs(budget.characters / crowd.characters - 1)).toBeLessThan(0.1);
    if (crowdWithSmallModel)
      expect(Math.abs(budget.withSmallModel / crowdWithSmallModel.characters - 1)).toBeLessThan(0.1);
  });

  test("a folder that overflows its list is a caveat, and a name that it keeps is a no", () => {
    const folder = project();
    const skillsIn = (name) => `${name}/${target.homes[0]}/skills`;
    const write = (name, probes) => {
      for (const [path, text] of probes.flatMap(({ files }) => Object.entries(files)))
        folder.write(`${skillsIn(name)}/${path}`, text);
    };
    write("crowd", target.list.budget ? CROWD : CROWD.slice(0, 150));
    write("few", [...CROWD.slice(0, 20), namesakeOf("claude-api")]);
    const verdictOn = verdictsIn(folder);
    const [crowded, few, namesake] = [
      ["crowd", "bed-000"],
      ["few", "bed-000"],
      ["few", "claude-api"],
    ].map(([name, skill]) => verdictOn(`${skillsIn(name)}/${skill}/SKILL.md`).loads);
    expect([crowded.answer, few.answer]).toEqual([crowd.drops === "nothing" ? "yes" : "caveat", "yes"]);
    if (crowd.drops !== "nothing") expect(crowded.reason).toContain(id === "codex" ? "23,400" : "127,200");
    expect(namesake.answer).toBe(keptNames.includes("claude-api") ? "no" : "yes");
  });

  test("each probe gets the level, the message and the verdict that follow from what it did", () => {
    const folder = project();
    const pathOf = (probe, path) => `${probe}/${target.homes[0]}/skills/${path}`;
    for (const [probe, { files }] of Object.entries(SKILL_PROBES))
      for (const [path, content] of Object.entries(files)) {
        const file = join(folder.root, pathOf(probe, path));
        mkdirSync(dirname(file), { recursive: true });
        if (content.linkTo) symlinkSync(content.linkTo, file);
        else writeFileSync(file, content);
      }
    // Only the links lead to what is kept beside a skills folder.
    folder.write(".gitignore", "kept/\n");
    const [report, verdictOn] = [folder.report(), verdictsIn(folder)];

    for (const [probe, { files }] of Object.entries(SKILL_PROBES)) {
      const path = pathOf(probe, Object.keys(files)[0].replace(/folder$/, "folder/SKILL.md"));
      const { diagnostics } = report.find((file) => file.path === path);
      const outcomes = probe in HIDING ? ["loads"] : outcomesFor(probe, skills[probe], target);
      const levels = diagnostics.map(({ severity }) => severity);
      const said = diagnostics.map(({ message }) => message).join(" ");
      const { answer } = verdictOn(path).loads;
      // A skill inside another is usually an example, so only the verdict tells of it.
      const isReported = probe !== "skill-in-skill";
      if (isAsMeant(outcomes)) {
        // The skill loads, but a key of Claude Code's has no effect.
        const losesKey =
          id !== "claude-code" && /^(?:disable-model-invocation|paths|when_to_use):/m.test(Object.values(files)[0]);
        expect.soft([answer, levels.includes("error")], probe).toEqual([losesKey ? "caveat" : "yes", false]);
        expect.soft(said, probe).not.toMatch(/skips|refuses|not load|not known/);
      } else if (outcomes[0] === "skips") {
        expect.soft(answer, probe).toBe("no");
        if (isReported) expect.soft(levels, probe).toContain(said.includes(", and so skips") ? "warning" : "error");
        if (isReported) expect.soft(said, probe).toMatch(new RegExp(`${target.name} .*skips this skill`));
      } else {
        expect.soft(["no", "caveat"], probe).toContain(answer);
        if (outcomes[0] !== "home-only")
          expect.soft(said, probe).toMatch(new RegExp(`${target.name} (?!skips|loads it)`));
      }
    }
  });

  test("it is said to ask where it asked", () => {
    const withSkill = Object.entries(SITUATIONS[id]).filter(
      ([name, { files = {} }]) =>
        !name.startsWith("subagent") && !name.includes("broken") && Object.keys(files).length > 0,
    );
    const folder = project();
    const pathOf = (name) => `${name}/probe/SKILL.md`;
    for (const [name, { files }] of withSkill) folder.write(pathOf(name), `${Object.values(files)[0]}\n${call}\n`);
    const verdictOn = verdictsIn(folder);
    const where = situations.interactive === "asks" ? "yes" : "caveat";
    expect(withSkill.length).toBeGreaterThan(0);
    for (const [name] of withSkill)
      expect.soft(verdictOn(pathOf(name)).asks.answer, name).toBe(situations[name] === "asks" ? where : "no");
  });

  // Codex's subagents have no Markdown file.
  if (id === "codex") return;
  const subagents = Object.keys(SITUATIONS[id]).filter((name) => name.startsWith("subagent"));
  test.each(subagents)("the file of a %s is warned of if it could not ask", (name) => {
    const [[path, text]] = Object.entries(SITUATIONS[id][name].files);
    const [{ diagnostics }] = project({ [path]: `${text}\n${call}\n` }).report();
    expect(diagnostics.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(
      situations[name] === "asks" ? [] : ["warning question-tool-unavailable"],
    );
  });
});
