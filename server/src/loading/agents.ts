/** AGENTS.md, which a built-in plugin loads in a pass of its own. */
import { dirname, isInside, join } from "../base/paths";
import type { Entry } from "./entry";
import type { Environment } from "./environment";
import { hasClaudeFileName, roleOf } from "./locations";
import { walkInsideLaunchFolder, type Walk } from "./walk";
import { isSkippedMainCheckout } from "./worktrees";

/** Whether AGENTS.md counts where these CLAUDE.md and CLAUDE.local.md files load. */
export function usesAgents({ agentsMode }: Environment, claudeFiles: readonly Entry[]): boolean {
  return (
    agentsMode === "claude-md-and-agents-md" || (agentsMode === "claude-md-or-agents-md" && claudeFiles.length === 0)
  );
}

/** The files of a folder that keep AGENTS.md from loading. The user's own CLAUDE.md is none, even under a launch in `~`. */
export function claudeFilesIn(environment: Environment, folder: string): Entry[] {
  const { folders } = environment;
  const userFile = folders.personal && join(folders.personal.configDir, "CLAUDE.md");
  const isSkipped = isSkippedMainCheckout(folders, folder);
  return walkInsideLaunchFolder(environment)
    .claudeFilesIn(folder, { withImports: false })
    .filter(({ path, scope }) => path !== userFile && !(isSkipped && scope === "project"));
}

/** The plugin goes by name, so it takes a rule named CLAUDE.md for one. An imported file of that name does not count. */
export const namesakeRulesAmong = (rules: readonly Entry[]): Entry[] =>
  rules.filter(({ path, via }) => !via && hasClaudeFileName(path));

/** What Claude Code has loaded by itself. The plugin adds neither the same file, nor a project file's text again. */
export class Originals {
  private readonly paths: ReadonlySet<string>;
  private readonly byText: ReadonlyMap<string, Entry>;

  constructor(
    private readonly environment: Environment,
    entries: readonly Entry[],
  ) {
    this.paths = new Set(entries.map(({ path }) => path));
    this.byText = new Map(entries.filter(isOfProject).map((entry) => [environment.sentTextOf(entry), entry]));
  }

  /** The entries that repeat none of these. The walk is told of the copies. */
  newAmong(entries: readonly Entry[], walk: Walk): Entry[] {
    return entries.filter((entry) => {
      const { path, realPath, via } = entry;
      if (this.paths.has(path)) return false;
      const original = this.byText.get(this.environment.sentTextOf(entry));
      if (original) walk.refusals.push({ path: realPath, via, reason: "identical", original });
      return !original;
    });
  }
}

/** A folder's AGENTS.md goes before the first project file of a deeper folder, or else last. */
export function withAgents(entries: readonly Entry[], folder: string, agents: readonly Entry[]): readonly Entry[] {
  if (agents.length === 0) return entries;
  const loaded = new Set(entries.map(({ path }) => path));
  const deeper = entries.findIndex((entry) => {
    const other = folderOf(entry, loaded);
    return isOfProject(entry) && other !== folder && isInside(folder, other);
  });
  return deeper < 0 ? [...entries, ...agents] : [...entries.slice(0, deeper), ...agents, ...entries.slice(deeper)];
}

/** An import belongs to its importer's folder, as far up the chain as the importers have loaded. */
function folderOf({ path, via }: Entry, loaded: ReadonlySet<string>): string {
  if (via && loaded.has(path)) return folderOf(via.importer, loaded);
  return roleOf(path)?.folder ?? dirname(path);
}

const isOfProject = ({ scope }: Entry): boolean => scope === "project" || scope === "local";
