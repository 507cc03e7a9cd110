/** Asks the loader what a draft does to the loading of files, and refuses all that was not meant. */
import { isInside } from "../../base/paths";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { topOf, type Entry } from "../../loading/entry";
import { importTarget } from "../../loading/import-target";
import { roleOf } from "../../loading/locations";
import { sentTextOf } from "../../loading/sent-text";
import { diffLoading } from "../../snapshot/diff-loading";
import type { Snapshot } from "../../snapshot/snapshot";
import { parseDocument } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";

/** All by real path. */
export interface Intent {
  /** The files that must load afterwards. */
  readonly destinations: readonly string[];
  /** The files that may start or stop loading. What they import may start to. */
  readonly free?: readonly string[];
  /** The files that the moved text imports. They must still load, and do so with it. */
  readonly carried?: readonly string[];
  /** The imported files that are meant to stop loading, and that Claude still has a way to. Their own imports are not. */
  readonly released?: readonly string[];
  /** The files that text on its way to a skill or a page imports. But for the released, they must load as they did. */
  readonly unimported?: readonly string[];
}

/** Throws `Refused`. */
export function tryLoading(before: Snapshot, after: Snapshot, intent: Intent): void {
  const { destinations, free = [], carried = [], released = [], unimported = [] } = intent;
  const name = (path: string) => code(before.label(path));
  for (const path of destinations) {
    const entries = after.inventory().entriesAt.get(path) ?? [];
    if (entries.length === 0) throw new Refused(`Claude Code would not load ${name(path)}${causeOf(after, path)}.`);
    if (entries.every((entry) => after.sentOf(entry).cutAt !== undefined)) {
      throw new Refused(`${name(path)} would be so long that Claude Code loads only its start. Move less at a time.`);
    }
  }
  requireNoEagerImport(before, after, destinations);

  const { stopped, started, kept } = diffLoading(before, after);
  const mayStop = new Set([...free, ...released]);
  const stranded = noLongerLoading(before, after, [...importedFrom([before], unimported)]).find(
    (path) => !mayStop.has(path),
  );
  if (stranded !== undefined) {
    throw new Refused(
      `${name(stranded)} would stop loading, because the text imports it, and Claude Code would not follow the import ` +
        "to it from the new place. Leave the import out of the move, or inline it first.",
    );
  }
  const lost = stopped.find((path) => !mayStop.has(path) && !isEmpty(after, path));
  if (lost !== undefined) throw new Refused(`${name(lost)} would stop loading${causeOf(after, lost)}.`);
  const mayChange = new Set([...released, ...importedFrom([before, after], [...free, ...carried, ...destinations])]);
  const changed = kept.find((file) => !mayChange.has(file.path) && triggersOf(file.before) !== triggersOf(file.after));
  if (changed) throw new Refused(`${name(changed.path)} would load for other files than it does now.`);
  const invited = new Set([...destinations, ...importedFrom([after], free)]);
  const stranger = started.find((path) => !invited.has(path));
  if (stranger === undefined) return;
  const cause = isAgents(stranger) ? ", because the file that switches it off would be empty" : "";
  throw new Refused(`${name(stranger)} would start to load${cause}.`);
}

/** Those of the files that have text, and that no longer load whenever they did. */
export function noLongerLoading(before: Snapshot, after: Snapshot, paths: readonly string[]): string[] {
  const triggersIn = (snapshot: Snapshot, path: string) => triggersOf(snapshot.inventory().entriesAt.get(path) ?? []);
  return paths.filter((path) => triggersIn(before, path) !== triggersIn(after, path) && !isEmpty(after, path));
}

const isAgents = (path: string): boolean => roleOf(path)?.kind === "agents";

function isEmpty(snapshot: Snapshot, path: string): boolean {
  const text = textOf(snapshot.workspace, path);
  return text === undefined ? !snapshot.workspace.kindOf(path) : sentTextOf(parseDocument(text)).text === "";
}

function triggersOf(entries: readonly Entry[]): string {
  if (entries.some(({ trigger }) => !trigger)) return "";
  return JSON.stringify(entries.map(({ trigger }) => [trigger?.folder, trigger?.paths?.globs.map(({ text }) => text)]));
}

/** The files, and all that they import at any depth. */
function importedFrom(snapshots: readonly Snapshot[], files: readonly string[]): Set<string> {
  const tops = new Set(files);
  const isBelow = ({ realPath, via }: Entry): boolean => tops.has(realPath) || (!!via && isBelow(via.importer));
  const entries = snapshots.flatMap((snapshot) => snapshot.inventory().entries);
  return new Set([...files, ...entries.filter(isBelow).map(({ realPath }) => realPath)]);
}

/** Throws `Refused` if the file would load for files outside the folder or, where it is scoped, outside its globs. */
export function requireOnDemand(after: Snapshot, path: string, folder: string, isScoped: boolean): void {
  const stray = after
    .memoryFileAt(path)
    ?.entries.find(({ trigger }) => !trigger || !isInside(folder, trigger.folder) || (isScoped && !trigger.paths));
  if (!stray) return;
  const cause = stray.via
    ? `${code(after.label(stray.via.importer.path))} imports it`
    : "it is linked from elsewhere, or loads at launch";
  throw new Refused(`${code(after.label(path))} would load for other files too, because ${cause}.`);
}

const CAUSES: Partial<Record<string, string>> = {
  excluded: "`claudeMdExcludes` covers it",
  denied: "a deny rule covers it",
  empty: "the text is only comments, which Claude never gets",
  "too-deep": "it would be too many imports deep",
  "needs-approval": "it is outside the folder where you start Claude Code",
  "outside-launch-folder": "it is outside the folder where you start Claude Code",
};

function causeOf(snapshot: Snapshot, path: string): string {
  const refusal = snapshot.inventory().refusals.find((candidate) => candidate.path === path);
  if (!refusal && isAgents(path)) return ", because a new CLAUDE.md or CLAUDE.local.md switches it off";
  const cause = refusal && CAUSES[refusal.reason];
  return cause ? `, because ${cause}` : "";
}

/** A scoped rule's import loads without waiting for the rule. That does no harm if another file imports it too. */
function requireNoEagerImport(before: Snapshot, snapshot: Snapshot, destinations: readonly string[]): void {
  const { workspace } = snapshot;
  const { entries } = snapshot.inventory();
  const scoped = new Set(entries.filter(({ trigger }) => trigger?.paths).map(({ realPath }) => realPath));
  for (const { via, trigger, realPath } of entries) {
    const rule = via?.importer.realPath;
    if (!via || rule === undefined || trigger?.paths || !scoped.has(rule) || !destinations.includes(rule)) continue;
    const wasEager = (old: Entry) =>
      old.realPath === realPath && topOf(old).realPath === rule && topOf(old).summary.paths;
    if (before.inventory().entries.some(wasEager)) continue;
    const isImportedBy = (other: Entry) =>
      other.summary.imports.some(
        ({ path }) => workspace.realPath(importTarget(workspace.platform, other.realPath, path)) === realPath,
      );
    if (entries.some((other) => !other.trigger && !scoped.has(other.realPath) && isImportedBy(other))) continue;
    throw new Refused(
      `The text imports ${code(snapshot.label(realPath))}, and a scoped rule's import loads whether or not the rule ` +
        "does. Inline the import first, or move the text to a folder's CLAUDE.md.",
    );
  }
}
