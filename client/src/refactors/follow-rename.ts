import { workspace } from "vscode";
import { accepted, warn } from "../messages";
import type { Server } from "../server";
import { OpenedPlan } from "./opened-plan";
import type { RefactorHistory } from "./undo/history";
import type { Rename } from "./undo/refactoring";

/** Before a rename in the explorer: has imports, globs and links follow it, and says what cannot. */
export async function followRename(renames: readonly Rename[], server: Server, history: RefactorHistory) {
  // A plan that renames a file already holds the edits that go with it.
  if (history.isRenaming) return;
  const answer = await server.request("rulelens/renamePlan", {
    files: renames.map(({ oldUri, newUri }) => ({ oldUri: oldUri.toString(), newUri: newUri.toString() })),
    links: workspace.getConfiguration("markdown").get<string>("updateLinksOnFileMove.enabled", "never") === "never",
  });
  if (!answer) return;
  const { plan } = accepted(answer);
  if (plan.notes.length > 0) void warn(plan.notes.join(" "), "OK");
  if (plan.changes.some(({ kind }) => kind !== "rename")) history.applyOnRename(await OpenedPlan.open(plan));
}
