import { obstacleIn } from "../semantics/scope/reach";
import type { Snapshot } from "../snapshot/snapshot";
import { memoryFileOf } from "./move/source";
import type { Refactor, Target } from "./refactor";
import { choicesIn, splitQuestions } from "./split/questions";
import { split } from "./split/split";
import { filePlanOf, launchPlanOf, SPLIT_TITLES, type SplitPlan } from "./split/split-plan";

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

    questions: (target, snapshot, answers) => splitQuestions(snapshot, what.planAt(target, snapshot), answers),

    plan(target, snapshot, answers) {
      const plan = what.planAt(target, snapshot);
      return split(snapshot, plan, choicesIn(plan, answers));
    },
  };
}
