/** Whether a text claims that what it names is in this project today. */
import { splitAt } from "../base/collections";
import { denialOf, DENIALS, type Denial } from "./denials";
import type { Cue } from "./language";
import { afterLast, endsNear, endsWith, has, isWholly, matchesIn, startsNear, startsWith, without } from "./phrases";
import { BANS } from "./polarity";
import { MAX_TITLE_WORDS, splitIntoClauses, type Surroundings } from "./surroundings";
import { countWords, isCross, withoutCode, type Token, type Tokens } from "./tokens";

/** Why a name may be missing without the text being wrong. */
export type Doubt = Denial | "unread-language" | "example" | "elsewhere";

const ILLUSTRATIONS = ["forExample", "illustrations"] as const;
/** How many words may stand between a cue and the name that it is about. */
const NEAR = { addition: 1, product: 3, example: 4 };

export function doubtAbout(around: Surroundings): Doubt | undefined {
  if (!around.isRead) return "unread-language";
  return denialOf(around) ?? (isIllustration(around) ? "example" : isElsewhere(around) ? "elsewhere" : undefined);
}

/** "A `x` barrel" is any such file, but "there is a `x`" is one. */
export function isIndefinite({ clauseBefore }: Surroundings): boolean {
  const last = matchesIn(clauseBefore, "indefinites").at(-1);
  return last?.to === clauseBefore.length && !endsWith(clauseBefore.slice(0, last.from), "possessions");
}

/** "Create `x`", "the build writes `x`", "`x` is generated". */
export function isMade({ sentence, titles, opening, after, clauseAfter }: Surroundings, isFolder: boolean): boolean {
  const isCaption = countWords(withoutCode(sentence)) === 0;
  if (isCaption && has(titles[0] ?? [], "additions")) return true;
  if (
    startsWith(splitIntoClauses(after)[1] ?? [], "products") ||
    (after[0]?.text === "(" && startsWith(after, "products"))
  )
    return true;
  if (endsWith(opening, "pointers") || (isFolder && endsWith(opening, "containers"))) return has(opening, "products");
  if (endsWith(opening, "instruments") && !endsWith(opening, "creations")) return false;
  return (
    has(opening, "creations") ||
    (has(opening, "transfers") && endsWith(opening, "destinations")) ||
    endsNear(opening, NEAR.addition, "additions") ||
    startsNear(clauseAfter, NEAR.product, "products")
  );
}

/** "For example `x`", or anything under "Wrong:". */
function isIllustration(around: Surroundings): boolean {
  const { before, leadIns, titles, label } = around;
  const [ownLabel = [], ...rest] = splitAt(before, isColon);
  const labels = [...titles, ...leadIns].map((tokens) => splitAt(tokens, isColon)[0] ?? []);
  // What stands under "Never edit" exists.
  const isUnreal = (title: Tokens) =>
    (has(title, ...BANS, "avoid") || title.some(isCross)
      ? !has(title, "handling")
      : has(title, "example", "otherTimeTitles")) ||
    (has(title, "topicTitles") && !isPointedAt(around)) ||
    isWholly(title, "formerTitles", "no", "historyTitles");
  if (rest.length > 0) labels.push(ownLabel);
  if (labels.some((title) => countWords(title) <= MAX_TITLE_WORDS && isUnreal(title))) return true;
  const hasPremise = before.some(({ kind }, at) => kind === "code" && before[at + 1]?.text === ",");
  if (hasPremise && startsWith(before, "premises") && !isPointedAt(around)) return true;
  const example = afterLast(countWords(before) > 0 ? before : label, ...ILLUSTRATIONS);
  if (!example) return false;
  const isInOpenBrackets = before.some(({ text }) => text === "(") && !example.some(({ text }) => text === ")");
  return countWords(withoutCode(example)) <= NEAR.example || isInOpenBrackets;
}

const isColon = ({ text }: Token): boolean => text === ":";

/** "Good: `x`", or "`x`, `y`, and so on". */
export function isSample({ before, after, label, titles }: Surroundings): boolean {
  const labels = countWords(before) === 0 ? [before, label, titles[0] ?? []] : [before];
  const afterSeries = after.filter(({ kind, text }) => kind !== "code" && text !== "," && text !== "、");
  return labels.some((text) => isWholly(text, "modelTitles")) || matchesIn(afterSeries, "continuations")[0]?.from === 0;
}

/** In another repository, or in the projects of this one's users. */
export function isElsewhere({ sentence, previous, leadIns, titles }: Surroundings): boolean {
  if (has(without(sentence, "thisRepository"), "repositories") || namesRepository(sentence)) return true;
  return [sentence, previous, ...leadIns, ...titles].some((text) => has(text, "otherPlaces"));
}

/** "In the mobile repository", but not "in the repository" or "the user repository is `x`". */
function namesRepository(sentence: Tokens): boolean {
  return matchesIn(sentence, "repositoryNouns").some(({ from }) => {
    const name = afterLast(sentence.slice(0, from), "containers") ?? [];
    return countWords(name) <= 3 && countWords(without(name, "determiners")) === 1;
  });
}

export const mayBeElsewhere = ({ sentence, leadIns }: Surroundings): boolean =>
  [sentence, ...leadIns].some((text) => has(text, "possibleOtherPlaces"));

/** In its sentence, its nearest lead-in or its nearest title. */
export const isSaidNearby = ({ sentence, leadIns, titles }: Surroundings, list: Cue): boolean =>
  [sentence, leadIns[0] ?? [], titles[0] ?? []].some((text) => has(text, list));

/** With no negation, creation or example anywhere before it in its sentence. */
export const isPlainlyStated = ({ isRead, before }: Surroundings): boolean =>
  isRead && !has(before, ...DENIALS, "creations", ...ILLUSTRATIONS);

/** "See `x`", "it is defined in `x`". */
export const isPointedAt = ({ clauseBefore }: Surroundings): boolean => endsWith(clauseBefore, "pointers");

/** "In `x`", "under `x`". */
export const isContainer = ({ clauseBefore }: Surroundings): boolean => endsWith(clauseBefore, "containers");
