/** Navigation and hovers for imports. */
import { touches, type Span } from "../base/span";
import { code, counted } from "../base/wording";
import { importTarget } from "../loading/import-target";
import { MAX_HOPS } from "../loading/walk";
import type { Target } from "../refactors/refactor";
import { loadStatusOf } from "../semantics/load-status/load-status";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Import } from "../syntax/imports";
import { sizeInWords, whenInWords } from "./wording";

export interface ImportLink extends Import {
  /** The real path of a file that exists. */
  readonly target: string;
}

export interface Hover {
  readonly span: Span;
  /** Plain text, with code in backticks. */
  readonly paragraphs: readonly string[];
}

export function importLinksIn(file: MemoryFile, { workspace }: Snapshot): ImportLink[] {
  return file.document.imports().flatMap((found) => {
    const named = importTarget(workspace.platform, file.path, found.path);
    const target = workspace.kindOf(named) === "file" ? workspace.realPath(named) : undefined;
    return target === undefined ? [] : [{ ...found, target }];
  });
}

export function importLinkAt(file: MemoryFile, offset: number, snapshot: Snapshot): ImportLink | undefined {
  return importLinksIn(file, snapshot).find((link) => touches(link, offset));
}

export function importsOf(target: string, snapshot: Snapshot): Target[] {
  return snapshot.memoryFiles().flatMap((file) =>
    importLinksIn(file, snapshot)
      .filter((link) => link.target === target)
      .map((span) => ({ path: file.path, span })),
  );
}

export function importHover(file: MemoryFile, offset: number, snapshot: Snapshot): Hover | undefined {
  const link = importLinkAt(file, offset, snapshot);
  if (!link) return undefined;
  const name = code(snapshot.label(link.target));
  const entries = snapshot.inventory().entries.filter(({ realPath }) => realPath === link.target);
  const own = entries.find(({ via }) => via?.importer.realPath === file.path);
  const entry = own ?? entries[0];
  if (!entry) {
    const { detail, remedy } = loadStatusOf(snapshot, link.target, []);
    return { span: link, paragraphs: [`${name} does not load.`, detail, remedy ?? ""].filter(Boolean) };
  }
  const when = whenInWords(entry, snapshot);
  const how = own
    ? `It loads ${when}. This import is ${counted(own.hops, "hop")} deep, and Claude Code follows up to ${MAX_HOPS}.`
    : `It loads ${when} anyway${entry.via ? `, through ${code(snapshot.label(entry.via.importer.path))}` : ""}, and only once.`;
  return { span: link, paragraphs: [`${name}: ${sizeInWords(snapshot.sentOf(entry))}`, how] };
}
