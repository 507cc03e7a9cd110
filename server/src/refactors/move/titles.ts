/** Headings, as the names and descriptions of new files. */
import { only } from "../../base/collections";
import { lineBreakOf } from "../../base/line-index";
import { shortened } from "../../base/wording";
import { labelOf, warnsOff } from "../../prose/label";
import { parseDocument } from "../../syntax/document";
import { HIDDEN, masked } from "../../syntax/hazards/mask";
import { withTopLevel } from "./headings";

const MAX_LENGTH = 200;

/** Without secrets, markup, a number before it, pictures, and a colon after it. */
export const plainTitle = (markdown: string): string =>
  shortened(
    masked(markdown)
      .replaceAll(HIDDEN, "")
      .replace(/\]\([^)]*\)|[*`[\]]|\p{Extended_Pictographic}\ufe0f?/gu, "")
      .replace(/^\s*(?:[-+]|\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+)\s/, "")
      .replace(/\s+/g, " ")
      .replace(/[\s:：.。]+$/, "")
      .trim(),
    MAX_LENGTH,
  );

/** What comes before a dash or a remark in brackets. */
export const subjectOfTitle = (markdown: string): string =>
  plainTitle(markdown).split(/ [—–-] | ?[(（]/)[0] || plainTitle(markdown);

/**
 * A text that is one section gets its heading as its title. A bare heading above that is dropped if `isKnown` says that it
 * stands elsewhere too, unless it changes what the section means.
 */
export function asOwnFile(text: string, isKnown: (title: string) => boolean = () => false): string {
  const { blocks, sections } = parseDocument(text);
  const top = only(sections().filter(({ parent }) => !parent));
  const child = only(top?.children ?? []);
  const isBare = top && child && blocks()[0] === top.heading && blocks()[1] === child.heading;
  if (isBare && !warnsOff(labelOf(top.title)) && isKnown(top.title)) return asOwnFile(text.slice(child.start), isKnown);
  return top ? withTopLevel(text, 1) : text;
}

/** The text under a title. Its own headings stay below that, since one may hold a condition. */
export function withTitle(text: string, title: string): string {
  const { blocks, sections, lines } = parseDocument(text);
  const top = only(sections().filter(({ parent }) => !parent));
  const [first, second] = blocks();
  const givesWay = top && first === top.heading && top.title.toLowerCase() === title.toLowerCase();
  const body = givesWay && second ? text.slice(lines().wholeLines(second).start) : text;
  return `# ${title}${lineBreakOf(text).repeat(2)}${withTopLevel(body, 2)}`;
}

/** A thematic break parts nothing once it ends a file. */
export function withoutLastBreak(text: string): string {
  const [previous, last] = parseDocument(text).blocks().slice(-2);
  return previous && last?.kind === "break" ? text.slice(0, last.start).trimEnd() + lineBreakOf(text) : text;
}
