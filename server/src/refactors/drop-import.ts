import { unique } from "../base/collections";
import { dirname, isInside } from "../base/paths";
import { code, listed } from "../base/wording";
import { Refused } from "../edits/plan";
import type { Entry } from "../loading/entry";
import { rulePathsOf } from "../loading/rule-paths";
import { folderOf } from "../semantics/scope/reach";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { Draft } from "./move/draft";
import { linesLostBetween } from "./move/import-removal";
import { isShared } from "./move/origin";
import { tryLoading } from "./move/trial";
import { asNothing, importsAt, unimport, type LiveImport } from "./move/unimport";
import type { Refactor } from "./refactor";

export const dropImport: Refactor = {
  id: "drop-import",
  title: "Drop the import, since its file loads anyway",
  kind: "rewrite",

  availability: (target, snapshot) =>
    importsAt(target, snapshot).some((live) => otherWayTo(snapshot, live)) ? "available" : "hidden",

  questions: () => [],

  plan(target, snapshot) {
    const imports = importsAt(target, snapshot);
    if (imports.length === 0) throw new Refused("There is no import here.");
    const needless = imports.filter((live) => otherWayTo(snapshot, live));
    const draft = new Draft(snapshot);
    for (const live of needless.length > 0 ? needless : imports)
      draft.andThen((next) => dropNeedlessImport(next, live.importer, live.target));
    return draft.plan(this.title);
  },
};

/** Why the file would load without this import, as a clause. This is a cheap test, and the move itself has the proof. */
export function otherWayTo(snapshot: Snapshot, { importer, target }: Omit<LiveImport, "found">): string | undefined {
  const [first] = snapshot.inventory().entriesAt.get(target) ?? [];
  // A file outside the project loads in other projects too, where this one's files do not.
  if (
    importer.entries.length === 0 ||
    !first ||
    (snapshot.inProject(importer.path) === undefined && first.scope !== "user")
  )
    return undefined;
  if (loadsByItself(snapshot, { importer, target }))
    return `${snapshot.memoryFileAt(target)?.kind === "rule" ? "a rule without `paths`" : "a CLAUDE.md"} loads by itself`;
  const other = !first.trigger && first.via?.importer.realPath;
  return other && other !== importer.path && reachesReadersOf(snapshot, importer, first)
    ? `${code(snapshot.label(other))} imports it too`
    : undefined;
}

/** Whether Claude Code looks for the file wherever it loads the importer. */
function loadsByItself(snapshot: Snapshot, { importer, target }: Omit<LiveImport, "found">): boolean {
  const [file, [entry]] = [snapshot.memoryFileAt(target), importer.entries];
  const isFound = file?.kind === "claude-md" || (file?.kind === "rule" && !rulePathsOf(file.document));
  return isFound && !!entry && isInside(file.folder, folderOf(snapshot, entry));
}

/** Does nothing if an earlier move has taken the import along. Throws `Refused` unless all loads as it did. */
export function dropNeedlessImport(draft: Draft, importer: MemoryFile, target: string): void {
  const { before } = draft;
  if (!unimport(draft, importer, target, asNothing)) return;
  const after = draft.after();
  const name = draft.name(target);
  const entries = after.inventory().entriesAt.get(target) ?? [];
  if (!otherWayTo(before, { importer, target }) || !entries.some((entry) => reachesReadersOf(after, importer, entry)))
    throw new Refused(
      `Without this import, ${name} might not load. To save tokens, make it a link, or import it from a folder's CLAUDE.md.`,
    );
  tryLoading(before, after, { destinations: [] });

  // An import is followed only within the launch folder, so another chain of them may break where this one holds.
  const { launchDir } = before.loader.folders;
  const subfolders = unique([importer.folder, dirname(target)]).filter(
    (folder) => folder !== launchDir && isInside(launchDir, folder),
  );
  const loadsIn = (snapshot: Snapshot, folder: string) =>
    snapshot
      .launched({ launchDir: folder })
      .loader.atLaunch()
      .entries.some(({ realPath }) => realPath === target);
  const losing = subfolders.filter((folder) => loadsIn(before, folder) && !loadsIn(after, folder));
  if (losing.length > 0) {
    const folders = listed(losing.map((folder) => draft.name(folder)));
    throw new Refused(`${name} would stop loading when Claude Code is started in ${folders}.`);
  }
  draft.note(`${draft.name(importer.path)} no longer imports files that load anyway.`);
  for (const line of linesLostBetween(importer.document, draft.read(importer.path) ?? ""))
    draft.warn(`The line ${code(line)} is removed with the import.`);
}

/** A teammate has none of this user's own files, and so none of their imports or symlinks. */
function reachesReadersOf(snapshot: Snapshot, importer: MemoryFile, { realPath, via }: Entry): boolean {
  if (!isShared(snapshot, importer.path)) return true;
  const isSharedWay = ({ path }: { path: string }) =>
    snapshot.workspace.realPath(path) === realPath && isShared(snapshot, path);
  if (!via) return snapshot.inventory().slots.some(isSharedWay);
  return isShared(snapshot, via.importer.realPath) && reachesReadersOf(snapshot, importer, via.importer);
}
