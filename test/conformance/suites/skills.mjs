import { BODY, CROWD, FOLDER_PROBES, namesakeOf, SKILL_PROBES } from "../probes/skills.mjs";
import { runSession } from "../session.mjs";

/** A start shorter than this may be another probe's. */
const SHORTEST_CUT = 100;

function descriptionVerdict(listed, meant) {
  if (listed === meant) return "whole";
  if (!listed) return "none";
  if (listed === BODY) return "body";
  return meant.startsWith(listed.trimEnd()) ? "cut" : "garbled";
}

/** How much of a text the model's request holds. */
function sentOf(text, request) {
  if (!text) return "none";
  if (request.includes(text)) return "whole";
  let length = text.length;
  while (length >= SHORTEST_CUT && !request.includes(text.slice(0, length))) length--;
  return length >= SHORTEST_CUT ? length : "none";
}

/** `catalogue` is what the host tells its client, and `shown` the names that it gives the model. */
function verdictOf([folder, { name, description, whenToUse }], { catalogue, shown, request }) {
  const entries = catalogue.filter((skill) => [name, folder].includes(skill.name) || skill.description === description);
  const names = entries.flatMap((skill) => [skill.name, ...(skill.aliases ?? [])]).sort();
  if (!names.some((each) => shown.includes(each))) return { loads: false, isInCatalogue: entries.length > 0 };
  const listed = entries[0].description;
  return {
    loads: true,
    description: descriptionVerdict(listed, description),
    sent: sentOf(listed, request),
    whenToUse: whenToUse && sentOf(whenToUse, request),
    names,
  };
}

function filesIn(folder, probes) {
  return probes.flatMap(({ files }) => Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** Starts the host on these files, and invokes no skill. */
export async function listSkills(host, files, options) {
  const session = await runSession(host, { files: Object.fromEntries(files), listsSkills: true, ...options });
  const request = session.requests[0].text;
  const shown = [...request.matchAll(host.listedNames)].flatMap((match) => match.slice(1).filter(Boolean));
  return { catalogue: session.skills, shown, request };
}

async function observeFaults(host, options) {
  const inFolders = Object.entries(FOLDER_PROBES).flatMap(([dot, probe]) => filesIn(`project/${dot}/skills`, [probe]));
  const files = [...filesIn(host.skillsFolder, Object.values(SKILL_PROBES)), ...inFolders];
  const listing = await listSkills(host, files, options);
  return {
    skills: Object.fromEntries(Object.entries(SKILL_PROBES).map((probe) => [probe[0], verdictOf(probe, listing)])),
    folders: Object.keys(FOLDER_PROBES).filter((folder) => listing.shown.includes(FOLDER_PROBES[folder].name)),
  };
}

/** Gives a project's skills the names of all that the host brings, and returns the names that the host keeps. */
async function observeKeptNames(host) {
  const own = (await listSkills(host, [])).catalogue.map(({ name }) => name);
  const probes = own.map(namesakeOf);
  const { request } = await listSkills(host, filesIn(host.skillsFolder, probes), host.sendingDescriptions);
  return probes.flatMap(({ name, description }) => (request.includes(description) ? [] : name)).sort();
}

/** What the host drops from a list that is too long, and how many characters of it are left. */
async function observeCrowd(host, crowd, options) {
  const { catalogue, shown, request } = await listSkills(host, filesIn(host.skillsFolder, crowd), options);
  const described = crowd.filter(({ description }) => request.includes(description));
  const names = new Set(catalogue.map(({ name }) => name));
  const entries = [...request.matchAll(/^- ([^\s:]+).*/gm)].filter(([, name]) => names.has(name));
  const characters = entries.length > 0 && entries.at(-1).index + entries.at(-1)[0].length - entries[0].index;
  if (!crowd.every(({ name }) => shown.includes(name))) return { drops: "skills", characters };
  return described.length < crowd.length ? { drops: "descriptions", characters } : { drops: "nothing" };
}

export async function observeSkills(host) {
  const observed = await observeFaults(host);
  if (host.sendingDescriptions)
    for (const [name, { sent }] of Object.entries((await observeFaults(host, host.sendingDescriptions)).skills))
      observed.skills[name].sentIfEnabled = sent;
  if (host.homeSkillsFolder) {
    const plugin = SKILL_PROBES["plugin-in-skills"];
    const { request } = await listSkills(host, filesIn(host.homeSkillsFolder, [plugin]));
    observed.skills["plugin-in-skills"].loadsFromHome = request.includes(plugin.description);
  }
  return {
    ...observed,
    keptNames: await observeKeptNames(host),
    crowd: await observeCrowd(host, CROWD),
    // Few enough that their names alone fit.
    crowdWithSmallModel: host.smallModel && (await observeCrowd(host, CROWD.slice(0, 100), host.smallModel)),
  };
}
