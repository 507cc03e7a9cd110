/** Whether a text claims that what it names is in this project today. */
import { cues, negationsOf } from "../../language/vocabulary";
import { afterLast, endsNear, isWholly, labelOf, MAX_TITLE_WORDS, NEAR, openingOf, startsNear } from "./nearness";
import { clausesOf, CODE, countWords, type Surroundings } from "./surroundings";

const SERIES = new RegExp(String.raw`^[\s,、${CODE}]*`);

/** "A `x` barrel" is any such file, but "there is a `x`" is one. */
export function isIndefinite({ clauseBefore }: Surroundings): boolean {
  if (afterLast(cues("indefinites"), clauseBefore)?.trim() !== "") return false;
  return !cues("possessions").ends(clauseBefore.slice(0, cues("indefinites").allIn(clauseBefore).at(-1)?.start));
}

/** "Create `x`", "the build writes `x`", "`x` is generated". */
export function isMade(around: Surroundings, isFolder: boolean): boolean {
  const isCaption = countWords(around.sentence.replaceAll(CODE, "")) === 0;
  if (isCaption && cues("additions").foundIn(around.titles[0] ?? "")) return true;
  if (cues("products").starts(clausesOf(around.after)[1] ?? "")) return true;
  const opening = openingOf(around);
  if (cues("pointers").ends(opening) || (isFolder && cues("containers").ends(opening)))
    return cues("products").foundIn(opening);
  if (cues("instruments").ends(opening) && !cues("creations").ends(opening)) return false;
  return (
    cues("creations").foundIn(opening) ||
    (cues("transfers").foundIn(opening) && cues("destinations").ends(opening)) ||
    endsNear(cues("additions"), opening, NEAR.addition) ||
    startsNear(cues("products"), around.clauseAfter, NEAR.product)
  );
}

/** "For example `x`", or anything under "Wrong:". */
export function isIllustration(around: Surroundings): boolean {
  const { before, leadIns, titles } = around;
  const labels = [...titles, ...leadIns, before.includes(":") ? before : ""].map((text) => text.split(":")[0] ?? "");
  const isUnreal = (label: string) =>
    (cues("unrealTitles").foundIn(label) && !isProtection(label)) ||
    (cues("topicTitles").foundIn(label) && !isPointedAt(around)) ||
    isWholly(cues("formerTitles"), label);
  if (labels.some((label) => countWords(label) <= MAX_TITLE_WORDS && isUnreal(label))) return true;
  if (cues("premises").starts(before) && before.includes(`${CODE},`) && !isPointedAt(around)) return true;
  const example = afterLast(cues("examples"), countWords(before) > 0 ? before : labelOf(around));
  if (example === undefined) return false;
  return countWords(example.replaceAll(CODE, "")) <= NEAR.example || isStillOpen(before, example);
}

/** "Good: `x`", or "`x`, `y`, and so on". */
export function isSpecimen(around: Surroundings): boolean {
  const labels = [around.before, ...(countWords(around.before) === 0 ? [labelOf(around), around.titles[0] ?? ""] : [])];
  const afterSeries = around.after.replace(SERIES, "");
  return (
    labels.some((label) => isWholly(cues("modelTitles"), label)) ||
    cues("continuations").allIn(afterSeries)[0]?.start === 0
  );
}

/** What stands under "Never edit" exists. */
const isProtection = (label: string): boolean => cues("negations").foundIn(label) && cues("handling").foundIn(label);

/** Whether the example began in brackets that have not closed. */
const isStillOpen = (before: string, example: string): boolean => before.includes("(") && !example.includes(")");

/** In another repository, or in the projects of this one's users. */
export function isElsewhere({ sentence, previous, leadIns, titles }: Surroundings): boolean {
  if (cues("repositories").foundIn(cues("thisRepository").removedFrom(sentence)) || namesRepository(sentence))
    return true;
  return [sentence, previous, ...leadIns, ...titles].some((text) => cues("otherPlaces").foundIn(text));
}

/** "In the mobile repository", but not "in the repository" or "the user repository is `x`". */
function namesRepository(sentence: string): boolean {
  return cues("repositoryNouns")
    .allIn(sentence)
    .some(({ start }) => {
      const name = afterLast(cues("containers"), sentence.slice(0, start)) ?? "";
      return countWords(name) <= 3 && countWords(cues("determiners").removedFrom(name)) === 1;
    });
}

export const mayBeElsewhere = ({ sentence, leadIns }: Surroundings): boolean =>
  [sentence, ...leadIns].some((text) => cues("possibleOtherPlaces").foundIn(text));

/** A branch, a route or a label. */
export function isLookAlike({ sentence, leadIns, titles }: Surroundings): boolean {
  return [sentence, leadIns[0] ?? "", titles[0] ?? ""].some((text) => cues("lookAlikes").foundIn(text));
}

/** With no negation, creation or example anywhere before it in its sentence. */
export function isPlainlyStated({ language, before }: Surroundings): boolean {
  return (
    language !== undefined &&
    ![negationsOf(language), cues("creations"), cues("examples")].some((list) => list.foundIn(before))
  );
}

/** "See `x`", "it is defined in `x`". */
export const isPointedAt = (around: Surroundings): boolean => cues("pointers").ends(around.clauseBefore);

/** "The `x.yml` workflow". */
export const hasFileRole = (around: Surroundings): boolean => cues("fileRoles").starts(around.after);

/** "In `x`", "under `x`". */
export const isContainer = (around: Surroundings): boolean => cues("containers").ends(around.clauseBefore);
