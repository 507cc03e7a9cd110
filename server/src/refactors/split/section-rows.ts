/** The rows of one file: its figures, and the sections around them. */
import { contains } from "../../base/span";
import { phrased } from "../../prose/phrasing";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { whollyGenerated } from "../../syntax/generated";
import { regionsOf } from "../../syntax/regions";
import type { Section } from "../../syntax/sections";
import type { Origin } from "../move/origin";
import { isHeading, outlineOf, titleOf, type Piece } from "../move/outline";
import { passageOf } from "../move/passage";
import { piecesAt, spanOfPieces } from "../move/selection";
import { describeFigure, figuresIn, type Figure } from "./figures";
import { HAS_IMPORTS, hasLiveImports, proposalFor } from "./proposals";
import { sizeOf, type MovableText, type Proposal, type SplitRow } from "./row";
import { ruleSignOf } from "./rule-signs";

const CAPTIONS = { "directory tree": "tree", diagram: "diagram", "list of paths": "paths" } as const;

/** Those below the title, or the highest ones if there is none. */
export function topSectionsOf(document: Document): readonly Section[] {
  const tops = document.sections().filter(({ parent }) => !parent);
  const title = titleOf(document)?.block;
  return tops.flatMap((section) => (section.heading === title ? section.children : section));
}

/** In source order, and no text is in two of them. A section is one row unless its parts have places of their own. */
export function sectionRowsOf(snapshot: Snapshot, origin: Origin): SplitRow[] {
  const figures = figureRowsOf(snapshot, origin);
  const taken = piecesTakenBy(figures);
  const proposed = (section: Section, excerpt: MovableText): SplitRow => ({
    ...excerpt,
    ...proposalFor(snapshot, origin, section, { start: section.start, end: spanOfPieces(excerpt.source.pieces).end }),
  });
  const partsOf = (section: Section): SplitRow[] => {
    const rest = ownTextOf(origin, section, taken);
    return [
      ...(rest.source.pieces.some(isContent) ? [proposed(section, rest)] : []),
      ...section.children.flatMap(rowsOf),
    ];
  };
  const rowsOf = (section: Section): SplitRow[] => {
    const excerpt = wholeSectionOf(origin, section);
    if (excerpt.source.pieces.some((piece) => taken.has(piece))) return partsOf(section);
    const whole = proposed(section, excerpt);
    const isTooLong = whole.size.lines > snapshot.config.budgets.fileLines;
    if (section.children.length === 0 || (whole.to && !isTooLong)) return [whole];
    const parts = partsOf(section);
    return isTooLong || parts.some(({ to }) => to) ? parts : [whole];
  };
  return [...figures, ...topSectionsOf(origin.file.document).flatMap(rowsOf)].sort((a, b) => a.line - b.line);
}

/** Only these are ever ticked. */
export function figureRowsOf(snapshot: Snapshot, origin: Origin): SplitRow[] {
  const { document } = origin.file;
  return figuresIn(snapshot, origin.file).map((figure) => {
    const around = document.sectionAt(figure.block.start);
    const section = around?.heading === titleOf(document)?.block ? undefined : around;
    const { cut } = passageOf(document, figure.pieces);
    const leaving = outlineOf(document).filter((piece) => cut.has(piece));
    const proposal = proposalForFigure(snapshot, origin, figure, leaving);
    if (section && leaving.some(({ block }) => block === section.heading))
      return { ...wholeSectionOf(origin, section), ...proposal };
    return {
      ...proposal,
      unit: "figure",
      section,
      title: section?.title ?? phrased(document, "notes") ?? around?.title ?? "",
      line: document.lines().lineAt(figure.block.start) + 1,
      source: { ...origin, pieces: leaving },
      size: sizeOf(leaving, document),
    };
  });
}

function proposalForFigure(snapshot: Snapshot, { file }: Origin, figure: Figure, leaving: readonly Piece[]): Proposal {
  if (leaving.some((piece) => hasLiveImports(snapshot, file, piece))) return HAS_IMPORTS;
  const isGenerated =
    whollyGenerated(file.document) !== undefined ||
    regionsOf(file.document).some((region) => contains(region, figure.block));
  const doubt = isGenerated ? "a tool may write it here again" : ruleSignOf(file.document, figure);
  const evidence = doubt ? `${describeFigure(figure)}, but ${doubt}` : describeFigure(figure);
  return {
    to: "doc",
    purpose: "map",
    evidence,
    isTicked: !doubt,
    caption: phrased(file.document, CAPTIONS[figure.kind]),
  };
}

export const piecesTakenBy = (rows: readonly SplitRow[]): Set<Piece> =>
  new Set(rows.flatMap(({ source }) => source.pieces));

export function wholeSectionOf(origin: Origin, section: Section): MovableText {
  const { start } = section.heading;
  return excerptOf(origin, "section", section, piecesAt(origin.file.document, { start, end: start }));
}

/** The text between a section's heading and its first subsection. */
export function ownTextOf(origin: Origin, section: Section, without: ReadonlySet<Piece> = new Set()): MovableText {
  const end = section.children[0]?.start ?? Infinity;
  const { pieces } = wholeSectionOf(origin, section).source;
  const own = pieces.filter((piece) => piece.start < end && !isHeading(piece) && !without.has(piece));
  return excerptOf(origin, "part", section, own);
}

function excerptOf(origin: Origin, unit: SplitRow["unit"], section: Section, pieces: readonly Piece[]): MovableText {
  const { document } = origin.file;
  const line = document.lines().lineAt(section.start) + 1;
  return { unit, section, title: section.title, line, source: { ...origin, pieces }, size: sizeOf(pieces, document) };
}

const isContent = ({ block, onlyIntroduces }: Piece): boolean =>
  !onlyIntroduces && block.kind !== "break" && block.kind !== "html";
