import { groupBy, sum } from "../base/collections";
import { code, counted, grouped, listed } from "../base/wording";
import { Refused } from "../edits/plan";
import { RulePaths } from "../loading/rule-paths";
import { sentTextOf } from "../loading/sent-text";
import type { Answers, Budget, Option, Size } from "../protocol";
import { launchTokensOf, projectLaunchEntries, sizeOfEntries } from "../semantics/launch-cost";
import { obstacleIn } from "../semantics/scope/reach";
import { proposeScope } from "../semantics/scope/scope-proposal";
import { Snapshot } from "../snapshot/snapshot";
import { parseDocument } from "../syntax/document";
import { textOf } from "../workspace/workspace";
import { Draft } from "./move/draft";
import { globsQuestion, matchesOf } from "./move/globs";
import { spanOfPieces } from "./move/selection";
import { memoryFileOf } from "./move/source";
import { listAnswer, textAnswer, type Refactor, type Target } from "./refactor";
import { makeMoves } from "./split/make-moves";
import { PLACES, type Choice, type Place, type Row } from "./split/row";
import { ruleStandInFor } from "./split/section-rows";
import { filePlanOf, launchPlanOf, savingOf, type PlannedRow, type SplitPlan } from "./split/split-plan";

const MAX_TITLES = 6;
const PLACE_NAMES: Record<Place, string> = { rule: "a rule", skill: "a skill", doc: "a page under docs/" };

