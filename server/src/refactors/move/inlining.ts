/** Puts a file's text in the place of the import that names it. */
import { lineBreakOf } from "../../base/line-index";
import { contains, textAt } from "../../base/span";
import { applyEdits } from "../../edits/plan";
import { topLevelOf } from "../../syntax/block";
import { parseDocument, type Document } from "../../syntax/document";
import type { Import } from "../../syntax/imports";
import { knownDefinitions, opensSection } from "./arrival";
import { compose, frameOf, openTagsAt, partsOf } from "./compose";
import { withTopLevel } from "./headings";
import { outlineOf, type Piece } from "./outline";

const ONLY_MARKER = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?$/;

/** An import that stands alone goes. In a sentence, `mention` takes its place, and the text follows. Throws `Refused`. */
export function withImportInlined(document: Document, found: Import, text: string, mention: string): string {
  const holder = outlineOf(document).find((piece) => contains(piece, found));
  const lines = document.lines();
  const line = lines.spanOf(lines.lineAt(found.start));
  const [before, after] = [document.text.slice(line.start, found.start), document.text.slice(found.end, line.end)];
  const isWholePiece = holder?.text === textAt(document.text, line) && holder.children.length === 0;
  if (isWholePiece && ONLY_MARKER.test(before + after)) return inserted(document, holder, text, true);

  const isOwnLine = (before + after).trim() === "" && !isWholePiece && holder?.children.length === 0;
  const withBreak =
    line.start === holder?.start
      ? lines.wholeLines(line)
      : { ...line, start: lines.spanOf(lines.lineAt(line.start) - 1).end };
  const edit = isOwnLine ? { ...withBreak, text: "" } : { ...found, text: mention };
  const edited = parseDocument(applyEdits(document.text, [edit]));
  return inserted(
    edited,
    outlineOf(edited).findLast(({ start }) => start <= (holder?.start ?? 0)),
    text,
    false,
  );
}

function inserted(document: Document, anchor: Piece | undefined, text: string, replaces: boolean): string {
  const outline = outlineOf(document);
  const later = outline.slice((anchor?.index ?? 0) + 1);
  const nextLevel = later.find(({ block }) => block.level && !block.parent)?.block.level;
  const level = Math.max((document.sectionAt(anchor?.start ?? 0)?.level ?? 0) + 1, nextLevel ?? 0);
  const guest = parseDocument(withTopLevel(text, level));
  // The rest of the section must not come under the new headings, nor the rest of a list or of a lead-in after them.
  const continues = (piece: Piece) =>
    guest.sections().length > 0
      ? !opensSection(piece)
      : !!anchor && (topLevelOf(piece.block) === topLevelOf(anchor.block) || piece.parent === anchor);
  const at = later.find((piece) => !continues(piece))?.index ?? outline.length;
  const known = knownDefinitions(document, guest);
  const kept = (pieces: readonly Piece[]) =>
    partsOf(
      document,
      pieces.filter((piece) => !replaces || piece !== anchor),
    );
  const within = openTagsAt(document, anchor?.index ?? 0);
  const arriving = partsOf(
    guest,
    outlineOf(guest).filter((piece) => !known.has(piece)),
  ).map((part) => ({ ...part, within }));
  const parts = [...kept(outline.slice(0, at)), ...arriving, ...kept(outline.slice(at))];
  return compose(parts, frameOf(document, lineBreakOf(document.text)));
}
