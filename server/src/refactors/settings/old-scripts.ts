/** The first two releases installed a script for each hook, and modules that those share. The one script replaces them. */
import { callsIn } from "../../../../hooks/commands";
import { isRecord } from "../../base/collections";
import { basename, join } from "../../base/paths";
import { code, escapeRegExp } from "../../base/wording";
import { editJson, type JsonChange } from "../../edits/json";
import type { PlanBuilder } from "../../edits/plan-builder";
import { pathFrom } from "../../loading/import-target";
import { strictJsonOf, valueAt } from "../../loading/settings";
import type { Snapshot } from "../../snapshot/snapshot";
import { fromNative } from "../../workspace/platform";
import { isTaken, textOf } from "../../workspace/workspace";
import { handlersIn, runsHook, type Handler } from "./handlers";
import { HOOKS, isHookName, type HookName } from "./hook-table";
import { PLACE_NAMES, settingsPlaceOf, type SettingsPlace } from "./places";
import { checksumOf, SCRIPT_NAME, tooOld, writeScript } from "./scripts";

/** The checksums of the released files. Those of the second release end in the line below. */
const RELEASED: Record<string, readonly string[]> = {
  "after-edit": ["455a607c50a2b5d4", "11953ba547bdb6e7"],
  "before-command": ["33aaad74ac847e5b"],
  "before-stop": ["68c03dece995e5ea"],
  commands: ["62df688acffbe3f3", "41694e62b931ef8d"],
  guard: ["69b37d9eb59f6c18", "b4220b9332c79d0c"],
  hook: ["5d2869a92bfac498", "dd44508887631181"],
  "keep-files": ["9cb828cafac779b2"],
  programs: ["3138a8428ac755c6", "a138b76171fe68a9", "11fd6c8535917b09"],
  project: ["9ad15c6037bd34bd"],
  push: ["b02406bbe4f0df3d"],
  "session-start": ["9ec336b6cba723cd", "77d7985529f154fc"],
  shell: ["289a1f116794bd3f", "622810b889459751"],
};
const SECOND_REVISION = "// Revision 2";
/** The fields of an item that the first release's scripts read. The second's read all that we write. */
const FIRST_FIELDS: Partial<Record<HookName, readonly string[]>> = {
  guard: ["command", "reason", "except"],
  "after-edit": ["run", "folder", "paths", "extensions"],
  "session-start": ["path", "maxCharacters", "skipIn", "skipUnder"],
};
const OLD_HOOKS = Object.keys(RELEASED).filter(isHookName);

