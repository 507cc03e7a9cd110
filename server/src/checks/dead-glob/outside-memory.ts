/** The globs of skills and of other agents' rules. Each agent matches in its own way, so only a path that history shows going counts. */
import { join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import type { Facts } from "../../evidence/facts";
import { whatHappened } from "../../evidence/removals";
import { authorshipQuery, removalQuery, wasWrittenBefore } from "../../references/line-history";
import { scopeGlobsOf } from "../../semantics/globs/scope-globs";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Finding } from "../check";
import { findDeadGlobs, movedGlob } from "./dead-globs";

function suspectsIn(file: MemoryFile, snapshot: Snapshot) {
  const positive = scopeGlobsOf(file).filter(({ text }) => !text.startsWith("!"));
  return findDeadGlobs(snapshot.project, [file.folder], positive).flatMap(({ glob, gone }) =>
    gone === undefined
      ? []
      : { glob, gone, past: removalQuery(snapshot, relative(snapshot.root, join(file.folder, gone))) },
  );
}

export const lostGlobQueriesIn = (file: MemoryFile, snapshot: Snapshot) =>
  suspectsIn(file, snapshot).flatMap(({ past }) => [past, authorshipQuery(snapshot)]);

export function* lostGlobsIn(file: MemoryFile, snapshot: Snapshot, facts: Facts): Iterable<Finding> {
  for (const { glob, gone, past } of suspectsIn(file, snapshot)) {
    const removal = facts.valueOf(past);
    if (!removal || !wasWrittenBefore({ file, snapshot }, glob, removal.commit, facts)) continue;
    const moved = movedGlob(snapshot.project, relative(snapshot.root, file.folder), glob.text, gone, removal);
    const advice = moved ? `Did you mean ${code(moved)}?` : "Correct or remove it.";
    yield {
      span: glob,
      removal,
      message: `This glob matches no file: there is no ${code(gone)}, ${whatHappened(removal)}. ${advice}`,
    };
  }
}
