/** The three settings files that a refactor can write to, each with a folder for our hook scripts. */
import { join } from "../../base/paths";
import { code } from "../../base/wording";
import { makeIgnored } from "../../edits/git-ignore";
import { editJson, readJson, type JsonChange, type JsonFile } from "../../edits/json";
import { Refused } from "../../edits/plan";
import type { PlanBuilder } from "../../edits/plan-builder";
import { configDirOf } from "../../loading/launch";
import { LOCAL_SETTINGS, PROJECT_SETTINGS } from "../../loading/locations";
import { readSettingsFile } from "../../loading/settings-file";
import { spellPath } from "../../loading/shapes";
import type { Snapshot } from "../../snapshot/snapshot";

export const PLACE_NAMES = ["shared", "personal", "user"] as const;

export interface SettingsPlace {
  readonly name: (typeof PLACE_NAMES)[number];
  readonly file: string;
  readonly hooksFolder: string;
}

export function settingsPlaceOf(snapshot: Snapshot, name: SettingsPlace["name"]): SettingsPlace {
  const folder = name === "user" ? configDirOf(snapshot.workspace) : snapshot.loader.folders.launchDir;
  const { file, hooks } = LAYOUTS[name];
  return { name, file: join(folder, file), hooksFolder: join(folder, hooks) };
}

const LAYOUTS = {
  shared: { file: PROJECT_SETTINGS, hooks: ".claude/hooks/rulelens" },
  personal: { file: LOCAL_SETTINGS, hooks: ".claude/hooks/rulelens.local" },
  user: { file: "settings.json", hooks: "hooks/rulelens" },
};

/** What the file holds, if it exists. Refuses one that Claude Code ignores, where a change would only seem to work. */
export function settingsAt(snapshot: Snapshot, { file: path }: SettingsPlace): JsonFile | undefined {
  const file = readSettingsFile(snapshot.workspace, "project", path);
  const name = code(snapshot.label(path));
  const [wrong] = file?.wrongValues ?? [];
  if (wrong) {
    throw new Refused(
      `Claude Code ignores all of ${name}, since ${code(spellPath(wrong.keys))} is not ${wrong.expected}. Fix that first.`,
    );
  }
  if (file?.isMisencoded) {
    throw new Refused(
      `Claude Code ignores all of ${name}, since it is UTF-16, but not little-endian with a byte order mark. Save it as UTF-8 first.`,
    );
  }
  if (file?.intended !== undefined)
    throw new Refused(`${name} is UTF-16, which Rulelens cannot edit. Save it as UTF-8 first.`);
  return readJson(snapshot, path);
}

export const NOT_FROM_SUBFOLDERS =
  "Claude Code does not apply a project's hooks and deny rules when it starts in a subfolder.";

export const denialOf = (rule: string): JsonChange => ({ keys: ["permissions", "deny"], add: rule });

export function editSettings(
  plan: PlanBuilder,
  snapshot: Snapshot,
  place: SettingsPlace,
  changes: readonly JsonChange[],
): void {
  settingsAt(snapshot, place);
  editJson(plan, snapshot, place.file, changes);
  if (place.name === "personal") keepPersonal(plan, snapshot, place.file);
  const name = place.name === "shared" ? snapshot.inProject(place.file) : undefined;
  if (name !== undefined && snapshot.project.gitIgnore.ignores(place.file) && !snapshot.index.listing.isTracked?.(name))
    plan.note(`Git ignores ${code(name)}, so nobody else gets this until you change \`.gitignore\`.`);
}

/** Has git ignore a personal file or folder, and refuses one that git already tracks. */
export function keepPersonal(
  plan: PlanBuilder,
  snapshot: Snapshot,
  path: string,
  kind: "file" | "folder" = "file",
): void {
  const { index } = snapshot;
  const name = snapshot.inProject(path);
  if (name === undefined) return;
  const tracked = (kind === "file" ? [name] : index.filesUnder(name)).find((file) => index.listing.isTracked?.(file));
  if (tracked !== undefined) {
    throw new Refused(
      `Git tracks ${code(tracked)}, so this would not stay personal. Untrack it with \`git rm --cached\` first.`,
    );
  }
  makeIgnored(plan, snapshot, path, kind);
}
