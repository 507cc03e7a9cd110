/** Chooses the moves that bring a file, or the whole launch, within its budget: the plainest first, and no more than it takes. */
import { sum } from "../../base/collections";
import { derived } from "../../base/memo";
import { code } from "../../base/wording";
import { sentTextOf } from "../../loading/sent-text";
import type { Size } from "../../protocol";
import { projectLaunchEntries, sizeOfEntries } from "../../semantics/launch-cost";
import type { MemoryFile } from "../../snapshot/memory-files";
import { Snapshot } from "../../snapshot/snapshot";
import { isWithheld } from "../move/destination";
import { originOf } from "../move/origin";
import { nameForPage, pathOfPage } from "../move/page-destination";
import {
  descriptionForSkill,
  entryLengthOf,
  nameForSkill,
  pathOfSkill,
  roomForSkills,
} from "../move/skill-destination";
import { launchRowsOf } from "./launch-rows";
import { RANK, type Place, type Row } from "./row";
import { sectionRowsOf } from "./section-rows";

export interface SplitPlan {
  readonly rows: readonly PlannedRow[];
  readonly before: Size;
  /** `tokens` is infinite for one file. */
  readonly budget: Size;
}

export interface PlannedRow extends Row {
  /** For one file, its line. */
  readonly id: string;
  readonly isTicked: boolean;
}

/** What stays behind: a pointer, or a skill's description. */
const LEFT_BEHIND: Record<Place, Size> = {
  rule: { lines: 0, tokens: 0 },
  skill: { lines: 0, tokens: 25 },
  doc: { lines: 1, tokens: 30 },
};
/** The heading above the pointers, and what the estimates miss. */
const MARGIN_LINES = 6;

export const savingOf = ({ size }: Row, to: Place): Size => ({
  lines: size.lines - LEFT_BEHIND[to].lines,
  tokens: Math.max(0, size.tokens - LEFT_BEHIND[to].tokens),
});

/** Each answer in the editor asks for it again. */
export const filePlanOf = derived((snapshot: Snapshot) =>
  derived((file: MemoryFile): SplitPlan => {
    const sent = sentTextOf(file.document);
    const before = { lines: sent.lines(), tokens: sent.tokens() };
    const budget = { lines: snapshot.config.budgets.fileLines, tokens: Infinity };
    return planned(snapshot, sectionRowsOf(snapshot, originOf(snapshot, file)), before, budget, ({ line }) =>
      String(line),
    );
  }),
);

export const launchPlanOf = derived((snapshot: Snapshot): SplitPlan => {
  const { launchLines: lines, launchTokens: tokens } = snapshot.config.budgets;
  const before = sizeOfEntries(snapshot, projectLaunchEntries(snapshot));
  const idOf = ({ source, line, target }: Row) =>
    target ? `@${snapshot.label(target)}` : `${snapshot.label(source.file.path)}:${line}`;
  return planned(snapshot, launchRowsOf(snapshot), before, { lines, tokens }, idOf);
});

function planned(
  snapshot: Snapshot,
  found: readonly Row[],
  before: Size,
  budget: Size,
  idOf: (row: Row) => string,
): SplitPlan {
  const rows = withinSkillBudget(snapshot, found).map((row) => withUsablePlace(snapshot, row));
  const ticked: Row[] = [];
  const saved = (key: keyof Size) => sum(ticked, (row) => savingOf(row, row.to ?? "doc")[key]);
  const isOver = () =>
    before.lines - saved("lines") + (ticked.some(({ to }) => to === "doc") ? MARGIN_LINES : 0) > budget.lines ||
    before.tokens - saved("tokens") > budget.tokens;
  for (const row of rows.toSorted((a, b) => a.rank - b.rank || b.size.lines - a.size.lines))
    if (row.to && (row.rank === RANK.always || isOver())) ticked.push(row);
  // A large move at the end may have made a doubtful one before it needless.
  for (const row of ticked.filter(({ rank }) => rank >= RANK.possible).reverse()) {
    ticked.splice(ticked.indexOf(row), 1);
    if (isOver()) ticked.push(row);
  }
  return { before, budget, rows: rows.map((row) => ({ ...row, id: idOf(row), isTicked: ticked.includes(row) })) };
}

/** A skill whose description Claude would not get is a page instead. */
function withinSkillBudget(snapshot: Snapshot, rows: readonly Row[]): Row[] {
  let room = roomForSkills(snapshot);
  return rows.map((row) => {
    if (row.to !== "skill") return row;
    room -= entryLengthOf(nameForSkill(snapshot, row.source), descriptionForSkill(row.source));
    return room >= 0 &&
      !isWithheld(snapshot, pathOfSkill(row.source, nameForSkill(snapshot, row.source)), row.source.audience)
      ? row
      : { ...row, to: "doc", evidence: `${row.evidence}; no skill, as Claude or your team would not get it` };
  });
}

/** A row that cannot move must not count towards the budget. */
function withUsablePlace(snapshot: Snapshot, row: Row): Row {
  const { source, to, unit, title } = row;
  if (to !== "doc" || unit === "import") return row;
  const path = pathOfPage(snapshot, source, nameForPage(snapshot, source, title));
  const obstacle =
    source.audience === "user"
      ? "a page would be in this project alone"
      : isWithheld(snapshot, path, source.audience) && `git ignores ${code(snapshot.label(path))}`;
  return obstacle ? { ...row, to: undefined, rank: RANK.never, evidence: obstacle } : row;
}
