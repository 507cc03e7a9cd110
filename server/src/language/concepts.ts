/** The meanings that every language has words for. English gives them their names. */
import type { en } from "./packs/en";

export type Action = keyof typeof en.actions;
export type Thing = keyof typeof en.things;
/** A word that narrows a rule wherever it stands: "unit tests", "public functions". */
export type Qualifier = keyof typeof en.qualifiers;
