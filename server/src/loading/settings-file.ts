/** One settings file, and whether Claude Code accepts it. */
import { isRecord } from "../base/collections";
import { derived } from "../base/memo";
import type { FileText, Workspace } from "../workspace/workspace";

export type SettingsScope = "user" | "project" | "local" | "managed";

export interface SettingsFile {
  readonly path: string;
  readonly scope: SettingsScope;
  readonly text: string;
  /** Undefined unless the file is a strict JSON object: Claude Code ignores any other whole. */
  readonly values: Readonly<Record<string, unknown>> | undefined;
  /** Any of these makes Claude Code ignore the whole file. Of a managed file it ignores only those keys. */
  readonly wrongValues: readonly WrongValue[];
}

export interface WrongValue {
  readonly keys: readonly string[];
  /** Completes "It must be …". */
  readonly expected: string;
}

const PERMISSION_MODES = ["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"];

const isString = (value: unknown) => typeof value === "string";

/** As measured. Claude Code checks more keys than these, and forgives some, such as `hooks`. */
const TYPES: readonly { expected: string; accepts: (value: unknown) => boolean; keys: readonly string[] }[] = [
  { expected: "an object", accepts: isRecord, keys: ["env", "permissions", "enabledPlugins", "statusLine", "sandbox"] },
  {
    expected: "a string",
    accepts: isString,
    keys: ["model", "language", "outputStyle", "claudeMd", "autoMemoryDirectory"],
  },
  {
    expected: "true or false",
    accepts: (value) => typeof value === "boolean",
    keys: [
      "autoMemoryEnabled",
      "includeCoAuthoredBy",
      "enableAllProjectMcpServers",
      "disableAllHooks",
      "alwaysThinkingEnabled",
    ],
  },
  { expected: "a number", accepts: (value) => typeof value === "number", keys: ["cleanupPeriodDays"] },
  {
    expected: "a list",
    accepts: Array.isArray,
    keys: ["permissions.allow", "permissions.ask", "permissions.deny", "permissions.additionalDirectories"],
  },
  {
    expected: "a list of strings",
    accepts: (value) => Array.isArray(value) && value.every(isString),
    keys: ["claudeMdExcludes"],
  },
  {
    expected: `one of ${PERMISSION_MODES.join(", ")}`,
    accepts: (value) => PERMISSION_MODES.some((mode) => mode === value),
    keys: ["permissions.defaultMode"],
  },
];

export function readSettingsFile(workspace: Workspace, scope: SettingsScope, path: string): SettingsFile | undefined {
  const file = workspace.read(path);
  if ("problem" in file) return undefined;
  const json = asDecoded(file);
  return { path, scope, text: file.text, values: strictJsonOf(json), wrongValues: wrongValuesOf(json) };
}

/** Unlike a memory file, settings may be UTF-16, if it is little-endian and marked, as Windows PowerShell writes it. */
const asDecoded = derived((file: FileText): FileText => {
  const isMarkedLittleEndian = /^\ufffd{2}[^\0]/.test(file.text);
  return file.intended !== undefined && isMarkedLittleEndian ? { ...file, text: file.intended } : file;
});

/** The value that Claude Code takes from a file. */
export function acceptedValueAt({ scope, values, wrongValues }: SettingsFile, keys: readonly string[]): unknown {
  const isIgnored = wrongValues.some((wrong) => scope !== "managed" || wrong.keys.every((key, at) => key === keys[at]));
  return isIgnored ? undefined : valueAt(values, keys);
}

export const strictJsonOf = derived((file: FileText): Record<string, unknown> | undefined => {
  try {
    const values: unknown = file.text.trim() === "" ? {} : JSON.parse(file.text);
    return isRecord(values) ? values : undefined;
  } catch {
    return undefined;
  }
});

const wrongValuesOf = derived((file: FileText): WrongValue[] =>
  TYPES.flatMap(({ expected, accepts, keys: dotted }) =>
    dotted.flatMap((name) => {
      const keys = name.split(".");
      const value = valueAt(strictJsonOf(file), keys);
      return value === undefined || accepts(value) ? [] : [{ keys, expected }];
    }),
  ),
);

export function valueAt(json: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), json);
}
