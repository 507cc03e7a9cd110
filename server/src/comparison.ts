/** Compares two states of a project: what has changed for Claude, and which findings are new. */
import type { Analysis, Diagnostic } from "./analysis";
import { join } from "./base/paths";
import { faultsBrought, narrowedTo, partsOf } from "./checks/identity";
import { diffContext, type ContextDiff, type UnknownChange } from "./semantics/context-diff";
import { diffText } from "./semantics/text-diff/text-diff";
import { Change } from "./workspace/change";
import { likelyMoves } from "./workspace/likely-moves";
import type { StoredWorkspace } from "./workspace/stored-workspace";
import { textOf } from "./workspace/workspace";

/** From the merge base with a branch or a commit to the project as it is. Throws `NoRevision`. */
export const changeSince = ({ workspace, root, index }: Analysis, ref: string): Promise<Change<[StoredWorkspace]>> =>
  Change.since(ref, workspace, root, index.listing);

/** Throws `NoRevision`. */
export async function diffSince(analysis: Analysis, ref: string): Promise<ContextDiff> {
  const change = await changeSince(analysis, ref);
  const [base] = change.bases;
  const [before, after] = [await analysis.in(base), await analysis.in(change.after)];
  const { pairs, untraced } = await change.renamesFrom(base, after.index.files);
  const inSubmodules = change.filesInBumpedSubmodules(base);
  const [old, fresh] = [
    before.withUnlisted(inSubmodules.before).snapshot,
    after.withUnlisted(inSubmodules.after).snapshot,
  ];
  const renames = likelyMoves(pairs);
  const diff = diffContext(old, fresh, renames);
  change.requireTexts([base]);
  const unknown = (reason: UnknownChange["reason"], files: readonly string[]) =>
    files.map((file) => ({ path: join(analysis.root, file), reason }));
  return {
    ...diff,
    unknown: [...unknown("submodule", change.gapsAfter().submodules), ...unknown("old-text", untraced)],
    // This comes last, since it also looks into pages that the answer can do without if git lacks them.
    text: diffText(old, fresh, renames),
  };
}

/** Those of an analysis's findings that no base of the change has. Throws `NoRevision` if git cannot tell. */
export async function broughtBy(
  change: Change,
  analysis: Analysis,
  diagnostics: readonly Diagnostic[],
): Promise<readonly Diagnostic[]> {
  let brought = diagnostics.flatMap(partsOf);
  for (const base of change.bases) {
    if (brought.length === 0) break;
    const fresh = new Set(await broughtSince(await analysis.in(base), analysis, diagnostics));
    if (change.gapsIn(base).length === 0) brought = brought.filter((diagnostic) => fresh.has(diagnostic));
  }
  change.requireTexts(brought.length > 0 ? change.bases : []);
  const kept = new Set(brought);
  return narrowedTo(diagnostics, (part) => kept.has(part));
}

/** The findings of the checks that judge the change itself, and the files that those could not read. Throws `NoRevision`. */
export async function foundInChange(
  change: Change,
  analysis: Analysis,
  isWanted: (path: string) => boolean,
): Promise<{ diagnostics: Diagnostic[]; unread: string[] }> {
  const { root, index } = analysis;
  const unread = new Set<string>();
  const diagnostics = await analysis.diagnosticsInChange((isJudged) =>
    change.editedFiles(
      index.files,
      (file) => isJudged(file) && isWanted(join(root, file)),
      (file) => unread.add(file),
    ),
  );
  return { diagnostics, unread: [...unread] };
}

/** The faults of the later state that the earlier one lacks, one to a finding. Only the checks and files that could tell are run there. */
export async function broughtSince(
  earlier: Analysis,
  later: Analysis,
  diagnostics: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  const [ids, paths] = [new Set(diagnostics.map(({ check }) => check)), new Set(diagnostics.map(({ path }) => path))];
  const chosen = earlier.withChecks(({ id }) => ids.has(id));
  // A file that has become a link has the same text, and its findings are now at the link's target.
  const checked = new Set(later.paths());
  const isChanged = (path: string) =>
    !checked.has(path) || textOf(earlier.workspace, path) !== textOf(later.workspace, path);
  const affected = chosen.paths().filter((path) => paths.has(path) || isChanged(path));
  const before = await chosen.resolved((path) => affected.includes(path));
  const telling = ids.has("context-budget") ? before.paths() : affected;
  return faultsBrought(
    { snapshot: before.snapshot, diagnostics: telling.flatMap((path) => before.diagnosticsIn(path)) },
    { snapshot: later.snapshot, diagnostics },
  );
}
