/** What the PostToolUse hook needs, to run the command that a rule asks for after each edit. */
import { commandsIn } from "../../../../hooks/shell";
import { setOf } from "../../base/collections";
import { isInside, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { runnerNamed } from "../../commands/programs";
import { FORMATTERS } from "../../ecosystems";
import { Refused } from "../../edits/plan";
import type { Snapshot } from "../../snapshot/snapshot";
import { anchored, pathPatterns } from "./path-patterns";
import { isScoped, type Rule } from "./rules-at";

export interface AfterEditItem {
  readonly run: readonly string[];
  readonly folder?: string;
  readonly paths?: readonly string[];
  readonly extensions?: readonly string[];
}

const FILE = "{file}";
const FILE_PLACEHOLDER = /(?<= )"?(?:[<[{][\w -]*(?:file|path)[\w -]*[>\]}]|\$FILE\w*)"?(?= |$)/gi;
/** Words after a formatter's name that are not files for it. */
const SUBCOMMANDS = ["check", "format", "lint"];
const NEEDS_SHELL = /[|;&<>$`*?~]|^cd |^\w+=/;

/** The hook runs the commands of `a && b` one by one. */
export const commandsOf = (line: string): string[] => (/["']/.test(line) ? [line] : line.split(" && "));

export function afterEditItems(rule: Rule<"after-edit">, snapshot: Snapshot): AfterEditItem[] {
  const patterns =
    rule.paths.length > 0
      ? rule.paths.flatMap((path) => pathPatterns(path, rule.file, snapshot))
      : scopeOf(rule, snapshot);
  const paths = patterns.map(hookGlobOf);
  return commandsOf(rule.command).map((command) => ({
    ...invocationOf(command),
    ...folderOfRule(rule, snapshot),
    ...(paths.length > 0 && { paths }),
  }));
}

/** Throws `Refused`. */
export function wordsToRun(line: string): string[] {
  const words = commandsIn(line)[0]?.words;
  if (words && !NEEDS_SHELL.test(line.replace(/'[^']*'|"[^"$`]*"/g, ""))) return words;
  throw new Refused(`${code(line)} needs a shell, which the hook does not use. Put it in a script, and name that.`);
}

/** From the launch folder, for a rule in a nested file. */
export function folderOfRule(rule: Rule, { loader }: Snapshot): { folder?: string } {
  const [{ launchDir }, { folder }] = [loader.folders, rule.file];
  const isNested = isScoped(rule, launchDir) && folder !== launchDir && isInside(launchDir, folder);
  return isNested ? { folder: relative(launchDir, folder) } : {};
}

/** A hook's globs all start from the launch folder. */
export const hookGlobOf = (pattern: string): string => (pattern.startsWith("/") ? pattern.slice(1) : `**/${pattern}`);

/** A formatter that is given no files gets the edited one. Any other command runs as it is written. */
function invocationOf(command: string): Pick<AfterEditItem, "run" | "extensions"> {
  const line = command.replace(FILE_PLACEHOLDER, FILE);
  const words = wordsToRun(line);
  const at = words.findIndex((word) => FORMATTERS.has(word));
  const formatter = FORMATTERS.get(words[at] ?? "");
  // After `npm run` the name is that of a script.
  if (!formatter || (words[at - 1] === "run" && runnerNamed(words[0] ?? ""))) return { run: words };
  const args = words.slice(at + 1);
  const hasOwnFiles = args.some((word) => word !== FILE && !word.startsWith("-") && !SUBCOMMANDS.includes(word));
  if (hasOwnFiles) return { run: words };
  const run = args.includes(FILE) ? words : [...words, ...(args.length === 0 ? formatter.args : []), FILE];
  return { run, ...(formatter.extensions && { extensions: [...setOf(formatter.extensions)] }) };
}

/** A scoped rule's command is for the files that the rule is for. */
function scopeOf(rule: Rule, snapshot: Snapshot): string[] {
  const trigger = isScoped(rule, snapshot.loader.folders.launchDir) ? rule.file.entries[0]?.trigger : undefined;
  if (!trigger?.paths) return [];
  return trigger.paths.globs
    .flatMap(({ patterns }) => patterns)
    .map((pattern) => {
      if (/^!|(?<!\\)\[/.test(pattern)) throw new Refused(`The hook cannot keep to the glob ${code(pattern)}.`);
      const bare = pattern.replace(/\/$/, "");
      return `${anchored(trigger.folder, snapshot)}/${bare.includes("/") ? bare.replace(/^\//, "") : `**/${bare}`}`;
    });
}
