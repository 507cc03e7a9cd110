/** The one reading of what a clause asks, and of how firmly. */
import { hasVerb, type Clause } from "./clause";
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

export const negationsIn = ({ modals }: Clause): number => modals.filter((modal) => NEGATING.includes(modal)).length;

export function polarityOf(clause: Clause): Polarity {
  const { modals } = clause;
  const isNegated = (negationsIn(clause) + Number(clause.verb === "remove")) % 2 === 1;
  if (modals.includes("needless")) return isNegated ? "allow" : "waive";
  // "No tests are required", "you may skip tests".
  if (modals[0] === "never" && modals[1] === "always") return "waive";
  if (modals.includes("may") && !(clause.isExclusive && clause.hasSubject) && !modals.includes("never"))
    return isNegated ? "waive" : "allow";
  return isNegated ? "forbid" : "require";
}

export function forceOf(clause: Clause): Force {
  const { modals } = clause;
  // "The job never retries" tells what is, and only implies what should be.
  const describes =
    (clause.hasSubject || clause.isSentence) && modals.every((modal) => modal === "never" || modal === "skip");
  if (describes || !hasVerb(clause)) return "implied";
  if (modals.some((modal) => SOFT.includes(modal)) || (clause.isExclusive && clause.conditions.length > 0))
    return "soft";
  return clause.isUniversal || clause.isExclusive || modals.some((modal) => ABSOLUTE.includes(modal))
    ? "absolute"
    : "plain";
}
