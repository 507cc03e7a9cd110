import { dirname, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Check, Finding, Fix } from "../check";
import { missingPathsIn, type StalePath } from "./stale-paths";

export const stalePath: Check = {
  id: "stale-path",
  severity: "warning",
  summary: "A path in backticks or in a link names nothing.",
  explanation: `Claude takes the path as given, fails to open it, and then searches or guesses. A path is tried as a reader
would try it: from the file, from its package, from the root, and as the end of any path.

The check needs a sign that the path is this project's, such as a folder that exists, or neighbours in its list that do.
It keeps quiet on ignored and generated paths, submodules, placeholders, examples, routes, branches and packages, on code
blocks, and where the sentence says that the path is to be created, is gone, or is in another repository. Your own user
files are about no one project, and are not checked.

The fix points at the file that has the same name, if there is only one. Correcting letter case is a safe fix.`,
  example: {
    bad: { "CLAUDE.md": "Shipping rates are in `src/checkout/rates.ts`.\n", "src/shipping/rates.ts": "" },
    good: { "CLAUDE.md": "Shipping rates are in `src/shipping/rates.ts`.\n", "src/shipping/rates.ts": "" },
  },

  inFile: (file, snapshot) =>
    missingPathsIn(file, snapshot).flatMap((path) => (path.excuse ? [] : findingFor(path, file, snapshot))),
};

function findingFor(stale: StalePath, file: MemoryFile, snapshot: Snapshot): Finding {
  const { mention, miscased, moved } = stale;
  const problem = `Claude will look for ${code(mention.path)}`;
  const target = miscased ?? moved;
  if (target === undefined)
    return { span: mention, message: `${problem}, which does not exist. Update the path, or remove it.` };

  const spelling = spellingOf(target, stale, file, snapshot);
  const message = miscased
    ? `${problem}, which fails on Linux: the letter case is ${code(spelling)}.`
    : `${problem}, which does not exist. Did it move to ${code(spelling)}?`;
  const fix: Fix = {
    title: `Change to ${code(spelling)}`,
    safe: miscased !== undefined,
    edit: (plan) => plan.replace(file.path, mention, spelling),
  };
  return { span: mention, message, fixes: [fix] };
}

/** From where the author started, if the target lies there too. A link must work from its file. */
function spellingOf(
  target: string,
  { mention, base, miscased }: StalePath,
  file: MemoryFile,
  { root }: Snapshot,
): string {
  const isLink = mention.form === "link";
  const isRelative = /^\.\.?\//.test(mention.path);
  const keepsBase = miscased !== undefined || (!isLink && (isRelative || target.startsWith(`${base}/`)));
  const from = keepsBase ? join(root, base) : isLink && !mention.path.startsWith("/") ? dirname(file.path) : root;
  const path = relative(from, join(root, target));
  const prefix = path.startsWith("../") ? "" : (/^\.?\//.exec(mention.path)?.[0] ?? "");
  const spelling = prefix + path + (mention.path.endsWith("/") ? "/" : "");
  return isLink
    ? spelling.replace(/[ ()#?%<>]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    : spelling;
}
