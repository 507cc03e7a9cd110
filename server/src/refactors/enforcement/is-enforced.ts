/** Whether the settings already see to a rule. In doubt they do, so that no check asks for what exists. */
import { runs } from "../../../../hooks/commands";
import { commandsIn } from "../../../../hooks/shell";
import { derived, memoize } from "../../base/memo";
import { isInside, join } from "../../base/paths";
import { stringsOf } from "../../ecosystems/data";
import { sampleOf } from "../../loading/glob-parts";
import { pathFrom } from "../../loading/import-target";
import { anchor, coversCommand, pathFilter, type Permission } from "../../loading/permissions";
import { acceptedValueAt } from "../../loading/settings-file";
import type { Enforceable } from "../../prose/enforceable";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { textOf } from "../../workspace/workspace";
import { handlersIn, isRegistered, listOf, type HookName } from "../settings/hooks";
import { PLACE_NAMES, settingsPlaceOf } from "../settings/places";
import { commandsOf, hookGlobOf } from "./after-edit";
import { withoutPlaceholders } from "./forbidden-commands";
import { pathPatterns } from "./path-patterns";

const WORD_SEPARATORS = /\\[a-z]|[^\p{L}\p{N}_-]+/u;
/** Git itself may run the check. */
const GIT_HOOKS = /^(?:\.husky\/|\.githooks\/|\.?(?:pre-commit-config|lefthook|prek)\.)/;
const OUR_SCRIPTS = /hooks[\\/]rulelens(?:\.local)?[\\/]/;

/** What enforces the rule, in a few words. */
export const enforcerOf = (rule: Enforceable, file: MemoryFile, snapshot: Snapshot): string | undefined =>
  isEnforced(rule, file, snapshot) ? "a deny rule or a hook" : undefined;

export function isEnforced(rule: Enforceable, file: MemoryFile, snapshot: Snapshot): boolean {
  switch (rule.kind) {
    case "ask":
      return false;
    case "check": {
      const ours = [...listed("before-command", snapshot), ...listed("before-stop", snapshot)].map(({ run }) =>
        wordsOf(String(run)).join(" "),
      );
      const hasGitHooks = rule.before !== "finish" && snapshot.index.files.some((path) => GIT_HOOKS.test(path));
      const isRun = (command: string) =>
        ours.includes(wordsOf(command).join(" ")) ||
        ["PreToolUse", "Stop"].some((event) => isInOtherHook(command, event, "Bash", snapshot));
      return hasGitHooks || rule.commands.flatMap(commandsOf).every(isRun);
    }
    case "forbidden-command":
      return rule.commands
        .map(withoutPlaceholders)
        .every(
          (command) =>
            permissionsFor(["Bash"], snapshot).some((given) =>
              coversCommand(given, [command, ...(rule.branches ? ["origin", rule.branches[0]] : [])].join(" ")),
            ) ||
            listed("guard", snapshot).some((item) => typeof item.command === "string" && runs(command, item.command)) ||
            isInOtherHook(command, "PreToolUse", "Bash", snapshot),
        );
    case "protected-path": {
      const tool = rule.access === "read" ? "Read" : "Edit";
      const coverOf = pathFilter(permissionsFor([tool, "Read"], snapshot));
      return rule.paths.every(
        (path) =>
          pathPatterns(path, file, snapshot).every((wanted) => coverOf(samplePathOf(wanted, snapshot))) ||
          listed("keep-files", snapshot).some(({ paths }) =>
            pathPatterns(path, file, snapshot).every((wanted) => stringsOf(paths).includes(hookGlobOf(wanted))),
          ) ||
          isInOtherHook(path, "PreToolUse", tool, snapshot),
      );
    }
    case "after-edit": {
      const ours = listed("after-edit", snapshot).map(({ run }) => new Set(wordsOf(String(run))));
      return commandsOf(rule.command)
        .map((command) => wordsOf(command.replace(/[<[{$].*/, "")))
        .every(
          (words) =>
            ours.some((run) => words.every((word) => run.has(word))) ||
            ["PostToolUse", "Stop"].some((event) => isInOtherHook(words.join(" "), event, "Edit", snapshot)),
        );
    }
  }
}

/** A rule that asks first is how a team chose to enforce it, so it counts too. */
const permissionsFor = (tools: readonly string[], { loader }: Snapshot): Permission[] =>
  [...loader.permissions("deny"), ...loader.permissions("ask")].filter(({ tool }) => tools.includes(tool));

function samplePathOf(specifier: string, { loader, workspace }: Snapshot): string {
  const { launchDir } = loader.folders;
  const { base, pattern } = anchor(specifier, { launchDir, project: launchDir, home: workspace.platform.home });
  return join(base, sampleOf(pattern));
}

/** The items of our hook's lists, wherever settings run it. */
function listed(name: HookName, snapshot: Snapshot): Record<string, unknown>[] {
  return PLACE_NAMES.map((place) => settingsPlaceOf(snapshot, place)).flatMap((place) => {
    const settings = snapshot.loader.settings.files.find(({ path }) => path === place.file);
    return settings && isRegistered(acceptedValueAt(settings, []), name) ? listOf(snapshot, place, name) : [];
  });
}

/** Another's hook cannot be understood without running it. It counts if it names every word of the subject. */
function isInOtherHook(subject: string, event: string, tool: string, snapshot: Snapshot): boolean {
  const words = wordsOf(subject);
  return otherHooksOf(snapshot)(event).some(
    ({ matcher, vocabulary }) =>
      (/^(?:\.?\*)?$/.test(matcher) || matcher.includes(tool)) && words.every((word) => vocabulary.has(word)),
  );
}

const otherHooksOf = derived((snapshot: Snapshot) =>
  memoize((event: string) =>
    snapshot.loader.settings.files
      .flatMap((file) => handlersIn(acceptedValueAt(file, []), event))
      .filter(({ line }) => !OUR_SCRIPTS.test(line))
      .map(({ matcher, line }) => ({
        matcher,
        vocabulary: new Set([line, ...scriptsOf(line, snapshot)].flatMap(wordsOf)),
      })),
  ),
);

function scriptsOf(line: string, { workspace, loader, root }: Snapshot): string[] {
  const { launchDir, personal } = loader.folders;
  return commandsIn(line.replace(/\$\{?CLAUDE_PROJECT_DIR\}?/g, "."))
    .flatMap(({ words }) => words.filter((word) => /[./]/.test(word)))
    .map((word) => pathFrom(workspace.platform, launchDir, word))
    .filter((path) => isInside(root, path) || (personal && isInside(personal.configDir, path)))
    .flatMap((path) => textOf(workspace, path) ?? []);
}

const wordsOf = (text: string): string[] => text.toLowerCase().split(WORD_SEPARATORS).filter(Boolean);
