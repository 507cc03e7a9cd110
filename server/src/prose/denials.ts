/** Whether a text says that what it names is not there, not wanted, or not yet. */
import { endsNear, endsWith, has, isWholly, matchesIn, startsNear, startsWith, without } from "./phrases";
import { NEGATIONS } from "./polarity";
import { splitIntoClauses, type Surroundings } from "./surroundings";
import { countWords, isCross, type Tokens } from "./tokens";

export type Denial = "negated" | "gone" | "other-time" | "in-question";

/** Before a name, all of these deny it. */
export const DENIALS = [...NEGATIONS, "needless", "without", "insteadOf", "absences"] as const;
/** How many words may stand between a cue and the name that it is about. */
const NEAR = { negation: 4, removal: 2, condition: 2, future: 3 };

const DATED = /^[\s*[(|]*20\d\d-\d\d/;

/** "There is no `x`", "do not run `x`", "`x` was removed". */
export function denialOf(around: Surroundings): Denial | undefined {
  const { opening, after, clauseAfter, next } = around;
  if (isNegated(opening) && !isOnlyManner(around)) return "negated";
  if (isCross(around.before[0]) && countWords(around.before) === 0) return "negated";
  if (around.isStruckOut) return "gone";
  if (isInLog(around)) return "other-time";
  if (endsWith(opening, "successors")) return undefined;
  const isRenamed = /^(?:→|->|=>)$/.test(after[0]?.text ?? "") && after[1]?.kind === "code";
  const isCalledGone = isDismissed(clauseAfter) || (countWords(after) === 0 && isDismissed(next));
  if (isRenamed || isCalledGone || endsNear(opening, NEAR.removal, "removals")) return "gone";
  return isOfOtherTime(around) ? "other-time" : isInQuestion(around) ? "in-question" : undefined;
}

/** An entry of a change log tells what was true on its day. */
const isInLog = ({ statement, titles, before }: Surroundings): boolean =>
  DATED.test(statement?.text ?? "") ||
  (has(before, "changed") && titles.some((title) => isWholly(title, "historyTitles")));

/** "Never call `x` directly" takes it for granted. */
const isOnlyManner = ({ clauseAfter, clauseBefore }: Surroundings): boolean =>
  startsWith(clauseAfter, "manners") && !endsWith(clauseBefore, "indefinites") && !has(clauseBefore, "creations");

/** "It used to be `x`", "it will sit in `x`", "`x` would help". */
function isOfOtherTime({ opening, clauseBefore, clauseAfter, after, sentence, label }: Surroundings): boolean {
  const clause = [...clauseBefore, ...clauseAfter];
  if (has(clause, "intentions") || has(sentence, "otherTimes") || has(label, "otherTimes")) return true;
  if (endsWith(opening, "containers") && endsNear(opening, NEAR.future, "futures")) return true;
  // In "we no longer use Redux; state lives in `x`", what has ended is something else.
  const isAffirmed = endsWith(opening, "pointers", "instruments");
  const texts = isAffirmed ? [clause, opening, ...splitIntoClauses(after).filter(hasNoSubject)] : [sentence, label];
  return texts.some((text) => has(text, "cessations"));
}

/** "Which no longer exists". */
const hasNoSubject = (clause: Tokens): boolean => countWords(without(clause, "links", "cessations")) <= 1;

/** "If `x` is present", "run `x` if it exists". */
const isInQuestion = ({ clauseBefore, clauseAfter }: Surroundings): boolean =>
  startsWith(clauseAfter, "when")
    ? endsWith(clauseAfter, "existence") && clauseAfter.every(({ kind }) => kind !== "code")
    : endsNear(without(clauseBefore, "links"), NEAR.condition, "when", "except", "hypothetical") &&
      startsWith(without(clauseAfter, "links"), "existence");

function isNegated(opening: Tokens): boolean {
  const negation = matchesIn(opening, ...DENIALS).at(-1);
  if (!negation) return false;
  const rest = opening.slice(negation.to);
  const distance = countWords(rest);
  // It is over before the name in "no mocks: use `x`", and in "what is not shared lives in `x`".
  const pointsOn = distance > 2 && endsWith(rest, "pointers") && !startsWith(rest, "additions");
  const breaksOff = rest.slice(0, -1).some(({ text }) => text === ":" || text === "(");
  return distance <= NEAR.negation && !breaksOff && !pointsOn && !has(opening.slice(negation.from), "handling");
}

/** What "must not be edited" exists. */
function isDismissed(clauseAfter: Tokens): boolean {
  const [first] = matchesIn(clauseAfter, "dismissals", "banned");
  if (isCross(clauseAfter[0])) return true;
  if (!first || (has(clauseAfter, "banned") && has(clauseAfter, "modifying"))) return false;
  const hasNoun = !startsWith(clauseAfter, "copulas") && startsNear(clauseAfter.slice(0, first.to), 1, "copulas");
  return countWords(without(clauseAfter.slice(0, first.from), "links")) <= Number(hasNoun);
}
