import { groupBy } from "../../base/collections";
import { extname } from "../../base/paths";
import { below, parentOf } from "../../base/project-paths";
import { code, counted } from "../../base/wording";
import { Facts } from "../../evidence/facts";
import { commitName } from "../../evidence/history";
import { whatHappened } from "../../evidence/removals";
import type { FileInProject } from "../../references/line-history";
import type { StalePath } from "../../references/paths/removed-path";
import { PATHS } from "../../references/paths/stale-paths";
import { readerOfText } from "../../snapshot/file-traits";
import { findingsByCause, type Check, type Finding } from "../check";
import { fixesFor, spellingOf } from "./fixes";

const RATES = "export const perKilo = 3;\n";
const text = (folder: string) => `Shipping rates are in \`src/${folder}/rates.ts\`.\n`;

export const stalePath: Check = {
  id: "stale-path",
  severity: "warning",
  summary: "A path or a glob names nothing.",
  explanation: `Claude takes the path as given, fails to open it, and then searches or guesses. The check reads paths in
backticks, links, drawn trees, commands and plain text, and globs. A path is tried as a reader would try it: from the file,
from its package, from the root, and as the end of any path.

It is a warning with proof: git shows that the path was removed after its line was written, which holds in any language, or it
is a dead link, a Go import path, or wrong only in letter case. It is info if there is only a sign that the path is this
project's, such as a folder that exists, or neighbours that do. The check keeps quiet on ignored and generated paths, files that
the code writes, submodules, placeholders, examples, routes, branches and packages, and where the sentence says that the path is
to be created, is gone, or is in another repository. Your own user files are about no one project, and are not checked.

Paths that went stale for one cause share a finding, and an editor marks each of them. The fix follows a rename that git records, or a changed extension.
Correcting letter case is safe, and \`--unsafe-fixes\` adds only a rename that git records.`,
  example: {
    before: { "CLAUDE.md": text("checkout"), "src/checkout/rates.ts": RATES },
    bad: { "CLAUDE.md": text("checkout"), "src/shipping/rates.ts": RATES },
    good: { "CLAUDE.md": text("shipping"), "src/shipping/rates.ts": RATES },
  },
  advisesImported: true,
  readsRelated: true,
  queriesIn: PATHS.queriesIn,

  *inFile(file, snapshot, facts) {
    const stale = PATHS.resultsIn(file, snapshot, facts).sort((a, b) => a.mention.start - b.mention.start);
    for (const alike of groupBy(stale, ({ isProven }) => isProven).values())
      yield* findingsByCause(alike, causeOf, (first, others) => findingFor(first, others, { file, snapshot }, facts));
  },
};

function causeOf({ mention, removal, successor }: StalePath): unknown {
  if (removal) return removal.commit.id;
  if (successor?.by === "extension") return extname(mention.path) + extname(successor.path);
  if (successor?.by === "name") return `${parentOf(mention.path)} ${parentOf(successor.path)}`;
  return mention.form === "drawing" ? mention.block : mention.path;
}

function findingFor(first: StalePath, others: readonly StalePath[], holder: FileInProject, facts: Facts): Finding {
  const { file, snapshot } = holder;
  const describe = (stale: StalePath) => problemOf(stale, spellingOf(stale, file, snapshot));
  const more = others.length > 0 ? ` ${counted(others.length, "more path")} here went stale the same way.` : "";
  return {
    span: first.mention,
    removal: first.isAmbiguous || first.mention.form === "glob" ? undefined : first.removal,
    severity: first.isProven ? undefined : "info",
    message: `${readerOfText(file)} will look for ${describe(first)}${more}${first.successor ? "" : " Update the path, or remove it."}`,
    related: others.map((stale) => ({ path: file.path, span: stale.mention, message: `Also ${describe(stale)}` })),
    fixes: fixesFor([first, ...others], holder, facts),
  };
}

function problemOf({ mention, base, removal, successor, isAmbiguous }: StalePath, spelling = ""): string {
  // An entry of a tree has only its last name, which may be that of its successor too.
  const isPartial = mention.form === "drawing" || mention.form === "module";
  const name = code(isPartial ? (removal?.path ?? below(base, mention.path) ?? mention.path) : mention.path);
  if (mention.form === "glob")
    return `${name}, which matches no file${removal ? ` since ${commitName(removal.commit)}` : ""}.`;
  if (removal && isAmbiguous)
    return `${name}, which does not exist. The last of that name was ${code(removal.path)}, ${whatHappened(removal)}.`;
  if (removal) return `${name}, ${whatHappened(removal)}.`;
  if (successor?.by === "letter-case") return `${name}, which fails on Linux: the letter case is ${code(spelling)}.`;
  if (successor?.by === "extension") return `${name}, which does not exist: the file is ${code(spelling)}.`;
  return `${name}, which does not exist.${successor ? ` There is ${code(spelling)}, which has the same name.` : ""}`;
}
