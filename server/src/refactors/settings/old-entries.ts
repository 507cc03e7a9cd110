/** The entries in settings that run a script of an earlier release, and how they come to run the new one. */
import { callsIn } from "../../../../hooks/commands";
import { isRecord, sum } from "../../base/collections";
import { basename, dirname } from "../../base/paths";
import { escapeRegExp } from "../../base/wording";
import type { JsonChange } from "../../edits/json";
import { pathFrom } from "../../loading/import-target";
import { strictJsonOf, valueAt } from "../../loading/settings";
import { SCRIPT_NAME } from "../../protocol";
import { fromNative } from "../../workspace/platform";
import type { Workspace } from "../../workspace/workspace";
import { handlersIn, runsHook, type Handler } from "./handlers";
import { HOOKS, type HookName } from "./hook-table";

type Launch = { args: string[] } | { command: string };

export interface SettingsSite {
  readonly path: string;
  /** Where Claude Code starts when it reads this file. */
  readonly launchDir: string;
  /** Whether it belongs to the scripts' own launch folder. There a path that leads nowhere counts, since a project may move. */
  readonly isAtHome: boolean;
}

export interface ScriptUse {
  /** They make every entry run the new script. Undefined if the file or one of its entries cannot be rewritten. */
  readonly changes: readonly JsonChange[] | undefined;
  /** Whether something other than a hook names it too, such as a permission rule. */
  readonly isNamedElsewhere: boolean;
}

/** Undefined if the settings do not name the hook's old script. */
export function scriptUseIn(
  workspace: Workspace,
  site: SettingsSite,
  script: string,
  name: HookName,
): ScriptUse | undefined {
  const file = workspace.read(site.path);
  const mentionsIn = (text: string) => countMentions(workspace, site, script, text);
  const mentions = "text" in file ? mentionsIn(file.text) : 0;
  if (mentions === 0 || !("text" in file)) return undefined;
  const settings = strictJsonOf(file);
  if (!settings) return { changes: undefined, isNamedElsewhere: true };

  const events = valueAt(settings, ["hooks"]);
  const entries = Object.keys(isRecord(events) ? events : {})
    .flatMap((event) => handlersIn(settings, event).map((handler) => ({ event, handler })))
    .filter(({ handler }) => mentionsIn(handler.line) > 0);
  const isNamedElsewhere = mentions > sum(entries, ({ handler }) => mentionsIn(handler.line));
  const changes: JsonChange[] = [];
  for (const { event, handler } of entries) {
    const launch = launchAfter(handler, name);
    if (!launch) return { changes: undefined, isNamedElsewhere };
    const keys = [...handler.groupKeys, "hooks", handler.index];
    changes.push(...Object.entries<unknown>(launch).map(([key, set]) => ({ keys: [...keys, key], set })));
    if (event === HOOKS[name].event) changes.push(...additionsFor(handler, launch, name, settings));
  }
  return { changes, isNamedElsewhere };
}

/** The user's own folder of scripts has the same name as a project's, so each path is followed. */
function countMentions(workspace: Workspace, site: SettingsSite, script: string, text: string): number {
  const { platform } = workspace;
  const ending = [basename(dirname(script)), basename(script)].map(escapeRegExp).join(String.raw`[\\/]+`);
  const paths = text.match(new RegExp(String.raw`(?<![^\s"'])(?:\$\{?\w+\}?\\?")?[^\s"']*${ending}`, "g")) ?? [];
  return paths.filter((written) => {
    const word = written
      .replace(/\\?"/, "")
      .replace(/^\$\{?CLAUDE_PROJECT_DIR\}?/, ".")
      .replace(/^\$\{?HOME\}?/, "~");
    const target = workspace.realPath(pathFrom(platform, site.launchDir, fromNative(platform.os, word)));
    return target === undefined ? site.isAtHome : target === workspace.realPath(script);
  }).length;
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
