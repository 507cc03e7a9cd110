/** The text that a plan names by its lines. Only whole blocks move. */
import { contains } from "../../base/span";
import { enclosingSections, type Section } from "../../syntax/sections";
import type { Origin } from "../move/origin";
import { isHeading, outlineOf, titleOf, withDescendants, type Piece } from "../move/outline";
import { sizeOf, spellLines, type MovableText } from "./row";

/** Counted from 1, with both ends. */
export interface LineRange {
  readonly line: number;
  readonly endLine: number;
}

function rangeOfPiece({ file }: Origin, { start, end }: Piece): LineRange {
  const lines = file.document.lines();
  return { line: lines.lineAt(start) + 1, endLine: lines.lineAt(end) + 1 };
}

const holds = ({ line, endLine }: LineRange, number: number): boolean => line <= number && number <= endLine;

export function textInRange(origin: Origin, range: LineRange): MovableText {
  const [within, remarks]: [Piece[], string[]] = [[], []];
  for (const piece of outlineOf(origin.file.document)) {
    const { line, endLine } = rangeOfPiece(origin, piece);
    if (holds(range, line) && holds(range, endLine)) within.push(piece);
    else if (line <= range.endLine && range.line <= endLine)
      remarks.push(`The block of ${spellLines(line, endLine)} stays, since the range covers only part of it.`);
  }
  return excerptOf(origin, range.line, within, remarks);
}

/** The row without the blocks at these lines. A block keeps all that it introduces: a heading its section, an item its list. */
export function withLinesKept(row: MovableText, keep: readonly number[]): MovableText {
  if (keep.length === 0) return row;
  const { source } = row;
  const outline = outlineOf(source.file.document);
  const blockAt = (number: number) => outline.find((piece) => holds(rangeOfPiece(source, piece), number));
  const kept = new Set(keep.flatMap((number) => blockAt(number) ?? []).flatMap(withDescendants));
  const blank = keep.filter((number) => !blockAt(number)).map((number) => `Line ${number} has no text to keep.`);
  const pieces = source.pieces.filter((piece) => !kept.has(piece));
  const remarks = [...(row.remarks ?? []), ...blank];
  return pieces.length === source.pieces.length ? { ...row, remarks } : excerptOf(source, row.line, pieces, remarks);
}

function excerptOf(origin: Origin, line: number, chosen: readonly Piece[], remarks: readonly string[]): MovableText {
  const { document } = origin.file;
  const isChosen = new Set(chosen);
  // What stays needs its heading, its lead-in and the item above it. The move takes copies of those.
  const pieces = chosen.filter((piece) => withDescendants(piece).every((other) => isChosen.has(other)));
  const contents = pieces.filter(({ block }) => block.kind !== "break");
  const sectionOf = ({ block }: Piece) => document.sectionAt(block.start);
  const first = contents.find(isHeading) ?? contents[0];
  const holdsAll = (section: Section) => contents.every(({ block }) => contains(section, block));
  const sections = enclosingSections(first ? sectionOf(first) : document.sectionAt(document.lines().startOf(line - 1)));
  const section = sections.find(holdsAll);
  const isOwn = section !== undefined && section.heading !== titleOf(document)?.block;
  const tops = contents.flatMap(
    (piece) => enclosingSections(sectionOf(piece)).findLast(({ parent }) => parent === section) ?? [],
  );
  const topics = isOwn ? [] : [...new Set(tops)].map(({ title }) => title);
  return {
    unit: "range",
    line,
    title: isOwn ? section.title : (topics[0] ?? section?.title ?? ""),
    section: isOwn ? section : undefined,
    topics: topics.length > 1 ? topics : undefined,
    remarks,
    source: { ...origin, pieces: contents.length > 0 ? pieces : [] },
    size: sizeOf(pieces, document),
  };
}
