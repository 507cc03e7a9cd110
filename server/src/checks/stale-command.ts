import { only } from "../base/collections";
import { code } from "../base/wording";
import { commitName } from "../evidence/history";
import { TESTS } from "../references/commands/missing-tests";
import type { StaleCommand } from "../references/commands/stale-commands";
import { COMMANDS } from "../references/commands/stale-commands";
import { isRelated } from "../snapshot/memory-files";
import { Snapshot } from "../snapshot/snapshot";
import { findingsByCause, type Check } from "./check";

export const staleCommand: Check = {
  id: "stale-command",
  severity: "warning",
  summary: "A command calls a script, a task or a test that does not exist.",
  explanation: `Claude runs the command, sees it fail, and then guesses at another or skips the step. The check reads npm, pnpm,
yarn, bun, Deno, Composer, Poe, make, just, Task, mise and rake commands in backticks and in blocks of shell code, the tests that are
named to pytest or \`go test -run\`, and the workspace packages, Cargo packages, Maven profiles and Python extras that options pick.

A task is missing if Rulelens could read all of the runner's tasks and it is not among them, or if git shows that it was removed after its line was written. Without
that proof from git, a rake task or a Maven profile is info, since a library may define it, and so is a task that is run in another place. A makefile with a rule for every name passes, or gets info if git shows that the target was removed. A task
may be defined anywhere in the project, unless \`cd\`, \`-C\`, \`--filter\` or \`--workspace\` says where it runs.

The check keeps quiet on built-in commands, binaries from dependencies, lists of tasks that cannot be read in full, scripts that the text
shows how to add, and commands that it forbids.`,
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

  advisesImported: true,
  readsRelated: true,
  queriesIn: COMMANDS.queriesIn,

  *inFile(file, snapshot, facts) {
    for (const { name, place, ...span } of TESTS.resultsIn(file, snapshot, facts)) {
      const where = place === "" ? "the project" : code(place);
      // Outside memory, a test's name is as often a sample of the syntax.
      const severity = isRelated(file) ? "info" : undefined;
      yield {
        span,
        severity,
        message: `This command runs no test: ${where} has no ${code(name)}. Name one that exists.`,
      };
    }
    const causeOf = (stale: StaleCommand) => (stale.source && !snapshot.index.has(stale.source) ? stale.source : stale);
    yield* findingsByCause(COMMANDS.resultsIn(file, snapshot, facts), causeOf, (first, others) => {
      const related = others.map(({ call }) => ({ path: file.path, span: call.name, message: "Also here." }));
      return {
        span: first.call.name,
        severity: first.isProven ? undefined : "info",
        message: problemOf(first, snapshot),
        related,
      };
    });
  },
};

function problemOf({ call, source, elsewhere, commit, isProven }: StaleCommand, { index }: Snapshot): string {
  const task = `${call.kind} ${code(call.name.text)}`;
  const absence =
    source === undefined
      ? `the project has no ${task}`
      : index.has(source)
        ? `${code(source)} has no ${task}`
        : `the ${task} of ${code(source)} is gone`;
  const other = only(elsewhere);
  const advice = other === undefined ? "Update it, or remove it." : `There is one in ${code(other)}.`;
  return `This command ${isProven ? "will" : "may"} fail: ${absence}${commit ? ` since ${commitName(commit)}` : ""}. ${advice}`;
}
