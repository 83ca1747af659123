import { BODY, FOLDER_PROBES, SKILL_PROBES } from "../probes/skills.mjs";
import { runSession } from "../session.mjs";

/** A start shorter than this may be another probe's. */
const SHORTEST_CUT = 100;

function descriptionVerdict(listed, meant) {
  if (listed === meant) return "whole";
  if (!listed) return "none";
  if (listed === BODY) return "body";
  return meant.startsWith(listed.trimEnd()) ? "cut" : "garbled";
}

/** How much of a listed description the model's request holds. */
function sentOf(description, request) {
  if (!description) return "none";
  if (request.includes(description)) return "whole";
  let length = description.length;
  while (length >= SHORTEST_CUT && !request.includes(description.slice(0, length))) length--;
  return length >= SHORTEST_CUT ? length : "none";
}

function verdictOf([folder, { name, description }], skills, request) {
  const entries = skills.filter((skill) => [name, folder].includes(skill.name) || skill.description === description);
  if (entries.length === 0) return { loads: false };
  const listed = entries[0].description;
  return {
    loads: true,
    description: descriptionVerdict(listed, description),
    sent: sentOf(listed, request),
    names: entries.flatMap((skill) => [skill.name, ...(skill.aliases ?? [])]).sort(),
  };
}

function filesIn(folder, { files }) {
  return Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]);
}

/** Writes every probe, and reads the host's list of skills and its first request. */
async function load(host, options) {
  const files = Object.fromEntries([
    ...Object.values(SKILL_PROBES).flatMap((probe) => filesIn(host.skillsFolder, probe)),
    ...Object.entries(FOLDER_PROBES).flatMap(([folder, probe]) => filesIn(`project/${folder}/skills`, probe)),
  ]);
  const { skills, requests } = await runSession(host, { files, listsSkills: true, ...options });
  const verdicts = Object.entries(SKILL_PROBES).map((probe) => [probe[0], verdictOf(probe, skills, requests[0].text)]);
  return {
    skills: Object.fromEntries(verdicts),
    folders: Object.keys(FOLDER_PROBES).filter((folder) =>
      skills.some(({ name }) => name === FOLDER_PROBES[folder].name),
    ),
  };
}

export async function observeSkills(host) {
  const observed = await load(host);
  if (host.sendingDescriptions)
    for (const [name, { sent }] of Object.entries((await load(host, host.sendingDescriptions)).skills))
      observed.skills[name].sentIfEnabled = sent;
  return observed;
}
