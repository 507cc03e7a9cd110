import { groupBy } from "../../base/collections";
import { extname } from "../../base/paths";
import { parentOf } from "../../base/project-paths";
import { code, counted } from "../../base/wording";
import { commitName } from "../../evidence/history";
import { whatHappened } from "../../references/line-history";
import type { StalePath } from "../../references/paths/removed-path";
import { missingPathsIn } from "../../references/paths/stale-paths";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Check, Finding } from "../check";
import { fixesFor, spellingOf } from "./fixes";

export const stalePath: Check = {
  id: "stale-path",
  severity: "warning",
  summary: "A path or a glob names nothing.",
  explanation: `Claude takes the path as given, fails to open it, and then searches or guesses. The check reads paths in
backticks, links, drawn trees, commands and plain text, and globs. A path is tried as a reader would try it: from the file,
from its package, from the root, and as the end of any path.

If git shows that the path was removed after its line was written, that is proof in any language, and the finding names
the commit. Otherwise the check needs a sign that the path is this project's, such as a folder that exists, or neighbours
that do. It keeps quiet on ignored and generated paths, submodules, placeholders, examples, templates, routes, branches and
packages, and where the sentence says that the path is to be created, is gone, or is in another repository. Your own user
files are about no one project, and are not checked.

Paths that went stale for one cause share a finding. The fix follows a rename that git records, or a changed extension.
Correcting letter case is safe, and \`--unsafe-fixes\` adds only a rename that git records.`,
  example: {
    bad: { "CLAUDE.md": "Shipping rates are in `src/checkout/rates.ts`.\n", "src/shipping/rates.ts": "" },
    good: { "CLAUDE.md": "Shipping rates are in `src/shipping/rates.ts`.\n", "src/shipping/rates.ts": "" },
  },

  usesEvidence: true,

  *inFile(file, snapshot) {
    const stale = missingPathsIn(file, snapshot).filter(({ excuse }) => !excuse);
    for (const [first, ...others] of groupBy(stale, causeOf).values())
      if (first) yield findingFor(first, others, file, snapshot);
  },
};

function causeOf({ mention, removal, successor }: StalePath): unknown {
  if (removal) return removal.commit;
  if (successor?.by === "extension") return extname(mention.path) + extname(successor.path);
  if (successor?.by === "name") return `${parentOf(mention.path)} ${parentOf(successor.path)}`;
  return mention.form === "drawing" ? mention.block : mention.path;
}

function findingFor(first: StalePath, others: readonly StalePath[], file: MemoryFile, snapshot: Snapshot): Finding {
  const describe = (stale: StalePath) => problemOf(stale, spellingOf(stale, file, snapshot));
  const more = others.length > 0 ? ` ${counted(others.length, "more path")} here went stale the same way.` : "";
  return {
    span: first.mention,
    message: `Claude will look for ${describe(first)}${more}${first.successor ? "" : " Update the path, or remove it."}`,
    related: others.map((stale) => ({ path: file.path, span: stale.mention, message: `Also ${describe(stale)}` })),
    fixes: fixesFor([first, ...others], file, snapshot),
  };
}

function problemOf({ mention, removal, successor }: StalePath, spelling = ""): string {
  const name = code(mention.path);
  if (mention.form === "glob")
    return `${name}, which matches no file${removal ? ` since ${commitName(removal.commit)}` : ""}.`;
  if (removal) return `${name}, ${whatHappened(removal, successor?.path)}.`;
  if (successor?.by === "letter-case") return `${name}, which fails on Linux: the letter case is ${code(spelling)}.`;
  if (successor?.by === "extension") return `${name}, which does not exist: the file is ${code(spelling)}.`;
  return `${name}, which does not exist.${successor ? ` There is ${code(spelling)}, which has the same name.` : ""}`;
}
