import { runInNewContext } from "node:vm";

/** The input of each call that `convert` wrote, as JavaScript reads it: our own parser has no part in the proof. */
export function inputsIn(converted, tool) {
  const fences = [...converted.matchAll(/^(`{3,})js\n(.*?)\n\1$/gms)];
  return fences.map(([, , code]) => JSON.parse(runInNewContext(code, { [tool]: JSON.stringify })));
}
