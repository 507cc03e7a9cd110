import type { Plan } from "../../edits/plan";
import type { PlanBuilder } from "../../edits/plan-builder";

/** Notes tell what an edit will do, so a plan that finds all in place says only that. */
export function conclude(builder: PlanBuilder, title: string): Plan {
  const plan = builder.build(title);
  return plan.changes.length > 0 ? plan : { ...plan, notes: ["This is already in place."], needsPreview: false };
}
