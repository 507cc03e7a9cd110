import { uniqueBy } from "../base/collections";
import { join } from "../base/paths";
import { FILE_START } from "../base/span";
import { HUNG } from "../base/time-guard";
import { grouped } from "../base/wording";
import { MAX_PROJECT_FILES } from "../workspace/workspace";
import type { Check } from "./check";

export const skippedFile: Check = {
  id: "skipped-file",
  severity: "warning",
  summary: "A file cannot be read, or is past one of Rulelens's limits.",
  explanation: `All other files are still checked. Past 20,000 lines, 1 MiB, a line of 20,000 characters or 64 levels of nesting,
or with thousands of markup characters in one block, a file's prose is not read. It still gets the checks that need no parse,
such as those for secrets, size, imports and frontmatter. The limits go by size and shape, so they are the same on every machine.

If the analysis of a file still hangs, it is stopped after a minute or more of processor time: the slower the
machine, the later. That finding is always an error.`,
  example: {
    bad: { "CLAUDE.md": { repeat: "data ", times: 5000 } },
    good: { "CLAUDE.md": "The sample data is in the fixtures folder.\n" },
  },
  readsOversized: true,

  *inFile({ document }) {
    const limit = document.limit();
    // The run itself reports a hang.
    if (limit && limit !== HUNG)
      yield { span: FILE_START, message: `Rulelens does not check this file's prose, because ${limit}.` };
  },

  *inLoadGraph(snapshot) {
    const { workspace, root, index } = snapshot;
    const { slots, refusals } = snapshot.inventory();
    const unreadImports = refusals.filter(({ via, reason }) => via && reason === "unreadable");
    for (const { path } of uniqueBy([...slots, ...unreadImports], (file) => workspace.realPath(file.path))) {
      const file = workspace.read(path);
      if (!("problem" in file) || (file.problem !== "unreadable" && workspace.kindOf(path) !== "other")) continue;
      const cause =
        file.problem === "unreadable"
          ? `it cannot be read (${file.cause ?? "unknown error"})`
          : "it is not a regular file";
      yield { path, span: FILE_START, message: `Rulelens skips this file, because ${cause}.` };
    }
    if (index.listing.truncated) {
      const message = `Rulelens sees only the first ${grouped(MAX_PROJECT_FILES)} files of this project. Add generated folders to \`.gitignore\`.`;
      yield { path: snapshot.memoryFiles()[0]?.path ?? join(root, ".gitignore"), span: FILE_START, message };
    }
  },
};
