/** What already sees to a rule. */
import { runs } from "../../../../hooks/commands";
import { unique } from "../../base/collections";
import { listed } from "../../base/wording";
import { stringsOf } from "../../ecosystems/data";
import { unlessRefused } from "../../edits/plan";
import { coversCommand, pathFilter } from "../../loading/permissions";
import { subjectsOf, type Enforceable } from "../../prose/enforceable";
import { COMMANDS_OF_MOMENTS, type Moment } from "../../prose/moments";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { HookName } from "../settings/hook-table";
import { isRunning, listOf } from "../settings/hooks";
import { PLACE_NAMES, settingsPlaceOf } from "../settings/places";
import { commandsOf, editedGlobsOf, hookGlobOf, stepsOf, type Step } from "./after-edit";
import { withoutPlaceholders } from "./forbidden-commands";
import {
  foreignHooksFor,
  hasGitHooks,
  isRunByGit,
  mentions,
  spells,
  starts,
  wordsOf,
  type GitHook,
} from "./foreign-hooks";
import { pathPatterns, samplePathOf } from "./path-patterns";
import { spelledOut } from "./project-tasks";
import { commandsOfCheck, TASK_NAMES } from "./required-checks";
import type { Rule } from "./rules-at";

export const OUR_HOOK = "a hook";
const FOREIGN_HOOK = "a hook that names it";
/** A rule that asks first is how a team chose to enforce a ban, so it counts too. */
const PERMISSIONS = [
  ["deny", "a deny rule"],
  ["ask", "a permission rule that asks"],
] as const;
/** A check at an earlier step is in time for a later one. */
const IN_TIME_FOR = { commit: ["commit"], push: ["commit", "push"], pr: ["commit", "push", "pr"], finish: [] } as const;
/** Those at which a hook could see to each kind of rule. */
const EVENTS: Record<Rule["kind"], readonly string[]> = {
  "forbidden-command": ["PreToolUse"],
  "protected-path": ["PreToolUse"],
  ask: ["PreToolUse"],
  check: ["PreToolUse", "Stop"],
  "after-edit": ["PostToolUse", "Stop"],
};
const GIT_HOOKS: Partial<Record<Moment, GitHook>> = { commit: "pre-commit", push: "pre-push" };

/** In a few words, such as "a deny rule". Undefined unless all that the rule names is seen to. */
export function enforcerOf(rule: Rule, snapshot: Snapshot): string | undefined {
  const enforcers = enforcersOfParts(rule, snapshot);
  const found = enforcers.filter((enforcer) => enforcer !== undefined);
  return found.length > 0 && found.length === enforcers.length ? listed(unique(found)) : undefined;
}

/** In doubt it is, so that no hint asks for what exists. */
export function mayBeEnforced(rule: Rule, snapshot: Snapshot): boolean {
  if (enforcerOf(rule, snapshot) !== undefined) return true;
  if (rule.kind === "check" && rule.before !== "finish" && hasGitHooks(snapshot)) return true;
  const hooks = EVENTS[rule.kind].flatMap((event) =>
    ["Bash", "Edit", "Read"].flatMap((tool) => (isToolOf(rule, tool) ? foreignHooksFor(event, tool, snapshot) : [])),
  );
  const subjects = subjectsOf(rule).flatMap(commandsOf).map(withoutPlaceholders);
  return hooks.length > 0 && subjects.every((subject) => hooks.some((hook) => mentions(hook, subject)));
}

function isToolOf(rule: Enforceable, tool: string): boolean {
  if (tool === "Bash") return "commands" in rule;
  return "paths" in rule && tool === ("access" in rule && rule.access === "read" ? "Read" : "Edit");
}

function enforcersOfParts(rule: Rule, snapshot: Snapshot): (string | undefined)[] {
  const { file } = rule;
  const steps = (lines: readonly string[]) =>
    unlessRefused(() => lines.flatMap((line) => stepsOf(withoutPlaceholders(line), rule, snapshot))) ?? [];
  switch (rule.kind) {
    case "forbidden-command":
      return rule.commands.map((command) => blockerOfCommand(command, rule, snapshot));
    case "protected-path":
      return rule.paths.map((path) => blockerOfPath(path, rule.access, file, snapshot));
    case "ask":
      return [
        ...rule.commands.map((command) => blockerOfCommand(command, { file }, snapshot)),
        ...rule.paths.map((path) => blockerOfPath(path, rule.access, file, snapshot)),
      ];
    case "after-edit":
      return steps([rule.command]).map((step) => runnerAfterEdit(step, rule, snapshot));
    case "check": {
      const commands = commandsOfCheck(rule, snapshot);
      if (commands) return steps(commands).map((step) => runnerBefore(rule.before, step, snapshot));
      // The user has typed the command, which is then known only by the task's name in it.
      const words = checksBefore(rule.before, snapshot).flatMap(({ command }) => wordsOf(command));
      return rule.tasks.map((task) =>
        TASK_NAMES[task].some((name) => words.some((word) => word.includes(name))) ? OUR_HOOK : undefined,
      );
    }
  }
}

