/** When Claude gets the text of any Markdown file: by loading it, through a skill, by following a pointer, or never. */
import { derived, lazy, memoize } from "../../base/memo";
import { basename, dirname, foldersBetween, isInside, join } from "../../base/paths";
import { definitionsIn, SKILL_FILE, skillsOf } from "../../loading/skills";
import { isUnlisted } from "../../project/project";
import { memoryFoldersAt } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { matchesNoFile } from "../../snapshot/triggering-files";
import { pagesInFoldersNamedBy, pagesNamedBy } from "./pointers";

export type Loads =
  | { readonly loads: "launch" | "skill" | "page" }
  | { readonly loads: "on-demand"; readonly scopes: readonly LoadScope[] }
  /** `ignored` is by git, so only this checkout has the file. An `unmatched` rule has `paths` that fit no file today. */
  | { readonly loads: "never"; readonly because: "ignored" | "unreferenced" | "unmatched" };

/** The files below a folder that match any of the globs from there, or all of them if there are no globs. */
export interface LoadScope {
  readonly folder: string;
  readonly globs: readonly string[];
}

/** From the surest way of reaching Claude to none. */
const ORDER: readonly Loads["loads"][] = ["launch", "on-demand", "skill", "page", "never"];

export const rankOf = ({ loads }: Loads): number => ORDER.indexOf(loads);

/** Pointers are followed through this many pages. */
export const MAX_PAGES = 5000;

/** A file that is only proposed is in the index even if git will ignore it, and the user's global rules show only in the listing. */
export function isIgnored(snapshot: Snapshot, path: string): boolean {
  const { root, index, project } = snapshot;
  const file = snapshot.inProject(path);
  if (file === undefined || index.listing.isTracked?.(file)) return false;
  if (project.gitIgnore.ignores(path) || index.listing.ignored.includes(file)) return true;
  if (index.has(file) || index.listing.truncated) return false;
  return !foldersBetween(root, dirname(path)).some((folder) => isUnlisted(project, folder));
}

/** Whether everyone who clones the project has a file. */
export const isSharedFile = (snapshot: Snapshot, path: string): boolean =>
  snapshot.inProject(path) !== undefined &&
  snapshot.memoryFileAt(path)?.scope !== "local" &&
  !isIgnored(snapshot, path);

/** The real paths of the skills, commands and subagents. */
export const definitionFilesOf = derived(({ workspace, index, root, loader }: Snapshot): ReadonlySet<string> => {
  const own = memoryFoldersAt(index, root).flatMap((folder) =>
    definitionsIn(workspace, join(folder, ".claude"), "project"),
  );
  return new Set([...own, ...skillsOf(loader)].flatMap(({ path }) => workspace.realPath(path) ?? []));
});

const skillFoldersOf = derived((snapshot: Snapshot) =>
  [...definitionFilesOf(snapshot)].flatMap((file) => (basename(file) === SKILL_FILE ? dirname(file) : [])),
);

/** The folder of the skill to which a file belongs. */
export const skillFolderOf = (snapshot: Snapshot, path: string): string | undefined =>
  skillFoldersOf(snapshot).find((folder) => isInside(folder, path));

/** Takes a real path. Text that `isShared` is lost to the team in a file that git ignores, and so is a pointer there. */
export const loadsOf = (snapshot: Snapshot, path: string, isShared: boolean): Loads =>
  loadsIn(snapshot)(isShared)(path);

const loadsIn = derived((snapshot: Snapshot) =>
  memoize((isShared: boolean) => {
    const { entriesAt } = snapshot.inventory();
    const isHidden = (path: string) => isShared && isIgnored(snapshot, path);
    const isUnmatched = (path: string) =>
      entriesAt.get(path)?.every(({ trigger }) => trigger && matchesNoFile(snapshot.project, trigger));
    const isOwn = (path: string) => entriesAt.has(path) || definitionFilesOf(snapshot).has(path);
    const reached = lazy(
      () =>
        new Set(
          [...entriesAt.keys(), ...definitionFilesOf(snapshot)].filter((path) => !isHidden(path) && !isUnmatched(path)),
        ),
    );
    // A set's iterator also visits what is added on the way, and it goes on from where the last question left it.
    const unread = lazy(() => reached().values());
    const isPointedTo = (page: string): boolean => {
      while (!reached().has(page) && reached().size < MAX_PAGES) {
        const { value: path } = unread().next();
        if (path === undefined) return false;
        const inFolders = isOwn(path) ? pagesInFoldersNamedBy(snapshot, path) : [];
        for (const named of [...pagesNamedBy(snapshot, path), ...inFolders]) if (!isHidden(named)) reached().add(named);
      }
      return true;
    };

    return memoize((path: string): Loads => {
      if (isHidden(path)) return { loads: "never", because: "ignored" };
      const entries = entriesAt.get(path) ?? [];
      if (entries.some(({ trigger }) => !trigger)) return { loads: "launch" };
      const scopes = entries.flatMap(({ trigger }) =>
        trigger ? { folder: trigger.folder, globs: trigger.paths?.globs.map(({ text }) => text) ?? [] } : [],
      );
      if (scopes.length > 0 && isUnmatched(path)) return { loads: "never", because: "unmatched" };
      if (scopes.length > 0) return { loads: "on-demand", scopes };
      if (definitionFilesOf(snapshot).has(path)) return { loads: "skill" };
      if (!isPointedTo(path)) return { loads: "never", because: "unreferenced" };
      return { loads: skillFolderOf(snapshot, path) ? "skill" : "page" };
    });
  }),
);
