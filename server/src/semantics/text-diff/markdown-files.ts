/** The Markdown files in which missing text may have landed, those that git ignores among them. */
import { VENDORED } from "../../../../hooks/code/exemptions";
import { concatenated, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { join } from "../../base/paths";
import type { Snapshot } from "../../snapshot/snapshot";
import { isRealFolder } from "../../workspace/files-under";
import { definitionFilesOf } from "./loads";
import { MARKDOWN_FILE, pagesNamedBy } from "./pointers";
import { UNSPACED } from "./fragments";

/** The search for ignored files lists all the folders that git does, and this many others, the shallowest first. */
export const MAX_IGNORED_FOLDERS = 1000;
/** An ignored folder with more names than this was filled by a program. */
const MAX_NAMES = 300;
const FILLED_BY_TOOLS =
  /^(?:\.git|node_modules|target|dist|build|out|obj|coverage|\.?venv|\.next|\.cache|__pycache__)$/;

/** Real paths. */
export const markdownFilesOf = derived((snapshot: Snapshot): readonly string[] => {
  const { workspace, root, index } = snapshot;
  const listed = index.files.filter((file) => MARKDOWN_FILE.test(file)).map((file) => join(root, file));
  const paths = [...filesInReachOf(snapshot), ...listed, ...unlistedMarkdownOf(snapshot).found];
  return unique(paths.flatMap((path) => workspace.realPath(path) ?? []));
});

/** The memory files and skills, and the pages that they name. */
export const filesInReachOf = derived((snapshot: Snapshot): readonly string[] => {
  const paths = [...snapshot.inventory().files.keys(), ...definitionFilesOf(snapshot)];
  return unique([...paths, ...concatenated(paths.map((path) => pagesNamedBy(snapshot, path)))]);
});

export const unlistedMarkdownOf = derived(({ workspace, root, index }: Snapshot) => {
  const [folders, found]: [string[], string[]] = [[""], []];
  let ignoredFolders = 0;
  for (const folder of folders) {
    const isIgnored = !index.hasFolder(folder);
    if (isIgnored && ++ignoredFolders > MAX_IGNORED_FOLDERS) continue;
    const names = workspace.list(join(root, folder));
    // Another checkout, such as a worktree, has copies of all the memory files.
    if (isIgnored && (names.length > MAX_NAMES || names.includes(".git"))) continue;
    for (const name of names) {
      const file = folder === "" ? name : `${folder}/${name}`;
      if (index.has(file) || FILLED_BY_TOOLS.test(name)) continue;
      if (MARKDOWN_FILE.test(name)) found.push(join(root, file));
      else if (!VENDORED.test(`${file}/`) && (index.hasFolder(file) || isRealFolder(workspace, join(root, file))))
        folders.push(file);
    }
  }
  return { found, isPartial: ignoredFolders > MAX_IGNORED_FOLDERS };
});

const LETTER_RUN = new RegExp(`[${UNSPACED}]|[a-z\\u00df-\\u1fff\\uac00-\\ud7af]+`, "g");
/** At these, a move may put other words between two that were neighbours. */
const GAP = /\]\([^()]*\)|(?<!\S)@\S+|[,;:|，；：、]|\band\b/;

const runsIn = (text: string): string[] => text.normalize().toLowerCase().match(LETTER_RUN) ?? [];

/** Each text is looked for by its longest phrase of up to this many words. */
const PHRASE_WORDS = 3;

/** A quick test of whether a file may hold any of some texts, which spares parsing it. */
export function mayHoldAnyOf(texts: readonly string[]): (text: string) => boolean {
  const phrases = new Set(texts.flatMap((text) => longestPhraseOf(text)?.join(" ") ?? []));
  const openers = new Set([...phrases].map((phrase) => phrase.split(" ")[0]));
  return (text) =>
    runsIn(text).some((run, at, runs) => {
      if (!openers.has(run)) return false;
      return runs.slice(at, at + PHRASE_WORDS).some((_, last) => phrases.has(runs.slice(at, at + last + 1).join(" ")));
    });
}

function longestPhraseOf(text: string): string[] | undefined {
  const phrases = text
    .split(GAP)
    .flatMap((part) => runsIn(part).map((_, at, runs) => runs.slice(at, at + PHRASE_WORDS)));
  return phrases.sort((a, b) => b.length - a.length || b.join("").length - a.join("").length)[0];
}
