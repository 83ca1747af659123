import { readFileSync } from "node:fs";
import type { FieldSpec, Host, Limit, Strength } from "../server/core/hosts/host";
import type { Basis } from "../server/core/hosts/loading";
import { TOOLS } from "../server/core/hosts/tools";
import { REPLY_SHAPES } from "../server/core/intake/replies";
import { SITUATION_TITLES } from "../test/conformance/probes/situations.mjs";
import { OBSERVED } from "../test/conformance/table";
import { bodyTable, toolNamesTable } from "./body-table";
import { loadingTable } from "./loading-table";
import { table } from "./markdown-table";

const GENERATED_PART = /(?<=<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)/gs;

const code = (text: string): string => `\`${text}\``;

/** A run shows what a host rejects. What it advises can only be read. */
function basisOf({ source }: Host, strength: Strength = "hard"): Basis {
  return source.basis === "run" && strength === "advice" ? "read" : source.basis;
}

function fact(host: Host, text: string, strength?: Strength): string {
  return `${text}${strength ? ` ${strength}` : ""} (${basisOf(host, strength)})`;
}

function limitCell(host: Host, { min, max, strength }: Limit): string {
  if (Number.isFinite(max)) return fact(host, min === max ? String(max) : `${min}–${max}`, strength);
  return min > 0 ? fact(host, `${min} or more`, strength) : fact(host, "any number");
}

function otherLimits(host: Host): string[] {
  const { options, unique, callFields, otherTypes, fields, optionFields } = host;
  const neverBlank = [...fields, ...optionFields].filter(({ needsText }) => needsText).map(({ name }) => code(name));
  return [
    options.none === "allowed" && fact(host, "with no options, the user types"),
    options.none === "hard" && fact(host, "at least one option,", "hard"),
    options.singleWith && fact(host, `one option is enough with ${code(`${options.singleWith}: true`)}`),
    ...Object.entries(unique).map(([name, strength]) => fact(host, `each ${code(name)} once,`, strength)),
    neverBlank.length > 0 && fact(host, `no blank ${neverBlank.join(", ")},`, "hard"),
    otherTypes && fact(host, `${code("type")} is one of ${Object.keys(host.types).map(code).join(", ")},`, otherTypes),
    callFields && fact(host, `no unknown field beside ${code("questions")},`, "hard"),
  ].filter((text) => typeof text === "string");
}

function fieldsCell(specs: readonly FieldSpec[]): string {
  return specs.map(({ name, required }) => code(required ? name : `${name}?`)).join(", ");
}

function replyCell(host: Host): string {
  const key = host.reply.keyedBy === "index" ? "0" : host.reply.keyedBy.toUpperCase();
  const reply = REPLY_SHAPES[host.reply.shape].write([{ key, labels: ["LABEL"], freeText: undefined }]);
  return fact(host, reply.split(/\n+/).map(code).join("<br>"));
}

const hosts = Object.values(OBSERVED).map((observed) => ({
  ...observed,
  name: TOOLS.find(({ tool }) => tool === observed.tool)?.name ?? "",
}));

const TABLES: Record<string, string> = {
  tools: table(
    ["Host", "Tool", "A question", "An option", "Known from"],
    TOOLS.map((host) => [
      host.name,
      [host.tool, ...(host.otherNames ?? [])].map(code).join(", "),
      fieldsCell(host.fields),
      fieldsCell(host.optionFields) || "a string",
      fact(host, host.source.name),
    ]),
  ),
  limits: table(
    ["Host", "Questions", "Options", "Header", "Also"],
    TOOLS.map((host) => [
      host.name,
      limitCell(host, host.questions),
      limitCell(host, host.options),
      host.header ? fact(host, String(host.header.max), host.header.strength) : "",
      otherLimits(host).join("<br>"),
    ]),
  ),
  replies: table(
    ["Host", "For one picked label"],
    TOOLS.map((host) => [host.name, replyCell(host)]),
  ),
  situations: table(
    ["Situation", ...hosts.map(({ name }) => name)],
    Object.entries<string>(SITUATION_TITLES).map(([id, title]) => [
      title,
      ...hosts.map(({ situations }) => situations[id] ?? ""),
    ]),
  ),
  loading: loadingTable(),
  body: bodyTable(),
  toolNames: toolNamesTable(),
  versions: table(
    ["Host", "Version", "Package", "Probe calls", "Probe skills", "Situations"],
    hosts.map((host) => [
      host.name,
      host.version,
      code(host.package),
      ...[host.calls, host.skills, host.situations].map((verdicts) => String(Object.keys(verdicts).length)),
    ]),
  ),
};

/** The page as it is written, with its tables renewed. */
export function hostsPage(path: string): string {
  return readFileSync(path, "utf8").replace(GENERATED_PART, (_old, name: string) => `${TABLES[name]}\n`);
}
