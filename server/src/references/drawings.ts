/** Directory trees that are drawn in code blocks, and where in the project each entry should be. */
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import { below, parentOf, type ProjectPath } from "../base/project-paths";
import { textAt, type Span } from "../base/span";
import type { FileIndex } from "../project/file-index";
import { MAX_NAMESAKES } from "../project/path-excuses";
import { resolvePath, startsFor } from "../project/resolve-path";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import { isPath } from "../syntax/path-spelling";

/** The span covers its name. */
export interface DrawnEntry extends Span {
  /** It may have several parts, and a final slash. */
  readonly name: string;
  /** What follows it on its line. */
  readonly note: string;
  readonly line: Span;
  readonly parent?: DrawnEntry;
}

export interface Drawing {
  readonly block: Block;
  readonly entries: readonly DrawnEntry[];
}

const LANGUAGE = /^(?:|te?xt|plain(?:text)?|tree|(?:ba|z)?sh|shell|console|markdown|md)$/i;
const LINE = /^([\s│|├└─┬┣┗┃━╰`+\\*>-]*(?:\p{Extended_Pictographic}\ufe0f? *)?)([^\s#←（(,:：][^\s,：（←#]*)(.*)/u;
const BRANCH = /[├└┣┗╰]|[|`+\\]--/;

export const drawingsIn = derived((document: Document): readonly Drawing[] =>
  document.allBlocks().flatMap((block) => {
    if (block.kind !== "code" || !LANGUAGE.test(block.language ?? "")) return [];
    const source = textAt(document.text, block);
    const entries = entriesOf(source, block);
    const paths = entries.filter(({ name }) => isPath(name)).length;
    const isDrawn = BRANCH.test(source) || entries.some(({ parent }) => parent?.name.endsWith("/"));
    // Boxes make a diagram, in which a column means nothing.
    return isDrawn && !/[┌┐╔]/.test(source) && paths >= 2 && paths * 2 >= entries.length ? { block, entries } : [];
  }),
);

function entriesOf(source: string, block: Block): DrawnEntry[] {
  const entries: DrawnEntry[] = [];
  const open: { entry: DrawnEntry; column: number }[] = [];
  for (const { 0: text, index } of allMatches(/^.+/gm, source)) {
    const [, margin = "", name, note = ""] = /^\s*(?:```|~~~)/.test(text) ? [] : (LINE.exec(text) ?? []);
    // A note may go on in the next line, which has no branch of its own.
    if (name === undefined || !/[\p{L}\p{N}.]/u.test(name) || (/[│|]/.test(margin) && !BRANCH.test(margin))) continue;
    while (margin.length <= (open.at(-1)?.column ?? -1)) open.pop();
    const line = { start: block.start + index, end: block.start + index + text.length };
    const start = line.start + margin.length;
    const entry = { start, end: start + name.length, name, note, line, parent: open.at(-1)?.entry };
    entries.push(entry);
    open.push({ entry, column: margin.length });
  }
  return entries;
}

/**
 * The path of each entry, from the folder with which most of them exist. The first line may name that folder, or the
 * project by a name that no folder has. `file` holds the drawing.
 */
export function placesOf({ entries }: Drawing, index: FileIndex, file: ProjectPath): Map<DrawnEntry, ProjectPath> {
  const placed = (base: ProjectPath, isTopBase: boolean) => {
    const places = new Map<DrawnEntry, ProjectPath>();
    for (const entry of entries) {
      const folder = entry.parent ? places.get(entry.parent) : base;
      const path =
        isTopBase && entry === entries[0] ? base : folder === undefined ? undefined : below(folder, entry.name);
      // The project may lie in a home folder, but not in a hidden one there.
      const isAtHome = entry.name.startsWith(isTopBase && entry === entries[0] ? "~/." : "~");
      if (path !== undefined && !isAtHome) places.set(entry, path);
    }
    return places;
  };
  const top = entries[0]?.name ?? "";
  const starts = startsFor(index, file, "").map(({ folder }) => folder);
  const named = resolvePath(index, file, { path: top.replace(/^\//, "") })?.targets.slice(0, MAX_NAMESAKES) ?? [];
  const candidates = [
    ...[...starts, ...named.map(parentOf)].map((base) => placed(base, false)),
    ...(entries[1]?.parent ? [...named, ...starts].map((base) => placed(base, true)) : []),
  ];
  const scoreOf = (places: Map<DrawnEntry, ProjectPath>) =>
    [...places.values()].filter((path) => path !== "" && index.holds(path)).length;
  return candidates.reduce((best, places) => (scoreOf(places) > scoreOf(best) ? places : best));
}
