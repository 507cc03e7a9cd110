/** The Markdown files in which missing text may have landed, those that git ignores among them. */
import { VENDORED } from "../../../../hooks/code/exemptions";
import { concatenated, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { join } from "../../base/paths";
import type { Snapshot } from "../../snapshot/snapshot";
import { isRealFolder } from "../../workspace/files-under";
import { definitionFilesOf, MARKDOWN_FILE, pagesNamedBy } from "./loads";
import { UNSPACED } from "./pieces";

/** The search for ignored files lists this many folders, the shallowest first. */
const MAX_FOLDERS = 1000;
/** An ignored folder with more names than this was filled by a program. */
const MAX_NAMES = 300;
const FILLED_BY_TOOLS =
  /^(?:\.git|node_modules|target|dist|build|out|obj|coverage|\.?venv|\.next|\.cache|__pycache__)$/;

/** Real paths. */
export const markdownFilesOf = derived((snapshot: Snapshot): readonly string[] => {
  const { workspace, root, index } = snapshot;
  const listed = index.files.filter((file) => MARKDOWN_FILE.test(file)).map((file) => join(root, file));
  const paths = [...filesInReachOf(snapshot), ...listed, ...unlistedMarkdownOf(snapshot)];
  return unique(paths.flatMap((path) => workspace.realPath(path) ?? []));
});

/** The memory files and skills, and the pages that they name. */
export const filesInReachOf = derived((snapshot: Snapshot): readonly string[] => {
  const paths = [...snapshot.inventory().files.keys(), ...definitionFilesOf(snapshot)];
  return unique([...paths, ...concatenated(paths.map((path) => pagesNamedBy(snapshot, path)))]);
});

function unlistedMarkdownOf({ workspace, root, index }: Snapshot): string[] {
  const [folders, found]: [string[], string[]] = [[""], []];
  for (const [count, folder] of folders.entries()) {
    if (count === MAX_FOLDERS) break;
    const names = workspace.list(join(root, folder));
    // Another checkout, such as a worktree, has copies of all the memory files.
    if (!index.hasFolder(folder) && (names.length > MAX_NAMES || names.includes(".git"))) continue;
    for (const name of names) {
      const file = folder === "" ? name : `${folder}/${name}`;
      if (index.has(file) || FILLED_BY_TOOLS.test(name)) continue;
      if (MARKDOWN_FILE.test(name)) found.push(join(root, file));
      else if (!VENDORED.test(`${file}/`) && (index.hasFolder(file) || isRealFolder(workspace, join(root, file))))
        folders.push(file);
    }
  }
  return found;
}

const LETTER_RUN = new RegExp(`[${UNSPACED}]|[a-z\\u00df-\\u1fff\\uac00-\\ud7af]+`, "g");
/** At these, a move may put other words between two that were neighbours. */
const GAP = /\]\([^()]*\)|(?<!\S)@\S+|[,;:|，；：、]|\band\b/;

const runsIn = (text: string): string[] => text.normalize().toLowerCase().match(LETTER_RUN) ?? [];

/** A quick test of whether a file may hold any of some texts, which spares parsing it. It looks for each one's longest pair of words. */
export function mayHoldAnyOf(texts: readonly string[]): (text: string) => boolean {
  // An empty follower stands for any word.
  const followers = new Map<string, Set<string>>();
  for (const text of texts) {
    const pairs = text
      .split(GAP)
      .flatMap((part) => runsIn(part).map((run, at, runs) => [run, runs[at + 1] ?? ""] as const));
    const lengthOf = ([first, second]: readonly [string, string]) => first.length + (second ? second.length + 100 : 0);
    const [pair] = pairs.sort((a, b) => lengthOf(b) - lengthOf(a));
    if (pair) followers.set(pair[0], (followers.get(pair[0]) ?? new Set<string>()).add(pair[1]));
  }
  return (text) =>
    runsIn(text).some((run, at, runs) => {
      const next = followers.get(run);
      return next !== undefined && (next.has("") || next.has(runs[at + 1] ?? ""));
    });
}
