import type { ParseArgsConfig } from "node:util";
import { Analysis, projectRootOf } from "../analysis";
import { closest } from "../base/closest";
import { basename, dirname, isInside, join, relative, resolve } from "../base/paths";
import { counted, listed } from "../base/wording";
import { describeProblems } from "../config/read-config";
import { evidenceFor } from "../evidence/evidence";
import { configDirOf } from "../loading/launch";
import { roleOf } from "../loading/locations";
import type { Change } from "../workspace/change";
import { fromNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { isTaken, type ProjectListing, type Workspace } from "../workspace/workspace";
import type { MaskedTerminal } from "./masked-terminal";
import { printable } from "./style";

export const EXIT = { clean: 0, findings: 1, refused: 1, wrongCall: 2, failure: 2 } as const;

/** A wrong call. */
export class UsageError extends Error {}

/** A wrong call for which the help has no advice. */
export class ConfigError extends UsageError {}

export interface Flag {
  readonly help: string;
  /** The name of its value in the help, or the values that it can take. None for a switch. */
  readonly takes?: string | readonly string[];
  readonly repeats?: boolean;
}

export interface Command {
  readonly name: string;
  readonly operands: string;
  readonly summary: string;
  readonly flags: Readonly<Record<string, Flag>>;
  /** Gives the exit code. */
  run(call: Call): Promise<number> | number;
}

export const LAUNCH_FLAGS = {
  "launch-dir": { takes: "DIR", help: "The folder in which Claude Code starts" },
  "managed-dir": { takes: "DIR", help: "The folder of the managed files, if it is not the system's" },
} satisfies Command["flags"];

export function parserOptionsOf({ flags }: Command): NonNullable<ParseArgsConfig["options"]> {
  return Object.fromEntries(
    Object.entries(flags).map(([name, { takes, repeats }]) => [
      name,
      { type: takes ? "string" : "boolean", multiple: repeats ?? false },
    ]),
  );
}

/** One call of a command: its arguments, and the world that it runs in. */
export class Call {
  constructor(
    readonly operands: readonly string[],
    private readonly values: Readonly<Record<string, unknown>>,
    readonly workspace: Workspace,
    readonly cwd: string,
    readonly terminal: MaskedTerminal,
  ) {}

  /** The operands, if there are so many. */
  exactly(count: number, names: string): readonly string[] {
    if (this.operands.length === count) return this.operands;
    throw new UsageError(`Expected ${names}, but got ${counted(this.operands.length, "argument")}.`);
  }

  has(flag: string): boolean {
    return this.values[flag] !== undefined;
  }

  all(flag: string): string[] {
    return [this.values[flag]].flat().filter((value) => typeof value === "string");
  }

  value(flag: string): string | undefined {
    return this.all(flag).at(-1);
  }

  /** A whole number from 1. */
  count(flag: string): number | undefined {
    const value = this.value(flag);
    if (value !== undefined && !/^[1-9]\d*$/.test(value))
      throw new UsageError(`--${flag} takes a whole number from 1, not "${value}".`);
    return value === undefined ? undefined : Number(value);
  }

  choice<Value extends string>(flag: string, choices: readonly Value[]): Value | undefined {
    const value = this.value(flag);
    const chosen = choices.find((choice) => choice === value);
    if (value !== undefined && !chosen)
      throw new UsageError(`--${flag} takes ${listed(choices, "or")}, not "${value}".`);
    return chosen;
  }

  /** Absolute. Symlinks stay as they are. */
  path(typed: string): string {
    return resolve(this.cwd, fromNative(this.workspace.platform.os, typed));
  }

  existingPath(typed: string): string {
    if (!isTaken(this.workspace, this.path(typed))) throw new UsageError(`There is no such file or folder: ${typed}`);
    return this.path(typed);
  }

  existingFolder(typed: string): string {
    const real = this.workspace.realPath(this.path(typed));
    if (real === undefined || this.workspace.kindOf(real) !== "folder")
      throw new UsageError(`There is no such folder: ${typed}`);
    return real;
  }

  /** A path as it is printed. */
  shown(path: string): string {
    return relative(this.cwd, path) || ".";
  }

  /** The values of `LAUNCH_FLAGS`. */
  launch(): { launchDir?: string; managedDir?: string } {
    const [launchDir, managedDir] = [this.value("launch-dir"), this.value("managed-dir")];
    return { launchDir: launchDir && this.existingFolder(launchDir), managedDir: managedDir && this.path(managedDir) };
  }

  /** Whether a path is in the user's `~/.claude`, and in no repository. */
  isUsersOwn(path: string): boolean {
    const { workspace } = this;
    const folder = realPathToBe(workspace, configDirOf(workspace));
    return isInside(folder, realPathToBe(workspace, path)) && !this.isRepository(projectRootOf(workspace, path));
  }

  /** The git root around a path. Without one, the folder that is named, or for a file the current one if it holds it. */
  rootFor(path: string): string {
    const { workspace, cwd } = this;
    const root = projectRootOf(workspace, path);
    if (this.isRepository(root)) return root;
    // Nobody means a whole home folder or disk by naming one file.
    const isProject = cwd !== workspace.realPath(workspace.platform.home) && cwd !== dirname(cwd);
    if (this.isUsersOwn(path)) return isProject ? projectRootOf(workspace, cwd) : root;
    if (workspace.kindOf(path) === "folder") return root.replace(DOT_CLAUDE, "");
    const folder = roleOf(join(root, basename(path)))?.folder;
    return isInside(cwd, root) && (isProject || folder === undefined) ? cwd : (folder ?? root);
  }

  /** The project as it is on the disk, or as it is after a change. */
  async analyse(root: string, userFiles: boolean, change?: Change): Promise<Analysis> {
    const launch = this.launch();
    if (launch.launchDir && !isInside(root, launch.launchDir) && !isInside(launch.launchDir, root))
      throw new UsageError(`--launch-dir is outside the project, which is ${root}.`);
    const workspace = change?.after ?? this.workspace;
    const evidence = evidenceFor(workspace, root, this.has("no-cache") ? undefined : workspace.sources.cache);
    const analysis = await Analysis.open(workspace, root, {
      ...launch,
      userFiles,
      evidence,
      leftOut: change?.leftOut(),
    });
    this.terminal.learnSecretsOf(analysis.snapshot);
    this.warnAbout(analysis.snapshot.index.listing);
    if (analysis.config.problems.length === 0) return analysis;
    throw new ConfigError(describeProblems(analysis.config, (path) => this.shown(path)).join("\n"));
  }

  warnAbout({ gitWarning }: ProjectListing): void {
    if (gitWarning) this.terminal.error(`${printable(gitWarning)}\n`);
  }

  private isRepository(folder: string): boolean {
    return this.workspace.kindOf(join(folder, ".git")) !== undefined;
  }
}

/** These are parts of the project that holds them. */
const DOT_CLAUDE = /(?<=[^:])\/\.claude(?:\/rules(?:\/.*)?)?$/;

export function suggestion(typed: string, known: readonly string[]): string {
  const meant = closest(typed, known);
  return meant === undefined ? "" : ` Did you mean ${meant}?`;
}
