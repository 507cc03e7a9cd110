/** Where a row can go, so that no move is offered which would then be refused. */
import { join } from "../../base/paths";
import { code } from "../../base/wording";
import type { Snapshot } from "../../snapshot/snapshot";
import { generatedAt, type Generated } from "../../syntax/generated";
import { isWithheld } from "../move/destination";
import { sharedFileIn } from "../move/folder-destination";
import { nameForPage, pathOfPage } from "../move/page-destination";
import { nameForRule, pathOfRule } from "../move/rule-destination";
import { nameForSkill, pathOfSkill } from "../move/skill-destination";
import { placesForImport } from "./import-rows";
import { hasLiveImports, liveImportsIn } from "./proposals";
import { PLACES, type MovableText, type SplitDestination, type SplitRow } from "./row";

export function placesFor(snapshot: Snapshot, row: SplitRow): SplitDestination[] {
  if (row.unit === "import") return placesForImport(snapshot, row);
  if (generatedPartOf(row)) return [];
  const { file, pieces, audience } = row.source;
  const imported = pieces.flatMap((piece) => liveImportsIn(snapshot, file, piece));
  const ignored = ignoredPlacesFor(snapshot, row);
  const importsOthers = (path: string) => {
    const other = snapshot.memoryFileAt(snapshot.workspace.realPath(path) ?? path);
    return !!other && hasLiveImports(snapshot, other, { start: 0, end: other.document.text.length });
  };
  // A page's imports never load, a scoped rule's always do, and a skill brings only the files that it names itself.
  const isOpen: Record<SplitDestination, boolean> = {
    doc: imported.length === 0 && audience !== "user" && !ignored.includes("doc"),
    // A rule is proposed only where it has a place, which may be a folder's own file.
    rule: imported.length === 0 && (row.to === "rule" || !ignored.includes("rule")),
    nested: audience !== "user" && row.unit !== "file" && !ignored.includes("nested"),
    delete: true,
    skill: !imported.some(importsOthers) && !ignored.includes("skill"),
  };
  return PLACES.filter((place) => isOpen[place]);
}

/** Why the row cannot go to a page, as a clause. */
export function obstacleToPage(snapshot: Snapshot, row: MovableText): string | undefined {
  const { source } = row;
  if (source.audience === "user") return "a page would be in this project alone";
  const path = defaultPageOf(snapshot, row);
  return isWithheld(snapshot, path, source.audience) ? `git ignores ${code(snapshot.label(path))}` : undefined;
}

export const canBeSkill = (snapshot: Snapshot, { source }: MovableText): boolean =>
  !isWithheld(snapshot, pathOfSkill(source, nameForSkill(snapshot, source)), source.audience);

export const defaultPageOf = (snapshot: Snapshot, { source, title }: MovableText): string =>
  pathOfPage(snapshot, source, nameForPage(snapshot, source, title));

/** The places in which git would keep a new file from the team. */
export function ignoredPlacesFor(snapshot: Snapshot, row: SplitRow): SplitDestination[] {
  const { source, title, dir, globs = [] } = row;
  if (source.audience !== "team") return [];
  const folder = dir === undefined ? join(source.folder, "any") : join(snapshot.root, dir);
  const paths: Partial<Record<SplitDestination, string>> = {
    rule: pathOfRule(source, nameForRule(snapshot, source, title, globs)),
    nested: sharedFileIn(snapshot, folder).path,
    skill: pathOfSkill(source, nameForSkill(snapshot, source)),
    doc: defaultPageOf(snapshot, row),
  };
  return PLACES.filter((place) => paths[place] !== undefined && isWithheld(snapshot, paths[place], "team"));
}

/** The first text of the row that a tool writes. */
export const generatedPartOf = ({ source: { file, pieces } }: MovableText): Generated | undefined =>
  pieces.map((piece) => generatedAt(file.document, piece)).find(Boolean);
