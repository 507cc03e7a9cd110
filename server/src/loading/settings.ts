/** The settings files that apply to a launch folder, and the keys in them that steer loading. */
import { isRecord, unique } from "../base/collections";
import { derived } from "../base/memo";
import { join } from "../base/paths";
import type { FileText, Workspace } from "../workspace/workspace";
import { LOCAL_SETTINGS, PROJECT_SETTINGS } from "./locations";
import type { Site } from "./site";

export type SettingsScope = "user" | "project" | "local" | "managed";

export interface SettingsFile {
  readonly path: string;
  readonly scope: SettingsScope;
  readonly text: string;
  /** Undefined unless the file is a strict JSON object: Claude Code ignores any other whole. */
  readonly values: Readonly<Record<string, unknown>> | undefined;
}

export interface Setting<Value> {
  readonly value: Value;
  readonly file: SettingsFile;
  /** The way to the value in the file's JSON. */
  readonly keys: readonly (string | number)[];
}

export const DISABLING_VARIABLE = "CLAUDE_CODE_DISABLE_CLAUDE_MDS";
export const ADDED_FOLDERS_VARIABLE = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD";

export const AGENTS_MODES = ["claude-md-or-agents-md", "claude-md-and-agents-md", "claude-md", "managed-only"] as const;
export type AgentsMode = (typeof AGENTS_MODES)[number];
export const AGENTS_PLUGIN_IDS = ["agents-md@builtin", "cc-plugin-agents-md@builtin"];

export class Settings {
  /** Those that exist, from the weakest to the strongest. */
  readonly files: readonly SettingsFile[];

  constructor(
    private readonly workspace: Workspace,
    { launchDir, repository, personal }: Site,
  ) {
    const localFolders = unique([launchDir, repository?.root ?? launchDir]);
    const read = (scope: SettingsScope, path: string) => readSettingsFile(workspace, scope, path) ?? [];
    this.files = [
      personal ? read("user", join(personal.configDir, "settings.json")) : [],
      read("project", join(launchDir, PROJECT_SETTINGS)),
      localFolders.map((folder) => read("local", join(folder, LOCAL_SETTINGS))),
      personal ? read("managed", join(personal.managedDir, "managed-settings.json")) : [],
    ].flat(2);
  }

  /** The value from each file that has one, weakest first. */
  all(...keys: string[]): Setting<unknown>[] {
    return this.files.flatMap((file) => {
      const value = valueAt(file.values, keys);
      return value === undefined ? [] : [{ value, file, keys }];
    });
  }

  /** The strings of a list, merged from all files. */
  merged(...keys: string[]): Setting<string>[] {
    return this.all(...keys).flatMap(({ value, file }) =>
      Array.isArray(value)
        ? value.flatMap((item, index) =>
            typeof item === "string" ? [{ value: item, file, keys: [...keys, index] }] : [],
          )
        : [],
    );
  }

  /** A variable from the settings' `env`, or else from the environment. */
  variable(name: string): string | undefined {
    const value = this.all("env", name).at(-1)?.value;
    return typeof value === "string" || typeof value === "number" ? String(value) : this.workspace.platform.env[name];
  }

  /** Undefined if the variable says neither yes nor no. */
  flag(name: string): boolean | undefined {
    const value = this.variable(name)?.trim() ?? "";
    return /^(1|true|yes|on)$/i.test(value) ? true : /^(0|false|no|off)$/i.test(value) ? false : undefined;
  }

  /** Only the user's and the managed settings can choose it. */
  agentsMode(): Setting<AgentsMode> | undefined {
    return this.files
      .filter(({ scope }) => scope === "user" || scope === "managed")
      .flatMap((file) =>
        AGENTS_PLUGIN_IDS.flatMap((id) => {
          const keys = ["pluginConfigs", id, "options", "instructionFiles"];
          const written = valueAt(file.values, keys);
          return AGENTS_MODES.filter((mode) => mode === written).map((value) => ({ value, file, keys }));
        }),
      )
      .at(-1);
  }

  managedText(): Setting<string> | undefined {
    const setting = this.all("claudeMd").findLast(({ file }) => file.scope === "managed");
    return typeof setting?.value === "string" ? { ...setting, value: setting.value } : undefined;
  }
}

export function readSettingsFile(workspace: Workspace, scope: SettingsScope, path: string): SettingsFile | undefined {
  const file = workspace.read(path);
  return "text" in file ? { path, scope, text: file.text, values: strictJsonOf(file) } : undefined;
}

export const strictJsonOf = derived((file: FileText): Record<string, unknown> | undefined => {
  try {
    const values: unknown = file.text.trim() === "" ? {} : JSON.parse(file.text);
    return isRecord(values) ? values : undefined;
  } catch {
    return undefined;
  }
});

export function valueAt(json: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), json);
}
