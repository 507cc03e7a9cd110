/** Where and for whom a file's text loads now: what a move must not exceed. */
import { join } from "../../base/paths";
import { ignoreRulesHere } from "../../edits/global-excludes";
import { Refused } from "../../edits/plan";
import type { Entry } from "../../loading/entry";
import { configDirOf } from "../../loading/launch";
import { RULES_FOLDER } from "../../loading/locations";
import type { RulePaths } from "../../loading/rule-paths";
import { folderOf, obstacleIn } from "../../semantics/scope/reach";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";

/** `user` files load in other projects too, and `personal` ones in this project for this user. */
export type Audience = "team" | "personal" | "user";

export interface Origin {
  readonly file: MemoryFile;
  /** The folder whose files the text loads for, from which a rule beside it matches its globs. */
  readonly folder: string;
  /** The further condition, in a scoped rule. */
  readonly paths?: RulePaths;
  readonly atLaunch: boolean;
  readonly audience: Audience;
  readonly rulesFolder: string;
}

/** Throws `Refused` for a file whose text cannot be moved. */
export function originOf(snapshot: Snapshot, file: MemoryFile): Origin {
  const obstacle = obstacleIn(snapshot, file);
  const [entry] = file.entries;
  if (obstacle !== undefined || !entry) throw new Refused(obstacle);
  const folder = folderOf(snapshot, entry);
  const isUsers = entry.scope === "user";
  return {
    file,
    folder,
    paths: entry.trigger?.paths,
    atLaunch: !entry.trigger,
    audience: audienceOf(snapshot, file.path, entry, folder),
    rulesFolder: isUsers ? join(configDirOf(snapshot.workspace), "rules") : join(folder, RULES_FOLDER),
  };
}

function audienceOf(snapshot: Snapshot, path: string, { scope }: Entry, folder: string): Audience {
  if (scope === "user" || snapshot.inProject(folder) === undefined) return "user";
  return scope === "local" || !isShared(snapshot, path) ? "personal" : "team";
}

/** Whether git keeps a file of the project from the team, or any new file in a folder. Neither need exist. */
export function isPrivate(snapshot: Snapshot, path: string, kind: "file" | "folder" = "file"): boolean {
  const file = snapshot.inProject(path);
  const { ignored, isTracked } = snapshot.index.listing;
  if (file === undefined || isTracked?.(file)) return false;
  // The listing comes from git, which also follows the includes of its configuration.
  return ignoreRulesHere(snapshot).ignores(path, kind) || ignored.includes(file);
}

export const isShared = (snapshot: Snapshot, path: string): boolean =>
  snapshot.inProject(path) !== undefined && !isPrivate(snapshot, path) && !path.endsWith(".local.md");
