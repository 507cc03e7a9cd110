/** The references of a project's texts with what is known of each, for a reader who checks them against the code. */
import type { Analysis } from "../analysis";
import { groupBy, uniqueBy } from "../base/collections";
import { overlaps, spanOf, textAt } from "../base/span";
import { shortened } from "../base/wording";
import type { CheckId } from "../config/check-ids";
import { REFERENCES } from "../references/listing";
import type { Reference } from "../references/listing/reference";
import { isRelated, type MemoryFile, type RelatedKind } from "../snapshot/memory-files";
import { maskAbout } from "../snapshot/project-mask";
import { printable } from "./style";

export interface ReferenceRow extends Pick<Reference, "kind" | "state" | "detail"> {
  readonly file: string;
  readonly fileKind: (typeof FILE_KINDS)[RelatedKind] | "memory file";
  readonly line: number;
  readonly text: string;
  /** The check that reports it. */
  readonly check?: CheckId;
}

const KIND_CHECKED_BY: Partial<Record<CheckId, Reference["kind"]>> = {
  "stale-path": "path",
  "dead-anchor": "path",
  "stale-command": "command",
  "stale-symbol": "name",
  "stale-skill": "name",
  "stale-fact": "value",
  "stale-count": "value",
};
const FILE_KINDS = {
  skill: "skill",
  command: "command",
  agent: "subagent",
  page: "linked page",
  record: "linked page",
  instructions: "another agent's file",
} as const;
const MAX_TEXT_LENGTH = 200;

/** The memory files come first. */
export async function referenceRowsOf(whole: Analysis, isWanted: (path: string) => boolean): Promise<ReferenceRow[]> {
  const analysis = await whole.withChecks(({ id }) => id in KIND_CHECKED_BY).resolved(isWanted);
  const { snapshot } = analysis;
  const checked = new Set(analysis.paths().filter(isWanted));
  const files = snapshot.checkedFiles().filter(({ path, document }) => checked.has(path) && !document.limit());
  const facts = await analysis.factsFor(files.flatMap((file) => REFERENCES.queriesIn(file, snapshot)));
  return files.flatMap((file) => rowsIn(file, REFERENCES.resultsIn(file, snapshot, facts), analysis));
}

function rowsIn(file: MemoryFile, listed: readonly Reference[], analysis: Analysis): ReferenceRow[] {
  const { path, document } = file;
  const reported = analysis.diagnosticsIn(path).flatMap(({ check, span, message, related }) => {
    const kind = KIND_CHECKED_BY[check];
    const places = [{ span, message }, ...related.filter((place) => place.path === path)];
    return kind
      ? places.map((place) => ({
          ...spanOf(place.span),
          kind,
          state: "missing" as const,
          detail: place.message,
          check,
        }))
      : [];
  });
  // A finding knows more than the list does, such as the commit that made it stale, but may cover only a command's task.
  const kept: (Reference & { check?: CheckId })[] = reported.map((finding) => {
    const { start, end } = listed.find((other) => isSame(other, finding)) ?? finding;
    return { ...finding, start: Math.min(start, finding.start), end: Math.max(end, finding.end) };
  });
  const lines = document.lines();
  const byLine = groupBy([...kept, ...listed], ({ start }) => lines.lineAt(start));
  const distinct = [...byLine.values()].flatMap((all) =>
    all.filter((reference, at) => all.findIndex((other) => isSame(other, reference)) === at),
  );
  const mask = maskAbout(analysis.snapshot, path);
  const maskedLines = mask.over(document.text).split("\n");
  const rows = distinct
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, ...reference }) => ({
      file: analysis.snapshot.label(path),
      fileKind: isRelated(file) ? FILE_KINDS[file.kind] : ("memory file" as const),
      line: lines.lineAt(start) + 1,
      text: shortened(mask.over(textAt(document.text, { start, end })).replace(/\s+/g, " "), MAX_TEXT_LENGTH),
      ...reference,
    }));
  // A reference may be a part of a secret that is too short to recognise.
  const isSafe = ({ line }: ReferenceRow) => maskedLines[line - 1]?.trimEnd() === lines.textOf(line - 1).trimEnd();
  return uniqueBy(rows.filter(isSafe), ({ line, kind, text }) => `${line} ${kind} ${text}`);
}

const isSame = (a: Reference, b: Reference): boolean => a.kind === b.kind && overlaps(a, b);

/** One line for each distinct reference of a file, with all its line numbers. What is missing comes first. */
export function referenceLinesOf(rows: readonly ReferenceRow[]): string[] {
  const inOrder = (["missing", "unknown", "found"] as const).flatMap((state) =>
    rows.filter((row) => row.state === state),
  );
  const described = groupBy(
    inOrder,
    ({ state, kind, text, detail, check }) =>
      `${state} ${kind} ${text}${detail === undefined ? "" : ` (${check ? `${check}: ` : ""}${detail})`}`,
  );
  return [...described].map(([text, alike]) => `${alike.map(({ line }) => line).join(",")}: ${printable(text)}\n`);
}
