/** One settings file, and whether Claude Code accepts it. */
import { isRecord } from "../base/collections";
import { parseJson, parseObject } from "../base/json-tree";
import { derived, memoizeText } from "../base/memo";
import type { FileText, Workspace } from "../workspace/workspace";
import { wrongValuesIn } from "./settings-shapes";
import type { WrongValue } from "./shapes";

export type SettingsScope = "user" | "project" | "local" | "managed";

export interface SettingsFile {
  readonly path: string;
  readonly scope: SettingsScope;
  readonly text: string;
  /** For UTF-16, where `text` is garbled: the text that its author sees. */
  readonly intended: string | undefined;
  /** Undefined unless the file is a strict JSON object, in an encoding that Claude Code reads: it ignores any other whole. */
  readonly values: Readonly<Record<string, unknown>> | undefined;
  /** Any of these makes Claude Code ignore the whole file. Of a managed file it takes the other keys. */
  readonly wrongValues: readonly WrongValue[];
  /** Whether it is UTF-16 of a kind that Claude Code cannot read. */
  readonly isMisencoded: boolean;
}

export function readSettingsFile(workspace: Workspace, scope: SettingsScope, path: string): SettingsFile | undefined {
  const file = workspace.read(path);
  return "problem" in file ? undefined : { path, scope, ...contentOf(file) };
}

/** Unlike a memory file, settings may be UTF-16, if it is little-endian and marked, as Windows PowerShell writes it. */
const contentOf = derived((file: FileText): Omit<SettingsFile, "path" | "scope"> => {
  const { text, intended } = file;
  const isMisencoded = intended !== undefined && !/^\ufffd{2}[^\0]/.test(text);
  const values = isMisencoded ? undefined : strictJsonOf({ ...file, text: jsonOf(file) });
  return { text, intended, isMisencoded, values, wrongValues: values ? wrongValuesIn(values) : [] };
});

/** Claude Code drops the odd last byte of UTF-16, such as a line feed that another tool has added. */
const jsonOf = ({ text, intended }: FileText): string => intended?.replace(/\ufffd$/, "") ?? text;

/** The value that Claude Code takes from a file. */
export function acceptedValueAt({ scope, values, wrongValues }: SettingsFile, keys: readonly string[]): unknown {
  // A wrong item spoils its whole list.
  const covers = (wrong: WrongValue) => wrong.keys.every((key, at) => key === keys[at] || typeof key === "number");
  return wrongValues.some((wrong) => scope !== "managed" || covers(wrong)) ? undefined : valueAt(values, keys);
}

export const strictJsonOf = derived(({ text }: FileText) => parseObject(text.trim() === "" ? "{}" : text));

export function valueAt(json: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), json);
}

/** With the place of each value. */
export const settingsTreeOf = memoizeText(200_000, (text) => parseJson(text, { disallowComments: true }));