type Launch = { args: string[] } | { command: string };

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
  const folder = new ScriptFolder(snapshot, place.hooksFolder);
  const files = PLACE_NAMES.map((name) => settingsPlaceOf(snapshot, name)).map((other) => ({
    path: other.file,
    // The user's own settings are for every project, so neither they nor a project's are edited for the other's sake.
    isEditable: (other.name === "user") === (place.name === "user"),
    changes: [] as JsonChange[],
  }));
  const kept = new Map<HookName, KeptScript>();
  const needed = new Set<string>();

  for (const name of OLD_HOOKS) {
    const script = `${name}.mjs`;
    const users = files
      .filter(({ path }) => folder.mentionsIn(textOf(snapshot.workspace, path) ?? "", script) > 0)
      .map((file) => ({ file, changes: file.isEditable ? rewritesIn(snapshot, file.path, folder, name) : undefined }));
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
    if (users.some(({ file }) => file.isEditable)) kept.set(name, { obstacle: shown, isFirstRevision });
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

/** What makes every entry for a hook's old script run the new one. Undefined if the file names it in a way that we cannot follow. */
function rewritesIn(snapshot: Snapshot, path: string, folder: ScriptFolder, name: HookName): JsonChange[] | undefined {
  const file = snapshot.workspace.read(path);
  const settings = "text" in file ? strictJsonOf(file) : undefined;
  const events = valueAt(settings, ["hooks"]);
  if (!isRecord(events)) return undefined;
  const changes: JsonChange[] = [];
  for (const event of Object.keys(events)) {
    for (const handler of handlersIn(settings, event)) {
      if (folder.mentionsIn(handler.line, `${name}.mjs`) === 0) continue;
      const launch = launchAfter(handler, name);
      if (!launch) return undefined;
      const keys = [...handler.groupKeys, "hooks", handler.index];
      changes.push(...Object.entries<unknown>(launch).map(([key, set]) => ({ keys: [...keys, key], set })));
      if (event === HOOKS[name].event) changes.push(...additionsFor(handler, launch, name, settings));
    }
  }
  return changes;
}

/** The handler's `command` or `args`, with the new script and the hook's name in place of the old script. */
function launchAfter({ values: { command, args } }: Handler, name: HookName): Launch | undefined {
  const script = new RegExp(String.raw`(?<=[\\/])${name}\.mjs(["']?)(?![\w.])`, "g");
  const words = Array.isArray(args)
    ? args
        .map(String)
        .flatMap((word) => (word.endsWith(`${name}.mjs`) ? [word.replace(script, SCRIPT_NAME), name] : word))
    : undefined;
  const line = words
    ? [command, ...words].map((word) => `'${String(word)}'`).join(" ")
    : String(command).replace(script, `${SCRIPT_NAME}$1 ${name}`);
  // The name must arrive as the script's argument, which it does not in `sh -c 'node guard.mjs'` or `test -f guard.mjs`.
  const launches = callsIn(line).filter(
    ({ program, operands }) =>
      /node|bun|deno/i.test(program) &&
      operands.some(({ text }, at) => text.endsWith(SCRIPT_NAME) && operands[at + 1]?.text === name),
  );
  if (script.test(line) || launches.length !== line.split(SCRIPT_NAME).length - 1) return undefined;
  return words ? { args: words } : { command: line };
}

/** Today's hook may run for more tools and events than the old one did. A matcher that the user has changed stays. */
function additionsFor(handler: Handler, launch: Launch, name: HookName, settings: unknown): JsonChange[] {
  const { matcher, otherEvents = [] } = HOOKS[name];
  const { type, command, args, shell } = handler.values;
  const copy: unknown = JSON.parse(JSON.stringify({ type, command, args, shell, ...launch }));
  const changes: JsonChange[] = otherEvents
    .filter((event) => !handlersIn(settings, event).some(({ line }) => runsHook(line, name)))
    .map((event) => ({ keys: ["hooks", event], add: { hooks: [copy] } }));
  if (name !== "keep-files" || handler.matcher !== "Edit|Write") return changes;
  // The other hooks of its group did not ask for notebooks.
  return handler.groupSize === 1
    ? [{ keys: [...handler.groupKeys, "matcher"], set: matcher }]
    : [{ keys: ["hooks", HOOKS[name].event], add: { matcher: "NotebookEdit", hooks: [copy] } }];
}

class ScriptFolder {
  constructor(
    private readonly snapshot: Snapshot,
    readonly path: string,
  ) {}

  scripts(): string[] {
    return this.snapshot.workspace.list(this.path).filter((name) => /\.[cm]?[jt]s$/.test(name));
  }

  textOf(file: string): string | undefined {
    return textOf(this.snapshot.workspace, join(this.path, file));
  }

  /** A symlink is the user's work, and other projects may share its target. */
  isReleased(file: string): boolean {
    const { workspace } = this.snapshot;
    const isLink = workspace.realPath(join(this.path, file)) !== join(workspace.realPath(this.path) ?? "", file);
    return !isLink && Boolean(RELEASED[file.replace(/\.mjs$/, "")]?.includes(checksumOf(this.textOf(file) ?? "")));
  }

  isChanged(file: string): boolean {
    return isTaken(this.snapshot.workspace, join(this.path, file)) && !this.isReleased(file);
  }

  /** The files, and all that they import from this folder, at any depth. */
  withImports(files: readonly string[]): Set<string> {
    const found = new Set(files);
    for (const file of found)
      for (const [, module = ""] of this.textOf(file)?.matchAll(/["']\.\/([\w-]+\.mjs)["']/g) ?? []) found.add(module);
    return found;
  }

  /** How often a text names the script. A path that leads nowhere counts, since the project may have moved. */
  mentionsIn(text: string, script: string): number {
    const { workspace, loader } = this.snapshot;
    const { launchDir } = loader.folders;
    const tail = [basename(this.path), script].map(escapeRegExp).join(String.raw`[\\/]+`);
    return [...text.matchAll(new RegExp(String.raw`(?:\$\{?\w+\}?\\?")?[^\s"']*${tail}`, "g"))].filter(([written]) => {
      const word = written
        .replace(/\\?"/, "")
        .replace(/^\$\{?CLAUDE_PROJECT_DIR\}?/, ".")
        .replace(/^\$\{?HOME\}?/, "~");
      const target = workspace.realPath(
        pathFrom(workspace.platform, launchDir, fromNative(workspace.platform.os, word)),
      );
      return target === undefined || target === workspace.realPath(join(this.path, script));
    }).length;
  }
}
