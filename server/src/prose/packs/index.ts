import type { Language } from "../language";
import { en } from "./en";
import { pt } from "./pt";
import { zh } from "./zh";

/** The first is assumed in doubt, and the others borrow its technical words. */
export const LANGUAGES: readonly [Language, ...Language[]] = [en, pt, zh];
