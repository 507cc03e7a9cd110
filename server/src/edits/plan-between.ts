import { diffLines } from "diff";
import type { Snapshot } from "../snapshot/snapshot";
import type { TextChanges } from "../workspace/overlay-workspace";
import { textOf } from "../workspace/workspace";
import type { Plan, TextEdit } from "./plan";
import { PlanBuilder } from "./plan-builder";

/** The plan that turns a snapshot's files into these texts: the sum of steps that were taken on overlays. */
export function planBetween(snapshot: Snapshot, texts: TextChanges, title: string): Plan {
  const builder = new PlanBuilder(snapshot);
  for (const [path, text] of texts) {
    const before = textOf(snapshot.workspace, path);
    if (text === null) builder.delete(path);
    else if (before === undefined) builder.create(path, text);
    else for (const edit of editsBetween(before, text)) builder.replaceExactly(path, edit);
  }
  return builder.build(title);
}

function editsBetween(before: string, after: string): TextEdit[] {
  const parts = diffLines(before, after, { maxEditLength: 2000 });
  if (!parts) return [{ start: 0, end: before.length, text: after }];
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const adjoining = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      edits.push({ start: adjoining?.start ?? offset, end, text: (adjoining?.text ?? "") + (added ? value : "") });
    }
    offset = end;
  }
  return edits;
}
