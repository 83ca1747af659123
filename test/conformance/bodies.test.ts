import { describe, expect, test } from "vitest";
import { CONSTRUCTS } from "../../server/core/hosts/body";
import { allOf, TARGETS } from "../../server/core/hosts/targets";
import { constructsIn, isFilledIn } from "../../server/core/notations/body/constructs";
import { read } from "../support/skills";
import { BODY_PROBES, skillWith, TYPED } from "./probes/body.mjs";
import { OBSERVED } from "./table";

describe.each(Object.entries(OBSERVED))("%s", (id, { bodies, toolNames }) => {
  const host = TARGETS.find((target) => target.id === id);
  const { fills, inPluginOnly = [], needsUserStart, numbers } = host.body;
  const { changed } = bodies.plugin ?? bodies.user ?? bodies.model;

  test("its row names what it filled in, at each start", () => {
    const expected = {
      plugin: fills,
      user: fills.filter((construct) => !inPluginOnly.includes(construct)),
      model: needsUserStart ? [] : fills.filter((construct) => !inPluginOnly.includes(construct)),
    };
    for (const [start, body] of Object.entries(bodies)) {
      // A host that knows only $ARGUMENTS leaves the index behind.
      const filled = Object.keys(CONSTRUCTS).filter((name) => !/^$|\[1\]$/.test(body.changed[name] ?? ""));
      expect(filled, start).toEqual(expected[start]);
    }
    expect(changed["numbered-argument"]?.split(" ")[0]).toBe(numbers && TYPED.split(" ")[1 - numbers.first]);
  });

  test("we find a construct in just the probes that it changed", () => {
    // The first loses only its backslash, the second is counted above, and the third is a path that leads nowhere.
    const isCompared = (name) =>
      !(name === "dollar-1-escaped" && changed[name] === "$1") &&
      !/^(?:indexed-argument|include-from-skill)$/.test(name);
    const names = Object.keys(BODY_PROBES).filter(isCompared);
    const predicted = names.filter((name) => {
      const document = read(skillWith(BODY_PROBES[name]));
      return constructsIn(document).some((construct) => isFilledIn(host, document, construct));
    });
    expect(predicted).toEqual(names.filter((name) => name in changed));
  });

  test("it has the tools, and reads the key, that its row says", () => {
    expect(toolNames).toEqual(expect.arrayContaining(Object.values(host.toolNames.run).flat()));
    expect(Object.values(bodies).some(({ usesModelKey }) => usesModelKey)).toBe(allOf(host.keys).includes("model"));
  });
});
