import { SEVERITIES } from "../../protocol/form";

export const LEVELS = ["off", ...SEVERITIES] as const;

export type Level = (typeof LEVELS)[number];
export type Levels = Partial<Record<string, Level>>;
