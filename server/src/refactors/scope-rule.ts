import { code } from "../base/wording";
import { withPaths } from "../edits/paths-frontmatter";
import { Refused } from "../edits/plan";
import { rulePathsOf } from "../loading/rule-paths";
import type { Answers } from "../protocol";
import { proposeScope } from "../semantics/scope/scope-proposal";
import type { Snapshot } from "../snapshot/snapshot";
import { Draft } from "./move/draft";
import { chosenGlobs, globsQuestion } from "./move/globs";
import { originOf, type Origin } from "./move/origin";
import { memoryFileOf } from "./move/source";
import { requireOnDemand, tryLoading } from "./move/trial";
import type { Refactor, Target } from "./refactor";

export const scopeRule: Refactor = {
  id: "scope-rule",
  title: "Load this rule only for some files",
  kind: "rewrite",

  availability({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    return file?.kind === "rule" && file.scope !== "managed" && !rulePathsOf(file.document) ? "available" : "hidden";
  },

  questions(target, snapshot, answers) {
    const rule = ruleAt(target, snapshot);
    if (answers.paths !== undefined) chosenGlobs(new Draft(snapshot), rule, answers);
    const { bodyStart, text } = rule.file.document;
    return [globsQuestion(snapshot, rule, proposeScope(snapshot, rule.file, { start: bodyStart, end: text.length }))];
  },

  plan(target, snapshot, answers) {
    const draft = new Draft(snapshot);
    givePaths(draft, ruleAt(target, snapshot), answers);
    return draft.plan(this.title);
  },
};

/** Throws `Refused`. */
export function givePaths(draft: Draft, rule: Origin, answers: Answers): void {
  const { path, document } = rule.file;
  draft.write(path, withPaths(document, chosenGlobs(draft, rule, answers)));
  const after = draft.after();
  tryLoading(draft.before, after, { destinations: [path] });
  requireOnDemand(after, path, rule.folder, true);
}

/** New globs replace any that it has, so those are no limit. */
function ruleAt(target: Target, snapshot: Snapshot): Origin {
  const file = memoryFileOf(target, snapshot);
  if (file.kind !== "rule") {
    throw new Refused(`${code(snapshot.label(file.path))} is not a rule, and only a rule can have \`paths\`.`);
  }
  return { ...originOf(snapshot, file), paths: undefined };
}
