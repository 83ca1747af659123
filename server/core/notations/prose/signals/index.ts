import { SIGNS_AGAINST } from "./against";
import { SIGNS_FOR } from "./for";

export const SIGNALS = [...SIGNS_FOR, ...SIGNS_AGAINST];

export type SignalId = (typeof SIGNALS)[number]["id"];
