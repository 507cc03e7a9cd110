/** Whether a text claims that what it names is in this project today. */
import type { Phrases } from "../phrases";
import type { ReferenceWords } from "./reference-words";
import { CODE, countWords, type Surroundings } from "./surroundings";
import { cues, negationsOf } from "./vocabulary";

/** How many words may stand between a cue and the name that it is about. */
const NEAR = { negation: 4, removal: 2, addition: 1, product: 3, example: 4 };
/** A longer title or label is a sentence, in which "example" or "old" may be about anything. */
const MAX_TITLE_WORDS = 4;

const RENAMED_TO_CODE = new RegExp(String.raw`^\s*(?:→|-+>|=>)\s*${CODE}`);

/** What follows the last of the phrases. Undefined if there is none. */
function afterLast(list: Phrases, text: string): string | undefined {
  const last = list.allIn(text).at(-1);
  return last && text.slice(last.end);
}

export function endsNear(list: Phrases, text: string, words: number): boolean {
  const rest = afterLast(list, text);
  return rest !== undefined && countWords(rest) <= words;
}

function startsNear(list: Phrases, text: string, words: number): boolean {
  const lead = text.slice(0, list.allIn(text)[0]?.start);
  return lead.length < text.length && countWords(lead) <= words && !lead.includes(CODE);
}

/** A list or a code block goes on from the sentence that introduces it. */
function openingOf(around: Surroundings): string {
  return countWords(around.before.replaceAll(CODE, "")) > 0 ? around.clauseBefore : labelOf(around);
}

/** A list item that merely has items below it says nothing of them. */
function labelOf({ leadIns: [nearest = ""] }: Surroundings): string {
  return nearest.trimEnd().endsWith(":") || countWords(nearest) <= MAX_TITLE_WORDS ? nearest : "";
}

/** "There is no `x`", "do not run `x`", "`x` was removed". */
export function isDenied(around: Surroundings): boolean {
  const opening = openingOf(around);
  if (around.language && isNegated(opening, around.language)) return true;
  if (cues("successors").ends(opening)) return false;
  return (
    endsNear(cues("removals"), opening, NEAR.removal) ||
    isDismissed(around.clauseAfter) ||
    (countWords(around.after) === 0 && isDismissed(around.next)) ||
    RENAMED_TO_CODE.test(around.after) ||
    [around.sentence, labelOf(around)].some((text) => cues("otherTimes").foundIn(text))
  );
}

function isNegated(opening: string, language: ReferenceWords): boolean {
  const negation = negationsOf(language).allIn(opening).at(-1);
  if (!negation) return false;
  const rest = opening.slice(negation.end);
  const distance = countWords(rest);
  // It is over before the name in "no mocks: use `x`", and in "what is not shared lives in `x`".
  const isOver =
    distance > NEAR.negation || /[:(]\s*[^\s(]/.test(rest) || (distance > 2 && cues("pointers").ends(rest));
  return !isOver && !cues("handling").foundIn(opening.slice(negation.start));
}

function isDismissed(clauseAfter: string): boolean {
  const [first] = cues("dismissals").allIn(clauseAfter);
  return first !== undefined && countWords(cues("links").removedFrom(clauseAfter.slice(0, first.start))) === 0;
}

/** "Create `x`", "the build writes `x`", "`x` is generated". */
export function isMade(around: Surroundings, isFolder: boolean): boolean {
  const isCaption = countWords(around.sentence.replaceAll(CODE, "")) === 0;
  if (isCaption && cues("additions").foundIn(around.titles[0] ?? "")) return true;
  const opening = openingOf(around);
  if (cues("pointers").ends(opening)) return false;
  if (isFolder && cues("containers").ends(opening) && !cues("products").foundIn(opening)) return false;
  if (cues("instruments").ends(opening) && !cues("creations").ends(opening)) return false;
  return (
    cues("creations").foundIn(opening) ||
    endsNear(cues("additions"), opening, NEAR.addition) ||
    startsNear(cues("products"), around.clauseAfter, NEAR.product)
  );
}

/** "For example `x`", or anything under "Wrong:". */
export function isIllustration(around: Surroundings): boolean {
  const { before, leadIns, titles } = around;
  const labels = [...titles, ...leadIns, before.includes(":") ? before : ""].map((text) => text.split(":")[0] ?? "");
  if (labels.some((label) => countWords(label) <= MAX_TITLE_WORDS && cues("unrealTitles").foundIn(label))) return true;
  const example = afterLast(cues("examples"), countWords(before) > 0 ? before : labelOf(around));
  if (example === undefined) return false;
  return countWords(example.replaceAll(CODE, "")) <= NEAR.example || isStillOpen(before, example);
}

/** Whether the example began in brackets that have not closed. */
const isStillOpen = (before: string, example: string): boolean => before.includes("(") && !example.includes(")");

/** In another repository, or in the projects of this one's users. */
export function isElsewhere({ sentence, previous, leadIns, titles }: Surroundings): boolean {
  if (cues("repositories").foundIn(cues("thisRepository").removedFrom(sentence))) return true;
  return [sentence, previous, ...leadIns, ...titles].some((text) => cues("otherPlaces").foundIn(text));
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

/** "In `x`", "under `x`". */
export const isContainer = (around: Surroundings): boolean => cues("containers").ends(around.clauseBefore);
