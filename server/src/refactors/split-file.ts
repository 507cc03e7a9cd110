import { counted, grouped, listed } from "../base/wording";
import { RulePaths } from "../loading/rule-paths";
import type { Answers, Budget, Option, Size } from "../protocol";
import { obstacleIn } from "../semantics/scope/reach";
import type { Snapshot } from "../snapshot/snapshot";
import { matchesOf } from "./move/globs";
import { memoryFileOf } from "./move/source";
import { listAnswer, textAnswer, type Refactor, type Target } from "./refactor";
import { ruleStandInFor, scopeQuestionFor } from "./split/proposals";
import { labelOfRow, PLACES, savingOf, type Choice, type SplitDestination } from "./split/row";
import { shownRow, split } from "./split/split";
import { filePlanOf, launchPlanOf, SPLIT_TITLES, type PlannedRow, type SplitPlan } from "./split/split-plan";

const PLACE_NAMES: Record<SplitDestination, string> = {
  rule: "a rule",
  nested: "a folder's CLAUDE.md",
  skill: "a skill",
  doc: "a page under docs/",
  delete: "nowhere",
};

/** The answer `moves` has a row's id for each move, with `>` and a place after it if it is redirected. */
export const splitFile = splitting({
  id: "split-file",
  title: SPLIT_TITLES.file,
  availability({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    return file && !obstacleIn(snapshot, file) && file.document.sections().length > 1 ? "available" : "hidden";
  },
  planAt: (target, snapshot) => filePlanOf(snapshot)(memoryFileOf(target, snapshot)),
});

/** The fix for `context-budget`, and so in no menu. */
export const splitLaunch = splitting({
  id: "split-launch",
  title: SPLIT_TITLES.launch,
  availability: () => "hidden",
  planAt: (_, snapshot) => launchPlanOf(snapshot),
});

interface Splitting extends Pick<Refactor, "id" | "title" | "availability"> {
  planAt(target: Target, snapshot: Snapshot): SplitPlan;
}

function splitting(what: Splitting): Refactor & Splitting {
  return {
    ...what,
    kind: "move",

    questions(target, snapshot, answers) {
      const plan = what.planAt(target, snapshot);
      const before = plan.sizeIn(snapshot);
      const unit = before.tokens > plan.budget.tokens ? "tokens" : "lines";
      const options = plan.rows.flatMap((row) => optionFor(snapshot, row, unit) ?? []);
      if (options.length === 0) return [];
      const budget: Budget = { now: before[unit], limit: plan.budget[unit], unit };
      const unscoped = choicesIn(plan, { moves: answers.moves }).filter(({ to, globs }) => to === "rule" && !globs);
      return [
        { key: "moves", kind: "many", prompt: "Which sections should move?", options, budget },
        ...unscoped.map(({ row, id }) => ({
          ...scopeQuestionFor(snapshot, row.source),
          key: `paths:${id}`,
          prompt: `For which files should ${shownRow(row)} load?`,
        })),
      ];
    },

    plan(target, snapshot, answers) {
      const plan = what.planAt(target, snapshot);
      return split(snapshot, plan, choicesIn(plan, answers));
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

/** Undefined for a row that can go nowhere. */
function optionFor(snapshot: Snapshot, row: PlannedRow, unit: keyof Size): Option | undefined {
  const going = (to: SplitDestination): Option => {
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
      label: labelOfRow(row),
      description: `saves ${counted(lines, "line")}, ~${grouped(tokens)} tokens`,
      detail: `${advice}To ${row.unit === "import" ? "a link" : nested ? snapshot.label(nested.path) : place}${to === row.to ? `: ${row.evidence}` : ""}`,
      saving: savingOf(row, to)[unit],
    };
  };
  const first = row.to ?? (row.places.includes("doc") ? "doc" : row.places[0]);
  if (!first) return undefined;
  const redirects = row.places.filter((place) => place !== first).map(going);
  return { ...going(first), picked: row.isTicked ?? false, redirects };
}
