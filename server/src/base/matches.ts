import { textAt, type Span } from "./span";

/** Like `matchAll`, which copies its pattern on each call: for one line of text, that costs more than the search. */
export function allMatches(globalPattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  globalPattern.lastIndex = 0;
  for (let match; (match = globalPattern.exec(text));) {
    matches.push(match);
    // Past a whole character, since a Unicode pattern would step back into half of one.
    if (match[0] === "") globalPattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

/** The places in the whole text of what a pattern matches within one span of it. */
export const spansMatching = (globalPattern: RegExp, text: string, within: Span): Span[] =>
  allMatches(globalPattern, textAt(text, within)).map(({ 0: match, index }) => ({
    start: within.start + index,
    end: within.start + index + match.length,
  }));
