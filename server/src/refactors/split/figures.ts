/** Finds the long directory trees, diagrams and lists of paths, by their shape alone. */
import { textAt } from "../../base/span";
import { counted } from "../../base/wording";
import { SHELL_LANGUAGE } from "../../commands/shell-commands";
import { kindBySpelling } from "../../project/path-kind";
import { resolvePath } from "../../project/resolve-path";
import { drawingsIn } from "../../references/drawings";
import { listingsIn, type Listing } from "../../semantics/listings";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { topLevelOf, type Block } from "../../syntax/block";
import { outlineOf, type Piece } from "../move/outline";

export interface Figure {
  readonly kind: "directory tree" | "diagram" | "list of paths";
  /** The lines of a drawing, or the paths of a list. */
  readonly length: number;
  /** Whether it is a list whose paths have no notes, so that only its label says why they are listed. */
  readonly isBare: boolean;
  readonly block: Block;
  readonly pieces: readonly Piece[];
}

const MIN_DRAWING_LINES = 15;
const MIN_PATHS = 20;
/** A code sample has a ruler or an arrow now and then. A diagram has one in at least this share of its lines. */
const MIN_DRAWN_SHARE = 0.4;

const DIAGRAM_LANGUAGE = /^(?:mermaid|plantuml|puml|dot|graphviz|d2)$/i;
const PLAIN_LANGUAGE = /^(?:|te?xt|plain(?:text)?|ascii|tree)$/i;
export const FENCE = /^\s*(?:```|~~~)/;
/** A line has an upright stroke or a corner, opens with an arrow, or is a box or a connector in ASCII. */
const DRAWN_LINE = /[│┃║┌-╋╒-╰]|^[←-⇿▲▼►◄▶◀]|\+[-=]{2}|^\|.*\|$|^[|v^][\s|v^]*$/u;
const FRAMED_LINE = /^[│┃║┌-╋╒-╰|+].*[│┃║┌-╋╒-╰|+]$/u;
/** The corner of another box, or a long arrow. */
const FURTHER_SHAPE = /[┌┏╔╭]| \+-|[-─]{3}[>►▶]|[<◄◀][-─]{3}/u;
/** In "`src/`: the sources" a sign parts the path from its note. In "`src/` stays pure" the path is part of a sentence. */
const SEPARATE_NOTE = /^[\s*_]*(?:$|[-–—:：|(（#←→])|[-–—:：|→][\s*_]*$/u;
/** A cell that holds an amount or a verdict sets a value for its path, and does not describe it. */
const VALUE_CELL = /\|\s*(?:[<>≤≥=\s]*\d[\d.,]*\s*[%\p{L}]*|yes|[✅✓✔])\s*\|/iu;

export const describeFigure = ({ kind, length }: Figure): string =>
  kind === "list of paths" ? `a list of ${counted(length, "path")}` : `a ${kind} of ${counted(length, "line")}`;

/** In source order. One within a list item or a quote is a part of that, and no figure. */
export function figuresIn(snapshot: Snapshot, file: MemoryFile): Figure[] {
  const { document } = file;
  const trees = new Set(drawingsIn(document).map(({ block }) => block));
  const listings = new Map(listingsIn(document).map((listing) => [listing.block, listing]));
  const shapeOf = (block: Block): Pick<Figure, "kind" | "length"> | undefined => {
    const lines = block.kind === "code" ? linesInside(textAt(document.text, block)) : [];
    if (lines.length >= MIN_DRAWING_LINES) {
      if (trees.has(block)) return { kind: "directory tree", length: lines.length };
      if (isDiagram(block, lines)) return { kind: "diagram", length: lines.length };
    }
    const listing = listings.get(block);
    const length = listing ? countPaths(snapshot, file, listing) : 0;
    return length >= MIN_PATHS ? { kind: "list of paths", length } : undefined;
  };
  return document.blocks().flatMap((block) => {
    const shape = shapeOf(block);
    if (!shape) return [];
    const isBare =
      shape.kind === "list of paths" && !listings.get(block)?.lines.some(({ note }) => /\p{L}/u.test(note));
    return {
      ...shape,
      isBare,
      block,
      pieces: outlineOf(document).filter((piece) => topLevelOf(piece.block) === block),
    };
  });
}

const linesInside = (code: string): string[] => code.split(/\r?\n/).filter((line) => !FENCE.test(line));

function isDiagram({ language = "" }: Block, lines: readonly string[]): boolean {
  if (DIAGRAM_LANGUAGE.test(language)) return true;
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  const drawn = filled.filter((line) => DRAWN_LINE.test(line));
  return PLAIN_LANGUAGE.test(language) && drawn.length >= filled.length * MIN_DRAWN_SHARE && !isTable(filled);
}

/** A table, or text in a box, is a single frame that takes up most of the lines. */
function isTable(lines: readonly string[]): boolean {
  const isFramed = (line: string) => FRAMED_LINE.test(line);
  const frame = lines.slice(lines.findIndex(isFramed), lines.findLastIndex(isFramed) + 1);
  return frame.length * 2 > lines.length && frame.every(isFramed) && !FURTHER_SHAPE.test(frame.join("\n").slice(1));
}

/** Gives 0 for what only looks like a list of paths: code, scripts to run, sentences, values, routes or dotted names. */
function countPaths(snapshot: Snapshot, file: MemoryFile, { of, block, lines }: Listing): number {
  const { kind, language = "" } = block;
  const paths = lines.map(({ subject }) => subject).filter(Boolean);
  const isRun = (path: string) => /^\.\/|\.sh$/.test(path);
  const isList =
    kind === "code"
      ? PLAIN_LANGUAGE.test(language) || (SHELL_LANGUAGE.test(language) && !paths.some(isRun))
      : lines.every(({ note }) => SEPARATE_NOTE.test(note) && !VALUE_CELL.test(note));
  if (of !== "files" || !isList) return 0;
  const { index } = snapshot;
  const isFileOrFolder = (path: string) =>
    kindBySpelling(index, path) !== "unknown" || !!resolvePath(index, snapshot.inProject(file.path) ?? "", { path });
  return paths.filter(isFileOrFolder).length * 2 > paths.length ? paths.length : 0;
}
