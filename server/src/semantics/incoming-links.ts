/** The links from anywhere in the project to a file's headings, which break when a section leaves it. */
import { unique } from "../base/collections";
import { derived } from "../base/memo";
import { basename, dirname, join } from "../base/paths";
import type { Project } from "../project/project";
import type { Snapshot } from "../snapshot/snapshot";
import { anchorLinksIn, type AnchorLink } from "../syntax/anchors";
import type { Document } from "../syntax/document";
import { realPathToBe } from "../workspace/real-path";

const ANCHORED = ".md#";

const pagesWithAnchorsOf = derived(({ workspace, root, index }: Project) =>
  index.files.flatMap((file) => {
    const read = file.endsWith(".md") ? workspace.sources.read(join(root, file)) : undefined;
    return read && "text" in read && read.text.includes(ANCHORED) ? { path: join(root, file), text: read.text } : [];
  }),
);

/** Real paths within the project. A link may name the target by a symlink, as CLAUDE.md often is. */
export function filesThatMayLinkInto(snapshot: Snapshot, target: string): string[] {
  const paths = [target, ...(snapshot.memoryFileAt(target)?.entries.map(({ path }) => path) ?? [])];
  const spellings = unique(paths.map((path) => `${basename(path)}#`));
  const memoryFiles = snapshot.memoryFiles().map(({ path, document }) => ({ path, text: document.text }));
  const files = [...memoryFiles, ...pagesWithAnchorsOf(snapshot.project)]
    .filter(({ text }) => spellings.some((spelling) => text.includes(spelling)))
    .map(({ path }) => realPathToBe(snapshot.workspace, path));
  return unique(files).filter((path) => snapshot.inProject(path) !== undefined);
}

/** Those in one document, which stands at `from`. Both paths are real. */
export function anchorLinksInto(snapshot: Snapshot, target: string, from: string, document: Document): AnchorLink[] {
  const targetOf = (path: string) =>
    realPathToBe(
      snapshot.workspace,
      path.startsWith("/") ? join(snapshot.root, path.slice(1)) : join(dirname(from), path),
    );
  return anchorLinksIn(document).filter(({ path }) => (path === "" ? from : targetOf(path)) === target);
}
