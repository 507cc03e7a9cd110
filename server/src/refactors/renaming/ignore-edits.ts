/** Keeps what git ignores ignored, and says where a rename changes that. */
import { unique } from "../../base/collections";
import { basename, dirname, foldersBetween, isInside, join } from "../../base/paths";
import { makeIgnored } from "../../edits/git-ignore";
import type { PlanBuilder } from "../../edits/plan-builder";
import { roleOf } from "../../loading/locations";
import type { Snapshot } from "../../snapshot/snapshot";
import { isLossless } from "../../workspace/encoding";
import { isRealFolder } from "../../workspace/files-under";
import { Renaming, type FileEdits } from "./renaming";

/** Only a pattern with a slash before its end starts from its file's folder. */
const ANCHORED_LINE = /^(?!#)(!?)(?=.*\/\S)(\/?)(.+)/gm;

/** Lines that lead through a moved folder follow it, and so do exceptions for a moved file. */
export function ignoreEdits(renaming: Renaming): FileEdits[] {
  const { workspace, root } = renaming.snapshot;
  // A line for an ignored path stays: teammates may have a file of their own there.
  const shared = renaming.renames.filter(({ from }) => !isIgnored(renaming.snapshot, from));
  const following = new Renaming(renaming.snapshot, shared);
  return unique(shared.flatMap(({ from }) => foldersBetween(root, dirname(from)))).flatMap<FileEdits>((folder) => {
    const path = workspace.realPath(join(folder, ".gitignore"));
    const file = path === undefined ? undefined : workspace.read(path);
    if (path === undefined || !file || "problem" in file || !isLossless(file)) return [];
    const edits = [...file.text.matchAll(ANCHORED_LINE)].flatMap((match) => {
      const [line, negation = "", lead = "", pattern = ""] = match;
      const fresh = following.patternAfter(folder, pattern);
      const text = negation + (/\/./.test(fresh) ? lead : "/") + fresh;
      return fresh === pattern ? [] : { start: match.index, end: match.index + line.length, text };
    });
    return [[path, edits]];
  });
}

/** Adds a line for each personal memory file that `after` no longer ignores, and gives warnings about all else. */
export function keepIgnored(plan: PlanBuilder, renaming: Renaming, after: Snapshot): string[] {
  const { snapshot } = renaming;
  if (!snapshot.loader.folders.repository) return [];
  const kindOf = (path: string) => (isRealFolder(snapshot.workspace, path) ? "folder" : "file");
  const willBeIgnored = (path: string) => after.project.gitIgnore.ignores(renaming.after(path), kindOf(path));
  const named = (paths: readonly string[]) => renaming.named(paths.map((path) => renaming.after(path)));

  const listedAnyway = new Set(snapshot.index.listing.ignored.map((name) => join(snapshot.root, name)));
  const isShared = (path: string) => renaming.movedFiles().has(path) && !listedAnyway.has(path);
  const hidden = [...renaming.movedFiles().keys()].filter((path) => isShared(path) && willBeIgnored(path));
  const uncovered = renaming.movedLeaves().filter((path) => !isShared(path) && !willBeIgnored(path));
  const exposed = uncovered.filter((path) => isIgnored(snapshot, path));
  const kept = exposed.filter((path) => staysPersonal(path, renaming));
  for (const path of kept) makeIgnored(plan, after, renaming.after(path), kindOf(path));
  if (kept.length > 0) plan.note(`A new line in \`.gitignore\` keeps ${named(kept)} out of git.`);

  const lost = exposed.filter((path) => !kept.includes(path));
  // We cannot read the user's global ignore file. It shows in that git does not list a memory file.
  const unsure = uncovered.filter(
    (path) => changesName(path, renaming) && !exposed.includes(path) && isIgnoredGlobally(path, snapshot),
  );
  return [
    ...(lost.length > 0 ? [`Git will no longer ignore ${named(lost)}.`] : []),
    ...(unsure.length > 0 ? [`Your global git ignore file may no longer cover ${named(unsure)}.`] : []),
    ...(hidden.length > 0 ? [`Git will ignore ${named(hidden)}, which \`git add\` will then leave out.`] : []),
  ];
}

const isIgnored = ({ project: { gitIgnore }, workspace }: Snapshot, path: string): boolean =>
  gitIgnore.ignores(path, isRealFolder(workspace, path) ? "folder" : "file");

const changesName = (path: string, renaming: Renaming): boolean => basename(renaming.after(path)) !== basename(path);

/** Whoever renames a personal file to CLAUDE.md or AGENTS.md means to share it. */
function staysPersonal(path: string, renaming: Renaming): boolean {
  const kind = changesName(path, renaming) ? roleOf(renaming.after(path))?.kind : undefined;
  if (kind === "claude-md" || kind === "agents") return false;
  return renaming.snapshot.memoryFiles().some((file) => isInside(path, file.path));
}

/** Takes a path that git does not list, and that the project's own rules do not ignore. */
function isIgnoredGlobally(path: string, snapshot: Snapshot): boolean {
  const { root, index, workspace } = snapshot;
  const isInOtherRepository = foldersBetween(root, dirname(path))
    .slice(1)
    .some((folder) => workspace.kindOf(join(folder, ".git")));
  const { isTracked, truncated } = index.listing;
  return isTracked !== undefined && !truncated && !isInOtherRepository && snapshot.memoryFileAt(path) !== undefined;
}
