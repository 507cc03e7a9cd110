/** What Claude Code loads when it is started in one folder. docs/loading.md describes the behaviour. */
import { lazy, memoize } from "../base/memo";
import { dirname, foldersBetween, isInside, join, relative } from "../base/paths";
import { documentOf, parseDocument } from "../syntax/document";
import { toNative } from "../workspace/platform";
import { mainCheckoutOf } from "../workspace/repository";
import type { Workspace } from "../workspace/workspace";
import { autoMemoryOf, MEMORY_INDEX_LIMITS, type AutoMemory } from "./auto-memory";
import type { Entry, Refusal } from "./entry";
import { denyFilter, excludeFilter } from "./filters";
import {
  AGENTS_FILES,
  CLAUDE_FILES,
  LOCAL_FILE,
  MANAGED_SETTING_PATH,
  MEMORY_INDEX,
  RULES_FOLDER,
  stateFileOf,
  type Scope,
} from "./locations";
import { rulePathsOf } from "./rule-paths";
import { SentText, sentTextOf } from "./sent-text";
import {
  ADDED_FOLDERS_VARIABLE,
  DISABLING_VARIABLE,
  Settings,
  strictJsonOf,
  valueAt,
  type AgentsMode,
} from "./settings";
import { siteOf, type ContextWindow, type Launch, type Site } from "./site";
import { Walk, type WalkRules } from "./walk";

export const ON_DEMAND_CHARACTERS: Record<ContextWindow, number> = { "200k": 40_000, "1m": 150_000 };

export interface Loaded {
  readonly entries: readonly Entry[];
  readonly refusals: readonly Refusal[];
}

export interface LoadedAtLaunch extends Loaded {
  /** The CLAUDE.md and CLAUDE.local.md files at or above the launch folder, any of which switches AGENTS.md off. */
  readonly claudeFiles: readonly Entry[];
}

export interface LoadedOnDemand extends Loaded {
  /** Nested AGENTS.md files and their imports, which Claude Code tracks apart from the other entries. */
  readonly agents: readonly Entry[];
}

export class Loader {
  readonly site: Site;
  readonly settings: Settings;
  readonly autoMemory: AutoMemory | undefined;
  readonly agentsMode: AgentsMode;
  readonly isDisabled: boolean;
  private readonly walkRules: Omit<WalkRules, "outside">;

  constructor(
    readonly workspace: Workspace,
    readonly launch: Launch,
  ) {
    this.site = siteOf(workspace, launch);
    this.settings = new Settings(workspace, this.site);
    this.autoMemory = autoMemoryOf(workspace, this.site, this.settings);
    this.agentsMode = this.settings.agentsMode()?.value ?? "claude-md-or-agents-md";
    this.isDisabled = this.settings.flag(DISABLING_VARIABLE) === true;
    const { launchDir } = this.site;
    this.walkRules = {
      workspace,
      launchDir,
      excludedBy: memoize(excludeFilter(this.settings)),
      deniedBy: memoize(denyFilter(this.settings, launchDir, workspace.platform)),
    };
  }

