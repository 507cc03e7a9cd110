/** What the PostToolUse hook needs, to run the command that a rule asks for after each edit. */
import { commandsIn } from "../../../../hooks/shell";
import { setOf } from "../../base/collections";
import { isInside, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { runnerNamed } from "../../commands/programs";
import { FORMATTERS } from "../../ecosystems";
import { Refused } from "../../edits/plan";
import type { Snapshot } from "../../snapshot/snapshot";
import { isExtension } from "../../syntax/path-spelling";
import { anchored, patternsOfPaths } from "./path-patterns";
import { spelledOut } from "./project-tasks";
import { isScoped, type Rule } from "./rules-at";

export interface AfterEditItem {
  readonly run: readonly string[];
  readonly folder?: string;
  readonly paths?: readonly string[];
  readonly extensions?: readonly string[];
}

export interface Step {
  readonly command: string;
  /** From the launch folder. */
  readonly folder?: string;
}

const FILE = "{file}";
const FILE_PLACEHOLDER = /(?<= )"?(?:[<[{][\w -]*(?:file|path)[\w -]*[>\]}]|\$FILE\w*)"?(?= |$)/gi;
/** Words after a formatter's name that are not files for it. */
const SUBCOMMANDS = ["check", "format", "lint"];
const NEEDS_SHELL = /[|;&<>$`*?~]|^cd /;

const AND = /'[^']*'|"[^"]*"|( && )/g;

/** The hook runs the commands of `a && b` one by one. */
export const commandsOf = (line: string): string[] =>
  line.replace(AND, (whole, and?: string) => (and ? "\n" : whole)).split("\n");

/** The commands of a line, each with the folder that the rule's file and any `cd` give it. Throws `Refused`. */
export function stepsOf(line: string, rule: Pick<Rule, "file">, snapshot: Snapshot): Step[] {
  const { launchDir } = snapshot.loader.folders;
  const isNested = isScoped(rule, launchDir) && isInside(launchDir, rule.file.folder);
  let place = isNested ? rule.file.folder : launchDir;
  return commandsOf(line).flatMap((command) => {
    const entered = /^cd ([\w./-]+)$/.exec(command)?.[1];
    if (entered === undefined)
      return {
        command: spelledOut(command, place, snapshot),
        ...(place !== launchDir && { folder: relative(launchDir, place) }),
      };
    const found = [place, launchDir]
      .map((from) => join(from, entered))
      .find((path) => snapshot.workspace.kindOf(path) === "folder");
    if (!found || !isInside(launchDir, found))
      throw new Refused(`${code(command)} does not lead to a folder of the project.`);
    place = found;
    return [];
  });
}

/** None if every edit counts. Throws `Refused`. */
export function editedGlobsOf(rule: Rule<"after-edit">, snapshot: Snapshot): string[] {
  const patterns =
    rule.paths.length > 0
      ? patternsOfPaths({ ...rule, paths: rule.paths.map((path) => (isExtension(path) ? `*${path}` : path)) }, snapshot)
      : scopeOf(rule, snapshot);
  return patterns.map(hookGlobOf);
}

export function afterEditItems(rule: Rule<"after-edit">, snapshot: Snapshot): AfterEditItem[] {
  const paths = editedGlobsOf(rule, snapshot);
  return stepsOf(rule.command, rule, snapshot).map(({ command, ...place }) => ({
    ...invocationOf(command),
    ...place,
    ...(paths.length > 0 && { paths }),
  }));
}

/** Throws `Refused`. */
export function wordsToRun(written: string): string[] {
  const line = /^\w+=/.test(written) ? `env ${written}` : written;
  const words = commandsIn(line)[0]?.words;
  if (words && !NEEDS_SHELL.test(line.replace(/'[^']*'|"[^"$`]*"/g, ""))) return words;
  throw new Refused(`${code(written)} needs a shell, which the hook does not use. Put it in a script, and name that.`);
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
  const given = args.filter((word) => word !== FILE);
  const skipping = formatter.skipOthers && !given.includes(formatter.skipOthers) ? [formatter.skipOthers] : [];
  const run = [...words.slice(0, at + 1), ...(args.length === 0 ? formatter.args : given), ...skipping, FILE];
  return { run, ...(formatter.extensions && { extensions: [...setOf(formatter.extensions)] }) };
}

/** A scoped rule's command is for the files that the rule is for. */
function scopeOf(rule: Rule, snapshot: Snapshot): string[] {
  const trigger = isScoped(rule, snapshot.loader.folders.launchDir) ? rule.file.entries[0]?.trigger : undefined;
  if (!trigger?.paths) return [];
  return trigger.paths.globs
    .flatMap(({ patterns }) => patterns)
    .map((pattern) => {
      if (/^!|^\.\.\/|(?<!\\)\[/.test(pattern))
        throw new Refused(`The hook does not support the glob ${code(pattern)}.`);
      const bare = pattern.replace(/\/$/, "");
      return `${anchored(trigger.folder, snapshot)}/${bare.includes("/") ? bare.replace(/^\//, "") : `**/${bare}`}`;
    });
}
