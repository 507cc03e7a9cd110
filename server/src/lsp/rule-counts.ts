import { createHash } from "node:crypto";
import { covers, type CodeRule } from "../../../hooks/code/code-rule";
import { uniqueBy } from "../base/collections";
import { isInside, relative } from "../base/paths";
import { searchCodeInTurns, type CodeSearch } from "../project/code-search";
import type { Project } from "../project/project";

/** Equal for rules that search for the same. It shows nothing of a pattern, which may hold a secret. */
export const searchIdOf = (rule: CodeRule): string =>
  createHash("sha256")
    .update(JSON.stringify([rule.code, rule.imports, rule.paths, rule.except]))
    .digest("hex")
    .slice(0, 16);

export interface Count {
  readonly search: CodeSearch;
  /** Goes up with each count, so that a client can tell when to ask for the places again. */
  readonly revision: number;
}

export interface CountingHost {
  readonly currentProject: () => Promise<Project>;
  /** Settles when the server has nothing more urgent to do. */
  readonly giveWay: () => Promise<void>;
  readonly onCounted: () => void;
  readonly onFailure: (error: unknown) => void;
}

/** How often one project's code breaks its rules. Only a request starts a count, so what nothing shows costs nothing. */
export class RuleCounts {
  /** By search id. */
  private readonly counts = new Map<string, Count & { readonly diskState: number }>();
  /** By the view or the file that shows them, the rules that it last asked for. */
  private readonly shown = new Map<string, readonly CodeRule[]>();
  /** Those that still wait for an answer. */
  private readonly waiting = new Set<string>();
  private diskState = 0;
  private revision = 0;
  private running: Promise<boolean> | undefined;

  constructor(
    private readonly root: string,
    private readonly host: CountingHost,
  ) {}

  get isCounting(): boolean {
    return this.running !== undefined;
  }

  /** Starts to count what is missing or outdated. The promise settles when that is done, and need not be awaited. */
  async request(asker: string, rules: readonly CodeRule[]): Promise<void> {
    this.shown.set(asker, rules);
    const { diskState } = this;
    while (this.shown.get(asker)?.some((rule) => !this.isCountedSince(diskState, rule))) {
      this.waiting.add(asker);
      if (!(await (this.running ??= this.countOnce()))) return;
    }
  }

  /** An outdated count stands in until the next one is done. */
  known(searchId: string): Count | undefined {
    return this.counts.get(searchId);
  }

  dependsOn(path: string): boolean {
    return isInside(this.root, path) && this.shownRules().some((rule) => covers(rule, relative(this.root, path)));
  }

  /** Whoever still shows a count asks again once the analysis is renewed. */
  outdate(): void {
    this.diskState++;
  }

  /** Says whether it succeeded. */
  private async countOnce(): Promise<boolean> {
    try {
      await this.host.giveWay();
      await this.countMissing();
      this.host.onCounted();
      return true;
    } catch (error) {
      this.host.onFailure(error);
      return false;
    } finally {
      this.waiting.clear();
      this.running = undefined;
    }
  }

  /** A change on disk does not stop it, or no count would ever end while files are written continuously. */
  private async countMissing(): Promise<void> {
    const { diskState } = this;
    const rules = this.missingRules();
    if (rules.length === 0) return;
    const project = await this.host.currentProject();
    const ids = rules.map(searchIdOf);
    const searches = await searchCodeInTurns(project, rules, async () => {
      await this.host.giveWay();
      return this.missingRules().some((rule) => ids.includes(searchIdOf(rule)));
    });
    const revision = ++this.revision;
    for (const [index, search] of (searches ?? []).entries())
      this.counts.set(ids[index] ?? "", { search, revision, diskState });
    const shownIds = new Set(this.shownRules().map(searchIdOf));
    for (const id of this.counts.keys()) if (!shownIds.has(id)) this.counts.delete(id);
  }

  private missingRules(): CodeRule[] {
    const rules = [...this.waiting].flatMap((asker) => this.shown.get(asker) ?? []);
    return uniqueBy(rules, searchIdOf).filter((rule) => !this.isCountedSince(this.diskState, rule));
  }

  private shownRules(): CodeRule[] {
    return [...this.shown.values()].flat();
  }

  private isCountedSince(diskState: number, rule: CodeRule): boolean {
    return (this.counts.get(searchIdOf(rule))?.diskState ?? -1) >= diskState;
  }
}
