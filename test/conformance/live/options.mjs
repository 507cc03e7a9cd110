import { parseArgs } from "node:util";

export const USAGE = `Usage: npm run conformance:live -- [CASES.json...] [OPTIONS]

  --only REGEX   Replay only the cases whose names match
  --update       Write what Claude Code loaded into the files of cases
  --random N     Instead, compare Claude Code with the loader on N random trees
  --seed N       The first tree's seed (default 1)
  --save FILE    Write the random trees on which they disagree, as recordings
  --hooks        Instead, try the hooks and deny rules that the refactors write, and the plugin

CLAUDE_BIN names a Claude Code to run. Without it, the newest is installed in a scratch folder.`;

export function readOptions(args) {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const options = { only: text, update: flag, hooks: flag, random: text, seed: text, save: text, help: flag };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const wholeNumber = (name) => {
    if (values[name] === undefined) return undefined;
    if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number, not "${values[name]}".`);
    return Number(values[name]);
  };
  return {
    ...values,
    files: positionals,
    only: new RegExp(values.only ?? ""),
    random: wholeNumber("random"),
    seed: wholeNumber("seed") ?? 1,
  };
}
