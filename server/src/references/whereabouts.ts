import { unique } from "../base/collections";
import { basename } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";

/** The part of the project that a memory file speaks of. */
export interface Whereabouts {
  readonly folder: ProjectPath;
  /** Where a reader finds the file: its real path, then the links to it. */
  readonly paths: readonly [ProjectPath, ...ProjectPath[]];
}

/** Undefined for a file that serves many projects: the user's, an organisation's, or one above the root. */
export function whereaboutsOf(file: MemoryFile, snapshot: Snapshot): Whereabouts | undefined {
  // Auto memory lies outside the project, and reads as if it lay at the root.
  if (file.scope === "auto-memory") return { folder: "", paths: [basename(file.path)] };
  const path = snapshot.inProject(file.path);
  if (path === undefined || file.scope === "user" || file.scope === "managed") return undefined;
  const links = file.entries.flatMap((entry) => snapshot.inProject(entry.path) ?? []);
  const folder = snapshot.inProject(file.folder) ?? "";
  return { folder, paths: [path, ...unique(links).filter((link) => link !== path)] };
}
