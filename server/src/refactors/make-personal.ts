import { Refused } from "../edits/plan";
import { counterpartOf } from "./move/audience";
import { Draft } from "./move/draft";
import { relocate } from "./move/relocate";
import { availabilityAt, sourceAt } from "./move/source";
import type { Refactor } from "./refactor";

export const makePersonal: Refactor = {
  id: "make-personal",
  title: "Move to my personal instructions",
  kind: "move",

  availability: (target, snapshot) =>
    availabilityAt(target, snapshot, ({ audience }) => (audience === "team" ? "available" : "hidden")),

  questions: () => [],

  plan(target, snapshot) {
    const source = sourceAt(target, snapshot);
    if (source.audience === "user") throw new Refused("This text is personal already.");
    const draft = new Draft(snapshot);
    relocate(draft, source, [{ pieces: source.pieces, to: counterpartOf(snapshot, source, "personal") }]);
    return draft.plan(this.title);
  },
};
