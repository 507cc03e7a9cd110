import { code } from "../base/wording";
import { commitName } from "../evidence/history";
import { NAMES, type VanishedName } from "../references/names";
import { readerOfText } from "../snapshot/file-traits";
import { findingsByCause, type Check } from "./check";

const text = "Totals come from `sumLines()`.\n";

export const staleSymbol: Check = {
  id: "stale-symbol",
  severity: "warning",
  summary: "A function, class, environment variable or key is gone from the code.",
  explanation: `Claude will search for the name, or write code that uses it. A name that the sources merely lack proves nothing,
since those of libraries and examples are absent too. So the check reports only a name that the project declared when its line
was written, and that no source has today outside comments. It is a warning for a name in backticks, and otherwise info.

The check keeps quiet on names that the text forbids or gives as examples, and without git.`,
  example: {
    before: { "CLAUDE.md": text, "src/cart.ts": "export function sumLines() {}\n" },
    bad: { "CLAUDE.md": text, "src/cart.ts": "export function totalOf() {}\n" },
    good: { "CLAUDE.md": "Totals come from `totalOf()`.\n", "src/cart.ts": "export function totalOf() {}\n" },
  },
  advisesImported: true,
  readsRelated: true,
  queriesIn: NAMES.queriesIn,

  inFile(file, snapshot, facts) {
    return findingsByCause(
      NAMES.resultsIn(file, snapshot, facts),
      ({ commit, mention }) => commit?.id ?? mention.name,
      (first, others) => ({
        span: first.mention,
        severity: [first, ...others].some(({ isProven }) => isProven) ? undefined : "info",
        message: `${readerOfText(file)} will look for ${problemOf(first)}. Update the name, or remove it.`,
        related: others.map((stale) => ({
          path: file.path,
          span: stale.mention,
          message: `Also ${problemOf(stale)}.`,
        })),
      }),
    );
  },
};

function problemOf({ mention, source, commit }: VanishedName): string {
  const cause = commit
    ? `was removed from ${code(source)} in ${commitName(commit)}`
    : `was removed from ${code(source)}`;
  return `${code(mention.name)}, which is no longer in the code: it ${cause}`;
}
