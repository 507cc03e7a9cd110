/** Files that are, or once were, copies of one another. */
import { derived } from "../base/memo";
import { sentTextOf } from "../loading/sent-text";
import type { Document } from "../syntax/document";

/** With this share of its lines in the other file, a file is a copy. */
const COPIED_SHARE = 0.7;
/** A copy for another tool is given that tool's name, and those of its files and folders. */
const TOOL_NAME =
  /claude(?:[ -]code)?(?:\.ai\/code)?|codex(?:\.ai\/code)?|(?:ai |coding )*agents?|gemini|cursor|copilot|windsurf|cline|opencode|anthropic|openai/g;
const RULE_FOLDER = /\.github\/instructions\//g;
const RULE_EXTENSION = /\.(?:mdc|instructions\.md)\b/g;

/** What is left of a line to compare. Empty for a heading, since a copy is often given another title. */
export const gistOf = (line: string): string =>
  line.startsWith("#")
    ? ""
    : line
        .normalize()
        .toLowerCase()
        .replace(RULE_FOLDER, "./rules/")
        .replace(RULE_EXTENSION, ".md")
        .replace(TOOL_NAME, "")
        .replace(/[\s*_`|>+-]+/g, "");

export const gistsOf = derived(
  (document: Document): ReadonlySet<string> =>
    new Set(sentTextOf(document).text.split("\n").map(gistOf).filter(Boolean)),
);

export function isCopyOf(document: Document, originals: readonly Document[]): boolean {
  const gists = [...gistsOf(document)];
  return (
    gists.filter((gist) => originals.some((other) => gistsOf(other).has(gist))).length >= gists.length * COPIED_SHARE
  );
}

export const areTwins = (a: Document, b: Document): boolean => isCopyOf(a, [b]) && isCopyOf(b, [a]);
