/** What a change does to all that steers Claude beside the memory files: skills, subagents, settings and hooks. */
import { isDeepStrictEqual } from "node:util";
import { isRecord, unique } from "../base/collections";
import { withLineBreaks } from "../base/line-index";
import { lazy } from "../base/memo";
import { dirname, extname, isInside, join } from "../base/paths";
import { pathFrom } from "../loading/import-target";
import type { ListEntry } from "../loading/listing";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf } from "../syntax/document";
import { maskedCommand } from "../syntax/hazards/mask";
import { textOf } from "../workspace/workspace";
import { hooksIn } from "./session-hooks";

export interface SetupDiff {
  /** By name, the skills, commands and subagents that Claude starts or stops being told of, or is told of otherwise. `nameOnly` are those of the added and reworded ones for whose description the list has no room. */
  readonly listed: Readonly<Record<"added" | "removed" | "reworded" | "nameOnly", readonly string[]>>;
  readonly settings: readonly SettingChange[];
  /** The other files that Claude is given when it needs them, or that run for it, such as a skill's steps or a subfolder's settings. */
  readonly otherFiles: readonly {
    readonly path: string;
    readonly change: "added" | "removed" | "edited";
    /** Of a removed file: a new one has its very text. */
    readonly isMoved?: true;
  }[];
}

