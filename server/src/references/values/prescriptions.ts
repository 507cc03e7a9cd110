/** Whether a sentence that names a tool tells the reader to use it. */
import { doubtAbout, isSaidNearby } from "../../prose/assertions";
import type { ListName } from "../../prose/language";
import { endsNear, endsWith, has, isWholly, startsWith, without } from "../../prose/phrases";
import type { Surroundings } from "../../prose/surroundings";
import { countWords, withoutCode, type Tokens } from "../../prose/tokens";

/** A clause of up to this many words is a label or a bare order. */
const SHORT_CLAUSE = 4;

/** "Use npm to install", "Package manager: npm", "npm is our package manager". */
export function prescribesManager(around: Surroundings): boolean {
  const { clauseBefore, clauseAfter, rowBefore, sentence } = around;
  if (describesProject(around)) return isAboutWorkHere(around);
  // In "use npm packages" and "with npm scripts" the name only describes the next word.
  const standsAlone =
    countWords(withoutCode(clauseAfter)) === 0 ||
    clauseAfter[0]?.text === "(" ||
    startsWith(clauseAfter, "purposes", "no");
  if (!standsAlone || !isAboutWorkHere(around)) return false;
  if (leadsUpTo("packageManager", rowBefore) || has(clauseAfter, "packageManager")) return true;
  return isTold(around) && (countWords(clauseBefore) <= SHORT_CLAUSE || has(sentence, "toolRoles"));
}

/** "Use Node 18", "Node 18 is required", or "Node 18" alone under "Requirements". */
export function prescribesVersion(around: Surroundings): boolean {
  const { clauseBefore, clauseAfter, sentence } = around;
  if (!isAboutWorkHere(around)) return false;
  if (isTold(around) || describesProject(around) || startsWith(clauseAfter, "prescriptions")) return true;
  if (countWords(clauseBefore) >= SHORT_CLAUSE || countWords(clauseAfter) >= SHORT_CLAUSE) return false;
  return countWords(sentence) <= SHORT_CLAUSE || isSaidNearby(around, "toolRoles");
}

/** "This is a Yarn monorepo". */
const describesProject = ({ before, clauseAfter }: Surroundings): boolean =>
  endsWith(before, "indefinites") &&
  countWords(before) > 1 &&
  isWholly(before, "indefinites", "links", "projects") &&
  startsWith(clauseAfter, "projects");

/** "Use `x`", "with `x`". */
export const isTold = ({ clauseBefore }: Surroundings): boolean => leadsUpTo("prescriptions", clauseBefore);

const leadsUpTo = (list: ListName, tokens: Tokens): boolean => endsNear(without(tokens, "links"), 1, list);

const isAboutWorkHere = (around: Surroundings): boolean => !doubtAbout(around) && !isForOtherUse(around);

/** Publishing, installing globally, what this project's own users do, or a warning of what the tool does. */
export const isForOtherUse = (around: Surroundings): boolean =>
  has(around.clauseAfter, "harms") || isSaidNearby(around, "otherUses");
