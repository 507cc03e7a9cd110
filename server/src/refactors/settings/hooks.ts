/** Installs the scripts of hooks/, and adds to the lists that they read. */
import { isRecord, uniqueBy } from "../../base/collections";
import { join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { editJson, readJson, type JsonChange } from "../../edits/json";
import { Refused } from "../../edits/plan";
import type { PlanBuilder } from "../../edits/plan-builder";
import { SAFE_MODE_VARIABLE, strictJsonOf, valueAt } from "../../loading/settings";
import type { Snapshot } from "../../snapshot/snapshot";
import { keepPersonal, settingsAt, type SettingsPlace } from "./places";
import { writeScripts, type ScriptName } from "./scripts";

const LIST_VERSION = 1;
const PROJECT_VARIABLE = "${CLAUDE_PROJECT_DIR}";

/** In seconds. A hook that runs out of time lets the command through. */
const CHECK_TIMEOUT = 1800;
const SHELL_TOOLS = "Bash|PowerShell";

interface Hook {
  readonly event: string;
  readonly matcher?: string;
  /** Of the list in the JSON file that has the hook's name. */
  readonly key: string;
  /** What its script imports, at any depth. */
  readonly modules: readonly ScriptName[];
  /** The fields of an item that revision 1 of its script reads. Undefined if there was no such script. */
  readonly oldFields?: readonly string[];
  readonly timeout?: number;
}

const COMMAND_READERS = ["shell", "programs", "commands"] as const;

export const HOOKS: Record<HookName, Hook> = {
  guard: {
    event: "PreToolUse",
    matcher: SHELL_TOOLS,
    key: "rules",
    modules: [...COMMAND_READERS, "hook", "push"],
    oldFields: ["command", "reason", "except"],
  },
  "keep-files": { event: "PreToolUse", matcher: "Edit|Write", key: "rules", modules: ["hook", "project"] },
  "before-command": {
    event: "PreToolUse",
    matcher: SHELL_TOOLS,
    key: "commands",
    modules: [...COMMAND_READERS, "hook", "project"],
    timeout: CHECK_TIMEOUT,
  },
  "before-stop": { event: "Stop", key: "commands", modules: ["hook", "project"], timeout: CHECK_TIMEOUT },
  "after-edit": {
    event: "PostToolUse",
    matcher: "Edit|Write",
    key: "commands",
    modules: ["hook", "project"],
    oldFields: ["run", "folder", "paths", "extensions"],
  },
  "session-start": {
    event: "SessionStart",
    key: "files",
    modules: ["hook"],
    oldFields: ["path", "maxCharacters", "skipIn", "skipUnder"],
  },
};

export type HookName = "guard" | "keep-files" | "before-command" | "before-stop" | "after-edit" | "session-start";

/** Adds the items to a hook's list, and writes what is missing of its scripts. Gives what the settings still need. */
export function installHook(
  plan: PlanBuilder,
  snapshot: Snapshot,
  place: SettingsPlace,
  name: HookName,
  items: readonly object[],
): JsonChange[] {
  const { event, matcher, key, modules, oldFields } = HOOKS[name];
  const needsCurrent = items.some((item) => Object.keys(item).some((field) => !oldFields?.includes(field)));
  writeScripts(plan, snapshot, place.hooksFolder, [...modules, name], needsCurrent);
  const list = join(place.hooksFolder, `${name}.json`);
  const { version = LIST_VERSION } = readJson(snapshot, list)?.values ?? {};
  if (version !== LIST_VERSION) {
    throw new Refused(
      `${code(snapshot.label(list))} has version ${JSON.stringify(version)}, which this release of Rulelens cannot add to.`,
    );
  }
  // Items that differ only in their words or their exceptions are the same, and the user may have changed those.
  const identityOf = (item: object) =>
    JSON.stringify(
      name === "session-start" ? valueAt(item, ["path"]) : { ...item, reason: undefined, except: undefined },
    );
  const known = new Set(listOf(snapshot, place, name).map(identityOf));
  const fresh = uniqueBy(items, identityOf).filter((item) => !known.has(identityOf(item)));
  editJson(plan, snapshot, list, [
    { keys: ["version"], set: LIST_VERSION },
    ...fresh.map((add) => ({ keys: [key], add })),
  ]);
  if (place.name === "personal") keepPersonal(plan, snapshot, place.hooksFolder, "folder");

  plan.preview().note("The hook needs `node` on the PATH, and Claude Code 2.1.139 or later.");
  const disabled = snapshot.loader.settings.all("disableAllHooks").at(-1);
  if (disabled?.value === true)
    plan.note(`No hook runs while ${code(snapshot.label(disabled.file.path))} sets \`disableAllHooks\`.`);
  if (snapshot.loader.settings.flag(SAFE_MODE_VARIABLE))
    plan.note(`The hook does not run while ${code(SAFE_MODE_VARIABLE)} is set.`);
  if (isRegistered(settingsAt(snapshot, place)?.values, name)) return [];
  return [
    { keys: ["hooks", event], add: { ...(matcher && { matcher }), hooks: [handlerOf(plan, snapshot, place, name)] } },
  ];
}

/** The items of a hook's list. None if it cannot be read. */
export function listOf({ workspace }: Snapshot, place: SettingsPlace, name: HookName): Record<string, unknown>[] {
  const file = workspace.read(join(place.hooksFolder, `${name}.json`));
  return recordsIn("text" in file ? valueAt(strictJsonOf(file), [HOOKS[name].key]) : undefined);
}

/** However the user has changed its entry since. */
export function isRegistered(settings: unknown, name: HookName): boolean {
  const script = new RegExp(String.raw`rulelens(?:\.local)?[\\/]${name}\.mjs`);
  return handlersIn(settings, HOOKS[name].event).some(({ line }) => script.test(line));
}

/** The command hooks of an event, each with its program and arguments on one line. */
export function handlersIn(settings: unknown, event: string): { matcher: string; line: string }[] {
  return recordsIn(valueAt(settings, ["hooks", event])).flatMap(({ matcher, hooks }) =>
    recordsIn(hooks).map(({ command, args }) => ({
      matcher: typeof matcher === "string" ? matcher : "",
      line: [command, args]
        .flat()
        .filter((word) => typeof word === "string")
        .join(" "),
    })),
  );
}

const recordsIn = (list: unknown): Record<string, unknown>[] => (Array.isArray(list) ? list.filter(isRecord) : []);

function handlerOf(plan: PlanBuilder, snapshot: Snapshot, place: SettingsPlace, name: HookName): object {
  const { launchDir } = snapshot.loader.folders;
  const script = join(place.hooksFolder, `${name}.mjs`);
  // Personal settings are read from subfolders too. The variable then names the subfolder, where there is no script.
  const project = place.name === "personal" ? launchDir : PROJECT_VARIABLE;
  if (place.name === "personal")
    plan.note("The settings name the script by its absolute path: change that if the project moves.");
  // In shared settings this would take the Bash tool from a teammate who has no Node.
  const failsShut = name === "guard" && place.name !== "shared";
  if (failsShut) plan.note("If the guard cannot run, Claude Code blocks every shell command.");
  return {
    type: "command",
    command: "node",
    args: [
      place.name === "user" ? script : `${project}/${relative(launchDir, script)}`,
      ...(HOOKS[name].modules.includes("project") ? [project] : []),
    ],
    ...(HOOKS[name].timeout && { timeout: HOOKS[name].timeout }),
    ...(failsShut && { onFailure: "block" }),
  };
}
