import { groupBy, only } from "../base/collections";
import { code } from "../base/wording";
import { commitName } from "../evidence/history";
import { missingTestsIn } from "../references/commands/missing-tests";
import { missingWorkspacesIn } from "../references/commands/missing-workspaces";
import { missingTasksIn, type StaleCommand } from "../references/commands/stale-commands";
import type { Check } from "./check";

export const staleCommand: Check = {
  id: "stale-command",
  severity: "warning",
  summary: "A command calls a script, a task or a test that does not exist.",
  explanation: `Claude runs the command, sees it fail, and then guesses at another or skips the step. The check reads npm, pnpm,
yarn, bun, Deno, Composer, Poe, make, just, Task and mise commands in backticks and in blocks of shell code, and the tests that
are named to pytest or \`go test -run\`, and the packages that \`--filter\` picks. A task may be defined in the file's own folder,
above it or below it; \`cd\`, \`-C\`, \`--filter\` and \`--workspace\` narrow that to one place, and so
does a block whose other commands work at the root. Where git shows which commit removed the task, the finding names it.

It keeps quiet on built-in commands, binaries from dependencies, targets of included makefiles and of pattern rules,
makefiles that cannot be read in full, scripts that the text shows how to add, and commands that it forbids.`,
  example: {
    bad: {
      "CLAUDE.md": "Load the samples with `npm run seed`.\n",
      "package.json": '{ "scripts": { "db:seed": "node seed.js" } }\n',
    },
    good: {
      "CLAUDE.md": "Load the samples with `npm run db:seed`.\n",
      "package.json": '{ "scripts": { "db:seed": "node seed.js" } }\n',
    },
  },

  usesEvidence: true,

  *inFile(file, snapshot) {
    for (const { name, ...span } of missingWorkspacesIn(file, snapshot)) {
      yield {
        span,
        message: `This command picks no package: no \`package.json\` has a name like ${code(name)}. Update it, or remove it.`,
      };
    }
    for (const { name, place, ...span } of missingTestsIn(file, snapshot)) {
      const where = place === "" ? "the project" : code(place);
      yield { span, message: `This command runs no test: ${where} has no ${code(name)}. Name one that exists.` };
    }
    const stale = missingTasksIn(file, snapshot).filter(({ excuse }) => !excuse);
    for (const [first, ...others] of groupBy(stale, (task) => task.removal?.path ?? task).values()) {
      if (!first) continue;
      const related = others.map(({ call }) => ({ path: file.path, span: call.name, message: "Also here." }));
      yield { span: first.call.name, message: problemOf(first), related };
    }
  },
};

function problemOf({ call, source, elsewhere, commit, removal }: StaleCommand): string {
  if (removal) {
    const cause = `${commitName(removal.commit)} removed ${code(removal.path)}`;
    return `Claude will use ${code(call.command.words[0].text)}, but ${cause}. Update the command, or remove it.`;
  }
  const task = `${call.kind} ${code(call.name.text)}`;
  const cause = source === undefined ? `nothing defines the ${task}` : `${code(source)} has no ${task}`;
  const other = only(elsewhere);
  const advice = other === undefined ? "Update it, or remove it." : `There is one in ${code(other)}.`;
  return `This command will fail when Claude runs it: ${cause}${commit ? ` since ${commitName(commit)}` : ""}. ${advice}`;
}
