/** The links of a report that an editor renders. */
import { codeSpan } from "../refactors/move/as-code";

/** Inside a code span nothing is markup, a mention or a link. */
export const quoted = (text: string): string => codeSpan(text.replace(/\p{Cc}/gu, " "));

/** The user's words as running text, of whose markup only code is kept. */
export const asProse = (text: string): string =>
  text
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, at) => (at % 2 === 1 ? quoted(part) : part.replace(/\p{Cc}/gu, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&")))
    .join("");

/** A Markdown link to a file, or to a line of it, which counts from 1. */
export function placeLink(label: string, uri: string, line?: number): string {
  return line === undefined ? `[${quoted(label)}](<${uri}>)` : `[${quoted(`${label}:${line}`)}](<${uri}#L${line}>)`;
}
