import { uniqueBy } from "../base/collections";
import type { PlanBuilder } from "../edits/plan-builder";
import { VALUES } from "../references/values";
import { readerOfText } from "../snapshot/file-traits";
import { findingsByCause, type Check } from "./check";

export const staleFact: Check = {
  id: "stale-fact",
  severity: "warning",
  summary: "The text gives a tool, a version or a setting that the project contradicts.",
  explanation: `Claude follows the text: it writes a second lock file, or code for a runtime that the project has left. The
package manager is the one that \`packageManager\` or the nearest lock file names. Versions come from \`engines\`,
\`packageManager\`, \`pyproject.toml\`, \`go.mod\`, and version files such as \`.nvmrc\`.

The manifests also show a dependency's version, a package that was removed, the port that a script
sets, and the project's own version. A number that may be about something else is a warning only if git shows that it was right
when it was written, and otherwise info. A setting in backticks is compared with \`tsconfig.json\`, or with the file that its sentence names.

The check keeps quiet on lower bounds, history, global installs, \`npx\`, a manager that is forbidden or offered as one of several, folders with a
lock file of their own, and instructions for the package's own users. A file gets one finding for each wrong fact, with
the other places as related.`,
  example: {
    bad: { "CLAUDE.md": "After a pull, run `npm install`.\n", "pnpm-lock.yaml": "" },
    good: { "CLAUDE.md": "After a pull, run `pnpm install`.\n", "pnpm-lock.yaml": "" },
  },

  advisesImported: true,
  readsRelated: true,
  queriesIn: VALUES.queriesIn,

  inFile(file, snapshot, facts) {
    const places = uniqueBy(VALUES.resultsIn(file, snapshot, facts), ({ span }) => span.start);
    return findingsByCause(
      places,
      ({ effect }) => effect,
      (first, others) => {
        const { span, effect, replacement } = first;
        const edit = (plan: PlanBuilder) =>
          [first, ...others].map((place) => plan.replace(file.path, place.span, replacement ?? ""));
        return {
          span,
          message: `${readerOfText(file)} will ${effect}`,
          severity: [first, ...others].some(({ isProven }) => isProven) ? undefined : "info",
          related: others.map((place) => ({ path: file.path, span: place.span, message: "Also here." })),
          fixes:
            replacement === undefined
              ? []
              : [{ title: `Change ${others.length > 0 ? "all " : ""}to ${replacement}`, edit }],
        };
      },
    );
  },
};
