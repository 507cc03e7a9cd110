/** Whether a sentence that names a tool tells the reader to use it. */
import { endsNear, isDenied, isElsewhere, isIllustration } from "./claims";
import { CODE, countWords, type Surroundings } from "./surroundings";
import { cues } from "./vocabulary";

/** A clause of up to this many words is a label or a bare order. */
const SHORT_CLAUSE = 4;

/** "Use npm to install", "Package manager: npm", "npm is our package manager". */
export function prescribesManager(around: Surroundings): boolean {
  const { clauseBefore, clauseAfter, rowBefore, sentence } = around;
  // In "use npm packages" and "with npm scripts" the name only describes the next word.
  const standsAlone =
    countWords(clauseAfter.replaceAll(CODE, "")) === 0 ||
    /^\s*\(/.test(clauseAfter) ||
    cues("purposes").starts(clauseAfter);
  if (!standsAlone || !isAboutWorkHere(around)) return false;
  if (leadsUpTo("managerRoles", rowBefore) || cues("managerRoles").foundIn(clauseAfter)) return true;
  return isTold(around) && (countWords(clauseBefore) <= SHORT_CLAUSE || cues("toolRoles").foundIn(sentence));
}

/** "Use Node 18", "Node 18 is required", or "Node 18" alone under "Requirements". */
export function prescribesVersion(around: Surroundings): boolean {
  const { clauseBefore, clauseAfter, sentence, leadIns, titles } = around;
  if (!isAboutWorkHere(around)) return false;
  if (isTold(around) || cues("prescriptions").starts(clauseAfter)) return true;
  if (countWords(clauseBefore) >= SHORT_CLAUSE || countWords(clauseAfter) >= SHORT_CLAUSE) return false;
  const context = [sentence, leadIns[0] ?? "", titles[0] ?? ""];
  return countWords(sentence) <= SHORT_CLAUSE || context.some((text) => cues("toolRoles").foundIn(text));
}

/** "Use `x`", "with `x`". */
export const isTold = ({ clauseBefore }: Surroundings): boolean => leadsUpTo("prescriptions", clauseBefore);

const leadsUpTo = (list: "prescriptions" | "managerRoles", text: string): boolean =>
  endsNear(cues(list), cues("links").removedFrom(text), 1);

function isAboutWorkHere(around: Surroundings): boolean {
  return (
    around.language !== undefined &&
    ![isDenied, isIllustration, isElsewhere, isForOtherUse].some((test) => test(around))
  );
}

/** Publishing, installing globally, or what this project's own users do. */
export function isForOtherUse({ sentence, leadIns, titles }: Surroundings): boolean {
  return [sentence, leadIns[0] ?? "", titles[0] ?? ""].some((text) => cues("otherUses").foundIn(text));
}