export interface SettingChange {
  /** Such as `model`, `permissions.deny` or `hooks.SessionStart`. */
  readonly key: string;
  /** Permission rules, or the commands of hooks. Any other value is not told. */
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

const SETUP_FILE =
  /(?:^|\/)(?:\.claude\/(?:(?:skills|commands|agents|output-styles|hooks)\/|settings(?:\.local)?\.json$)|\.mcp\.json$)/;
const BETWEEN_PATHS = /\$\{?CLAUDE_PROJECT_DIR\}?"?\/|(?<![\w.])\.\/|[\s"';&|<>()]+/;
const RULE_LISTS = ["permissions.allow", "permissions.ask", "permissions.deny"];

export function diffSetup(before: Snapshot, after: Snapshot): SetupDiff {
  const [was, is] = [listedIn(before), listedIn(after)];
  const twinIn = (entries: readonly ListEntry[], { name, kind }: ListEntry) =>
    entries.find((other) => other.name === name && (other.kind === "agent") === (kind === "agent"));
  const added = is.filter((entry) => !twinIn(was, entry));
  const removed = was.filter((entry) => !twinIn(is, entry));
  const reworded = is.filter((entry) => (twinIn(was, entry) ?? entry).text !== entry.text);
  const namesOf = (entries: readonly ListEntry[]) => entries.map(({ name }) => name).sort();

  const told = new Set([
    ...[...added, ...removed, ...reworded].map(({ path }) => path),
    ...[before, after].flatMap(({ loader }) => loader.settings.files.map(({ path }) => path)),
    ...[before, after].flatMap((snapshot) => [...snapshot.inventory().entriesAt.keys()]),
  ]);
  const all = unique([before, after].flatMap(setupFilesOf));
  const paths = all.filter((path) => !told.has(path));
  const newTexts = lazy(
    () => new Set(all.filter((path) => textIn(before, path) === undefined).map((path) => textIn(after, path))),
  );
  const nameOnly = [...added, ...reworded].filter(({ obstacle }) => obstacle === "budget");
  return {
    listed: {
      added: namesOf(added),
      removed: namesOf(removed),
      reworded: namesOf(reworded),
      nameOnly: namesOf(nameOnly),
    },
    settings: diffSettings(before, after),
    otherFiles: paths.sort().flatMap((path) => {
      const [old, fresh] = [textIn(before, path), textIn(after, path)];
      const change = old === undefined ? "added" : fresh === undefined ? "removed" : "edited";
      const isMoved = change === "removed" && old !== "" && newTexts().has(old);
      return old === fresh ? [] : { path, change, ...(isMoved && { isMoved }) };
    }),
  };
}

const definitionsIn = ({ base }: Snapshot): ListEntry[] => [...listedSkillsOf(base), ...listedAgentsOf(base)];

const listedIn = (snapshot: Snapshot): ListEntry[] => definitionsIn(snapshot).filter(({ text }) => text !== undefined);

function textIn({ workspace }: Snapshot, path: string): string | undefined {
  const text = textOf(workspace, path);
  return text && withLineBreaks(text, "\n");
}

function setupFilesOf(snapshot: Snapshot): string[] {
  const { root, index, loader } = snapshot;
  const namedByHooks = loader.settings
    .all("hooks")
    .flatMap(({ value }) => (isRecord(value) ? Object.values(value).flatMap(hooksIn) : []))
    .flatMap(({ words }) => words.join(" ").split(BETWEEN_PATHS))
    .filter((word) => index.has(word));
  const files = [...index.files.filter((file) => SETUP_FILE.test(file)), ...namedByHooks];
  // The index does not show a skill behind a link or in a submodule.
  const definitions = definitionsIn(snapshot).map(({ path }) => path);
  return withImports(snapshot, [...files.map((file) => join(root, file)), ...definitions]);
}

/** With the project's files that they import, however deep. A skill may name one from its own folder or from the root. */
function withImports({ workspace, root }: Snapshot, paths: readonly string[]): string[] {
  const found = new Set(paths);
  // A set's iterator also visits what is added on the way.
  for (const path of found) {
    const file = extname(path) === ".md" ? workspace.read(path) : undefined;
    if (!file || "problem" in file || !file.text.includes("@")) continue;
    const folders = [dirname(workspace.realPath(path) ?? path), root];
    const targets = documentOf(file)
      .imports()
      .flatMap((written) => folders.map((folder) => pathFrom(workspace.platform, folder, written.path)))
      .flatMap((target) => workspace.realPath(target) ?? []);
    for (const target of targets) if (isInside(root, target)) found.add(target);
  }
  return [...found];
}

/** It goes by what Claude Code accepts, so a file's layout makes no difference, and a file that breaks loses all. */
function diffSettings(before: Snapshot, after: Snapshot): SettingChange[] {
  const [was, is] = [settingsOf(before), settingsOf(after)];
  return unique([...was.keys(), ...is.keys()])
    .sort()
    .flatMap((key) => {
      const [old = [], fresh = []] = [was.get(key), is.get(key)];
      const [added, removed] = [without(fresh, old), without(old, fresh)];
      const [come, gone] = [labelsOf(added), labelsOf(removed)];
      return added.length + removed.length === 0
        ? []
        : { key, added: without(come, gone), removed: without(gone, come) };
    });
}

/** One hook, one item of a list, or the whole of any other value. */
interface Item {
  readonly value: unknown;
  readonly label?: string;
}

const labelsOf = (items: readonly Item[]): string[] => unique(items.flatMap(({ label }) => label ?? []));

const without = <Value>(values: readonly Value[], others: readonly Value[]): Value[] =>
  values.filter((value) => !others.some((other) => isDeepStrictEqual(value, other)));

/** By key, down to the members of an object such as `permissions`. */
function settingsOf({ loader: { settings } }: Snapshot): Map<string, Item[]> {
  const keyPaths = settings.files
    .flatMap(({ values = {} }) => Object.entries(values))
    .filter(([name]) => name !== "$schema")
    .flatMap(([name, value]) => (isRecord(value) ? Object.keys(value).map((member) => [name, member]) : [[name]]));
  return new Map(
    keyPaths.map((keys) => {
      const [key, values] = [keys.join("."), settings.all(...keys).map(({ value }) => value)];
      return [key, itemsOf(key, values)];
    }),
  );
}

/** `values` are those of each file, weakest first. Lists add up, and otherwise the strongest file decides. */
function itemsOf(key: string, values: readonly unknown[]): Item[] {
  if (key.startsWith("hooks."))
    return values.flatMap(hooksIn).map((hook) => ({ value: hook, label: maskedCommand(hook.words.join(" ")) }));
  const items: unknown[] = values.every(Array.isArray) ? values.flat() : values.slice(-1);
  return items.map((value) => ({
    value,
    label: RULE_LISTS.includes(key) && typeof value === "string" ? maskedCommand(value) : undefined,
  }));
}
