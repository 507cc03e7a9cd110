/** Makes the chosen moves of a split in one draft. */
import { groupBy, only } from "../../base/collections";
import { memoize } from "../../base/memo";
import { refusalOf, Refused } from "../../edits/plan";
import { Draft } from "../move/draft";
import { isHeading } from "../move/outline";
import { passageOf, remainderOf } from "../move/passage";
import { relocate } from "../move/relocate";
import { defaultOf } from "../refactor";
import { batchesOf } from "./batches";
import { moveOf } from "./destinations";
import { moveImport, scopeInPlace } from "./launch-moves";
import { generatedPartOf } from "./places";
import { scopeQuestionFor } from "./proposals";
import { isOfWholeFile, type Choice, type MovableText, type SplitDestination } from "./row";
import { stemOfName, withSharedNames } from "./shared-names";

/** For frontmatter, and the headings that are carried along. */
const MARGIN_LINES = 12;

/** One move that is refused does not hold up the others. Gives the reason for each that is. */
export function makeMoves(draft: Draft, chosen: readonly Choice[]): Map<MovableText, Refused> {
  const refusals = new Map<MovableText, Refused>();
  for (const { row } of chosen) {
    const obstacle = obstacleTo(row);
    if (obstacle !== undefined) refusals.set(row, new Refused(obstacle));
  }
  const choices = withSharedNames(
    draft,
    chosen.filter(({ row }) => !refusals.has(row)).map((choice) => withGlobs(draft, choice)),
  );
  const attempt = (into: Draft, some: readonly Choice[]) =>
    refusalOf(() => into.andThen((next) => moveFromOneFile(next, some)));
  // By halves, since each try loads the whole project.
  const blame = (some: readonly Choice[], refusal = attempt(new Draft(draft.after()), some)): void => {
    if (!refusal) return;
    const choice = only(some);
    if (choice) return void refusals.set(choice.row, refusal);
    const half = Math.ceil(some.length / 2);
    for (const part of [some.slice(0, half), some.slice(half)]) blame(part);
  };
  const ofText = choices.filter((choice) => !isOfWholeFile(choice));
  // These edit the files that import their own, and so they wait until the text of those has moved.
  const ofWholeFiles = choices.filter(isOfWholeFile).map((choice) => [choice]);
  for (const own of [...groupBy(ofText, ({ row }) => row.source.file).values(), ...ofWholeFiles]) {
    const refusal = attempt(draft, own);
    if (!refusal) continue;
    blame(own, refusal);
    const others = own.filter(({ row }) => !refusals.has(row));
    const again = others.length > 0 ? attempt(draft, others) : undefined;
    if (again) for (const { row } of others) refusals.set(row, again);
  }
  return refusals;
}

function obstacleTo(row: MovableText): string | undefined {
  if (row.unit !== "import" && row.source.pieces.length === 0)
    return "It has no whole paragraph, list item or other block left to move.";
  return generatedPartOf(row) && "A tool generates it, and would write it here again.";
}

function withGlobs({ before }: Draft, choice: Choice): Choice {
  const { row, to, globs = row.globs } = choice;
  return to === "rule"
    ? { ...choice, globs: globs ?? [defaultOf(scopeQuestionFor(before, row.source))].flat() }
    : choice;
}

function moveFromOneFile(draft: Draft, sections: readonly Choice[]): void {
  const [first] = sections;
  if (!first) return;
  if (isOfWholeFile(first)) return (first.row.unit === "import" ? moveImport : scopeInPlace)(draft, first);
  const { source } = first.row;
  if (draft.read(source.file.path) !== source.file.document.text)
    throw new Refused("An earlier move has changed a link in its file. Split again.");
  // The names that were given are set aside first, so that no default name takes one.
  const takenBy = memoize(
    (place: SplitDestination) =>
      new Set(sections.flatMap(({ to, name }) => (to === place && name ? stemOfName(name) : []))),
  );
  const { document } = source.file;
  const staying = remainderOf(
    document,
    sections.map(({ row }) => passageOf(document, row.source.pieces)),
  );
  const titles = new Set(staying.filter(isHeading).map(({ block }) => document.sectionAt(block.start)?.title));
  // A heading that leaves the source must stay somewhere, so the first new file that asks about it is told to keep it.
  const standsElsewhere = (title: string) => {
    const isPlaced = titles.has(title);
    titles.add(title);
    return isPlaced;
  };
  const moves = batchesOf(sections, draft.before.config.budgets.fileLines - MARGIN_LINES).map((batch) =>
    moveOf(batch, { draft, taken: takenBy(batch[0].to), standsElsewhere }),
  );
  relocate(draft, source, moves);
}
