import { parseJson } from "../base/json-tree";
import { LineIndex } from "../base/line-index";
import type { Span } from "../base/span";
import { applyEdits } from "./plan";

const STRING_COMMENT_OR_SIGN = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?(?:\*\/|$)|\S/g;

/** The comments and trailing commas of a JSON text, if nothing else keeps it from being strict. */
export function looseParts(text: string): { comments: Span[]; commas: Span[] } | undefined {
  const lines = new LineIndex(text);
  const comments: Span[] = [];
  const commas: Span[] = [];
  let comma: Span | undefined;
  for (const { 0: token, index: start } of text.matchAll(STRING_COMMENT_OR_SIGN)) {
    const span = { start, end: start + token.length };
    if (/^\/[/*]/.test(token)) {
      const whole = lines.wholeLines(span);
      comments.push(text.slice(whole.start, whole.end).trim() === token.trim() ? whole : span);
      continue;
    }
    if (comma && (token === "]" || token === "}")) commas.push(comma);
    comma = token === "," ? span : undefined;
  }
  const cuts = [...comments, ...commas].sort((a, b) => a.start - b.start).map((span) => ({ ...span, text: "" }));
  const isMended = cuts.length > 0 && !parseJson(applyEdits(text, cuts), { disallowComments: true }).error;
  return isMended ? { comments, commas } : undefined;
}
