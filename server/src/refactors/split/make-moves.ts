/** Makes the chosen moves of a split in one draft. */
import { groupBy, only, sum, unique } from "../../base/collections";
import { lineBreakOf } from "../../base/line-index";
import { memoize } from "../../base/memo";
import { contains } from "../../base/span";
import { code, listed } from "../../base/wording";
import { ruleStemOf } from "../../edits/file-names";
import { Refused } from "../../edits/plan";
import { RulePaths } from "../../loading/rule-paths";
import { phrased } from "../../prose/phrasing";
import { maskFor } from "../../syntax/hazards/mask";
import { enclosingSections } from "../../syntax/sections";
import { isWithheld, type Destination } from "../move/destination";
import { Draft } from "../move/draft";
import { folderFileFor } from "../move/folder-destination";
import { chosenGlobs } from "../move/globs";
import { withTopLevel } from "../move/headings";
import { isHeading, titleOf } from "../move/outline";
import { nameForPage, pageDestination, pointerTo, purposeOf } from "../move/page-destination";
import { passageOf, remainderOf } from "../move/passage";
import { isForOtherTools, relocate, type Move } from "../move/relocate";
import { nameForRule, pathOfRule, ruleDestination, rulesToJoin, scopeKey } from "../move/rule-destination";
import { descriptionForSkill, nameForSkill, skillDestination } from "../move/skill-destination";
import type { Source } from "../move/source";
import { asOwnFile, subjectOfTitle } from "../move/titles";
import { defaultOf } from "../refactor";
import { moveImport, scopeInPlace } from "./launch-moves";
import { scopeQuestionFor } from "./proposals";
import type { Choice, MovableText, SplitDestination } from "./row";
import { stemOfName, withSharedNames } from "./shared-names";

type Batch = [Choice, ...Choice[]];

/** For frontmatter, and the headings that are carried along. */
const MARGIN_LINES = 12;
const MIN_PAGE_LINES = 20;

/** One move that is refused does not hold up the others. Gives the reason for each that is. */
export function makeMoves(draft: Draft, chosen: readonly Choice[]): Map<MovableText, Refused> {
  const choices = withSharedNames(
    draft,
    chosen.map((choice) => withGlobs(draft, choice)),
  );
  const refusals = new Map<MovableText, Refused>();
  const attempt = (into: Draft, some: readonly Choice[]): Refused | undefined => {
    try {
      into.andThen((next) => moveFromOneFile(next, some));
      return undefined;
    } catch (error) {
      if (error instanceof Refused) return error;
      throw error;
    }
  };
  // By halves, since each try loads the whole project.
  const blame = (some: readonly Choice[], refusal = attempt(new Draft(draft.after()), some)): void => {
    if (!refusal) return;
    const choice = only(some);
    if (choice) return void refusals.set(choice.row, refusal);
    const half = Math.ceil(some.length / 2);
    for (const part of [some.slice(0, half), some.slice(half)]) blame(part);
  };
  const ofText = choices.filter((choice) => !isOfWholeFile(choice));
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

/** Such a move edits the files that import its own, and so it waits until their text has moved. */
const isOfWholeFile = ({ row, to }: Choice): boolean => row.unit === "import" || (row.unit === "file" && to === "rule");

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
  // A heading that leaves the file stays in the first new one.
  const isKnown = (title: string) => titles.size === titles.add(title).size;
  const moves = batchesOf(sections, draft.before.config.budgets.fileLines - MARGIN_LINES).map((batch): Move => {
    const pieces = batch.flatMap(({ row }) => row.source.pieces).sort((a, b) => a.index - b.index);
    const to = destinationOf(draft, batch, { ...source, pieces }, takenBy(batch[0].to));
    return { pieces, to: { ...to, adapt: (text) => asOwnFile(to.adapt?.(text) ?? text, isKnown) } };
  });
  if (moves.length > 0) relocate(draft, source, moves);
}

/**
 * The moves of each new file, within the budget. Those with one scope share a rule, and those of one top section a page.
 * What would make only a short page shares one.
 */
