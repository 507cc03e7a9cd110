/** An edit of generated text is lost when its tool next runs, so no plan makes one. */
import type { Span } from "../base/span";
import { code } from "../base/wording";
import type { Snapshot } from "../snapshot/snapshot";
import { parseDocument } from "../syntax/document";
import { generatedAt, type Generated } from "../syntax/generated";
import { textOf } from "../workspace/workspace";
import { Refused, type Plan, type TextEdit } from "./plan";
import type { PlanBuilder } from "./plan-builder";

export const generatedIn = ({ workspace }: Snapshot, path: string, span: Span): Generated | undefined =>
  generatedAt(parseDocument(textOf(workspace, path) ?? ""), span);

/** Throws `Refused` if the plan edits or deletes generated text. */
export function requireHandKept(snapshot: Snapshot, plan: Plan): void {
  for (const change of plan.changes) {
    if (!("before" in change)) continue;
    const { path, before } = change;
    for (const span of change.kind === "edit" ? change.edits : [{ start: 0, end: before.length }]) {
      const generated = generatedAt(parseDocument(before), span);
      if (generated)
        throw new Refused(
          `${describe(snapshot, path, generated)}, so an edit would be overwritten. ${adviceOn(generated)}`,
        );
    }
  }
}

/** For a plan that is of use without some of its edits: drops those of generated text, and says so in the plan. */
export function handKeptOnly(
  plan: PlanBuilder,
  snapshot: Snapshot,
  path: string,
  edits: readonly TextEdit[],
): TextEdit[] {
  return edits.filter((edit) => {
    const generated = generatedIn(snapshot, path, edit);
    if (generated)
      plan.preview().note(`${describe(snapshot, path, generated)}, so it is left as it is. ${adviceOn(generated)}`);
    return !generated;
  });
}

function describe(snapshot: Snapshot, path: string, { start, end, tool }: Generated): string {
  const isWhole = end - start === textOf(snapshot.workspace, path)?.length;
  return `${isWhole ? "" : "A marked part of "}${code(snapshot.label(path))} is generated${tool ? ` by ${code(tool)}` : ""}`;
}

const adviceOn = ({ source }: Generated): string =>
  `Edit its source${source ? `, ${code(source)},` : ""} and generate it again.`;
