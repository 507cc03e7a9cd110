/** One pass over memory files, following imports and loading each file once. */
import { isInside } from "../base/paths";
import type { Entry, ImportEdge, Refusal } from "./entry";
import type { Environment } from "./environment";
import { hasImportableExtension } from "./extensions";
import { memoryIn, rulesAndFoldersIn } from "./folder-memory";
import { importTarget } from "./import-target";
import type { Scope } from "./locations";

export const MAX_HOPS = 4;

/** Whether files that are not the user's may reach outside the launch folder, and if not, why. */
type Outside = "approved" | "needs-approval" | "outside-launch-folder";

export class Walk {
  private readonly seen = new Set<string>();

  constructor(
    private readonly environment: Environment,
    private readonly outside: Outside,
    readonly refusals: Refusal[] = [],
    private readonly origin?: Walk,
  ) {}

  /** A walk that knows what this one has seen, and keeps its own visits apart until it is joined. */
  fork(): Walk {
    return new Walk(this.environment, this.outside, this.refusals, this);
  }

  join(fork: Walk): void {
    for (const path of fork.seen) this.seen.add(path);
  }

  /** A file and, depth first, its imports. */
  file(path: string, scope: Scope, { withImports = true } = {}): Entry[] {
    const entry = this.environment.workspace.kindOf(path) && this.visit(path, scope, undefined);
    if (!entry) return [];
    return withImports ? this.followImports(entry, []) : [entry];
  }

  /** The CLAUDE.md files and the CLAUDE.local.md of a folder. */
  claudeFilesIn(folder: string, options?: { withImports: boolean }): Entry[] {
    const { claudeFiles } = memoryIn(this.environment, folder);
    return claudeFiles.flatMap(({ path, scope }) => this.file(path, scope, options));
  }

  agentsFilesIn(folder: string): Entry[] {
    return memoryIn(this.environment, folder).agentsFiles.flatMap((path) => this.file(path, "project"));
  }

  /** Every `*.md` under a rules folder with its imports, whatever their `paths`. A linked rule goes by its target's name. */
  rulesIn(folder: string, scope: Scope, visited = new Set<string>()): Entry[] {
    const { workspace } = this.environment;
    const realFolder = workspace.realPath(folder);
    if (realFolder === undefined || visited.has(realFolder)) return [];
    visited.add(realFolder);
    return rulesAndFoldersIn(workspace, folder).flatMap(({ path, isFolder, real }) => {
      if (isFolder) return this.rulesIn(path, scope, visited);
      const refusal = real === path ? undefined : (this.filtered(path, real, scope) ?? this.outsider(real, scope));
      if (!refusal) return this.file(real, scope);
      this.refusals.push({ ...refusal, path: real });
      return [];
    });
  }

  plainRulesIn(folder: string, scope: Scope): Entry[] {
    return this.rulesIn(folder, scope).filter(({ summary }) => !summary.paths);
  }

  private followImports(importer: Entry, entries: Entry[]): Entry[] {
    entries.push(importer);
    for (const found of importer.summary.imports) {
      const target = importTarget(this.environment.workspace.platform, importer.realPath, found.path);
      const entry = this.visit(target, importer.scope, { importer, import: found });
      if (entry) this.followImports(entry, entries);
    }
    return entries;
  }

  private visit(path: string, scope: Scope, via: ImportEdge | undefined): Entry | undefined {
    const { workspace } = this.environment;
    const realPath = workspace.realPath(path) ?? path;
    if (this.hasSeen(path) || this.hasSeen(realPath)) return undefined;
    const hops = via ? via.importer.hops + 1 : 0;
    const refuse = (refusal: Refusal) => void this.refusals.push({ ...refusal, path: realPath, via });

    const file = this.environment.open(path);
    if ("problem" in file) return refuse({ path, reason: file.problem });
    if (hops > MAX_HOPS) return refuse({ path, reason: "too-deep" });
    const barred =
      this.filtered(path, realPath, scope) ?? (via && (this.outsider(path, scope) ?? this.outsider(realPath, scope)));
    if (barred) return refuse(barred);
    this.seen.add(path).add(realPath);
    if (!hasImportableExtension(path)) return refuse({ path, reason: "unsupported-extension" });
    const summary = file.summarize();
    return summary.isEmpty ? refuse({ path, reason: "empty" }) : { path, realPath, scope, summary, via, hops };
  }

  private hasSeen(path: string): boolean {
    return this.seen.has(path) || this.origin?.hasSeen(path) === true;
  }

  /** Excludes know only the name of a link, and deny rules its target too. */
  private filtered(path: string, realPath: string, scope: Scope): Refusal | undefined {
    if (scope === "managed") return undefined;
    const exclude = this.environment.excludedBy(path);
    if (exclude) return { path, reason: "excluded", setting: exclude };
    const deny =
      scope === "user" ? undefined : (this.environment.deniedBy(path) ?? this.environment.deniedBy(realPath));
    return deny && { path, reason: "denied", setting: deny };
  }

  private outsider(path: string, scope: Scope): Refusal | undefined {
    return scope === "user" || this.outside === "approved" || isInside(this.environment.folders.launchDir, path)
      ? undefined
      : { path, reason: this.outside };
  }
}

export const walkWithApproval = (environment: Environment, refusals?: Refusal[]): Walk =>
  new Walk(environment, environment.isApproved() ? "approved" : "needs-approval", refusals);

export const walkInsideLaunchFolder = (environment: Environment): Walk =>
  new Walk(environment, "outside-launch-folder");