function batchesOf(choices: readonly Choice[], budget: number): Batch[] {
  const topOf = ({ row }: Choice) => enclosingSections(row.section).findLast(({ level }) => level > 1) ?? row;
  const pages = groupBy(
    choices.filter(({ to }) => to === "doc"),
    topOf,
  );
  const keyOf = (choice: Choice) => {
    const { row, to, globs = [], name, description } = choice;
    if (name !== undefined) return `${to} ${name}`;
    if (to === "doc" && description !== undefined) return `for ${description}`;
    if (to !== "doc") return to === "rule" ? scopeKey(RulePaths.of(globs)) : row;
    const isShort = sum(pages.get(topOf(choice)) ?? [], (other) => other.row.size.lines) < MIN_PAGE_LINES;
    return isShort && row.purpose !== "task" && row.purpose !== "trouble" ? "short" : topOf(choice);
  };
  return [...groupBy(choices, keyOf).values()].flatMap((alike) => {
    const batches: Batch[] = [];
    for (const choice of alike) {
      const last = batches.at(-1);
      const fits =
        last && (choice.name !== undefined || sum([...last, choice], ({ row }) => row.size.lines + 2) <= budget);
      if (fits) last.push(choice);
      else batches.push([choice]);
    }
    return batches;
  });
}

/** Adds the name that it chooses to `taken`. */
function destinationOf(draft: Draft, batch: Batch, source: Source, taken: Set<string>): Destination {
  const { before: snapshot } = draft;
  const [{ row, to, name }] = batch;
  const description = joined(batch.flatMap((choice) => choice.description ?? []));
  const { document } = source.file;
  const around = enclosingSections(row.section).find((section) =>
    batch.every((other) => contains(section, other.row.section ?? section)),
  );
  const shared = around && around.heading !== titleOf(document)?.block ? around.title : undefined;
  if (to === "rule") return ruleFor(draft, batch, source, shared, taken);
  if (to === "skill") {
    const text = description ?? joined(batch.map((choice) => descriptionForSkill(choice.row.source))) ?? "";
    return skillDestination(draft, source, name ?? claimed(nameForSkill(snapshot, source, taken), taken), text);
  }
  const isSecond = shared !== undefined && taken.has(ruleStemOf(subjectOfTitle(shared)));
  const isMixed = batch.length > 1 && (!around || around.level === 1);
  const heading = isMixed ? (phrased(document, "notes") ?? row.title) : isSecond ? row.title : (shared ?? row.title);
  const title = maskFor(document).over(heading);
  const purpose = only(unique(batch.map((other) => other.row.purpose))) ?? purposeOf(title) ?? "reference";
  const captions = unique(batch.flatMap((other) => other.row.caption ?? []));
  const when = description ?? [...captions, phrased(document, purpose) ?? ""].join(" ");
  const covers = isMixed ? unique(batch.map((other) => other.row.title)) : undefined;
  const page = pageDestination(
    snapshot,
    source,
    name ?? claimed(nameForPage(snapshot, source, title, taken), taken),
    title,
    when,
    covers,
  );
  const titled = (text: string) => `# ${title}${lineBreakOf(text).repeat(2)}${withTopLevel(text, 2)}`;
  return isMixed ? { ...page, adapt: titled } : page;
}

function claimed(name: string, taken: Set<string>): string {
  taken.add(name);
  return name;
}

/** Each row's occasion must be told, or Claude would not look for that row's text. */
const joined = (descriptions: readonly string[]): string | undefined =>
  descriptions.length > 0 ? unique(descriptions).join(" ") : undefined;

function ruleFor(
  draft: Draft,
  batch: Batch,
  source: Source,
  shared: string | undefined,
  taken: Set<string>,
): Destination {
  const { before: snapshot } = draft;
  const [{ row, globs: typed, name: given }] = batch;
  const globs = chosenGlobs(draft, source, { paths: typed });
  const heading = shared && !taken.has(ruleStemOf(subjectOfTitle(shared))) ? shared : row.title;
  const title = maskFor(source.file.document).over(heading);
  const name =
    given ??
    claimed(
      rulesToJoin(snapshot, source, globs).find((rule) => !taken.has(rule)) ??
        nameForRule(snapshot, source, title, globs, taken),
      taken,
    );
  const nested =
    isWithheld(snapshot, pathOfRule(source, name), source.audience) && folderFileFor(snapshot, source, globs);
  const scope = listed(globs.map((glob) => code(glob)));
  if (nested) draft.note(`Git would ignore a new rule, so the text for ${scope} goes to ${draft.name(nested.path)}.`);
  const to = nested || ruleDestination(snapshot, source, name, globs);
  // Other tools know no rules, and can follow a link.
  const when = phrased(source.file.document, "rules", globs.map((glob) => `\`${glob}\``).join(", ")) ?? scope;
  const pointer = isForOtherTools(snapshot, source.file.path)
    ? pointerTo(source.file.path, to.path, title, when)
    : undefined;
  return { ...to, pointer };
}