function blockerOfCommand(
  written: string,
  { file, branches }: Pick<Rule<"forbidden-command">, "file" | "branches">,
  snapshot: Snapshot,
): string | undefined {
  const command = spelledOut(withoutPlaceholders(written), file.folder, snapshot);
  const calls = branches?.map((branch) => `${command} origin ${branch}`) ?? [command];
  const permission = PERMISSIONS.find(([list]) =>
    calls.every((call) =>
      snapshot.loader.permissions(list).some((given) => given.tool === "Bash" && coversCommand(given, call)),
    ),
  );
  const isGuarded = itemsOf("guard", snapshot).some(
    (item) =>
      typeof item.command === "string" &&
      runs(command, item.command) &&
      (item.needsOperand !== true || written !== withoutPlaceholders(written) || !runs(item.command, command)) &&
      (item.branches === undefined || branches?.every((branch) => stringsOf(item.branches).includes(branch))),
  );
  return permission?.[1] ?? (isGuarded ? OUR_HOOK : foreignBlocker(command, "Bash", snapshot));
}

function blockerOfPath(
  path: string,
  access: "edit" | "read",
  file: MemoryFile,
  snapshot: Snapshot,
): string | undefined {
  const tool = access === "read" ? "Read" : "Edit";
  const patterns = pathPatterns(path, file, snapshot);
  if (patterns.length === 0) return undefined;
  const permission = PERMISSIONS.find(([list]) => {
    // A rule that denies reading stops writing too.
    const coverOf = pathFilter(
      snapshot.loader
        .permissions(list)
        .filter((given) => given.tool === tool || (list === "deny" && given.tool === "Read")),
    );
    return patterns.every((pattern) => coverOf(samplePathOf(pattern, snapshot)));
  });
  const isKept =
    access === "edit" &&
    itemsOf("keep-files", snapshot).some(({ paths }) =>
      patterns.every((pattern) => stringsOf(paths).includes(hookGlobOf(pattern))),
    );
  return permission?.[1] ?? (isKept ? OUR_HOOK : foreignBlocker(path, tool, snapshot));
}

const foreignBlocker = (subject: string, tool: string, snapshot: Snapshot): string | undefined =>
  foreignHooksFor("PreToolUse", tool, snapshot).some((hook) => hook.canBlock && spells(hook, subject))
    ? FOREIGN_HOOK
    : undefined;

function runnerAfterEdit({ command, folder }: Step, rule: Rule<"after-edit">, snapshot: Snapshot): string | undefined {
  const bare = command.replace(/[<[{$].*/, "");
  const edited = unlessRefused(() => editedGlobsOf(rule, snapshot)) ?? [];
  // Where words say which edits count, the user has put globs in their place.
  const coversEdits = (paths: readonly string[]) =>
    paths.length === 0 || !rule.isAbsolute || (edited.length > 0 && edited.every((glob) => paths.includes(glob)));
  const isOurs = itemsOf("after-edit", snapshot).some(
    (item) =>
      item.folder === folder &&
      coversEdits(stringsOf(item.paths)) &&
      wordsOf(bare).every((word) => wordsOf(String(item.run)).includes(word)),
  );
  const foreign = ["PostToolUse", "Stop"].flatMap((event) => foreignHooksFor(event, "Edit", snapshot));
  return isOurs ? OUR_HOOK : foreign.some((hook) => starts(hook, bare)) ? FOREIGN_HOOK : undefined;
}

function runnerBefore(moment: Moment, { command, folder }: Step, snapshot: Snapshot): string | undefined {
  const isAlike = (line: string) => runs(line, command) || wordsOf(line).join() === wordsOf(command).join();
  if (checksBefore(moment, snapshot).some((check) => check.folder === folder && isAlike(check.command)))
    return OUR_HOOK;
  const gitHook = IN_TIME_FOR[moment]
    .flatMap((step) => GIT_HOOKS[step] ?? [])
    .find((hook) => isRunByGit(command, hook, snapshot));
  if (gitHook) return `git's ${gitHook} hook`;
  const foreign = [
    ...foreignHooksFor("Stop", "", snapshot).filter(() => moment === "finish"),
    ...foreignHooksFor("PreToolUse", "Bash", snapshot).filter((hook) =>
      IN_TIME_FOR[moment].some((step) => mentions(hook, COMMANDS_OF_MOMENTS[step])),
    ),
  ];
  return foreign.some((hook) => starts(hook, command)) ? FOREIGN_HOOK : undefined;
}

/** The commands that our hooks run in time for a moment. */
function checksBefore(moment: Moment, snapshot: Snapshot): Step[] {
  const items =
    moment === "finish"
      ? itemsOf("before-stop", snapshot)
      : itemsOf("before-command", snapshot).filter(({ before }) =>
          IN_TIME_FOR[moment].some((step) => COMMANDS_OF_MOMENTS[step] === before),
        );
  return items.map(({ run, folder }) => ({ command: stringsOf(run).join(" "), folder: stringsOf(folder)[0] }));
}

/** The items of our hook's lists, wherever settings run it. */
export function itemsOf(name: HookName, snapshot: Snapshot): Record<string, unknown>[] {
  return PLACE_NAMES.map((place) => settingsPlaceOf(snapshot, place)).flatMap((place) =>
    isRunning(snapshot, place, name) ? listOf(snapshot, place, name) : [],
  );
}
