/** The settings files that apply to a launch folder, and the keys in them that steer loading. */
import { unique } from "../base/collections";
import { join } from "../base/paths";
import type { Workspace } from "../workspace/workspace";
import type { LaunchFolders } from "./launch";
import { LOCAL_SETTINGS, PROJECT_SETTINGS, stateFileOf } from "./locations";
import {
  acceptedValueAt,
  readSettingsFile,
  strictJsonOf,
  valueAt,
  type SettingsFile,
  type SettingsScope,
} from "./settings-file";

export { readSettingsFile, strictJsonOf, valueAt, type SettingsFile, type SettingsScope };

export interface Setting<Value> {
  readonly value: Value;
  readonly file: SettingsFile;
  /** The way to the value in the file's JSON. */
  readonly keys: readonly (string | number)[];
}

/** It also stops all hooks but the managed ones. A project's settings cannot set it. */
export const SAFE_MODE_VARIABLE = "CLAUDE_CODE_SAFE_MODE";
/** Each switches all memory files off. */
export const DISABLING_VARIABLES = ["CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_SIMPLE", SAFE_MODE_VARIABLE];
export const ADDED_FOLDERS_VARIABLE = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD";

const AGENTS_MODES = ["claude-md-or-agents-md", "claude-md-and-agents-md", "claude-md", "managed-only"] as const;
export type AgentsMode = (typeof AGENTS_MODES)[number];
export const AGENTS_PLUGIN_IDS = ["agents-md@builtin", "cc-plugin-agents-md@builtin"];

export class Settings {
  /** Those that exist, from the weakest to the strongest. */
  readonly files: readonly SettingsFile[];

  constructor(
    private readonly workspace: Workspace,
    private readonly folders: LaunchFolders,
  ) {
    const { launchDir, repository, personal } = folders;
    const localFolders = unique([launchDir, repository?.mainRoot ?? launchDir]);
    const read = (scope: SettingsScope, path: string) => readSettingsFile(workspace, scope, path) ?? [];
    this.files = [
      personal ? read("user", join(personal.configDir, "settings.json")) : [],
      read("project", join(launchDir, PROJECT_SETTINGS)),
      localFolders.map((folder) => read("local", join(folder, LOCAL_SETTINGS))),
      personal ? managedSettingsPaths(workspace, personal.managedDir).map((path) => read("managed", path)) : [],
    ].flat(2);
  }

  /** The value from each file that has one, weakest first. */
  all(...keys: string[]): Setting<unknown>[] {
    return this.files.flatMap((file) => {
      const value = acceptedValueAt(file, keys);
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

  /** A value from the file in which Claude Code keeps its own state, such as approvals. */
  state(...keys: string[]): unknown {
    const file = this.folders.personal && this.workspace.read(stateFileOf(this.workspace.platform));
    return file && "text" in file ? valueAt(strictJsonOf(file), keys) : undefined;
  }

  /** The entry under `env` that gives a variable its value. */
  variableSetting(name: string): Setting<unknown> | undefined {
    return this.all("env", name).findLast((setting) => name !== SAFE_MODE_VARIABLE || isPersonal(setting));
  }

  /** A variable from the settings' `env`, or else from the environment. */
  variable(name: string): string | undefined {
    const value = this.variableSetting(name)?.value ?? this.state("env", name);
    const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
    if (isScalar) return String(value);
    return this.folders.personal && this.workspace.platform.env[name];
  }

  /** Undefined if the variable says neither yes nor no. */
  flag(name: string): boolean | undefined {
    const value = this.variable(name)?.trim() ?? "";
    return /^(1|true|yes|on)$/i.test(value) ? true : /^(0|false|no|off)$/i.test(value) ? false : undefined;
  }

  /** Only the user's and the managed settings can choose it, but any file can switch the built-in plugin off. */
  agentsMode(): Setting<AgentsMode> | undefined {
    const switched = this.strongest(AGENTS_PLUGIN_IDS.flatMap((id) => this.all("enabledPlugins", id)));
    if (switched?.value === false) return { ...switched, value: "claude-md" };
    const chosen = AGENTS_PLUGIN_IDS.flatMap((id) => this.all("pluginConfigs", id, "options", "instructionFiles"))
      .filter(isPersonal)
      .flatMap((setting) =>
        AGENTS_MODES.filter((mode) => mode === setting.value).map((value) => ({ ...setting, value })),
      );
    return this.strongest(chosen);
  }

  managedText(): Setting<string> | undefined {
    const setting = this.all("claudeMd").findLast(({ file }) => file.scope === "managed");
    return typeof setting?.value === "string" ? { ...setting, value: setting.value } : undefined;
  }

  private strongest<Value>(settings: readonly Setting<Value>[]): Setting<Value> | undefined {
    return settings.toSorted((a, b) => this.files.indexOf(a.file) - this.files.indexOf(b.file)).at(-1);
  }
}

const isPersonal = ({ file }: Setting<unknown>): boolean => file.scope === "user" || file.scope === "managed";

function managedSettingsPaths(workspace: Workspace, managedDir: string): string[] {
  const dropIns = join(managedDir, "managed-settings.d");
  const names = workspace.list(dropIns).filter((name) => name.endsWith(".json") && !name.startsWith("."));
  return [join(managedDir, "managed-settings.json"), ...names.map((name) => join(dropIns, name))];
}
