/** What is known about a row, for the person or the model who decides where it goes. */
import { groupBy, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { parentOf } from "../../base/project-paths";
import { startingIn, textAt, touches } from "../../base/span";
import { RulePaths } from "../../loading/rule-paths";
import { readsAsOrder } from "../../prose/orders";
import { anchorLinksInto, filesThatMayLinkInto } from "../../semantics/incoming-links";
import { Tree } from "../../semantics/scope/parts";
import { searchedUsersOf, usesWithin } from "../../semantics/scope/uses";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { anchorsIn } from "../../syntax/anchors";
import { parseDocument } from "../../syntax/document";
import { maskFor } from "../../syntax/hazards/mask";
import { textOf } from "../../workspace/workspace";
import { markersIn, tagsIn, type Brackets } from "../move/brackets";
import { matchesOf } from "../move/globs";
import { spanOfPieces } from "../move/selection";
import type { MovableText, SplitRow } from "./row";

export interface GlobMatches {
  readonly glob: string;
  readonly count: number;
  /** All of them, or some from across the list. They start from the folder that the glob starts from. */
  readonly files: readonly string[];
}

export interface NameUses {
  readonly name: string;
  readonly count: number;
  /** How many of the files each folder holds, from the root. */
  readonly folders: Readonly<Record<string, number>>;
}

export interface IncomingLink {
  readonly path: string;
  /** Counted from 1. */
  readonly line: number;
  readonly anchor: string;
}

const MAX_FILES = 5;
const MAX_NAMES = 8;
const MAX_FOLDERS = 6;

/** With its secrets hidden. An import's text is its line. */
export function textOfRow({ source: { file, pieces }, line }: MovableText): string {
  const { text, lines } = file.document;
  const own = pieces.map((piece, at) => {
    const previous = pieces[at - 1];
    if (!previous) return piece.text;
    return previous.index + 1 === piece.index ? text.slice(previous.end, piece.end) : `\n\n${piece.text}`;
  });
  return maskFor(file.document).over(pieces.length > 0 ? own.join("") : textAt(text, lines().spanOf(line - 1)));
}

/** Whether a place in the row's file belongs to it. */
export function isInRow({ source: { file, pieces }, line, unit }: MovableText, offset: number): boolean {
  const isOnFirstLine = file.document.lines().lineAt(offset) + 1 === line;
  return (isOnFirstLine && unit !== "file") || pieces.some((piece) => touches(piece, offset));
}

export const matchesOfGlobs = (snapshot: Snapshot, { source, globs = [] }: SplitRow): GlobMatches[] =>
  globs.flatMap((glob) => {
    const files = matchesOf(snapshot, source.folder, RulePaths.of([glob]));
    if (!files) return [];
    const step = Math.ceil(files.length / MAX_FILES);
    return { glob, count: files.length, files: files.filter((_, at) => at % step === 0) };
  });

/** The most used names come first. */
export function usesOfNames(snapshot: Snapshot, { source: { file, pieces } }: MovableText): NameUses[] {
  const { document } = file;
  const uses = usesWithin(document, spanOfPieces(pieces), searchedUsersOf(snapshot, document), treeOf(snapshot));
  return uses.slice(0, MAX_NAMES).map(({ name, files }) => ({
    name: maskFor(document).over(name),
    count: files.length,
    folders: foldersOf(files),
  }));
}

const treeOf = derived((snapshot: Snapshot) => new Tree(snapshot.index, ""));

/** The deepest folders of which a few hold all the files. Where that is one folder, its largest subfolders say more. */
function foldersOf(files: readonly string[]): Record<string, number> {
  const groupsAt = (depth: number) =>
    groupBy(files, (file) => parentOf(file).split("/").slice(0, depth).join("/") || ".");
  let depth = Math.max(1, ...unique(files.map((file) => file.split("/").length - 1)));
  while (depth > 1 && groupsAt(depth).size > MAX_FOLDERS && groupsAt(depth - 1).size > 1) depth--;
  const counts = [...groupsAt(depth)].map(([folder, held]) => [folder, held.length] as const);
  return Object.fromEntries(counts.sort((a, b) => b[1] - a[1]).slice(0, MAX_FOLDERS));
}

/** The lines that read as an order or a ban. This is a reading of prose, which misses some. */
export function linesWithOrders({ source: { file, pieces } }: MovableText): number[] {
  const { statements, lines } = file.document;
  const orders = pieces.flatMap((piece) => startingIn(statements(), piece)).filter(readsAsOrder);
  return unique(orders.map(({ start }) => lines().lineAt(start) + 1));
}

/** The openings of the tags and the markers around some of the row. They may be a tool's, which does not say so. */
export function markersAround({ source: { file, pieces } }: MovableText): string[] {
  const { document } = file;
  const encloses = ({ first, last }: Brackets) => pieces.some(({ index }) => first.index < index && index < last.index);
  const openings = [
    ...markersIn(document)
      .filter(encloses)
      .map(({ first }) => first.text),
    ...tagsIn(document)
      .filter(encloses)
      .map(({ opening }) => textAt(document.text, opening)),
  ];
  return unique(openings.map((text) => maskFor(document).over(text.trim().split(/\r?\n/)[0] ?? "")));
}

/** The links to the row's headings from outside it. */
export function linksIntoRow(snapshot: Snapshot, row: MovableText): IncomingLink[] {
  const { file } = row.source;
  const anchors = anchorsIn(
    parseDocument(row.unit === "part" ? `# ${row.title}\n\n${textOfRow(row)}` : textOfRow(row)),
  );
  return linksIntoFile(snapshot)(file)
    .filter(({ path, start, anchor }) => anchors.has(anchor) && !(path === file.path && isInRow(row, start)))
    .map(({ path, line, anchor }) => ({ path, line, anchor }));
}

const linksIntoFile = derived((snapshot: Snapshot) =>
  derived((file: MemoryFile) =>
    unique([file.path, ...filesThatMayLinkInto(snapshot, file.path)]).flatMap((path) => {
      const document = parseDocument(textOf(snapshot.workspace, path) ?? "");
      return anchorLinksInto(snapshot, file.path, path, document).map(({ start, anchor }) => ({
        path,
        start,
        anchor,
        line: document.lines().lineAt(start) + 1,
      }));
    }),
  ),
);
