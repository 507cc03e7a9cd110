/** Installs a hook: its script, its entries in the settings, and the items of its list. */
import { uniqueBy } from "../../base/collections";
import { join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { editJson, readJson, type JsonChange } from "../../edits/json";
import { Refused } from "../../edits/plan";
import type { PlanBuilder } from "../../edits/plan-builder";
import { SAFE_MODE_VARIABLE, strictJsonOf, valueAt } from "../../loading/settings";
import { acceptedValueAt } from "../../loading/settings-file";
import { SCRIPT_NAME } from "../../protocol";
import type { Snapshot } from "../../snapshot/snapshot";
import { handlersIn, recordsIn, runsHook } from "./handlers";
import { HOOKS, type HookName } from "./hook-table";
import { replaceOldScripts, requireReadable } from "./old-scripts";
import { keepPersonal, settingsAt, type SettingsPlace } from "./places";
import { writeScript } from "./scripts";

export { handlersIn, HOOKS, type HookName };

const LIST_VERSION = 1;
const PROJECT_VARIABLE = "${CLAUDE_PROJECT_DIR}";

/** Adds the items to a hook's list, and writes the script. Gives what the settings still need. */
export function installHook(
  plan: PlanBuilder,
  snapshot: Snapshot,
  place: SettingsPlace,
  name: HookName,
  items: readonly object[],
  /** The position in the list of an item that the first of them replaces. */
  replaced?: number,
): JsonChange[] {
  const { event, matcher, key, otherEvents = [] } = HOOKS[name];
  const { changes, kept } = replaceOldScripts(plan, snapshot, place);
  const oldScript = kept.get(name);
  if (oldScript) requireReadable(oldScript, name, items);
  else writeScript(plan, snapshot, place.hooksFolder);
  const list = join(place.hooksFolder, `${name}.json`);
  const { version = LIST_VERSION } = readJson(snapshot, list)?.values ?? {};
  if (version !== LIST_VERSION) {
    throw new Refused(
      `${code(snapshot.label(list))} has version ${JSON.stringify(version)}, which this release of Rulelens cannot add to.`,
    );
  }
  // Items that differ only in their words or their exceptions are the same, and the user may have changed those.
  // The exceptions of a ban on code are a part of what was confirmed.
  const identityOf = (item: object) =>
    JSON.stringify(
      name === "session-start"
        ? valueAt(item, ["path"])
        : name === "check-code"
          ? item
          : { ...item, reason: undefined, except: undefined },
    );
  const known = new Set(listOf(snapshot, place, name).map(identityOf));
  const fresh = uniqueBy(items, identityOf).filter((item) => !known.has(identityOf(item)));
  editJson(plan, snapshot, list, [
    { keys: ["version"], set: LIST_VERSION },
    ...fresh.map((item, at) =>
      at === 0 && replaced !== undefined ? { keys: [key, replaced], set: item } : { keys: [key], add: item },
    ),
  ]);
  if (place.name === "personal") keepPersonal(plan, snapshot, place.hooksFolder, "folder");

  const [folder, settings] = [`${snapshot.label(place.hooksFolder)}/`, snapshot.label(place.file)];
  plan.preview().note(`The hook is saved in ${code(folder)} and registered in ${code(settings)}.`);
  plan.note("It needs `node` on the PATH, and Claude Code 2.1.139 or later.");
  const disabled = snapshot.loader.settings.all("disableAllHooks").at(-1);
  if (disabled?.value === true)
    plan.note(`No hook runs while ${code(snapshot.label(disabled.file.path))} sets \`disableAllHooks\`.`);
  if (snapshot.loader.settings.flag(SAFE_MODE_VARIABLE))
    plan.note(`The hook does not run while ${code(SAFE_MODE_VARIABLE)} is set.`);
  if (oldScript || isRegistered(settingsAt(snapshot, place)?.values, name)) return changes;
  const handler = handlerOf(plan, snapshot, place, name);
  const { timeout } = HOOKS[name];
  return [
    ...changes,
    {
      keys: ["hooks", event],
      add: { ...(matcher && { matcher }), hooks: [{ ...handler, ...(timeout && { timeout }) }] },
    },
    ...otherEvents.map((other) => ({ keys: ["hooks", other], add: { hooks: [handler] } })),
  ];
}

/** The items of a hook's list. None if it cannot be read. */
export function listOf({ workspace }: Snapshot, place: SettingsPlace, name: HookName): Record<string, unknown>[] {
  const file = workspace.read(join(place.hooksFolder, `${name}.json`));
  return recordsIn("text" in file ? valueAt(strictJsonOf(file), [HOOKS[name].key]) : undefined);
}

/** Whether Claude Code accepts the place's settings, they run the hook, and its script is there. */
export function isRunning({ loader, workspace }: Snapshot, place: SettingsPlace, name: HookName): boolean {
  const settings = loader.settings.files.find(({ path }) => path === place.file);
  const isDisabled = loader.settings.all("disableAllHooks").at(-1)?.value === true;
  const hasScript = [SCRIPT_NAME, `${name}.mjs`].some((script) => workspace.kindOf(join(place.hooksFolder, script)));
  return settings !== undefined && !isDisabled && hasScript && isRegistered(acceptedValueAt(settings, []), name);
}

/** However the user has changed its entry since, and whichever release's script it runs. */
export const isRegistered = (settings: unknown, name: HookName): boolean =>
  handlersIn(settings, HOOKS[name].event).some(({ line }) => runsHook(line, name));

function handlerOf(plan: PlanBuilder, snapshot: Snapshot, place: SettingsPlace, name: HookName): object {
  const { launchDir } = snapshot.loader.folders;
  const script = join(place.hooksFolder, SCRIPT_NAME);
  // Personal settings are read from subfolders too. The variable then names the subfolder, where there is no script.
  const project = place.name === "personal" ? launchDir : PROJECT_VARIABLE;
  if (place.name === "personal") plan.note("If the project moves, update the hook's absolute path in the settings.");
  // In shared settings this would take the Bash tool from a teammate who has no Node.
  const failsShut = name === "guard" && place.name !== "shared";
  if (failsShut) plan.note("If the hook cannot run, Claude Code blocks every shell command.");
  return {
    type: "command",
    command: "node",
    args: [
      place.name === "user" ? script : `${project}/${relative(launchDir, script)}`,
      name,
      ...(HOOKS[name].needsProject ? [project] : []),
    ],
    ...(failsShut && { onFailure: "block" }),
  };
}
