import { SEVERITIES } from "../../protocol/severity";

export const LEVELS = ["off", ...SEVERITIES] as const;

export type Level = (typeof LEVELS)[number];
export type Levels = Partial<Record<string, Level>>;
