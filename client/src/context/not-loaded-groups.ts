/** What the agent does not get here. Losses stand apart from what is only meant for another file. */
import type { ListedRow, NotLoadedRow } from "../../../server/src/protocol";
import { counted } from "../wording";
import { notLoadedRow, type Frequency } from "./file-rows";
import { marksOf, withRestFolded } from "./folding";
import { UNLISTED, unlistedRow } from "./listed-rows";
import { OBSTACLES, OTHER_OCCASIONS } from "./reasons";
import type { Row } from "./row";

/** So many rows stay in sight under each reason. */
const SHOWN_LOSSES = 2;
const SHOWN_OTHERS = 5;

export interface Absence {
  readonly row: Row;
  readonly reason: string;
  readonly isLoss: boolean;
}

export function absencesOf(
  files: readonly NotLoadedRow[],
  listed: readonly ListedRow[],
  frequencyOf: Frequency,
): Absence[] {
  return [
    ...files.map((file) => ({
      row: notLoadedRow(file, frequencyOf),
      reason: file.matchesNoFile
        ? "Its paths match no file at all"
        : (OTHER_OCCASIONS[file.reason] ?? OBSTACLES[file.reason] ?? file.reason),
      isLoss: file.matchesNoFile === true || !(file.reason in OTHER_OCCASIONS),
    })),
    ...listed.flatMap((entry) => {
      if (!entry.reason) return [];
      const { label, meaning, isLoss } = UNLISTED[entry.reason];
      return { row: unlistedRow(entry, meaning), reason: label, isLoss };
    }),
  ];
}

export function lossesGroup(absences: readonly Absence[], reader: string): Row | false {
  const losses = absences.filter(({ isLoss }) => isLoss);
  return groupByReason("Not loaded", `Something keeps these from ${reader}`, losses, SHOWN_LOSSES);
}

export function othersGroup(absences: readonly Absence[], fileName: string | undefined): Row | false {
  const others = absences.filter(({ isLoss }) => !isLoss);
  const [label, meaning] =
    fileName === undefined
      ? ["On demand", "These do not load at launch"]
      : ["Not for this file", `These do not load for ${fileName}`];
  return groupByReason(label, meaning, others, SHOWN_OTHERS);
}

/** Each reason has a row, since a file's row has no room for it. */
function groupByReason(label: string, meaning: string, absences: readonly Absence[], shown: number): Row | false {
  if (absences.length === 0) return false;
  const errorsIn = (row: Row) => marksOf([row]).errors + marksOf([row]).warnings;
  const children = [...new Set(absences.map(({ reason }) => reason))].map((reason): Row => {
    const rows = absences.filter((absence) => absence.reason === reason).map(({ row }) => row);
    const worstFirst = rows.toSorted((a, b) => errorsIn(b) - errorsIn(a));
    const details = [reason, counted(rows.length, "file")];
    return { key: reason, label: reason, details, children: withRestFolded(worstFirst, shown), startsOpen: true };
  });
  const description = counted(absences.length, "file");
  return { key: label, label, description, details: [label, description, meaning], children, startsOpen: true };
}
