/** Changes to a JSON file that leave all else in it as it is written. */
import { isDeepStrictEqual } from "node:util";
import { itemsOf, memberOf, parseJson, spanOfJson, type JsonNode } from "../base/json-tree";
import { LineIndex } from "../base/line-index";
import { textAt } from "../base/span";
import { code } from "../base/wording";
import { strictJsonOf } from "../loading/settings";
import { settingsTreeOf } from "../loading/settings-file";
import type { Snapshot } from "../snapshot/snapshot";
import { isTaken } from "../workspace/workspace";
import { appendTo, replaceValue } from "./json-layout";
import { applyEdits, Refused, type TextEdit } from "./plan";
import type { PlanBuilder } from "./plan-builder";

/** The keys lead from the top to a value, through objects that are created if need be. A number picks an item of a list. */
export type JsonChange = { readonly keys: readonly (string | number)[] } & (
  | { readonly set: unknown }
  /** An item for a list, unless it has an equal one. */
  | { readonly add: unknown }
);

export interface JsonFile {
  readonly text: string;
  readonly values: Readonly<Record<string, unknown>>;
}

/**
 * Makes the changes in turn, creating the file if need be, and says whether any was needed.
 * All of a plan's changes to one file go into one call.
 */
export function editJson(plan: PlanBuilder, snapshot: Snapshot, path: string, changes: readonly JsonChange[]): boolean {
  const saved = readJson(snapshot, path)?.text;
  const isBlank = !saved?.trim();
  let text = saved === undefined || isBlank ? "{}\n" : saved;
  let [start, tail] = [Infinity, Infinity];
  for (const change of changes) {
    const edit = editFor(text, change, code(snapshot.label(path)));
    if (!edit) continue;
    [start, tail] = [Math.min(start, edit.start), Math.min(tail, text.length - edit.end)];
    text = applyEdits(text, [edit]);
  }
  if (start === Infinity) return false;
  if (saved === undefined) plan.create(path, text);
  else if (isBlank) plan.replace(path, { start: 0, end: saved.length }, text);
  else plan.replaceExactly(path, { start, end: saved.length - tail, text: text.slice(start, text.length - tail) });
  return true;
}

/** Undefined if there is no such file. Refuses one that is not a strict JSON object. */
export function readJson(snapshot: Snapshot, path: string): JsonFile | undefined {
  if (!isTaken(snapshot.workspace, path)) return undefined;
  const name = code(snapshot.label(path));
  const file = snapshot.workspace.read(path);
  if ("problem" in file) throw new Refused(`${name} cannot be read.`);
  const values = strictJsonOf(file);
  if (values) return { text: file.text, values };
  const { error } = settingsTreeOf(file.text);
  const where = error ? ` (line ${new LineIndex(file.text).lineAt(error.start) + 1})` : "";
  throw new Refused(
    `${name} is not a strict JSON object${where}, so all of it is ignored. ` +
      "Fix it yourself first: that switches on whatever it holds, hooks included.",
  );
}

function editFor(text: string, change: JsonChange, name: string): TextEdit | undefined {
  const { keys } = change;
  const misfit = (depth: number, expected: string) =>
    new Refused(`${code(keys.slice(0, depth).join("."))} in ${name} is not ${expected}.`);
  let node = parseJson(text).tree as JsonNode;
  for (const [depth, key] of keys.entries()) {
    if (typeof key === "number") {
      const item = itemsOf(node)[key];
      if (!item) throw misfit(depth, "a list with that item");
      node = item;
      continue;
    }
    if (node.type !== "object") throw misfit(depth, "an object");
    const member = memberOf(node, key)?.value;
    if (!member)
      return appendTo(text, node, nested(keys.slice(depth + 1), "add" in change ? [change.add] : change.set), key);
    node = member;
  }
  const value: unknown = JSON.parse(textAt(text, spanOfJson(node)));
  if ("set" in change) return isDeepStrictEqual(value, change.set) ? undefined : replaceValue(text, node, change.set);
  if (!Array.isArray(value)) throw misfit(keys.length, "a list");
  return value.some((item) => isDeepStrictEqual(item, change.add)) ? undefined : appendTo(text, node, change.add);
}

const nested = (keys: JsonChange["keys"], value: unknown): unknown =>
  keys.reduceRight((inner, key) => ({ [key]: inner }), value);
