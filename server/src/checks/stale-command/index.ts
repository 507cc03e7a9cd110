import { code } from "../../base/wording";
import type { Check } from "../check";
import { missingTasksIn } from "./stale-commands";

export const staleCommand: Check = {
  id: "stale-command",
  severity: "warning",
  summary: "A command calls a script, a make target or a just recipe that does not exist.",
  explanation: `Claude runs the command, sees it fail, and then guesses at another or skips the step. The check reads npm, pnpm,
yarn, bun, make and just commands in backticks and in blocks of shell code. A task may be defined in the file's own folder,
above it or below it; \`cd\`, \`-C\`, \`--filter\` and \`--workspace\` narrow that to one place.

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

  *inFile(file, snapshot) {
    for (const { call, source, elsewhere, excuse } of missingTasksIn(file, snapshot)) {
      if (excuse) continue;
      const task = `${call.kind} ${code(call.name.text)}`;
      const cause = source === undefined ? `nothing defines the ${task}` : `${code(source)} has no ${task}`;
      const [other, ...more] = elsewhere;
      const advice =
        other !== undefined && more.length === 0 ? `There is one in ${code(other)}.` : "Update it, or remove it.";
      yield { span: call.name, message: `This command will fail when Claude runs it: ${cause}. ${advice}` };
    }
  },
};
