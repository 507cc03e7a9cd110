import { Refused } from "../edits/plan";
import type { Snapshot } from "../snapshot/snapshot";
import { counterpartOf } from "./move/audience";
import { Draft } from "./move/draft";
import { relocate } from "./move/relocate";
import { availabilityAt, sourceAt } from "./move/source";
import { promoteMemory } from "./promote-memory";
import type { Refactor, Target } from "./refactor";

export const makeShared: Refactor = {
  id: "make-shared",
  title: "Share with the team",
  kind: "move",

  availability: (target, snapshot) =>
    availabilityAt(target, snapshot, ({ audience }) => (audience === "personal" ? "available" : "hidden")),

  questions: (target, snapshot, answers) =>
    isAutoMemory(target, snapshot) ? promoteMemory.questions(target, snapshot, answers) : [],

  plan(target, snapshot, answers) {
    if (isAutoMemory(target, snapshot)) return promoteMemory.plan(target, snapshot, answers);
    const source = sourceAt(target, snapshot);
    if (source.audience === "team") throw new Refused("This text is shared already.");
    if (source.audience === "user") {
      throw new Refused("This text loads in other projects too, and in a shared file it would load in this one alone.");
    }
    const draft = new Draft(snapshot);
    const to = counterpartOf(snapshot, source, "team");
    relocate(draft, source, [{ pieces: source.pieces, to }]);
    draft.warn(`Everyone who has the project can read ${draft.name(to.path)}. Check the text for anything private.`);
    return draft.plan(this.title);
  },
};

const isAutoMemory = ({ path }: Target, snapshot: Snapshot): boolean =>
  snapshot.memoryFileAt(path)?.scope === "auto-memory";
