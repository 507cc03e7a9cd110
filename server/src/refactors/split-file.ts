import { only, sum } from "../base/collections";
import { countLines } from "../base/line-index";
import { join } from "../base/paths";
import { textAt } from "../base/span";
import { code, counted, grouped, listed } from "../base/wording";
import { Refused } from "../edits/plan";
import { RulePaths } from "../loading/rule-paths";
import { estimateTokens, sentTextOf } from "../loading/sent-text";
import type { Option } from "../protocol";
import { obstacleIn } from "../semantics/scope/reach";
import type { Snapshot } from "../snapshot/snapshot";
import { parseDocument } from "../syntax/document";
import { isWithheld, type Destination } from "./move/destination";
import { Draft } from "./move/draft";
import { fileForFolder } from "./move/folder-destination";
import { matchesOf } from "./move/globs";
import { originOf, type Origin } from "./move/origin";
import { relocate, type Move } from "./move/relocate";
import { nameForRule, pathOfRule, ruleDestination } from "./move/rule-destination";
import { descriptionForSkill, nameForSkill, skillDestination } from "./move/skill-destination";
import { memoryFileOf } from "./move/source";
import { batchesOf, splitMovesOf, topSectionsOf, type SplitMove } from "./move/split-moves";
import { listAnswer, type Refactor } from "./refactor";

const MAX_TITLES = 6;
const WHOLE_FOLDER = /^(.+)\/\*\*(?:\/\*)?$/;

