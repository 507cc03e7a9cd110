import { proposeScopeWithinOwnFolder } from "../semantics/scope/own-folder";
import { Draft } from "./move/draft";
import { chosenGlobs } from "./move/globs";
import { outlineOf } from "./move/outline";
import { relocate } from "./move/relocate";
import { ruleDestination, ruleQuestions } from "./move/rule-destination";
import { spanOfPieces } from "./move/selection";
import { availabilityAt, headingOf, sourceAt, type Source } from "./move/source";
import { textAnswer, type Refactor } from "./refactor";
import { scopeRule } from "./scope-rule";

/** All of a rule without `paths` needs no new file, only those. */
const isWholeRule = ({ file, paths, pieces }: Source): boolean =>
  file.kind === "rule" && !paths && pieces.length === outlineOf(file.document).length;

export const moveToRule: Refactor = {
  id: "move-to-rule",
  title: "Move to a path-scoped rule",
  kind: "move",

  availability: (target, snapshot) => availabilityAt(target, snapshot),

  questions(target, snapshot, answers) {
    const source = sourceAt(target, snapshot);
    if (isWholeRule(source)) return scopeRule.questions(target, snapshot, answers);
    const proposal = proposeScopeWithinOwnFolder(snapshot, source.file, spanOfPieces(source.pieces));
    return ruleQuestions(snapshot, source, headingOf(source), proposal, answers);
  },

  plan(target, snapshot, answers) {
    const source = sourceAt(target, snapshot);
    if (isWholeRule(source) && answers.name === undefined) return scopeRule.plan(target, snapshot, answers);
    const draft = new Draft(snapshot);
    const to = ruleDestination(snapshot, source, textAnswer(answers, "name"), chosenGlobs(draft, source, answers));
    relocate(draft, source, [{ pieces: source.pieces, to }]);
    if (to.audience === "personal") draft.note(`The text is personal, so git ignores ${draft.name(to.path)}.`);
    return draft.plan(this.title);
  },
};
