import { warn } from "../messages";
import { accepted } from "../refusal";
import type { Server } from "../server";
import { changesOf } from "./changes";
import type { Rename } from "./undo/editor";
import type { RefactorHistory } from "./undo/history";

/** Before a rename in the explorer: has imports, globs and links follow it, and says what cannot. */
export async function followRename(files: Rename[], server: Server, history: RefactorHistory): Promise<void> {
  // A plan that renames a file already holds the edits that go with it.
  if (history.isRenaming) return;
  const answer = await server.request("rulelens/renamePlan", { files, links: true });
  if (!answer) return;
  const { plan } = accepted(answer);
  if (plan.notes.length > 0) void warn(plan.notes.join(" "), "OK");
  if (plan.changes.some(({ kind }) => kind !== "rename")) history.applyOnRename(await changesOf(plan));
}
