/** Whether a text says that what it names is not there, not wanted, or not yet. */
import type { ReferenceWords } from "../../language/reference-words";
import { cues, negationsOf } from "../../language/vocabulary";
import { endsNear, labelOf, NEAR, openingOf, startsNear } from "./nearness";
import { clausesOf, CODE, countWords, type Surroundings } from "./surroundings";

const RENAMED_TO_CODE = new RegExp(String.raw`^\s*(?:→|-+>|=>)\s*${CODE}`);

/** "There is no `x`", "do not run `x`", "`x` was removed". */
export function isDenied(around: Surroundings): boolean {
  const opening = openingOf(around);
  if (around.language && isNegated(opening, around.language) && !isOnlyManner(around)) return true;
  if (isStruckOut(around)) return true;
  if (cues("successors").ends(opening)) return false;
  return (
    endsNear(cues("removals"), opening, NEAR.removal) ||
    isDismissed(around.clauseAfter) ||
    (countWords(around.after) === 0 && isDismissed(around.next)) ||
    RENAMED_TO_CODE.test(around.after) ||
    isOfOtherTime(around, opening) ||
    isInQuestion(around)
  );
}

const isStruckOut = ({ before }: Surroundings): boolean => before.split("~~").length % 2 === 0;

/** "Never call `x` directly" takes it for granted. */
const isOnlyManner = ({ clauseAfter, clauseBefore }: Surroundings): boolean =>
  cues("manners").starts(clauseAfter) &&
  !cues("indefinites").ends(clauseBefore) &&
  !cues("creations").foundIn(clauseBefore);

/** "It used to be `x`", "it will sit in `x`", "`x` would help". */
function isOfOtherTime(around: Surroundings, opening: string): boolean {
  const clause = `${around.clauseBefore}${CODE}${around.clauseAfter}`;
  if (cues("intentions").foundIn(clause)) return true;
  if (cues("containers").ends(opening) && endsNear(cues("futures"), opening, NEAR.future)) return true;
  const texts = [around.sentence, labelOf(around)];
  if (texts.some((text) => cues("otherTimes").foundIn(text))) return true;
  // In "we no longer use Redux; state lives in `x`", what has ended is something else.
  const isAffirmed = cues("pointers").ends(opening) || cues("instruments").ends(opening);
  if (!isAffirmed) return texts.some((text) => cues("cessations").foundIn(text));
  return (
    [clause, opening].some((text) => cues("cessations").foundIn(text)) || clausesOf(around.after).some(isBareCessation)
  );
}

/** "Which no longer exists" has no subject of its own. */
const isBareCessation = (clause: string): boolean =>
  cues("cessations").foundIn(clause) &&
  countWords(cues("links").removedFrom(cues("cessations").removedFrom(clause))) <= 1;

/** "If `x` is present". */
function isInQuestion({ clauseBefore, clauseAfter }: Surroundings): boolean {
  return (
    endsNear(cues("conditions"), cues("links").removedFrom(clauseBefore), NEAR.condition) &&
    cues("existence").starts(cues("links").removedFrom(clauseAfter))
  );
}

function isNegated(opening: string, language: ReferenceWords): boolean {
  const negation = negationsOf(language).allIn(opening).at(-1);
  if (!negation) return false;
  const rest = opening.slice(negation.end);
  const distance = countWords(rest);
  // It is over before the name in "no mocks: use `x`", and in "what is not shared lives in `x`".
  const pointsOn = distance > 2 && cues("pointers").ends(rest) && !cues("additions").starts(rest);
  const isOver = distance > NEAR.negation || /[:(]\s*[^\s(]/.test(rest) || pointsOn;
  return !isOver && !cues("handling").foundIn(opening.slice(negation.start));
}

function isDismissed(clauseAfter: string): boolean {
  const [first] = cues("dismissals").allIn(clauseAfter);
  if (!first) return false;
  const lead = clauseAfter.slice(0, first.start);
  const hasNoun =
    !cues("copulas").starts(clauseAfter) && startsNear(cues("copulas"), clauseAfter.slice(0, first.end), 1);
  return countWords(cues("links").removedFrom(lead)) <= Number(hasNoun);
}
