/** When a line of a memory file was written, as far as git knows. */
import type { Span } from "../base/span";
import { code } from "../base/wording";
import { commitName, type Removal } from "../evidence/history";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";

export function commitOfLine(snapshot: Snapshot, { path, document }: MemoryFile, { start }: Span): string | undefined {
  const [file, lines] = [snapshot.inProject(path), document.lines()];
  return file === undefined ? undefined : snapshot.evidence.history.commitOf(file, lines.textOf(lines.lineAt(start)));
}

/** If so, it was about what that commit changed, and cannot be telling of the change. This holds in any language. */
export const wasWrittenBefore = (snapshot: Snapshot, file: MemoryFile, span: Span, commit: string): boolean =>
  snapshot.evidence.history.isOlder(commitOfLine(snapshot, file, span), commit);

/** Whether git proves that what a line named when it was written is the removal's successor today. */
export function followsRename(snapshot: Snapshot, file: MemoryFile, span: Span, removal: Removal | undefined): boolean {
  if (removal?.successor === undefined) return false;
  const { evidence, index } = snapshot;
  const written = commitOfLine(snapshot, file, span);
  return written !== undefined && evidence.history.renamedSince(written, removal.path, index) === removal.successor;
}

/** "which commit 3f2a1c9 moved to `x`". */
export const whatHappened = ({ commit }: Pick<Removal, "commit">, successor?: string): string =>
  `which ${commitName(commit)} ${successor === undefined ? "removed" : `moved to ${code(successor)}`}`;
