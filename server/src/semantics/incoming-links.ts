/** The links from anywhere in the project to a file or its headings, which break when it moves or a section leaves it. */
import { unique } from "../base/collections";
import { derived, memoize } from "../base/memo";
import { basename, dirname, join } from "../base/paths";
import type { Span } from "../base/span";
import type { Project } from "../project/project";
import type { Snapshot } from "../snapshot/snapshot";
import { anchorLinksIn, type AnchorLink } from "../syntax/anchors";
import type { Document } from "../syntax/document";
import { mentionsIn, unescapedLink } from "../syntax/mentions";
import { realPathToBe } from "../workspace/real-path";
import { resolveImport } from "./imports/import-graph";

export interface Link extends Span {
  readonly form: "link" | "anchor" | "import";
  readonly target: string;
  readonly anchor?: string;
}

const pagesHolding = derived(({ workspace, root, index }: Project) =>
  memoize((part: string) =>
    index.files.flatMap((file) => {
      const read = file.endsWith(".md") ? workspace.sources.read(join(root, file)) : undefined;
      return read && "text" in read && read.text.includes(part) ? { path: join(root, file), text: read.text } : [];
    }),
  ),
);

/** The real paths of the project's files that may link to a heading of the target. */
export const filesThatMayLinkInto = (snapshot: Snapshot, target: string): string[] =>
  filesThatMayName(snapshot, target, "#");

/** Real paths within the project. A link may name the target by a symlink, as CLAUDE.md often is. */
export function filesThatMayName(snapshot: Snapshot, target: string, followedBy = ""): string[] {
  const paths = [target, ...(snapshot.memoryFileAt(target)?.entries.map(({ path }) => path) ?? [])];
  const spellings = unique(paths.map((path) => basename(path) + followedBy));
  const memoryFiles = snapshot.memoryFiles().map(({ path, document }) => ({ path, text: document.text }));
  const files = [...memoryFiles, ...pagesHolding(snapshot.project)(`.md${followedBy}`)]
    .filter(({ text }) => spellings.some((spelling) => text.includes(spelling)))
    .map(({ path }) => realPathToBe(snapshot.workspace, path));
  return unique(files).filter((path) => snapshot.inProject(path) !== undefined);
}

const targetOf = ({ root }: Snapshot, from: string, written: string, isFromRoot = false): string =>
  isFromRoot || written.startsWith("/") ? join(root, written.replace(/^\/+/, "")) : join(dirname(from), written);

/** Those in one document, which stands at `from`. Both paths are real. */
export const anchorLinksInto = (snapshot: Snapshot, target: string, from: string, document: Document): AnchorLink[] =>
  anchorLinksIn(document).filter(
    ({ path }) => (path === "" ? from : realPathToBe(snapshot.workspace, targetOf(snapshot, from, path))) === target,
  );

/** All that lead out of a document, which stands at `path`, in source order. */
export function linksIn(snapshot: Snapshot, path: string, document: Document): Link[] {
  const { workspace } = snapshot;
  const links = mentionsIn(document).flatMap(({ form, start, end, path: written, isFromRoot }): Link[] =>
    form === "link" ? [{ form, start, end, target: targetOf(snapshot, path, written, isFromRoot) }] : [],
  );
  const anchors = anchorLinksIn(document).flatMap(({ start, end, path: written, anchor }): Link[] => {
    const target = written === "" ? path : targetOf(snapshot, path, unescapedLink(written));
    // A missing file is reported once, as a link.
    if (!target.endsWith(".md") || workspace.kindOf(target) !== "file") return [];
    return [{ form: "anchor", start, end: end + 1 + anchor.length, target, anchor: unescapedLink(anchor) }];
  });
  const imports = snapshot.inventory().files.has(path) ? document.imports() : [];
  return [
    ...links,
    ...anchors,
    ...imports.map((found): Link => ({
      form: "import",
      start: found.start,
      end: found.end,
      target: resolveImport(workspace, path, found),
    })),
  ].sort((a, b) => a.start - b.start);
}
