/** Tells findings apart across changes to a project. */
import { createHash } from "node:crypto";
import { groupBy, unique } from "../base/collections";
import { keyOfTexts } from "../base/memo";
import { textAt } from "../base/span";
import { isAtLeast, type CheckId } from "../config/check-ids";
import { Snapshot } from "../snapshot/snapshot";
import { documentOf } from "../syntax/document";
import { masked } from "../syntax/hazards/mask";
import { textOf } from "../workspace/workspace";
import type { Diagnostic } from "./run-checks";

/** These mark a place in the file that moves with every edit, and are about all of it. */
const ABOUT_WHOLE_FILE = new Set<CheckId>(["line-budget", "truncated-file", "overused-emphasis", "context-budget"]);

/** What stays the same through a round of fixes. Across other changes a message is no help: it has counts, lines and commits. */
export const wordingOf = ({ path, message }: Diagnostic): string => keyOfTexts([path, message]);

/** A finding that a plan adds, of a check that finds more than it did. A plan may rewrite the text of a fault that stays. */
export function firstAdded(old: readonly Diagnostic[], fresh: readonly Diagnostic[]): Diagnostic | undefined {
  const [oldByCheck, known] = [groupBy(old, ({ check }) => check), new Set(old.map(wordingOf))];
  return [...groupBy(fresh, ({ check }) => check)]
    .flatMap(([check, found]) => (found.length > (oldByCheck.get(check)?.length ?? 0) ? found : []))
    .find((diagnostic) => !known.has(wordingOf(diagnostic)));
}

/** The first line of the offending text: a long listing is the same one after an edit further down. */
function subjectOf({ workspace }: Snapshot, { check, path, span, agent }: Diagnostic): string {
  if (ABOUT_WHOLE_FILE.has(check)) return agent ?? "";
  return (
    /\S.*/
      .exec(textAt(textOf(workspace, path) ?? "", span))?.[0]
      .replace(/\s+/g, " ")
      .trim() ?? ""
  );
}

/** `diagnostics` are all those of their files, in order. Findings that are alike are counted off. */
export function fingerprintsOf(snapshot: Snapshot, diagnostics: readonly Diagnostic[]): Map<Diagnostic, string> {
  // A weak password could be worked back from its hash.
  function keyOf(diagnostic: Diagnostic) {
    const { check, path } = diagnostic;
    const subject = check === "secret" ? "" : subjectOf(snapshot, diagnostic);
    return [check, snapshot.label(path), check === "broken-rule" ? masked(subject) : subject].join("\0");
  }
  const hashOf = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);
  return new Map(
    [...groupBy(diagnostics, keyOf)].flatMap(([key, alike]) =>
      alike.map((diagnostic, at) => [diagnostic, hashOf(`${key}\0${at}`)]),
    ),
  );
}

export interface Findings {
  readonly snapshot: Snapshot;
  readonly diagnostics: readonly Diagnostic[];
}

/** Each fault of a finding that several share. One of them may be new, and another old. */
export const partsOf = (diagnostic: Diagnostic): readonly Diagnostic[] => diagnostic.parts?.() ?? [diagnostic];

/** For an editor, which marks each place. A part offers its own fixes, and then those that mend several parts at once. */
export const atEachPlace = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.flatMap((whole) => {
    const parts = partsOf(whole);
    const titles = new Set(parts.flatMap(({ fixes }) => fixes.map(({ title }) => title)));
    const shared = whole.fixes.filter(({ title }) => !titles.has(title));
    return parts.map((part) => (shared.length > 0 ? { ...part, fixes: [...part.fixes, ...shared] } : part));
  });

/** The findings whose faults are all kept, and of the others the kept faults. */
export const narrowedTo = (diagnostics: readonly Diagnostic[], isKept: (part: Diagnostic) => boolean): Diagnostic[] =>
  diagnostics.flatMap((whole) => (partsOf(whole).every(isKept) ? whole : partsOf(whole).filter(isKept)));

/** The text of the line on which a finding starts. */
export function lineOf({ workspace }: Snapshot, { path, span }: Diagnostic): string {
  const file = workspace.read(path);
  const lines = "text" in file ? documentOf(file).lines() : undefined;
  return lines?.textOf(lines.lineAt(span.start)).trim() ?? "";
}

/** The keys by which a fault is known on the same line of text, in the same file, and wherever its text has moved. */
export type Identity = readonly string[];

export function identityOf(snapshot: Snapshot, found: Diagnostic): Identity {
  // A note that has become a warning is news.
  const fault = [found.check, String(isAtLeast(found.severity, "warning")), subjectOf(snapshot, found)];
  return [[found.path, lineOf(snapshot, found)], [found.path], []].map((place) => [...fault, ...place].join("\n"));
}

/** The faults that no old one excuses. Each old one excuses one, and a closer match comes first. */
export function unexcused<Fault>(old: readonly Identity[], faults: ReadonlyMap<Fault, Identity>): Fault[] {
  let [unused, fresh] = [old, [...faults]];
  for (const at of old[0]?.keys() ?? []) {
    const excuses = groupBy(unused, (keys) => keys[at]);
    fresh = fresh.filter(([, keys]) => excuses.get(keys[at])?.pop() === undefined);
    unused = [...excuses.values()].flat();
  }
  return fresh.map(([fault]) => fault);
}

/** The parts of the later findings that are new. */
export function faultsBrought(before: Findings, after: Findings): Diagnostic[] {
  const earlier = { ...before, diagnostics: before.diagnostics.flatMap(partsOf) };
  return unexcused(
    [...earlier.diagnostics, ...foundThroughLinks(earlier, after)].map((found) => identityOf(before.snapshot, found)),
    new Map(after.diagnostics.flatMap(partsOf).map((found) => [found, identityOf(after.snapshot, found)])),
  );
}

/** A file that was a link had the findings of its target, though they were reported only there. */
function foundThroughLinks(before: Findings, after: Findings): Diagnostic[] {
  const byPath = groupBy(before.diagnostics, ({ path }) => path);
  return unique(after.diagnostics.map(({ path }) => path)).flatMap((path) => {
    const target = before.snapshot.workspace.realPath(path) ?? path;
    return target === path ? [] : (byPath.get(target) ?? []).map((found) => ({ ...found, path }));
  });
}
