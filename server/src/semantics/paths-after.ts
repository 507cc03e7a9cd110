/** Which file takes the place of which in a change. */
import { groupBy } from "../base/collections";
import { isInside, join, relative } from "../base/paths";
import { diffLoading } from "../snapshot/diff-loading";
import type { Snapshot } from "../snapshot/snapshot";

/** Gives a file's real path after the change for the one from before. `renames` go from old path to new, from the root. */
export function pathsAfter(
  before: Snapshot,
  after: Snapshot,
  renames: ReadonlyMap<string, string>,
): (path: string) => string {
  const { root } = after;
  const renamed = (path: string) => {
    const file = isInside(root, path) ? renames.get(relative(root, path)) : undefined;
    return file === undefined ? path : join(root, file);
  };
  const successors = successorsByLinks(before, after, renamed);
  return (path) => successors.get(path) ?? renamed(path);
}

/**
 * By real path, the file that takes the place of one that stops loading, since the same name now leads to it. That is
 * so when a file becomes a link, a link becomes a file, or a link is pointed elsewhere.
 */
function successorsByLinks(before: Snapshot, after: Snapshot, renamed: (path: string) => string): Map<string, string> {
  const { stopped, started } = diffLoading(before, after, renamed);
  const { slots, entries } = before.inventory();
  const names = groupBy([...slots, ...entries], ({ path }) => before.workspace.realPath(path));
  const unclaimed = new Set(started);
  return new Map(
    stopped.flatMap((path) => {
      const targets = (names.get(path) ?? []).flatMap((name) => after.workspace.realPath(name.path) ?? []);
      const successor = targets.find((target) => unclaimed.delete(target));
      return successor === undefined ? [] : [[path, successor] as const];
    }),
  );
}
