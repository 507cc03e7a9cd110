import { groupBy } from "../base/collections";
import { code } from "../base/wording";
import { whatHappened } from "../references/line-history";
import { staleSymbolsIn, type StaleSymbol } from "../references/names/stale-symbols";
import type { Check } from "./check";

export const staleSymbol: Check = {
  id: "stale-symbol",
  severity: "warning",
  summary: "A function, class, environment variable or key is gone from the code.",
  explanation: `Claude will search for the name, or write code that uses it. A name that the sources merely lack proves little,
since those of libraries and examples are absent too. So it is a warning if the project declared the name when the line was
written, or if the sentence says which file has it. It is info if the names beside it in a list are declared in the project.

The check keeps quiet on names that the text forbids or gives as examples, and on names of cases such as \`camelCase\`.
A name in a comment or in a file's name counts as present, and one in documentation does not.`,
  example: {
    bad: {
      "CLAUDE.md": "Totals come from `sumLines()` in `src/cart.ts`.\n",
      "src/cart.ts": "export function totalOf() {}\n",
    },
    good: {
      "CLAUDE.md": "Totals come from `totalOf()` in `src/cart.ts`.\n",
      "src/cart.ts": "export function totalOf() {}\n",
    },
  },
  usesEvidence: true,

  *inFile(file, snapshot) {
    const causes = groupBy(staleSymbolsIn(file, snapshot), ({ commit, symbol }) => commit ?? symbol.name);
    for (const [first, ...others] of causes.values()) {
      if (!first) continue;
      yield {
        span: first.symbol,
        severity: first.by === "neighbours" ? "info" : undefined,
        message: `Claude will look for ${problemOf(first)}. Update the name, or remove it.`,
        related: others.map((stale) => ({ path: file.path, span: stale.symbol, message: `Also ${problemOf(stale)}.` })),
      };
    }
  },
};

function problemOf({ symbol, source = "", commit, by }: StaleSymbol): string {
  const name = code(symbol.name);
  if (commit !== undefined) return `${name}, ${whatHappened({ commit })} from ${code(source)}`;
  if (by === "neighbours") return `${name}, which no source has, unlike the names beside it`;
  return `${name}, which is ${by === "history" ? "no longer" : "not"} in ${code(source)} or any other source`;
}