export const splitFile: Refactor = {
  id: "split-file",
  title: "Split this file",
  kind: "move",

  availability({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    return file && !obstacleIn(snapshot, file) && topSectionsOf(file.document).length > 1 ? "available" : "hidden";
  },

  questions(target, snapshot) {
    const origin = originOf(snapshot, memoryFileOf(target, snapshot));
    const options = splitMovesOf(snapshot, origin).map((move) => optionFor(snapshot, move));
    const prompt = `Which sections should move? ~${grouped(launchTokens(snapshot))} tokens load at launch now.`;
    return options.length === 0 ? [] : [{ key: "moves", kind: "many", prompt, options }];
  },

  plan(target, snapshot, answers) {
    const origin = originOf(snapshot, memoryFileOf(target, snapshot));
    const offered = splitMovesOf(snapshot, origin);
    const ids = new Set(listAnswer(answers, "moves"));
    const ticked = offered.filter(({ id }) => ids.has(id));
    const { draft, made } = draftOfMost(snapshot, origin, ticked);
    const { path } = origin.file;
    const over = sentTextOf(parseDocument(draft.read(path) ?? "")).lines() - snapshot.config.budgets.fileLines;
    const unticked = offered.flatMap(({ id, section }) => (ids.has(id) ? [] : section));
    const advice = unticked.length > 0 ? ` These may have a better place: ${titlesOf(unticked)}.` : "";
    if (made.length === 0) {
      const sentence = `No section of ${draft.name(path)} is plainly about one part of the tree, so nothing was moved.${advice}`;
      if (over > 0) throw new Refused(sentence);
      draft.note(sentence);
      return draft.plan(this.title);
    }

    draft.warn(
      `Launch tokens: ~${grouped(launchTokens(snapshot))} before, ~${grouped(launchTokens(draft.after()))} after.`,
    );
    const chosen = new Set(ticked.map(({ section }) => section));
    const left = topSectionsOf(origin.file.document).filter((top) => !chosen.has(top));
    if (left.length > 0) draft.note(`Left in place, as not plainly about one part of the tree: ${titlesOf(left)}.`);
    if (over > 0) draft.note(`${draft.name(path)} is still ${counted(over, "line")} over its budget.${advice}`);
    return draft.plan(this.title);
  },
};

const launchTokens = (snapshot: Snapshot): number =>
  sum(snapshot.loader.atLaunch().entries, (entry) => snapshot.sentOf(entry).tokens());

function titlesOf(sections: readonly { readonly title: string }[]): string {
  const titles = sections.slice(0, MAX_TITLES).map(({ title }) => code(title.replaceAll("`", ""), 40));
  return listed(sections.length > MAX_TITLES ? [...titles, `${sections.length - MAX_TITLES} more`] : titles);
}

function optionFor(snapshot: Snapshot, { id, section, source, globs, isSure }: SplitMove): Option {
  const text = textAt(source.file.document.text, section);
  const files = matchesOf(snapshot, source.folder, RulePaths.of(globs))?.length ?? 0;
  const nested = folderInsteadOfRule(snapshot, source, nameForRule(snapshot, source, section.title, globs), globs);
  const place = nested ? snapshot.label(nested.path) : `a rule for ${listed(globs)}`;
  return {
    value: id,
    label: section.title,
    description: `${counted(countLines(text), "line")}, ~${grouped(estimateTokens(text))} tokens`,
    detail: globs.length > 0 ? `To ${place} (${counted(files, "file")})` : "To a skill",
    picked: isSure,
  };
}

/** One move that is refused does not hold up the others. */
function draftOfMost(snapshot: Snapshot, origin: Origin, moves: readonly SplitMove[]) {
  const attempt = (some: readonly SplitMove[]): Draft | Refused => {
    try {
      return draftOf(snapshot, origin, some);
    } catch (error) {
      if (error instanceof Refused) return error;
      throw error;
    }
  };
  const all = attempt(moves);
  if (all instanceof Draft) return { draft: all, made: moves };
  // By halves, since each try loads the whole project.
  const refusals = new Map<SplitMove, Refused>();
  const blame = (some: readonly SplitMove[], outcome: Draft | Refused): void => {
    if (outcome instanceof Draft) return;
    const move = only(some);
    if (move) return void refusals.set(move, outcome);
    const half = Math.ceil(some.length / 2);
    for (const part of [some.slice(0, half), some.slice(half)]) blame(part, attempt(part));
  };
  blame(moves, all);
  const made = moves.filter((move) => !refusals.has(move));
  if (made.length === 0) throw all;
  const draft = draftOf(snapshot, origin, made);
  for (const [{ section }, { message }] of refusals) draft.note(`${titlesOf([section])} stays. ${message}`);
  return { draft, made };
}

function draftOf(snapshot: Snapshot, origin: Origin, moves: readonly SplitMove[]): Draft {
  const draft = new Draft(snapshot);
  const names = new Set<string>();
  const placed = batchesOf(moves, snapshot.config.budgets.fileLines).map(([first, ...others]): Move => {
    const { section, source, globs } = first;
    const pieces = [first, ...others].flatMap((move) => move.source.pieces);
    // Several sections are named for the one around them all, or else for their scope.
    const isShared = others.every((other) => other.section.parent === section.parent) && section.level > 2;
    const title = others.length === 0 ? section.title : isShared ? (section.parent?.title ?? "") : "";
    const name =
      globs.length > 0 ? nameForRule(snapshot, origin, title, globs, names) : nameForSkill(snapshot, source, names);
    names.add(name);
    if (globs.length === 0) return { pieces, to: skillDestination(draft, source, name, descriptionForSkill(source)) };
    const nested = folderInsteadOfRule(snapshot, origin, name, globs);
    if (nested)
      draft.note(
        `Git would ignore a new rule, so the text for ${listed(globs.map((glob) => code(glob)))} goes to ${draft.name(nested.path)}.`,
      );
    return { pieces, to: nested ?? ruleDestination(snapshot, origin, name, globs) };
  });
  if (placed.length > 0) relocate(draft, origin, placed);
  return draft;
}

/** Where git would ignore the rule and its scope is all of one folder, that folder's file loads for the same files. */
function folderInsteadOfRule(
  snapshot: Snapshot,
  origin: Origin,
  name: string,
  globs: readonly string[],
): Destination | undefined {
  const escaped = WHOLE_FOLDER.exec(only(globs) ?? "")?.[1];
  if (!escaped || origin.paths || !isWithheld(snapshot, pathOfRule(origin, name), origin.audience)) return undefined;
  const folder = join(origin.folder, escaped.replace(/\\(.)/g, "$1"));
  const to = snapshot.workspace.kindOf(folder) === "folder" ? fileForFolder(snapshot, folder, "team") : undefined;
  return to && !isWithheld(snapshot, to.path, "team") ? to : undefined;
}
