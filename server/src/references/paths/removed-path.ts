import type { ProjectPath } from "../../base/project-paths";
import type { Removal } from "../../evidence/history";
import { isOutOfSight } from "../../project/out-of-sight";
import { isIgnored, MAX_NAMESAKES } from "../../project/path-excuses";
import type { Doubt } from "../../prose/assertions";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Mention } from "../mentions";

export interface StalePath {
  readonly mention: Mention;
  /** The folder that the path starts from. */
  readonly base: ProjectPath;
  readonly removal?: Removal;
  /** Whether several removed paths fit the mention, of which `removal` is only the last. */
  readonly isAmbiguous?: boolean;
  /** What it may mean today, and how that is known. */
  readonly successor?: { readonly path: ProjectPath; readonly by: "history" | "letter-case" | "extension" | "name" };
  /** Why it is no fault that the path is missing. */
  readonly excuse?: Doubt | "not-ours" | "indefinite" | "created" | "filled-later";
}

/** What history proves of some paths that a mention may have meant. */
export function removedPath(
  snapshot: Snapshot,
  mention: Mention,
  base: ProjectPath,
  paths: readonly ProjectPath[],
): (StalePath & { removal: Removal }) | undefined {
  const { index, project, evidence } = snapshot;
  const gone = paths.filter((path) => !index.holds(path) && !isIgnored(project, path) && !isOutOfSight(project, path));
  const removal = evidence.history.removalOf(gone.slice(0, MAX_NAMESAKES), index);
  const moved = removal?.successor;
  const successor = moved === undefined ? undefined : { path: moved, by: "history" as const };
  return removal && { mention, base, removal, successor, isAmbiguous: gone.length > 1 };
}
