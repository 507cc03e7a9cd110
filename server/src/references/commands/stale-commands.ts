/** The commands that would fail for want of their script, target or recipe. */
import { derived, lazy } from "../../base/memo";
import { basename, extname } from "../../base/paths";
import { parentOf } from "../../base/project-paths";
import { textAt, type Span } from "../../base/span";
import { shellCommandsIn } from "../../commands/shell-commands";
import { taskCallsIn, type TaskCall } from "../../commands/task-calls";
import { node } from "../../ecosystems/node";
import { managersAround } from "../../project/package-managers";
import { isForOtherProjects } from "../../project/project";
import { resolvePath } from "../../project/resolve-path";
import type { Doubt } from "../../prose/assertions";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { denialOf } from "../../prose/denials";
import { endsWith, has } from "../../prose/phrases";
import { isPlaceholder } from "../../prose/placeholders";
import { says } from "../../prose/sentence";
import { statementAt, surroundingsOf } from "../../prose/surroundings";
import { fold } from "../../prose/tokens";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { wasWrittenBefore } from "../line-history";
import { mentionsIn } from "../mentions";
import { whereaboutsOf, type Whereabouts } from "../whereabouts";
import { namesOfSource, traceTask, type MissingTask } from "./missing-task";

export interface StaleCommand extends MissingTask {
  readonly call: TaskCall;
  /** The one that removed the task, after its line was written. */
  readonly commit?: string;
  /** Why it is no fault that the task is missing. */
  readonly excuse?: Doubt | "not-ours" | "created";
}

/** In characters. */
const SECTION_REACH = 1000;

export function missingTasksIn(file: MemoryFile, snapshot: Snapshot): StaleCommand[] {
  const whereabouts = whereaboutsOf(file, snapshot);
  if (!whereabouts) return [];
  const { document } = file;
  const calls = taskCallsIn(document).map((call) => ({
    call,
    missing: traceTask(snapshot.project, whereabouts.folder, call),
  }));
  const working = calls.filter(({ missing }) => !missing).map(({ call }) => call.command.words[0].text);
  const workingRunners = new Set(working);
  const runElsewhere = lazy(() => tasksRunElsewhere(document, snapshot, whereabouts));

  const isAboutThisProject = (
    { command, kind, name: task }: TaskCall,
    { source, elsewhere, isExact, isRemote, isOnlyBelow, removal }: MissingTask,
  ) => {
    if (removal) return false;
    // An example's commands are for the project that is made from it.
    const isOwnSource = source?.startsWith(`${whereabouts.folder}/`);
    if (!isOwnSource && isForOtherProjects(snapshot.project, file.folder)) return false;
    // A guide that enters the package once takes the reader to stay there.
    if (!isExact && elsewhere.some((other) => enteredFoldersOf(document).has(basename(parentOf(other))))) return false;
    // A block is for one folder, so its other commands show which: most of them must work here.
    const isHere = ({ call, missing }: (typeof calls)[number]) =>
      call.command.block === command.block &&
      !missing &&
      source !== undefined &&
      !call.command.entered &&
      call.filter === undefined;
    const neighbours = calls.filter(({ call }) => call.command.block === command.block);
    if (isOnlyBelow && (command.block.kind !== "code" || neighbours.filter(isHere).length * 2 <= neighbours.length))
      return false;
    // A package deep in the tree is what the text means only if most of its commands work.
    if (isRemote && working.length * 2 <= calls.length) return false;
    // So is a project with another package manager only if some do.
    const runner = command.words[0].text;
    const managers = kind === "script" ? managersAround(snapshot.project, whereabouts.folder, node) : [];
    if (managers.length > 0 && !managers.some(({ name }) => name === runner) && !workingRunners.has(runner))
      return false;
    const others =
      source === undefined || isExact ? [] : elsewhere.flatMap((other) => namesOfSource(snapshot.project, other));
    return !sectionNames(document, command.holder, others) && !runElsewhere().has(task.text);
  };

  return calls.flatMap(({ call, missing }) => {
    const { command, name } = call;
    if (
      !missing ||
      isPlaceholder(name.text) ||
      isProse(call) ||
      proseBlocksOf(document).has(command.block) ||
      definedIn(document).has(name.text)
    )
      return [];
    const around = surroundingsOfCommand(document, command);
    const doubt = has(around.before, "newTasks") ? "created" : doubtAboutCommand(command, around);
    const commit = commitThatRemoved(call, missing, snapshot);
    if (commit !== undefined && wasWrittenBefore(snapshot, file, name, commit))
      return [{ ...missing, call, commit, excuse: around.isRead ? denialOf(around) : undefined }];
    return [{ ...missing, call, excuse: isAboutThisProject(call, missing) ? doubt : "not-ours" }];
  });
}

