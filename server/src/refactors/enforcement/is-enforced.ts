/** Whether the settings already see to a rule. In doubt they do, so that no check asks for what exists. */
import ignore from "ignore";
import { runs } from "../../../../hooks/commands.mjs";
import { derived, memoize } from "../../base/memo";
import { dirname, isInside, join, relative, resolve } from "../../base/paths";
import { anchor } from "../../loading/filters";
import { acceptedValueAt, type SettingsFile } from "../../loading/settings-file";
import type { Enforceable } from "../../semantics/directives/enforceable";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { textOf } from "../../workspace/workspace";
import { handlersIn, isRegistered, listOf, type HookName } from "../settings/hooks";
import { PLACE_NAMES, settingsPlaceOf } from "../settings/places";
import { commandsOf } from "./after-edit";
import { withoutPlaceholders } from "./forbidden-commands";
import { pathPatterns } from "./path-patterns";

const WORD_SEPARATORS = /\\[a-z]|[^\p{L}\p{N}_-]+/u;
const OUR_SCRIPTS = /hooks[\\/]rulelens(?:\.local)?[\\/]/;

export function isEnforced(rule: Enforceable, file: MemoryFile, snapshot: Snapshot): boolean {
  switch (rule.kind) {
    case "forbidden-command":
      return rule.commands
        .map(withoutPlaceholders)
        .every(
          (command) =>
            permissionsFor(["Bash"], snapshot).some(({ pattern }) => coversCommand(pattern, command)) ||
            listed("guard", snapshot).some((item) => typeof item.command === "string" && runs(command, item.command)) ||
            isInOtherHook(command, "PreToolUse", "Bash", snapshot),
        );
    case "protected-path": {
      const tool = rule.access === "read" ? "Read" : "Edit";
      const permissions = permissionsFor([tool, "Read"], snapshot);
      return rule.paths.every(
        (path) =>
          pathPatterns(path, file, snapshot).every((wanted) =>
            permissions.some((given) => coversPath(given, wanted, snapshot)),
          ) || isInOtherHook(path, "PreToolUse", tool, snapshot),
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

interface Permission {
  /** Undefined for a rule about every use of the tool. */
  readonly pattern: string | undefined;
  readonly file: SettingsFile;
}

/** A rule that asks first is how a team chose to enforce it, so it counts too. */
function permissionsFor(tools: readonly string[], { loader: { settings } }: Snapshot): Permission[] {
  return [...settings.merged("permissions", "deny"), ...settings.merged("permissions", "ask")].flatMap(
    ({ value, file }) => {
      const [, tool = "", pattern] = /^(\w+)(?:\((.*)\))?$/s.exec(value) ?? [];
      return tools.includes(tool) ? [{ pattern, file }] : [];
    },
  );
}

/** `a *` and `a:*` also cover `a` alone. */
function coversCommand(pattern: string | undefined, command: string): boolean {
  if (pattern === undefined) return true;
  const [first = "", ...others] = pattern.replace(/:\*$/, " *").split("*");
  let rest = `${command} `.startsWith(first) ? `${command} `.slice(first.length) : undefined;
  for (const part of others) rest = rest?.includes(part) ? rest.slice(rest.indexOf(part) + part.length) : undefined;
  return rest !== undefined && (pattern.endsWith("*") || rest.trim() === "");
}

/** Tries the given pattern on a path that the wanted one matches. */
function coversPath({ pattern: written, file }: Permission, wanted: string, snapshot: Snapshot): boolean {
  if (written === undefined) return true;
  const { launchDir } = snapshot.loader.folders;
  const folders = { launchDir, project: launchDir, home: snapshot.workspace.platform.home };
  const example = anchor(
    wanted.replaceAll("**/", "").replace(/\\(.)|\*+/g, (_, escaped?: string) => escaped ?? "any"),
    folders,
  );
  const path = join(example.base, example.pattern);
  const isOfProject = file.scope === "project" || file.scope === "local";
  const { base, pattern } = anchor(written, { ...folders, project: isOfProject ? launchDir : dirname(file.path) });
  if (path === base || !isInside(base, path)) return false;
  return ignore({ allowRelativePaths: true })
    .add(pattern.replace(/\/\*\*$/, ""))
    .ignores(relative(base, path));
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
  const names = line
    .replace(/["']/g, "")
    .replace(/\$\{?CLAUDE_PROJECT_DIR\}?/g, ".")
    .split(/\s+/);
  return names
    .filter((name) => /[./]/.test(name))
    .map((name) =>
      name.startsWith("~/") ? join(workspace.platform.home, name.slice(2)) : resolve(loader.folders.launchDir, name),
    )
    .filter(
      (path) => isInside(root, path) || (loader.folders.personal && isInside(loader.folders.personal.configDir, path)),
    )
    .flatMap((path) => textOf(workspace, path) ?? []);
}

const wordsOf = (text: string): string[] => text.toLowerCase().split(WORD_SEPARATORS).filter(Boolean);
