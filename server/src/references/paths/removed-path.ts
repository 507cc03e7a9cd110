import type { ProjectPath } from "../../base/project-paths";
import type { History } from "../../evidence/history";
import { removalOf, type Removal } from "../../evidence/removals";
import { isOutOfSight } from "../../project/out-of-sight";
import { isIgnored, MAX_NAMESAKES } from "../../project/path-excuses";
import type { Project } from "../../project/project";
import type { Mention } from "../../syntax/mentions";

export interface StalePath {
  readonly mention: Mention;
  /** The folder that the path starts from. */
  readonly base: ProjectPath;
  /** Whether history or the syntax of a link shows that it is meant as one of this project's paths. */
  readonly isProven: boolean;
  readonly removal?: Removal;
  /** Whether several removed paths fit the mention, of which `removal` is only the last. */
  readonly isAmbiguous?: boolean;
  /** What it may mean today, and how that is known. */
  readonly successor?: { readonly path: ProjectPath; readonly by: "history" | "letter-case" | "extension" | "name" };
}

export type RemovedPath = Pick<StalePath, "base" | "isAmbiguous" | "successor"> & { readonly removal: Removal };

/** What history says of some paths that a mention may have meant. */
export async function removedPath(
  history: History,
  project: Project,
  base: ProjectPath,
  paths: readonly ProjectPath[],
): Promise<RemovedPath | undefined> {
  const { index } = project;
  const gone = paths.filter((path) => !index.holds(path) && !isIgnored(project, path) && !isOutOfSight(project, path));
  const removal = await removalOf(history, gone.slice(0, MAX_NAMESAKES), index);
  const moved = removal?.successor;
  const successor = moved === undefined ? undefined : { path: moved, by: "history" as const };
  return removal && { base, removal, successor, isAmbiguous: gone.length > 1 };
}
