/** One pass over memory files, following imports and loading each file once. */
import { isInside, join } from "../base/paths";
import { documentOf } from "../syntax/document";
import type { Workspace } from "../workspace/workspace";
import type { Entry, Hop, Refusal } from "./entry";
import { hasImportableExtension } from "./extensions";
import type { PathFilter } from "./filters";
import { importTarget } from "./import-target";
import type { Scope } from "./locations";
import { sentTextOf } from "./sent-text";

export const MAX_HOPS = 4;

export interface WalkRules {
  readonly workspace: Workspace;
  readonly launchDir: string;
  readonly excludedBy: PathFilter;
  readonly deniedBy: PathFilter;
  /** Whether files that are not the user's may reach outside the launch folder. */
  readonly outside: "approved" | "needs-approval" | "outside-launch-folder";
}

export class Walk {
  constructor(
    private readonly rules: WalkRules,
    readonly refusals: Refusal[] = [],
    private readonly seen = new Set<string>(),
  ) {}

  /** A walk that starts from what this one has seen, and goes on apart from it. */
  fork(): Walk {
    return new Walk(this.rules, this.refusals, new Set(this.seen));
  }

  join(fork: Walk): void {
    for (const path of fork.seen) this.seen.add(path);
  }

  /** A file and, depth first, its imports. */
  file(path: string, scope: Scope): Entry[] {
    const entries: Entry[] = [];
    if (this.rules.workspace.kindOf(path)) this.visit(path, scope, undefined, entries);
    return entries;
  }

  /** Every `*.md` under a rules folder with its imports, whatever their `paths`. */
  rulesIn(folder: string, scope: Scope, visited = new Set<string>()): Entry[] {
    const { workspace } = this.rules;
    const realFolder = workspace.realPath(folder);
    if (realFolder === undefined || visited.has(realFolder)) return [];
    visited.add(realFolder);
    return workspace.list(folder).flatMap((name) => {
      const path = join(folder, name);
      if (workspace.kindOf(path) === "folder") return this.rulesIn(path, scope, visited);
      const real = name.endsWith(".md") ? workspace.realPath(path) : undefined;
      if (real === undefined) return [];
      const refusal = real === path ? undefined : (this.filtered(path, scope) ?? this.outsider(real, scope));
      if (!refusal) return this.file(real, scope);
      this.refusals.push({ ...refusal, path: real });
      return [];
    });
  }

  private visit(named: string, scope: Scope, via: Hop | undefined, entries: Entry[]): void {
    const { workspace } = this.rules;
    const realPath = workspace.realPath(named) ?? named;
    if (this.seen.has(named) || this.seen.has(realPath)) return;
    const path = via ? realPath : named;
    const hops = via ? via.importer.hops + 1 : 0;
    const refuse = (refusal: Refusal) => void this.refusals.push({ ...refusal, path: realPath, via });

    const file = workspace.read(named);
    if ("problem" in file) return refuse({ path, reason: file.problem });
    if (hops > MAX_HOPS) return refuse({ path, reason: "too-deep" });
    const barred = this.filtered(named, scope) ?? (via && this.outsider(realPath, scope));
    if (barred) return refuse(barred);
    this.seen.add(named).add(realPath);
    if (!hasImportableExtension(path)) return refuse({ path, reason: "unsupported-extension" });
    const document = documentOf(file);
    const sent = sentTextOf(document);
    if (sent.text === "") return refuse({ path, reason: "empty" });

    const entry: Entry = { path, realPath, scope, document, sent, via, hops };
    entries.push(entry);
    for (const found of document.imports()) {
      this.visit(
        importTarget(workspace.platform, realPath, found.path),
        scope,
        { importer: entry, import: found },
        entries,
      );
    }
  }

  private filtered(path: string, scope: Scope): Refusal | undefined {
    if (scope === "managed") return undefined;
    const exclude = this.rules.excludedBy(path);
    if (exclude) return { path, reason: "excluded", setting: exclude };
    const deny = this.rules.deniedBy(path);
    return deny && { path, reason: "denied", setting: deny };
  }

  private outsider(path: string, scope: Scope): Refusal | undefined {
    const { launchDir, outside } = this.rules;
    return scope === "user" || outside === "approved" || isInside(launchDir, path)
      ? undefined
      : { path, reason: outside };
  }
}
