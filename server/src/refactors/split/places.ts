/** Where a row can go, so that no move is offered which would then be refused. */
import { code } from "../../base/wording";
import type { Snapshot } from "../../snapshot/snapshot";
import { isWithheld } from "../move/destination";
import { nameForPage, pathOfPage } from "../move/page-destination";
import { nameForSkill, pathOfSkill } from "../move/skill-destination";
import { placesForImport } from "./import-rows";
import { hasLiveImports, liveImportsIn } from "./proposals";
import { PLACES, type MovableText, type SplitDestination } from "./row";

export function placesFor(snapshot: Snapshot, row: MovableText): SplitDestination[] {
  if (row.unit === "import") return placesForImport(snapshot, row);
  const { file, pieces } = row.source;
  const imported = pieces.flatMap((piece) => liveImportsIn(snapshot, file, piece));
  const importsOthers = (path: string) => {
    const other = snapshot.memoryFileAt(snapshot.workspace.realPath(path) ?? path);
    return !!other && hasLiveImports(snapshot, other, { start: 0, end: other.document.text.length });
  };
  // A page's imports never load, a scoped rule's always do, and a skill brings only the files that it names itself.
  const isOpen: Record<SplitDestination, boolean> = {
    doc: imported.length === 0 && !obstacleToPage(snapshot, row),
    rule: imported.length === 0,
    nested: false,
    delete: false,
    skill: !imported.some(importsOthers) && canBeSkill(snapshot, row),
  };
  return PLACES.filter((place) => isOpen[place]);
}

/** As a clause. */
export function obstacleToPage(snapshot: Snapshot, { source, title }: MovableText): string | undefined {
  if (source.audience === "user") return "a page would be in this project alone";
  const path = pathOfPage(snapshot, source, nameForPage(snapshot, source, title));
  return isWithheld(snapshot, path, source.audience) ? `git ignores ${code(snapshot.label(path))}` : undefined;
}

export const canBeSkill = (snapshot: Snapshot, { source }: MovableText): boolean =>
  !isWithheld(snapshot, pathOfSkill(source, nameForSkill(snapshot, source)), source.audience);
