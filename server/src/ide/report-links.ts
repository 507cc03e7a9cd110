/** The links of a report that an editor renders. */
import { codeSpan } from "../refactors/move/as-code";

/** Inside a code span nothing is markup, a mention or a link. */
export const quoted = (text: string): string => codeSpan(text.replace(/\p{Cc}/gu, " "));

/** A Markdown link to a file, or to a line of it, which counts from 1. */
export function placeLink(label: string, uri: string, line?: number): string {
  return line === undefined ? `[${quoted(label)}](<${uri}>)` : `[${quoted(`${label}:${line}`)}](<${uri}#L${line}>)`;
}
