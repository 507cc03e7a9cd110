import { groupBy } from "../../base/collections";
import { textAt, type Span } from "../../base/span";
import { code } from "../../base/wording";
import type { Check } from "../check";
import { staleManagersIn } from "./stale-managers";
import { staleVersionsIn } from "./stale-versions";

export const staleFact: Check = {
  id: "stale-fact",
  severity: "warning",
  summary: "The text prescribes a package manager or a version that the project contradicts.",
  explanation: `Claude follows the text: it writes a second lock file, or code for a runtime that the project has left. The
package manager is the one that \`packageManager\` or the nearest lock file names. Versions come from \`engines\`,
\`packageManager\`, \`pyproject.toml\`, \`go.mod\`, and version files such as \`.nvmrc\`.

The check keeps quiet on global installs, \`npx\`, a manager that is forbidden or offered as one of several, folders with a
lock file of their own, and instructions for the package's own users. A file gets one finding for each wrong fact, with
the other places as related.`,
  example: {
    bad: { "CLAUDE.md": "After a pull, run `npm install`.\n", "pnpm-lock.yaml": "" },
    good: { "CLAUDE.md": "After a pull, run `pnpm install`.\n", "pnpm-lock.yaml": "" },
  },

  *inFile(file, snapshot) {
    const places: { span: Span; message: string }[] = [
      ...staleManagersIn(file, snapshot).map(({ span, named, inUse }) => ({
        span,
        message: `Claude will use ${named}, but ${code(inUse.source)} shows that the project uses ${inUse.name}. Write ${inUse.name} instead.`,
      })),
      ...staleVersionsIn(file, snapshot).map(({ span, required }) => ({
        span,
        message:
          `Claude will assume ${code(textAt(file.document.text, span).replace(/[\s*`|]+/g, " "))}, but ${code(required.source)} asks for ` +
          `${code(required.text)}. Update the version, or leave it to that file.`,
      })),
    ];
    for (const [first, ...others] of groupBy(places, ({ message }) => message).values()) {
      if (first)
        yield { ...first, related: others.map(({ span }) => ({ path: file.path, span, message: "Also here." })) };
    }
  },
};
