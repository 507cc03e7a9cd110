/** The one reading of what some modals ask, and of how firmly. */
import type { Modal } from "./words";

/** The lists that forbid with no room for doubt. */
export const BANS = ["never", "banned"] as const;
/** All the lists that negate. No cue repeats their words. */
export const NEGATIONS = [...BANS, "avoid", "no", "cannot"] as const;
export const DEMANDS = ["always", "must"] as const;

/** `waive` is "need not". */
export type Polarity = "require" | "forbid" | "allow" | "waive";

/** `absolute` says "always" or "never", `soft` says "prefer" or "avoid", and `implied` has no word that directs. */
export type Force = "absolute" | "plain" | "soft" | "implied";

const NEGATING: readonly Modal[] = [...BANS, "avoid", "skip", "askFirst"];
const ABSOLUTE: readonly Modal[] = [...BANS, "always"];
const SOFT: readonly Modal[] = ["prefer", "avoid"];

/** Two negations make a demand, as in "never skip the tests". */
export function polarityOf(modals: readonly Modal[]): Polarity {
  const isNegated = modals.filter((modal) => NEGATING.includes(modal)).length % 2 === 1;
  if (modals.includes("needless")) return isNegated ? "allow" : "waive";
  // This is the form of "no tests are required".
  if (modals[0] === "never" && modals[1] === "always") return "waive";
  if (modals.includes("may") && !modals.includes("never")) return isNegated ? "waive" : "allow";
  return isNegated ? "forbid" : "require";
}

export const forceOf = (modals: readonly Modal[]): Force =>
  modals.some((modal) => SOFT.includes(modal))
    ? "soft"
    : modals.some((modal) => ABSOLUTE.includes(modal))
      ? "absolute"
      : "plain";
