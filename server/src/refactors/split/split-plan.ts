/** The rows of a split, for one file or for the whole launch, and the budget that they are measured against. */
import { derived } from "../../base/memo";
import { code } from "../../base/wording";
import { sentTextOf } from "../../loading/sent-text";
import type { Size } from "../../protocol";
import { projectLaunchEntries, sizeOfEntries } from "../../semantics/launch-cost";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { parseDocument } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";
import { originOf, type Origin } from "../move/origin";
import { descriptionForSkill, entryLengthOf, nameForSkill, roomForSkills } from "../move/skill-destination";
import { idOfImport } from "./import-rows";
import { launchOriginsOf, launchRowsOf, wholeFilesOf } from "./launch-rows";
import { canBeSkill, generatedPartOf, obstacleToPage, placesFor } from "./places";
import type { MovableText, SplitDestination, SplitRow } from "./row";
import { ownTextOf, sectionRowsOf, wholeSectionOf } from "./section-rows";

export interface SplitPlan {
  readonly title: string;
  /** What is split, as the subject of a sentence. */
  readonly subject: string;
  /** What `rulelens split` takes to make this plan. */
  readonly operand: string;
  readonly rows: readonly PlannedRow[];
  /** `tokens` is infinite for one file. */
  readonly budget: Size;
  sizeIn(snapshot: Snapshot): Size;
  /** All the text that could have an id, whether or not it is among the rows. */
  excerptsWithId(id: string): MovableText[];
}

export interface PlannedRow extends SplitRow {
  /** For one file, its line. */
  readonly id: string;
  /** Where it can go, whatever is proposed. */
  readonly places: readonly SplitDestination[];
}

export const SPLIT_TITLES = { file: "Split this file", launch: "Split what loads at launch" };

/** Each answer in the editor asks for it again. */
export const filePlanOf = derived((snapshot: Snapshot) =>
  derived((file: MemoryFile): SplitPlan => {
    const origin = originOf(snapshot, file);
    const idOf = ({ line }: MovableText) => String(line);
    return {
      title: SPLIT_TITLES.file,
      subject: code(snapshot.label(file.path)),
      operand: snapshot.label(file.path),
      rows: planned(snapshot, sectionRowsOf(snapshot, origin), idOf),
      budget: { lines: snapshot.config.budgets.fileLines, tokens: Infinity },
      sizeIn({ workspace }) {
        const sent = sentTextOf(parseDocument(textOf(workspace, file.path) ?? ""));
        return { lines: sent.lines(), tokens: sent.tokens() };
      },
      excerptsWithId: (id) => sectionsOf(origin).filter((excerpt) => idOf(excerpt) === id),
    };
  }),
);

export const launchPlanOf = derived((snapshot: Snapshot): SplitPlan => {
  const { launchLines: lines, launchTokens: tokens } = snapshot.config.budgets;
  const idOf = (row: MovableText) =>
    row.target ? idOfImport(snapshot, row) : `${snapshot.label(row.source.file.path)}:${row.line}`;
  return {
    title: SPLIT_TITLES.launch,
    subject: "What loads at launch",
    operand: "--launch",
    rows: planned(snapshot, launchRowsOf(snapshot), idOf),
    budget: { lines, tokens },
    sizeIn: (current) => sizeOfEntries(current, projectLaunchEntries(current)),
    excerptsWithId: (id) => launchExcerptsOf(snapshot).filter((excerpt) => idOf(excerpt) === id),
  };
});

const sectionsOf = derived((origin: Origin): MovableText[] =>
  origin.file.document.sections().flatMap((section) => [wholeSectionOf(origin, section), ownTextOf(origin, section)]),
);

/** An older plan may have rows for the sections and figures of a file that now stays whole. */
const launchExcerptsOf = derived((snapshot: Snapshot): MovableText[] => [
  ...wholeFilesOf(snapshot),
  ...launchOriginsOf(snapshot).flatMap((origin) => [...sectionsOf(origin), ...sectionRowsOf(snapshot, origin)]),
]);

const planned = (snapshot: Snapshot, rows: readonly SplitRow[], idOf: (row: SplitRow) => string): PlannedRow[] =>
  withinSkillBudget(snapshot, rows).map((row) => ({
    ...withUsablePlace(snapshot, row),
    id: idOf(row),
    places: placesFor(snapshot, row),
  }));

/** A skill whose description Claude would not get is a page instead. */
function withinSkillBudget(snapshot: Snapshot, rows: readonly SplitRow[]): SplitRow[] {
  let room = roomForSkills(snapshot);
  return rows.map((row) => {
    if (row.to !== "skill") return row;
    room -= entryLengthOf(nameForSkill(snapshot, row.source), descriptionForSkill(row.source));
    return room >= 0 && canBeSkill(snapshot, row)
      ? row
      : { ...row, to: "doc", evidence: `${row.evidence}; as a skill, it would not reach Claude or your team` };
  });
}

/** A row that cannot move must not count towards the budget. */
function withUsablePlace(snapshot: Snapshot, row: SplitRow): SplitRow {
  const isPage = row.to === "doc" && row.unit !== "import";
  const obstacle = generatedPartOf(row) ? "a tool generates it" : isPage && obstacleToPage(snapshot, row);
  return obstacle ? { ...row, to: undefined, isTicked: false, evidence: obstacle } : row;
}
