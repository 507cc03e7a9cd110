/** Whether a sentence that names a tool tells the reader to use it. */
import { cues } from "../../language/vocabulary";
import { isElsewhere, isIllustration } from "../../semantics/references/assertions";
import { isDenied } from "../../semantics/references/denials";
import { endsNear } from "../../semantics/references/nearness";
import { CODE, countWords, type Surroundings } from "../../semantics/references/surroundings";

/** A clause of up to this many words is a label or a bare order. */
const SHORT_CLAUSE = 4;

/** "Use npm to install", "Package manager: npm", "npm is our package manager". */
export function prescribesManager(around: Surroundings): boolean {
  const { clauseBefore, clauseAfter, rowBefore, sentence } = around;
  if (describesProject(around)) return isAboutWorkHere(around);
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
  if (isTold(around) || describesProject(around) || cues("prescriptions").starts(clauseAfter)) return true;
  if (countWords(clauseBefore) >= SHORT_CLAUSE || countWords(clauseAfter) >= SHORT_CLAUSE) return false;
  const context = [sentence, leadIns[0] ?? "", titles[0] ?? ""];
  return countWords(sentence) <= SHORT_CLAUSE || context.some((text) => cues("toolRoles").foundIn(text));
}

/** "This is a Yarn monorepo". */
function describesProject({ before, clauseAfter }: Surroundings): boolean {
  const rest = cues("indefinites").removedFrom(cues("links").removedFrom(cues("projects").removedFrom(before)));
  return (
    cues("indefinites").ends(before) &&
    countWords(before) > 1 &&
    countWords(rest) === 0 &&
    cues("projects").starts(clauseAfter)
  );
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

/** Publishing, installing globally, what this project's own users do, or a warning of what the tool does. */
export function isForOtherUse({ sentence, clauseAfter, leadIns, titles }: Surroundings): boolean {
  if (cues("harms").foundIn(clauseAfter)) return true;
  return [sentence, leadIns[0] ?? "", titles[0] ?? ""].some((text) => cues("otherUses").foundIn(text));
}
