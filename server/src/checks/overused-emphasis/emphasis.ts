import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { overlaps, textAt, type Span } from "../../base/span";
import { words } from "../../language/advice-words";
import { fold } from "../../language/phrases";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";

/** Words in capitals that are no part of a name such as `IS_REQUIRED` or `IMPORTANT.md`. */
const CAPITALS =
  /(?<![\p{sc=Latin}\d/.-]|\w_)\p{Lu}[\p{Lu}\p{M}'’ -]{1,60}(?<![ -])(?![\p{sc=Latin}\d/]|[_.][a-zA-Z])/gu;

/** Chinese has no capitals, and sets a word apart in their place. */
const SET_APART = /(?<=\*\*|【)\p{sc=Han}{2,4}(?=[:：!！]?(?:\*\*|】))/gu;
const SHOUTED = new RegExp(`${CAPITALS.source}|${SET_APART.source}`, "gu");
const MAY_SHOUT = /[A-Z][\u0300-\u036fA-Z\u00c0-\u00de]|[^\0-\u036f\u2000-\u2bff]/;

/** The first shouted words of each statement that has any. */
export const emphasesIn = derived((document: Document): readonly Span[] =>
  document.statements().flatMap((statement) => emphasisIn(document.text, statement) ?? []),
);

function emphasisIn(text: string, statement: Statement): Span | undefined {
  if (!MAY_SHOUT.test(statement.text)) return undefined;
  for (const { 0: capitals, index } of allMatches(SHOUTED, textAt(text, statement))) {
    const [word] = words("emphasis").allIn(capitals);
    if (!word) continue;
    // Folding shortens text whose accents are separate characters.
    const { start, end } = fold(capitals).length === capitals.length ? word : { start: 0, end: capitals.length };
    const span = { start: statement.start + index + start, end: statement.start + index + end };
    if (!statement.codeSpans.some((code) => overlaps(code, span))) return span;
  }
  return undefined;
}
