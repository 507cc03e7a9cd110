/** Tells findings apart across changes to a project. */
import { createHash } from "node:crypto";
import { groupBy, unique } from "../base/collections";
import { keyOfTexts } from "../base/memo";
import { textAt } from "../base/span";
import { isAtLeast, type CheckId } from "../config/check-ids";
import { Snapshot } from "../snapshot/snapshot";
import { documentOf } from "../syntax/document";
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
function subjectOf({ workspace }: Snapshot, { check, path, span }: Diagnostic): string {
  if (ABOUT_WHOLE_FILE.has(check)) return "";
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
  const keyOf = (diagnostic: Diagnostic) =>
    [
      diagnostic.check,
      snapshot.label(diagnostic.path),
      diagnostic.check === "secret" ? "" : subjectOf(snapshot, diagnostic),
    ].join("\0");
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

/** Each old finding excuses one new one: first on the same line of text, then in the same file, then wherever its text moved. */
export function findingsBrought(before: Findings, after: Findings): Diagnostic[] {
  const lineOf = ({ workspace }: Snapshot, { path, span }: Diagnostic) => {
    const file = workspace.read(path);
    const lines = "text" in file ? documentOf(file).lines() : undefined;
    return lines?.textOf(lines.lineAt(span.start)).trim();
  };
  const places = [
    (snapshot: Snapshot, found: Diagnostic) => [found.path, lineOf(snapshot, found)],
    (_: Snapshot, { path }: Diagnostic) => [path],
    () => [],
  ];
  let [old, fresh] = [[...before.diagnostics, ...foundThroughLinks(before, after)], after.diagnostics];
  for (const placeOf of places) {
    const keyOf = (snapshot: Snapshot, found: Diagnostic) =>
      // A note that has become a warning is news.
      JSON.stringify([
        found.check,
        isAtLeast(found.severity, "warning"),
        subjectOf(snapshot, found),
        placeOf(snapshot, found),
      ]);
    const excuses = groupBy(old, (found) => keyOf(before.snapshot, found));
    fresh = fresh.filter((found) => excuses.get(keyOf(after.snapshot, found))?.pop() === undefined);
    old = [...excuses.values()].flat();
  }
  return [...fresh];
}

/** A file that was a link had the findings of its target, though they were reported only there. */
function foundThroughLinks(before: Findings, after: Findings): Diagnostic[] {
  const byPath = groupBy(before.diagnostics, ({ path }) => path);
  return unique(after.diagnostics.map(({ path }) => path)).flatMap((path) => {
    const target = before.snapshot.workspace.realPath(path) ?? path;
    return target === path ? [] : (byPath.get(target) ?? []).map((found) => ({ ...found, path }));
  });
}
