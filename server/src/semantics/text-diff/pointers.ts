/** The Markdown files to which a text points. This goes by the spelling, since parsing every page would be slow. */
import { unique } from "../../base/collections";
import { derived, memoize } from "../../base/memo";
import { dirname, join } from "../../base/paths";
import { parentOf } from "../../base/project-paths";
import { resolvePath } from "../../project/resolve-path";
import type { Snapshot } from "../../snapshot/snapshot";
import { unescapedLink } from "../../syntax/mentions";
import { textOf } from "../../workspace/workspace";
import { UNSPACED } from "./fragments";

export const MARKDOWN_FILE = /\.(?:md[xc]?|markdown)$/i;

/** The group is all the text before the extension that may belong to the name. */
const PAGE_ENDING = /\.(?:md[xc]?|markdown)(?![a-z\d])(?<=([^\s<>`"*|:,，。：；、]{1,300}))/gi;
/** Only brackets or backticks can set off a name with spaces. */
const SPACED_NAME = /[<`]([^<>`\n]{1,200} [^<>`\n/]{1,100}\.md)(?=[>`#])/gi;
/** A name may start after a sign, after the mark of an emphasis, or wherever a language has no spaces. */
const NAME_START = new RegExp(String.raw`^|(?<=[^\p{L}\p{N}_.%~/-]|[${UNSPACED}]|(?<![\p{L}\p{N}/])_)`, "gu");
const FOLDER_NAME = /(?<![\w.~/-])[\w./-]{1,200}\/(?![\w/-]|\.\w)|(?<=`|\]\()[\w.-]{1,100}\/[\w./-]{1,200}(?=[`)])/g;
const FENCED = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm;

function receivedTextOf(snapshot: Snapshot, path: string): string {
  const [entry] = snapshot.inventory().entriesAt.get(path) ?? [];
  return entry ? snapshot.sentOf(entry).text : (textOf(snapshot.workspace, path) ?? "");
}

/** The real paths of the pages that a file links to or names. */
export const pagesNamedBy = (snapshot: Snapshot, path: string): readonly string[] => namedIn(snapshot)(path);

const namedIn = derived((snapshot: Snapshot) =>
  memoize((path: string) => {
    const text = receivedTextOf(snapshot, path);
    const runs = [...text.matchAll(PAGE_ENDING)].map(([, run = ""]) => run.replace(/.*\]\(/, ""));
    const spaced = [...text.matchAll(SPACED_NAME)].map(([, name = ""]) => name);
    const pages = unique([...runs, ...spaced]).flatMap((run) => {
      // Where a name starts is not always marked, so the longest one that leads to a file is taken.
      for (const { index } of run.matchAll(NAME_START)) {
        const page = pageAt(snapshot, path, unescapedLink(run.slice(index)));
        if (page) return page;
      }
      return [];
    });
    return unique(pages);
  }),
);

function pageAt(snapshot: Snapshot, from: string, name: string): string | undefined {
  const { workspace, root, index } = snapshot;
  const spelt = name.startsWith("~/")
    ? [join(workspace.platform.home, name.slice(2))]
    : [dirname(from), root].map((folder) => join(folder, name.replace(/^\/+/, "")));
  const direct = spelt.find((page) => workspace.kindOf(page) === "file");
  const [found, another] = direct
    ? []
    : (resolvePath(index, snapshot.inProject(from) ?? "", { path: name })?.targets ?? []);
  const page = direct ?? (found !== undefined && another === undefined ? join(root, found) : undefined);
  return page && workspace.realPath(page);
}

/**
 * The real paths of the pages right inside the folders that a file names. A drawing of the tree sends nobody there, and nor
 * does the name of a top folder such as `docs/`, which most files mention somewhere.
 */
export function pagesInFoldersNamedBy(snapshot: Snapshot, path: string): string[] {
  const { workspace, root, index } = snapshot;
  const names = receivedTextOf(snapshot, path).replace(FENCED, "").match(FOLDER_NAME) ?? [];
  return unique(names).flatMap((name) => {
    const found = resolvePath(index, snapshot.inProject(path) ?? "", { path: name.replace(/^\/+/, "") });
    const [folder, another] = found?.kind === "folder" ? found.targets : [];
    if (folder === undefined || another !== undefined || !folder.includes("/")) return [];
    const pages = index.filesUnder(folder).filter((file) => MARKDOWN_FILE.test(file) && parentOf(file) === folder);
    return pages.flatMap((file) => workspace.realPath(join(root, file)) ?? []);
  });
}
