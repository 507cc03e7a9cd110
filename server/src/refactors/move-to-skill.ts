import { touches } from "../base/span";
import { proceduresIn } from "../semantics/procedures";
import type { Snapshot } from "../snapshot/snapshot";
import { isNumbered } from "../syntax/block";
import { Draft } from "./move/draft";
import { introducersOf } from "./move/outline";
import { relocate } from "./move/relocate";
import { piecesAt } from "./move/selection";
import {
  descriptionForSkill,
  entryLengthOf,
  roomForSkills,
  skillDestination,
  skillQuestions,
} from "./move/skill-destination";
import { availabilityAt, sourceAt, type Source } from "./move/source";
import { textAnswer, type Refactor, type Target } from "./refactor";

export const moveToSkill: Refactor = {
  id: "move-to-skill",
  title: "Move to a skill",
  kind: "move",

  availability: (target, snapshot) => availabilityAt(target, snapshot),

  questions: (target, snapshot, answers) => skillQuestions(snapshot, procedureAt(target, snapshot), answers),

  plan(target, snapshot, answers) {
    const source = procedureAt(target, snapshot);
    const draft = new Draft(snapshot);
    const name = textAnswer(answers, "name");
    const description = textAnswer(answers, "description") || descriptionForSkill(source);
    const to = skillDestination(draft, source, name, description);
    relocate(draft, source, [{ pieces: source.pieces, to }]);
    if (entryLengthOf(name, description) > roomForSkills(snapshot)) {
      draft.warn(
        "The list of skills is full, so Claude may get this one's name without its description. A page has no such limit.",
      );
    }
    draft.note("Only the skill's description loads now. Claude reads the rest when it uses the skill.");
    return draft.plan(this.title);
  },
};

/** One step is no skill, so a cursor in a step means all the steps. */
function procedureAt(target: Target, snapshot: Snapshot): Source {
  const source = sourceAt(target, snapshot);
  const [first] = source.pieces;
  if (target.span.start < target.span.end || first?.block.kind !== "item") return source;
  const { document } = source.file;
  const procedure = proceduresIn(document).find((steps) => touches(steps, first.block.start));
  if (procedure) return { ...source, pieces: piecesAt(document, procedure.whole) };
  const list = [first, ...introducersOf(first)].findLast(({ block }) => block.kind === "item")?.block.parent;
  return list && isNumbered(list) ? { ...source, pieces: piecesAt(document, list) } : source;
}
