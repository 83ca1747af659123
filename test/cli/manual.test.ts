import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { example, project, ROOT } from "../support/files";

const FENCE = /^(`{3,})(\w*)\n(.*?)^\1$/gms;
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
);

const read = (page) => readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");

function fencesOf(page) {
  const text = read(page);
  return [...text.matchAll(FENCE)].map(({ 2: language, 3: content, index }) => ({
    language,
    content,
    saveAs: /Save it as\s+`([^`]+)`:\s+$/.exec(text.slice(0, index))?.[1],
  }));
}

/** Saves the files of a page and runs its commands, in order. Each must print just what the page shows. */
function follow(page, disk) {
  const commands = [];
  for (const { language, content, saveAs } of fencesOf(page)) {
    if (saveAs) disk.write(saveAs, content);
    if (language !== "console") continue;
    for (const step of content.split(/^\$ skill-intake /m).slice(1)) {
      const [command, ...output] = step.split("\n");
      const args = command.split(" ");
      expect(disk.cli(...args).stdout.replaceAll("\\", "/"), command).toBe(output.join("\n"));
      commands.push(args[0]);
    }
  }
  return commands;
}

test("the tutorial leads from an empty folder to a tested and exported skill", () => {
  const disk = project();
  expect(follow("docs/tutorial.md", disk)).toEqual(["check", "check", "test", "check", "port", "test", "pack"]);
  const zipped = unzipSync(disk.bytes("release-notes.zip"))["release-notes/SKILL.md"];
  expect(new TextDecoder().decode(zipped)).toContain('If Tone is "Friendly"');
});

test.each([
  ["docs/testing.md", "release-notes", "test"],
  ["docs/cli.md", "deploy-check", "convert"],
])("%s shows what its command prints", (page, name, command) => {
  expect(follow(page, project({ [`examples/${name}/SKILL.md`]: example(name) }))).toEqual([command]);
});

test("the README's mistake gets the message that it shows", () => {
  const [block, finding] = fencesOf("README.md");
  expect(project({ "a/SKILL.md": block.content }).cli("check").stdout).toContain(finding.content);
});

test("every link in the manual leads to a file and a heading", () => {
  const withoutCode = (page) => read(page).replace(FENCE, "");
  const anchorsOf = (page) =>
    [...withoutCode(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = PAGES.flatMap((page) =>
    [...withoutCode(page).matchAll(/`[^`\n]*`|\]\(([^)#:]*)(?:#([^)]+))?\)/g)]
      .filter(([, path]) => path !== undefined)
      .map(([, path, anchor]) => ({ page, target: path ? join(dirname(page), path) : page, anchor })),
  );
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(isBroken)).toEqual([]);
});