/** The answer `moves` has a row's id for each move, with `>` and a place after it if it is redirected. */
export const splitFile = splitting({
  id: "split-file",
  title: "Split this file",
  availability({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    return file && !obstacleIn(snapshot, file) && file.document.sections().length > 1 ? "available" : "hidden";
  },
  planAt: (target, snapshot) => filePlanOf(snapshot)(memoryFileOf(target, snapshot)),
  sizeAt({ path }, snapshot) {
    const sent = sentTextOf(parseDocument(textOf(snapshot.workspace, path) ?? ""));
    return { lines: sent.lines(), tokens: sent.tokens() };
  },
  subjectAt: ({ path }, snapshot) => code(snapshot.label(path)),
});

/** The fix for `context-budget`, and so in no menu. */
export const splitLaunch = splitting({
  id: "split-launch",
  title: "Bring the launch within its budget",
  availability: () => "hidden",
  planAt: (_, snapshot) => launchPlanOf(snapshot),
  sizeAt: (_, snapshot) => sizeOfEntries(snapshot, projectLaunchEntries(snapshot)),
  subjectAt: () => "The launch",
});

interface Splitting extends Pick<Refactor, "id" | "title" | "availability"> {
  planAt(target: Target, snapshot: Snapshot): SplitPlan;
  sizeAt(target: Target, snapshot: Snapshot): Size;
  subjectAt(target: Target, snapshot: Snapshot): string;
}

function splitting(what: Splitting): Refactor & Splitting {
  return {
    ...what,
    kind: "move",

    questions(target, snapshot, answers) {
      const plan = what.planAt(target, snapshot);
      if (plan.rows.length === 0) return [];
      const unit = plan.before.tokens > plan.budget.tokens ? "tokens" : "lines";
      const options = plan.rows.map((row) => optionFor(snapshot, row, unit));
      const budget: Budget = { now: plan.before[unit], limit: plan.budget[unit], unit };
      const unscoped = choicesIn(plan, { moves: answers.moves }).filter(({ to, globs }) => to === "rule" && !globs);
      return [
        { key: "moves", kind: "many", prompt: "Which sections should move?", options, budget },
        ...unscoped.map(({ row: { source, title }, id }) => ({
          ...globsQuestion(snapshot, source, proposeScope(snapshot, source.file, spanOfPieces(source.pieces))),
          key: `paths:${id}`,
          prompt: `For which files should ${titlesOf([{ title }])} load?`,
        })),
      ];
    },

    plan(target, snapshot, answers) {
      const plan = what.planAt(target, snapshot);
      const choices = choicesIn(plan, answers);
      const draft = new Draft(snapshot);
      const refusals = makeMoves(draft, choices);
      const [refusal] = refusals.values();
      if (refusal && refusals.size === choices.length) throw refusal;
      for (const [row, { message }] of refusals) draft.note(`${titlesOf([row])} stays. ${message}`);

      const after = draft.after();
      const left = plan.rows.filter((row) => choices.every((choice) => choice.row !== row));
      const shortfall = shortfallOf(what.sizeAt(target, after), plan.budget, left);
      const verdict = shortfall && `${what.subjectAt(target, snapshot)} is still ${shortfall}`;
      if (choices.length === 0) {
        if (verdict) throw new Refused(`Nothing was moved. ${verdict}`);
        draft.note(
          `${what.subjectAt(target, snapshot)} is within its budget, and no section is plainly about one part of the tree.`,
        );
      } else {
        draft.warn(
          `Launch tokens: ~${grouped(launchTokensOf(snapshot))} before, ~${grouped(launchTokensOf(after))} after.`,
        );
        if (verdict) draft.note(verdict);
      }
      return draft.plan(what.title);
    },
  };
}

function choicesIn({ rows }: SplitPlan, answers: Answers): (Choice & { id: string })[] {
  const places = new Map(
    listAnswer(answers, "moves").map((value) => [value.replace(/>\w+$/, ""), />(\w+)$/.exec(value)?.[1]]),
  );
  return rows.flatMap((row) => {
    const { id } = row;
    if (!places.has(id)) return [];
    const to = PLACES.find((place) => place === places.get(id)) ?? row.to ?? "doc";
    const [name, description] = ["name", "description"].map((key) => textAnswer(answers, `${key}:${id}`) || undefined);
    const globs = answers[`paths:${id}`] === undefined ? row.globs : listAnswer(answers, `paths:${id}`);
    return { id, row, to, globs, name, description };
  });
}

function optionFor(snapshot: Snapshot, row: PlannedRow, unit: keyof Size): Option {
  const going = (to: Place): Option => {
    const { lines, tokens } = savingOf(row, to);
    const files = row.globs && matchesOf(snapshot, row.source.folder, RulePaths.of(row.globs));
    const place =
      to === "rule" && files
        ? `a rule for ${listed(row.globs ?? [])} (${counted(files.length, "file")})`
        : PLACE_NAMES[to];
    const nested = to === "rule" && row.globs && ruleStandInFor(snapshot, row.source, row.globs);
    const advice = row.to ? "" : `Best left here: ${row.evidence}. `;
    return {
      value: to === row.to ? row.id : `${row.id}>${to}`,
      label: row.title,
      description: `saves ${counted(lines, "line")}, ~${grouped(tokens)} tokens`,
      detail: `${advice}To ${row.unit === "import" ? "a link" : nested ? snapshot.label(nested.path) : place}${to === row.to ? `: ${row.evidence}` : ""}`,
      saving: savingOf(row, to)[unit],
    };
  };
  const first = row.to ?? "doc";
  const redirects = row.unit === "import" ? [] : PLACES.filter((place) => place !== first).map(going);
  return { ...going(first), picked: row.isTicked, redirects };
}

/** How far over the budget it is, and why the largest of the rest stay. */
function shortfallOf(size: Size, budget: Size, left: readonly Row[]): string | undefined {
  const [lines, tokens] = [size.lines - budget.lines, size.tokens - budget.tokens];
  if (lines <= 0 && tokens <= 0) return undefined;
  const linesOf = (rows: readonly Row[]) => sum(rows, (row) => row.size.lines);
  const reasons = [...groupBy(left, ({ to, evidence }) => (to ? "not chosen" : evidence))]
    .sort(([, a], [, b]) => linesOf(b) - linesOf(a))
    .slice(0, 3)
    .map(([reason, rows]) => ` ${titlesOf(rows.toSorted((a, b) => b.size.lines - a.size.lines))}: ${reason}.`);
  const over = lines > 0 ? counted(lines, "line") : `~${counted(tokens, "token")}`;
  return `${over} over its budget. To move more would bury what Claude always needs.${reasons.join("")}`;
}

function titlesOf(sections: readonly { readonly title: string }[]): string {
  const titles = sections.slice(0, MAX_TITLES).map(({ title }) => code(title.replaceAll("`", ""), 40));
  return listed(sections.length > MAX_TITLES ? [...titles, `${sections.length - MAX_TITLES} more`] : titles);
}
