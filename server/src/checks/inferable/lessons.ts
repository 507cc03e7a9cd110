import { DEMANDS, NEGATIONS } from "../../language/polarity";

/** Words that show that a text knows something that the project's files do not tell. */
export const TRAPS = ["traps", ...NEGATIONS, ...DEMANDS] as const;
export const LESSONS = [...TRAPS, "reasons"] as const;
