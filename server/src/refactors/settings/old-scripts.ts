/** The first two releases installed a script for each hook, and modules that those share. The one script replaces them. */
import { uniqueBy } from "../../base/collections";
import { dirname, join } from "../../base/paths";
import { code } from "../../base/wording";
import { editJson, type JsonChange } from "../../edits/json";
import type { PlanBuilder } from "../../edits/plan-builder";
import { LOCAL_SETTINGS, PROJECT_SETTINGS } from "../../loading/locations";
import { SCRIPT_NAME } from "../../protocol";
import type { Snapshot } from "../../snapshot/snapshot";
import type { HookName } from "./hook-table";
import { scriptUseIn, type SettingsSite } from "./old-entries";
import { OLD_HOOKS, OldFolder } from "./old-folder";
import { settingsPlaceOf, type SettingsPlace } from "./places";
import { tooOld, writeScript } from "./scripts";

/** The last line of each of the second release's scripts. */
const SECOND_REVISION = "// Revision 2";
/** The fields of an item that the first release's scripts read. The second's read all that we write. */
const FIRST_FIELDS: Partial<Record<HookName, readonly string[]>> = {
  guard: ["command", "reason", "except"],
  "after-edit": ["run", "folder", "paths", "extensions"],
  "session-start": ["path", "maxCharacters", "skipIn", "skipUnder"],
};

/** An old script that goes on running its hook. */
export interface KeptScript {
  /** The name of the file that keeps it from being replaced. */
  readonly obstacle: string;
  readonly isFirstRevision: boolean;
}

/**
 * Deletes the old scripts that are unchanged, and has their entries run the new one. Gives the changes that the place's
 * own settings need. A script stays, with what it imports, if any of that was changed, or if an entry cannot be rewritten.
 */
export function replaceOldScripts(
  plan: PlanBuilder,
  snapshot: Snapshot,
  place: SettingsPlace,
): { changes: JsonChange[]; kept: Map<HookName, KeptScript> } {
  const folder = new OldFolder(snapshot, place.hooksFolder);
  const files = settingsAround(snapshot, place).map((site) => ({ ...site, changes: [] as JsonChange[] }));
  const kept = new Map<HookName, KeptScript>();
  const needed = new Set<string>();

  for (const name of OLD_HOOKS) {
    const script = `${name}.mjs`;
    const users = files.flatMap((file) => {
      const use = scriptUseIn(snapshot.workspace, file, join(folder.path, script), name);
      if (use?.isNamedElsewhere) needed.add(script);
      return use && use.changes?.length !== 0 ? { file, changes: file.isEditable ? use.changes : undefined } : [];
    });
    const modules = folder.withImports([script]);
    const changed = [...modules].find((module) => folder.isChanged(module));
    const stuck = users.find(({ changes }) => !changes)?.file.path;
    const obstacle = changed === undefined ? stuck : join(folder.path, changed);
    if (obstacle === undefined) {
      for (const { file, changes = [] } of users) file.changes.push(...changes);
      continue;
    }
    if (users.length === 0 && !folder.isChanged(script)) continue;
    for (const module of modules) needed.add(module);
    const shown = code(snapshot.label(obstacle));
    plan.note(
      changed === undefined
        ? `${code(script)} of an earlier release stays, since its entry in ${shown} cannot be rewritten.`
        : `${shown} differs from the released script, and stays as it is. Delete it to get the new one.`,
    );
    const isFirstRevision = [...modules].some((module) => !folder.textOf(module)?.includes(SECOND_REVISION));
    if (users.some(({ file }) => file.isEditable && file.isAtHome))
      kept.set(name, { obstacle: shown, isFirstRevision });
  }

  // The user's own scripts may import ours.
  const isOurs = (file: string) => file === SCRIPT_NAME || folder.isReleased(file);
  const spared = folder.withImports([...needed, ...folder.scripts().filter((file) => !isOurs(file))]);
  for (const file of folder.scripts().filter((file) => folder.isReleased(file) && !spared.has(file))) {
    const path = join(folder.path, file);
    if (!plan.writes(path))
      plan.delete(path).note(`The scripts of an earlier release are replaced by ${code(SCRIPT_NAME)}.`);
  }
  if (files.some(({ changes }) => changes.length > 0)) writeScript(plan, snapshot, folder.path);
  for (const { path, changes } of files)
    if (path !== place.file && changes.length > 0 && !plan.writes(path)) editJson(plan, snapshot, path, changes);
  return { changes: files.find(({ path }) => path === place.file)?.changes ?? [], kept };
}

/** Throws `Refused` if the old script would misread one of the items. */
export function requireReadable(script: KeptScript, name: HookName, items: readonly object[]): void {
  const isKnown = (field: string) => FIRST_FIELDS[name]?.includes(field);
  if (script.isFirstRevision && !items.every((item) => Object.keys(item).every(isKnown))) throw tooOld(script.obstacle);
}

/** Every settings file that may name the place's scripts. Those of a subfolder do, to have its hooks there too. */
function settingsAround(snapshot: Snapshot, place: SettingsPlace): (SettingsSite & { isEditable: boolean })[] {
  const { root, index, loader } = snapshot;
  const { launchDir } = loader.folders;
  // The user's own settings are for every project, so neither they nor a project's are edited for the other's sake.
  const isUsers = place.name === "user";
  const nested = index.foldersNamed(".claude").map((folder) => dirname(join(root, folder)));
  const sites = [
    { path: settingsPlaceOf(snapshot, "user").file, launchDir, isAtHome: isUsers, isEditable: isUsers },
    ...[launchDir, root, ...nested].flatMap((folder) =>
      [PROJECT_SETTINGS, LOCAL_SETTINGS].map((file) => ({
        path: join(folder, file),
        launchDir: folder,
        isAtHome: !isUsers && folder === launchDir,
        isEditable: !isUsers,
      })),
    ),
    ...loader.settings.files.map(({ path }) => ({ path, launchDir, isAtHome: false, isEditable: false })),
  ];
  // The place's own file comes first, since another may be a symlink to it.
  const own = { path: place.file, launchDir, isAtHome: true, isEditable: true };
  return uniqueBy([own, ...sites], ({ path }) => snapshot.workspace.realPath(path) ?? path);
}
