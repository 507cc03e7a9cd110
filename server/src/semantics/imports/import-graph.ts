/** Facts about how a project's imports hang together: loops, and imports that load sooner than they seem to. */
import { uniqueBy } from "../../base/collections";
import { derived, memoize } from "../../base/memo";
import { isInside } from "../../base/paths";
import { usesAgents } from "../../loading/agents";
import type { Entry, ImportEdge } from "../../loading/entry";
import { hasImportableExtension } from "../../loading/extensions";
import { importTarget } from "../../loading/import-target";
import type { Loader } from "../../loading/loader";
import { rulePathsOf } from "../../loading/rule-paths";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Import } from "../../syntax/imports";
import type { Layout } from "../../workspace/workspace";

/** The real path of what an import names. */
export function resolveImport(workspace: Layout, importer: string, { path }: Pick<Import, "path">): string {
  const target = importTarget(workspace.platform, importer, path);
  return workspace.realPath(target) ?? target;
}

/** Whether Claude has a file whenever it has the importer: from the launch, or through one of its imports. */
export const loadsWith = (importer: MemoryFile, loader: Loader, path: string): boolean =>
  launchPaths(loader).has(path) || importTargets(loader)(importer).has(path);

const launchPaths = derived((loader: Loader) => new Set(loader.atLaunch().entries.map(({ realPath }) => realPath)));

const importTargets = derived(({ workspace }: Loader) =>
  derived(({ path, document }: MemoryFile) => {
    const targets = document.imports().map((found) => resolveImport(workspace, path, found));
    return new Set(targets.filter((target) => workspace.kindOf(target) === "file" && hasImportableExtension(target)));
  }),
);

export interface Cycle {
  /** The import that closes the loop. */
  readonly closing: ImportEdge;
  readonly target: string;
  /** The other imports of the loop, from the last to the first. */
  readonly hops: readonly ImportEdge[];
}

export const cyclesOf = derived(({ workspace, inventory }: Snapshot): Cycle[] => {
  const cycles = inventory()
    .entries.filter(({ scope }) => scope !== "auto-memory")
    .flatMap((importer) =>
      importer.summary.imports.flatMap((found): Cycle[] => {
        const target = resolveImport(workspace, importer.realPath, found);
        const hops = hopsBackTo(target, importer);
        return hops ? [{ closing: { importer, import: found }, target, hops }] : [];
      }),
    );
  // A loop that is entered at two places is still one loop.
  const keyOf = (edge: ImportEdge) => `${edge.importer.realPath}:${edge.import.position}`;
  return uniqueBy(cycles, ({ closing, hops }) => [closing, ...hops].map(keyOf).sort().join("\n"));
});

function hopsBackTo(path: string, { realPath, via }: Entry): ImportEdge[] | undefined {
  if (realPath === path) return [];
  const earlier = via && hopsBackTo(path, via.importer);
  return earlier && [via, ...earlier];
}

export interface EagerImport {
  readonly import: Import;
  /** How the target loads: at launch, or with a nested folder. */
  readonly entry: Entry;
}

/** The imports of a scoped rule that load whether or not the rule does, and would not load without it. */
export function eagerImportsOf(rule: MemoryFile, { loader, inventory, base }: Snapshot): EagerImport[] {
  if (rule.entries.length === 0 || !rule.entries.every(({ trigger }) => trigger?.paths)) return [];
  return uniqueBy(rule.document.imports(), ({ start }) => start).flatMap((found) => {
    const target = resolveImport(loader.workspace, rule.path, found);
    const entry = inventory()
      .entriesAt.get(target)
      ?.find(({ trigger }) => !trigger?.paths);
    if (!entry || entry.summary.paths) return [];
    const isWanted = loadedOnPurpose(base)(entry.trigger?.folder ?? loader.folders.launchDir).has(target);
    return isWanted ? [] : { import: found, entry };
  });
}

/** What loads in a folder with no help from a scoped rule. The loader records only the first way to each file. */
const loadedOnPurpose = derived(({ loader, inventory }: Snapshot) =>
  memoize((folder: string): ReadonlySet<string> => {
    const entriesOf = (path: string) => inventory().entriesAt.get(path) ?? [];
    const tops = [...inventory().files.values()].filter(({ kind, document, ...file }) => {
      if (kind === "imported" || file.scope === "auto-memory" || !isInside(file.folder, folder)) return false;
      return kind === "rule"
        ? !rulePathsOf(document)
        : kind !== "agents" || usesAgents(loader, loader.atLaunch().claudeFiles);
    });
    const loaded = new Set(tops.map(({ path }) => path));
    for (const path of loaded) {
      const [entry] = entriesOf(path);
      if (!entry || entriesOf(path).every(({ trigger }) => trigger?.paths)) continue;
      for (const found of entry.summary.imports) loaded.add(resolveImport(loader.workspace, path, found));
    }
    return loaded;
  }),
);