  readonly atLaunch = lazy((): LoadedAtLaunch => {
    if (this.isDisabled) return { entries: [], refusals: [], claudeFiles: [] };
    const { personal, ancestors } = this.site;
    const walk = new Walk({ ...this.walkRules, outside: this.isApproved() ? "approved" : "needs-approval" });
    const claudeFiles: Entry[] = [];
    const plainRules = (folder: string, scope: Scope) => walk.rulesIn(folder, scope).filter(isUnscoped);
    const named = (path: string, scope: Scope) => {
      const entries = walk.file(path, scope);
      claudeFiles.push(...entries.slice(0, 1));
      return entries;
    };
    const inFolder = (folder: string) => [
      ...(this.isSkippedMainCheckout(folder)
        ? []
        : [
            ...CLAUDE_FILES.flatMap((name) => named(join(folder, name), "project")),
            ...plainRules(join(folder, RULES_FOLDER), "project"),
          ]),
      ...named(join(folder, LOCAL_FILE), "local"),
    ];

    const managed = personal
      ? [
          ...walk.file(join(personal.managedDir, "CLAUDE.md"), "managed"),
          ...this.managedSetting(),
          ...plainRules(join(personal.managedDir, RULES_FOLDER), "managed"),
        ]
      : [];
    if (this.agentsMode === "managed-only") {
      return { entries: [...managed, ...this.memoryIndex()], refusals: walk.refusals, claudeFiles };
    }
    const user = personal
      ? [
          ...walk.file(join(personal.configDir, "CLAUDE.md"), "user"),
          ...plainRules(join(personal.configDir, "rules"), "user"),
        ]
      : [];
    const project = [...ancestors, ...this.addedFolders()].flatMap(inFolder);
    const agents = this.usesAgents(claudeFiles) ? ancestors.flatMap((folder) => this.agentsIn(folder, walk)) : [];
    return {
      entries: [...managed, ...user, ...project, ...agents, ...this.memoryIndex()],
      refusals: walk.refusals,
      claudeFiles,
    };
  });

  /** All that opening a file triggers, whether or not it has loaded before. */
  onDemand(file: string): LoadedOnDemand {
    const { launchDir } = this.site;
    if (file === launchDir || !isInside(launchDir, file)) return { entries: [], agents: [], refusals: [] };
    const below = foldersBetween(launchDir, dirname(file)).slice(1);
    // In a nested worktree, the main checkout's rules stand in for the worktree's copies of them.
    const worktree = below.find((folder) => this.isOwnWorktree(folder));
    const { entries, agents, refusals } = this.offered(below.filter((folder) => folder !== worktree));
    const matching = entries.flatMap((entry) => {
      if (!entry.trigger?.paths) return [entry];
      const { folder, paths } = entry.trigger;
      const base = worktree !== undefined && folder === this.site.repository?.root ? worktree : folder;
      const glob = paths.globFor(relative(base, file));
      return glob ? [{ ...entry, matchedGlob: glob.text }] : [];
    });
    return { entries: matching, agents, refusals };
  }

  /** The scoped rules that exist from launch, and what the given nested folders hold, each with its trigger. */
  offered(nestedFolders: readonly string[], includeScoped = true): LoadedOnDemand {
    if (this.isDisabled) return { entries: [], agents: [], refusals: [] };
    const { personal, ancestors, launchDir } = this.site;
    const walk = new Walk({ ...this.walkRules, outside: "outside-launch-folder" });
    const scoped = (rules: string, scope: Scope, folder: string) =>
      includeScoped ? scopedRules(walk, rules, scope, folder) : [];
    const entries = [
      ...(personal ? scoped(join(personal.managedDir, RULES_FOLDER), "managed", launchDir) : []),
      ...(personal ? scoped(join(personal.configDir, "rules"), "user", launchDir) : []),
      ...nestedFolders.flatMap((folder) => nestedIn(folder, walk)),
      ...ancestors
        .filter((folder) => !this.isSkippedMainCheckout(folder))
        .flatMap((folder) => scoped(join(folder, RULES_FOLDER), "project", folder)),
    ];
    const agentsWalk = new Walk({ ...this.walkRules, outside: "outside-launch-folder" }, walk.refusals);
    const agents = nestedFolders
      .filter((folder) => this.usesAgents(this.atLaunch().claudeFiles) && this.usesAgents(this.claudeFilesIn(folder)))
      .flatMap((folder) => this.agentsIn(folder, agentsWalk).map((entry) => ({ ...entry, trigger: { folder } })));
    const limit = ON_DEMAND_CHARACTERS[this.launch.window ?? "200k"];
    const cut = (entry: Entry) => ({ ...entry, sent: entry.sent.limitedTo(limit) });
    return { entries: entries.map(cut), agents: agents.map(cut), refusals: walk.refusals };
  }

  /** The files of a nested folder that keep its own AGENTS.md from loading. */
  claudeFilesIn(folder: string): Entry[] {
    const walk = new Walk({ ...this.walkRules, outside: "outside-launch-folder" });
    return [...CLAUDE_FILES, LOCAL_FILE].flatMap((name) =>
      walk.file(join(folder, name), name === LOCAL_FILE ? "local" : "project").slice(0, 1),
    );
  }