function commitThatRemoved(
  { name }: TaskCall,
  { source, removal, isOnlyBelow }: MissingTask,
  { evidence }: Snapshot,
): string | undefined {
  if (source === undefined || isOnlyBelow) return removal?.commit;
  return evidence.history.lastChange(source, source.endsWith(".json") ? `"${name.text}":` : `\n${name.text}:`);
}

/** The tasks that the text says to run in a folder that this project does not have. */
function tasksRunElsewhere(document: Document, { index }: Snapshot, whereabouts: Whereabouts): Set<string> {
  // A folder holds for the rest of its section, but the rows of a table stand alone.
  const passageOf = (holder: Span, block: Block) => {
    const statement = statementAt(document, holder, block);
    return statement?.tableHeader ? statement : document.sectionAt(holder.start);
  };
  const blocksWithCalls = new Set(taskCallsIn(document).map(({ command }) => command.block));
  const places = mentionsIn(document).filter((mention) => {
    const { form, path, holder, block } = mention;
    if (form !== "code" || path.startsWith("@") || extname(path) !== "") return false;
    if (!blocksWithCalls.has(block) && !/[:：]/.test(document.text.charAt(block.end - 1))) return false;
    return (
      !resolvePath(index, whereabouts.paths[0], mention) &&
      endsWith(surroundingsOf(document, holder, block).before, "workingFolders")
    );
  });
  const passages = new Set(places.map(({ holder, block }) => passageOf(holder, block)));
  const calls = taskCallsIn(document).filter(({ command }) => passages.has(passageOf(command.holder, command.block)));
  return new Set(calls.map(({ name }) => name.text));
}

/** By their last names. */
const enteredFoldersOf = derived((document: Document) => {
  const commands = shellCommandsIn(document).filter(({ words }) => words[0].text === "cd");
  return new Set(commands.flatMap(({ words }) => words[1]?.text.split("/").findLast(Boolean) ?? []));
});

/** "make sure that it starts", in a block of plain text. */
function isProse({ command, name }: TaskCall): boolean {
  const targets = command.words[0].text === "make" || command.words[0].text === "just" ? command.words.slice(1, 3) : [];
  return [name, ...targets].some(({ text }) => /^\p{L}+$/u.test(text) && says(text, "notTasks", "no"));
}

/** Where one "make" is a verb, so are the others. */
const proseBlocksOf = derived((document: Document) => {
  const blocks = taskCallsIn(document)
    .filter(isProse)
    .map(({ command }) => command.block);
  return new Set(blocks.filter(({ kind, language }) => kind === "code" && /^te?xt$/.test(language ?? "")));
});

/** The tasks that the document's own code blocks show how to add. */
const definedIn = derived((document: Document) => {
  const code = document.allBlocks().flatMap((block) => (block.kind === "code" ? textAt(document.text, block) : []));
  const definitions = code.join("\n").matchAll(/"([\w:+-]+)" ?: ?"|^[ \t]*([\w-]+):(?![\w/])/gm);
  return new Set([...definitions].map(([, script, target]) => script ?? target));
});

/** Whether the text before a place in its section, or the rest of its line, speaks of one of some packages or folders. */
export function sectionNames(document: Document, place: Span, names: readonly string[]): boolean {
  const lines = document.lines();
  const start = Math.max(document.sectionAt(place.start)?.start ?? 0, place.start - SECTION_REACH);
  const end = Math.min(lines.spanOf(lines.lineAt(place.end)).end, place.end + SECTION_REACH);
  const words = new Set(fold(document.text.slice(start, end)).match(/[\w@-]+/g));
  return names.some((name) => words.has(fold(basename(name))));
}
