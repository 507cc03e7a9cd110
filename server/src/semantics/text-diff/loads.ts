/** When Claude gets the text of any Markdown file: by loading it, through a skill, by following a pointer, or never. */
import { unique } from "../../base/collections";
import { derived, lazy, memoize } from "../../base/memo";
import { basename, dirname, foldersBetween, isInside, join } from "../../base/paths";
import { definitionsIn, SKILL_FILE, skillsOf } from "../../loading/skills";
import { isUnlisted } from "../../project/project";
import { resolvePath } from "../../project/resolve-path";
import { memoryFoldersAt } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { unescapedLink } from "../../syntax/mentions";
import { textOf } from "../../workspace/workspace";

export type Loads =
  | { readonly loads: "launch" | "skill" | "page" }
  | { readonly loads: "on-demand"; readonly scopes: readonly LoadScope[] }
  /** `ignored` is by git, so only this checkout has the file. */
  | { readonly loads: "never"; readonly because: "ignored" | "unreferenced" };

/** The files below a folder that match any of the globs from there, or all of them if there are no globs. */
export interface LoadScope {
  readonly folder: string;
  readonly globs: readonly string[];
}

/** From the surest way of reaching Claude to none. */
const ORDER: readonly Loads["loads"][] = ["launch", "on-demand", "skill", "page", "never"];

export const rankOf = ({ loads }: Loads): number => ORDER.indexOf(loads);

export const MARKDOWN_FILE = /\.(?:md[xc]?|markdown)$/i;
/** The second group is a name with spaces, which only brackets or backticks can set off. */
const PAGE_NAME =
  /(?<![\p{L}\p{N}_.%~/-])([\p{L}\p{N}_.%~/-]{1,300}\.(?:md[xc]?|markdown))\b|[<`]([^<>`\n]{1,200} [^<>`\n/]{1,100}\.md)(?=[>`#])/giu;
/** Pointers are followed through this many pages. */
const MAX_PAGES = 5000;

/** A file that is only proposed is in the index even if git will ignore it, and the user's global rules show only in the listing. */
export function isIgnored(snapshot: Snapshot, path: string): boolean {
  const { root, index, project } = snapshot;
  const file = snapshot.inProject(path);
  if (file === undefined || index.listing.isTracked?.(file)) return false;
  if (project.gitIgnore.ignores(path) || index.listing.ignored.includes(file)) return true;
  if (index.has(file) || index.listing.truncated) return false;
  return !foldersBetween(root, dirname(path)).some((folder) => isUnlisted(project, folder));
}

/** The real paths of the skills, commands and subagents. */
export const definitionFilesOf = derived(({ workspace, index, root, loader }: Snapshot): ReadonlySet<string> => {
  const own = memoryFoldersAt(index, root).flatMap((folder) =>
    definitionsIn(workspace, join(folder, ".claude"), "project"),
  );
  return new Set([...own, ...skillsOf(loader)].flatMap(({ path }) => workspace.realPath(path) ?? []));
});

/** The real paths of the Markdown files that a file links to or names. It goes by the spelling, since parsing every page would be slow. */
export function pagesNamedBy(snapshot: Snapshot, path: string): string[] {
  const { workspace, root, index } = snapshot;
  const [entry] = snapshot.inventory().entriesAt.get(path) ?? [];
  const text = entry ? snapshot.sentOf(entry).text : (textOf(workspace, path) ?? "");
  const names = [...text.matchAll(PAGE_NAME)].flatMap(([, plain, spaced = ""]) =>
    plain === undefined ? [spaced, spaced.slice(spaced.lastIndexOf(" ") + 1)] : unescapedLink(plain),
  );
  return unique(names).flatMap((name) => {
    const spelt = name.startsWith("~/")
      ? [join(workspace.platform.home, name.slice(2))]
      : [dirname(path), root].map((folder) => join(folder, name.replace(/^\/+/, "")));
    const direct = spelt.find((page) => workspace.kindOf(page) === "file");
    const [found, another] = direct
      ? []
      : (resolvePath(index, snapshot.inProject(path) ?? "", { path: name })?.targets ?? []);
    const page = direct ?? (found !== undefined && another === undefined ? join(root, found) : undefined);
    return (page && workspace.realPath(page)) ?? [];
  });
}

/** Takes a real path. Text that `isShared` is lost to the team in a file that git ignores, and so is a pointer there. */
export const loadsOf = (snapshot: Snapshot, path: string, isShared: boolean): Loads =>
  loadsIn(snapshot)(isShared)(path);

const loadsIn = derived((snapshot: Snapshot) =>
  memoize((isShared: boolean) => {
    const { entriesAt } = snapshot.inventory();
    const isHidden = (path: string) => isShared && isIgnored(snapshot, path);
    const reached = lazy(
      () => new Set([...entriesAt.keys(), ...definitionFilesOf(snapshot)].filter((path) => !isHidden(path))),
    );
    // A set's iterator also visits what is added on the way, and it goes on from where the last question left it.
    const unread = lazy(() => reached().values());
    const isPointedTo = (page: string): boolean => {
      while (!reached().has(page) && reached().size < MAX_PAGES) {
        const { value: path } = unread().next();
        if (path === undefined) return false;
        for (const named of pagesNamedBy(snapshot, path)) if (!isHidden(named)) reached().add(named);
      }
      return true;
    };
    const isInSkill = (path: string) =>
      [...definitionFilesOf(snapshot)].some((file) => basename(file) === SKILL_FILE && isInside(dirname(file), path));

    return memoize((path: string): Loads => {
      if (isHidden(path)) return { loads: "never", because: "ignored" };
      const entries = entriesAt.get(path) ?? [];
      if (entries.some(({ trigger }) => !trigger)) return { loads: "launch" };
      const scopes = entries.flatMap(({ trigger }) =>
        trigger ? { folder: trigger.folder, globs: trigger.paths?.globs.map(({ text }) => text) ?? [] } : [],
      );
      if (scopes.length > 0) return { loads: "on-demand", scopes };
      if (definitionFilesOf(snapshot).has(path)) return { loads: "skill" };
      if (!isPointedTo(path)) return { loads: "never", because: "unreferenced" };
      return { loads: isInSkill(path) ? "skill" : "page" };
    });
  }),
);