  /** Whether this user has let the project import from outside the launch folder. */
  readonly isApproved = lazy((): boolean => {
    const { personal, repository, launchDir } = this.site;
    const state = personal && this.workspace.read(stateFileOf(this.workspace.platform));
    if (!state || "problem" in state) return false;
    const root = repository?.mainRoot ?? launchDir;
    return [root, toNative(this.workspace.platform.os, root)].some(
      (key) => valueAt(strictJsonOf(state), ["projects", key, "hasClaudeMdExternalIncludesApproved"]) === true,
    );
  });

  private usesAgents(claudeFiles: readonly Entry[]): boolean {
    return (
      this.agentsMode === "claude-md-and-agents-md" ||
      (this.agentsMode === "claude-md-or-agents-md" && claudeFiles.length === 0)
    );
  }

  private agentsIn(folder: string, walk: Walk): Entry[] {
    return this.isSkippedMainCheckout(folder)
      ? []
      : AGENTS_FILES.flatMap((name) => walk.file(join(folder, name), "project"));
  }

  private addedFolders(): readonly string[] {
    return this.settings.flag(ADDED_FOLDERS_VARIABLE) ? (this.launch.addDirs ?? []) : [];
  }

  /** A worktree inside its main checkout has its own copy of the shared files. */
  isSkippedMainCheckout(folder: string): boolean {
    const { repository } = this.site;
    return (
      !!repository &&
      isInside(repository.mainRoot, repository.root) &&
      isInside(repository.mainRoot, folder) &&
      !isInside(repository.root, folder)
    );
  }

  isOwnWorktree(folder: string): boolean {
    const main = mainCheckoutOf(this.workspace, folder);
    return main !== undefined && main === this.site.repository?.mainRoot;
  }

  private managedSetting(): Entry[] {
    const text = this.settings.managedText()?.value.trim();
    if (!text) return [];
    const [path, sent] = [MANAGED_SETTING_PATH, new SentText(text, (offset) => offset)];
    return [{ path, realPath: path, scope: "managed", document: parseDocument(text), sent, hops: 0 }];
  }

  /** Its imports are not followed. */
  private memoryIndex(): Entry[] {
    if (!this.autoMemory?.enabled) return [];
    const path = join(this.autoMemory.folder, MEMORY_INDEX);
    const file = this.workspace.read(path);
    if ("problem" in file) return [];
    const document = documentOf(file);
    const sent = sentTextOf(document).limitedTo(MEMORY_INDEX_LIMITS.characters, MEMORY_INDEX_LIMITS.lines);
    const realPath = this.workspace.realPath(path) ?? path;
    return sent.text === "" ? [] : [{ path, realPath, scope: "auto-memory", document, sent, hops: 0 }];
  }
}

const isUnscoped = (entry: Entry): boolean => !rulePathsOf(entry.document);

/** Under a rules folder each file is judged by its own `paths`, imported ones too. */
function scopedRules(walk: Walk, rulesFolder: string, scope: Scope, folder: string): Entry[] {
  return walk.rulesIn(rulesFolder, scope).flatMap((entry) => {
    const paths = rulePathsOf(entry.document);
    return paths ? [{ ...entry, trigger: { folder, paths } }] : [];
  });
}

function nestedIn(folder: string, walk: Walk): Entry[] {
  const named = [
    ...CLAUDE_FILES.flatMap((name) => walk.file(join(folder, name), "project")),
    ...walk.file(join(folder, LOCAL_FILE), "local"),
  ];
  const rulesFolder = join(folder, RULES_FOLDER);
  const fork = walk.fork();
  const plain = fork.rulesIn(rulesFolder, "project").filter(isUnscoped);
  const scoped = scopedRules(walk, rulesFolder, "project", folder);
  walk.join(fork);
  return [...[...named, ...plain].map((entry) => ({ ...entry, trigger: { folder } })), ...scoped];
}
