/** Installs the scripts of hooks/, and adds to the lists that they read. */
import afterEdit from "../../../../hooks/after-edit.mjs?raw";
import commands from "../../../../hooks/commands.mjs?raw";
import guard from "../../../../hooks/guard.mjs?raw";
import hook from "../../../../hooks/hook.mjs?raw";
import programs from "../../../../hooks/programs.mjs?raw";
import sessionStart from "../../../../hooks/session-start.mjs?raw";
import shell from "../../../../hooks/shell.mjs?raw";
import { isRecord, uniqueBy } from "../../base/collections";
import { withLineBreaks } from "../../base/line-index";
import { join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { editJson, readJson, type JsonChange } from "../../edits/json";
import { Refused } from "../../edits/plan";
import type { PlanBuilder } from "../../edits/plan-builder";
import { SAFE_MODE_VARIABLE, strictJsonOf, valueAt } from "../../loading/settings";
import type { Snapshot } from "../../snapshot/snapshot";
import { isTaken, textOf } from "../../workspace/workspace";
import { keepPersonal, settingsAt, type SettingsPlace } from "./places";

const LIST_VERSION = 1;
const SIGNATURE = "// Written by Rulelens.";
const PROJECT_VARIABLE = "${CLAUDE_PROJECT_DIR}";

/** Each is a script and a JSON file of its name, with a list under `key`. No two items share the field `identity`. */
export const HOOKS = {
  guard: {
    event: "PreToolUse",
    matcher: "Bash|PowerShell",
    key: "rules",
    identity: "command",
    sources: { shell, programs, commands, hook, guard },
  },
  "after-edit": {
    event: "PostToolUse",
    matcher: "Edit|Write",
    key: "commands",
    identity: undefined,
    sources: { hook, "after-edit": afterEdit },
  },
  "session-start": {
    event: "SessionStart",
    matcher: undefined,
    key: "files",
    identity: "path",
    sources: { hook, "session-start": sessionStart },
  },
};

export type HookName = keyof typeof HOOKS;

/** Adds the items to a hook's list, and writes what is missing of its scripts. Gives what the settings still need. */
export function installHook(
  plan: PlanBuilder,
  snapshot: Snapshot,
  place: SettingsPlace,
  name: HookName,
  items: readonly object[],
): JsonChange[] {
  const { event, matcher, key, identity, sources } = HOOKS[name];
  for (const [file, source] of Object.entries(sources))
    writeScript(plan, snapshot, join(place.hooksFolder, `${file}.mjs`), source);
  const list = join(place.hooksFolder, `${name}.json`);
  const { version = LIST_VERSION } = readJson(snapshot, list)?.values ?? {};
  if (version !== LIST_VERSION) {
    throw new Refused(
      `${code(snapshot.label(list))} has version ${JSON.stringify(version)}, which this release of Rulelens cannot add to.`,
    );
  }
  const identityOf = (item: object) => (identity ? valueAt(item, [identity]) : item);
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
      ...(name === "after-edit" ? [project] : []),
    ],
    ...(failsShut && { onFailure: "block" }),
  };
}

function writeScript(plan: PlanBuilder, snapshot: Snapshot, path: string, source: string): void {
  const saved = withLineBreaks(textOf(snapshot.workspace, path) ?? "", "\n");
  const name = code(snapshot.label(path));
  if (!isTaken(snapshot.workspace, path)) plan.create(path, source);
  else if (!saved.includes(SIGNATURE))
    throw new Refused(`${name} exists, and Rulelens did not write it. Move it away first.`);
  else if (saved !== source)
    plan.note(`${name} differs from this release's script, and stays as it is. Delete it to get a new one.`);
}
