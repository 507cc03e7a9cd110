/** Whether a text spells a name only to turn the reader away from it. */
import { textAt } from "../../base/span";
import { isInComment } from "../../project/name-uses";
import { codeBansOf } from "../../prose/code/bans";
import { labelOf } from "../../prose/label";
import { afterLast, startsWith, without } from "../../prose/phrases";
import { NEGATIONS } from "../../prose/polarity";
import { tokensOf } from "../../prose/sentence";
import { surroundingsOf, type Surroundings } from "../../prose/surroundings";
import { countWords, isCross, withoutCode } from "../../prose/tokens";
import type { Document } from "../../syntax/document";
import type { SpelledName } from "./names";

/** A comment further from a line of an example than this is not about it. */
const REACH = 1000;

export function isBanned(document: Document, name: SpelledName): boolean {
  const around = surroundingsOf(document, name.span, name.block);
  if (around.isStruckOut || followsNegation(around)) return true;
  if (name.block.kind === "code") return isCounterexample(document, name);
  const bans = around.statement ? codeBansOf(around.statement) : [];
  return bans.some(({ subjects }) => subjects.includes(name.spelling));
}

/** "Never use `x`" and "`y`, not `x`" ban the name. "Never mock `x`" and "no I/O in `x`" are rules for its users. */
function followsNegation({ statement, before, opening }: Surroundings): boolean {
  const opensItsText = countWords(withoutCode(before)) === 0;
  if (opensItsText && isCross(before[0])) return true;
  // What introduces a table is not about each of its cells.
  if (opensItsText && statement?.tableHeader) return false;
  const between = afterLast(opening, ...NEGATIONS, "insteadOf");
  return between !== undefined && countWords(without(between, "use", "employing", "import", "filler")) === 0;
}

/** In a block of code, a comment such as "Don't" or "Bad" holds for the lines below it, up to the next comment. */
function isCounterexample({ text }: Document, { block, span }: SpelledName): boolean {
  const commentsIn = (start: number, end: number) =>
    textAt(text, { start: Math.max(start, block.start), end: Math.min(end, block.end) })
      .split("\n")
      .filter((line) => /^\s*[/#<-]/.test(line) && isInComment(line, line.trimEnd().replace(/-->$/, "").length))
      .map((line) => line.replace(/^[\s/*#<!-]+/, ""));
  const comment = commentsIn(span.start - REACH, span.start).at(-1);
  if (comment === undefined) return false;
  const isModel = (other: string) => startsWith(tokensOf(other), "modelTitles");
  if (isModel(comment)) return false;
  const { negation, mood } = labelOf(comment);
  // "Bad" and "Example" are one kind of label, and only the first has a "Good" beside it.
  return (
    negation !== undefined || (mood === "example" && commentsIn(span.start - REACH, span.end + REACH).some(isModel))
  );
}
