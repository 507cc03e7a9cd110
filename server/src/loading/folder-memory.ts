import { isInside, join } from "../base/paths";
import type { Layout } from "../workspace/workspace";
import type { Environment } from "./environment";
import { AGENTS_FILES, CLAUDE_FILES, LOCAL_FILE, RULES_FOLDER, type Scope } from "./locations";

/** What a folder holds of all that Claude Code looks for by name. */
export interface FolderMemory {
  /** Its CLAUDE.md files, then its CLAUDE.local.md. */
  readonly claudeFiles: readonly { readonly path: string; readonly scope: Scope }[];
  readonly agentsFiles: readonly string[];
  readonly rulesFolder: string | undefined;
}

function allMemoryIn(layout: Layout, folder: string): FolderMemory {
  const existing = (...names: string[]) =>
    names.map((name) => join(folder, name)).filter((path) => layout.kindOf(path));
  return {
    claudeFiles: [
      ...existing(...CLAUDE_FILES).map((path) => ({ path, scope: "project" as const })),
      ...existing(LOCAL_FILE).map((path) => ({ path, scope: "local" as const })),
    ],
    agentsFiles: existing(...AGENTS_FILES),
    rulesFolder: existing(RULES_FOLDER)[0],
  };
}

/** The part of it that belongs to the project. */
export function memoryIn({ workspace, folders }: Environment, folder: string): FolderMemory {
  const memory = allMemoryIn(workspace, folder);
  if (folder !== folders.idleHome) return memory;
  const counts = (path: string) => !isInside(join(folder, ".claude"), path);
  return {
    claudeFiles: memory.claudeFiles.filter(({ path }) => counts(path)),
    agentsFiles: memory.agentsFiles.filter(counts),
    rulesFolder: undefined,
  };
}

/** An added folder may be a symlink, which does not make linked rules of those in it. */
export function addedMemoryIn({ workspace }: Environment, folder: string): FolderMemory {
  const { rulesFolder } = allMemoryIn(workspace, workspace.realPath(folder) ?? folder);
  return { ...allMemoryIn(workspace, folder), rulesFolder };
}

/** What counts in a rules folder, or in a folder below one. */
export const rulesAndFoldersIn = (layout: Layout, folder: string) =>
  layout.list(folder).flatMap((name) => {
    const path = join(folder, name);
    const isFolder = layout.kindOf(path) === "folder";
    const real = isFolder || name.endsWith(".md") ? layout.realPath(path) : undefined;
    return real === undefined ? [] : { path, isFolder, real };
  });
