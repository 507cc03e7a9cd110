import { groupBy } from "../base/collections";
import { textAt } from "../base/span";
import { code } from "../base/wording";
import type { PlanBuilder } from "../edits/plan-builder";
import { placeIn } from "../project/manifests";
import { isForOtherProjects } from "../project/project";
import { staleOwnVersionsIn } from "../references/values/own-version";
import { replacedToolsIn, staleMajorsIn } from "../references/values/stale-dependencies";
import type { StaleFact } from "../references/values/stale-fact";
import { staleManagersIn } from "../references/values/stale-managers";
import { staleSettingsIn } from "../references/values/stale-settings";
import { staleVersionsIn } from "../references/values/stale-versions";
import { whereaboutsOf } from "../references/whereabouts";
import type { Check } from "./check";

export const staleFact: Check = {
  id: "stale-fact",
  severity: "warning",
  summary: "The text gives a tool, a version or a setting that the project contradicts.",
  explanation: `Claude follows the text: it writes a second lock file, or code for a runtime that the project has left. The
package manager is the one that \`packageManager\` or the nearest lock file names. Versions come from \`engines\`,
\`packageManager\`, \`pyproject.toml\`, \`go.mod\`, and version files such as \`.nvmrc\`.

The manifests also show a dependency's major version, a test runner, linter or formatter that was replaced, and the project's own
version. A setting in backticks is held against \`tsconfig.json\`, or against the file that its sentence names.

The check keeps quiet on lower bounds, history, global installs, \`npx\`, a manager that is forbidden or offered as one of several, folders with a
lock file of their own, and instructions for the package's own users. A file gets one finding for each wrong fact, with
the other places as related.`,
  example: {
    bad: { "CLAUDE.md": "After a pull, run `npm install`.\n", "pnpm-lock.yaml": "" },
    good: { "CLAUDE.md": "After a pull, run `pnpm install`.\n", "pnpm-lock.yaml": "" },
  },

  usesEvidence: true,

  *inFile(file, snapshot) {
    if (!whereaboutsOf(file, snapshot)) return;
    const finders = isForOtherProjects(snapshot.project, file.folder)
      ? []
      : [staleMajorsIn, replacedToolsIn, staleOwnVersionsIn, staleSettingsIn];
    const places: StaleFact[] = [
      ...finders.flatMap((find) => find(file, snapshot)),
      ...staleManagersIn(file, snapshot).map(({ span, named, inUse }) => ({
        span,
        message: `Claude will use ${named}, but ${code(inUse.source)} shows that the project uses ${inUse.name}. Write ${inUse.name} instead.`,
      })),
      ...staleVersionsIn(file, snapshot).map(({ span, required }) => ({
        span,
        message:
          `Claude will assume ${code(textAt(file.document.text, span).replace(/[\s*`|]+/g, " "))}, but ${code(placeIn(snapshot.project, required.source, required.text))} asks for ` +
          `${code(required.text)}. Update the version, or leave it to that file.`,
      })),
    ];
    for (const [first, ...others] of groupBy(places, ({ message }) => message).values()) {
      if (!first) continue;
      const { span, message, replacement } = first;
      const edit = (plan: PlanBuilder) =>
        [first, ...others].map((place) => plan.replace(file.path, place.span, replacement ?? ""));
      yield {
        span,
        message,
        related: others.map((place) => ({ path: file.path, span: place.span, message: "Also here." })),
        fixes: replacement === undefined ? [] : [{ title: `Change to ${replacement}`, edit }],
      };
    }
  },
};
