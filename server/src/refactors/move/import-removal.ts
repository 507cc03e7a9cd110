/** Takes imports out of a document, so that the text around them still reads. */
import { lineBreakOf } from "../../base/line-index";
import { contains, startingIn, textAt, withoutOverlaps, type Span } from "../../base/span";
import { applyEdits, type TextEdit } from "../../edits/plan";
import { givesOrder } from "../../prose/order-signs";
import { says } from "../../prose/sentence";
import { parseDocument, type Document } from "../../syntax/document";
import { maskFor } from "../../syntax/hazards/mask";
import type { Import } from "../../syntax/imports";
import { compose, frameOf, partsOf } from "./compose";
import { isHeading, outlineOf, titleOf, type Piece } from "./outline";
import { passageOf, remainderOf } from "./passage";

/** What takes the place of an import. */
export interface Replacement {
  /** In a sentence. */
  readonly mention: string;
  /** The same for an import in the text of a link, where no other link can stand. */
  readonly path: string;
  /** For an import that is a line of its own: a list item without its marker. Undefined if such a line goes. */
  readonly pointer?: string;
}

const MARKER = /^\s*(?:[-*+]|\d+[.)])\s+/;
const SEPARATORS = /^[\s,;]*$/;
const FRAGMENT = /^#[^\s,;:!?)]*[^\s,;:!?).]/;
const ENDS_STATEMENT = /[.:!?。：！？][*_]*\s*$|^\*\*.*\*\*\s*$|^\W*(?:\[.*\]\(.*\)|`[^`]*`)\s*$/;
const LABEL = /[:：][*_]*\s*$|^\*\*[^*]*\*\*\s*$/;
/** A longer lead-in says more than that some files follow. */
const MAX_LABEL_LENGTH = 80;

/** Throws `Refused`. A heading or a label that has nothing left under it goes too. */
export function withoutImports(document: Document, isMeant: (found: Import) => boolean, by: Replacement): string {
  let current = document;
  // One at a time, since what a line holds depends on the imports that have left it.
  for (let left = document.imports().filter(isMeant).length; left > 0; left--) {
    const meant = current.imports().filter(isMeant);
    const found = meant.find(({ inSourceOnly }) => !inSourceOnly) ?? meant[0];
    if (found) current = parseDocument(withoutImport(current, found, by));
  }
  return current.text;
}

/** The lines that have gone with the imports, and said something themselves: a heading, a label, or the number of a step. */
export function linesLostBetween(document: Document, after: string): string[] {
  const left = new Set(after.split(/\r?\n/));
  const isLost = (line: Span) => {
    const text = textAt(document.text, line);
    if (left.has(text) || !/[\p{L}\p{N}]/u.test(text)) return false;
    if (importsIn(document, line).length === 0) return !text.includes("@");
    return holdsOnlyImports(document, line) && /^\s*\d/.test(text);
  };
  const lines = linesOf(document, { start: 0, end: document.text.length });
  return lines.filter(isLost).map((line) => maskFor(document).over(textAt(document.text, line).trim()));
}

function withoutImport(document: Document, found: Import, by: Replacement): string {
  const edited = (edit: TextEdit) => applyEdits(document.text, [edit]);
  // It stands in code or in markup, which only the sign makes an import.
  if (found.inSourceOnly) return edited({ start: found.start, end: found.start + 1, text: "" });
  const span = withFragment(document, found);
  const isInLink = found.block.inlines.some((inline) => inline.kind === "link" && contains(inline, found));
  const mentioned = edited({ ...span, text: isInLink ? by.path : by.mention });
  const piece = outlineOf(document).find((candidate) => contains(candidate, found));
  if (!piece || found.block.kind !== "paragraph") return mentioned;

  const lines = linesOf(document, piece);
  const at = lines.findIndex((line) => contains(line, found));
  const line = lines[at];
  if (!line || !standsApart(document, lines, at)) return mentioned;
  const others = importsIn(document, line).filter(({ start }) => start !== found.start);
  if (by.pointer !== undefined) {
    if (others.length > 0) return mentioned;
    // A marker would draw any text that follows into the item.
    const takesMarker =
      line.start === found.start && lines.slice(at).every((later) => holdsOnlyImports(document, later));
    return edited({ ...span, text: (takesMarker ? "- " : "") + by.pointer });
  }

  const above = lines.slice(0, at).findLast((earlier) => !holdsOnlyImports(document, earlier));
  const label = above && LABEL.test(textAt(document.text, above)) ? above : undefined;
  if (piece.children.length > 0 || isNeededBy(document, label ?? leadInOf(document, piece))) return mentioned;
  const [previous, next] = [others.findLast(({ end }) => end <= span.start), others.find((o) => o.start >= span.end)];
  if (next) return edited({ start: span.start, end: next.start, text: "" });
  if (previous) return edited({ start: previous.end, end: span.end, text: "" });

  const following = lines[at + 1];
  const isLastUnderLabel = label && label === lines[at - 1] && !(following && holdsOnlyImports(document, following));
  const first = isLastUnderLabel ? at - 1 : at;
  const before = lines[first - 1];
  if (before) return edited({ start: before.end, end: line.end, text: "" });
  if (!following) return withoutPiece(document, piece);
  // The next line moves up to the marker, if there is one.
  const indent = textAt(document.text, following).search(/\S/);
  return edited({ start: found.block.start, end: following.start + indent, text: "" });
}

const withFragment = ({ text }: Document, { start, end }: Span): Span => ({
  start,
  end: end + (FRAGMENT.exec(text.slice(end, end + 200))?.[0].length ?? 0),
});

function linesOf(document: Document, { start, end }: Span): Span[] {
  const lines = document.lines();
  const first = lines.lineAt(start);
  return Array.from({ length: lines.lineAt(end) - first + 1 }, (_, offset) => lines.spanOf(first + offset));
}

const importsIn = (document: Document, line: Span): Span[] =>
  withoutOverlaps(
    startingIn(document.imports(), line).flatMap((found) => (found.inSourceOnly ? [] : withFragment(document, found))),
  );

function holdsOnlyImports(document: Document, line: Span): boolean {
  const cuts = importsIn(document, line).map(({ start, end }) => ({
    start: start - line.start,
    end: end - line.start,
    text: "",
  }));
  return cuts.length > 0 && SEPARATORS.test(applyEdits(textAt(document.text, line), cuts).replace(MARKER, ""));
}

/** A line of imports may also be the middle of a sentence that is wrapped. */
function standsApart(document: Document, lines: readonly Span[], at: number): boolean {
  const isText = (line: Span) => !holdsOnlyImports(document, line);
  const [line, above, below] = [lines[at], lines.slice(0, at).findLast(isText), lines.slice(at).find(isText)];
  return (
    !!line &&
    !isText(line) &&
    (!above || ENDS_STATEMENT.test(textAt(document.text, above))) &&
    (!below || !/^\s*[\p{Ll}(,.;—–]/u.test(textAt(document.text, below)))
  );
}

/** The text that announces a piece. */
function leadInOf(document: Document, { parent, index }: Piece): Span | undefined {
  if (parent?.onlyIntroduces && !isHeading(parent)) return parent;
  const previous = outlineOf(document)[index - 1];
  return previous?.block.kind === "paragraph" && says(previous.text, "pointsAhead") ? previous : undefined;
}

/** Whether a lead-in cannot go with its imports, and so must still have their paths to lead into. */
function isNeededBy(document: Document, leadIn: Span | undefined): boolean {
  if (!leadIn) return false;
  const text = textAt(document.text, leadIn).replace(MARKER, "");
  const continuesSentence = !document.statements().some(({ start }) => contains(leadIn, { start, end: start }));
  return (
    !LABEL.test(text) ||
    text.length > MAX_LABEL_LENGTH ||
    continuesSentence ||
    /[.!?]\s|[。！？@`]|\]\(/.test(text) ||
    givesOrder(text)
  );
}

function withoutPiece(document: Document, piece: Piece): string {
  const remainder = remainderOf(document, [passageOf(document, [piece])]);
  const title = titleOf(document);
  const kept = title?.index === 0 && !remainder.includes(title) ? [title, ...remainder] : remainder;
  return compose(partsOf(document, kept), frameOf(document, lineBreakOf(document.text)));
}
