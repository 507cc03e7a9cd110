/** The commands that would fail for want of their script, target or recipe. */
import { derived, lazy } from "../../base/memo";
import { extname } from "../../base/paths";
import { textAt } from "../../base/span";
import { namesOfSource, traceTask, type MissingTask } from "../../project/commands/missing-task";
import type { ShellCommand } from "../../project/commands/shell-commands";
import { taskCallsIn, type TaskCall } from "../../project/commands/task-calls";
import { mentionsIn } from "../../project/mentions";
import { resolveMention } from "../../project/resolve-mention";
import type { MemoryFile } from "../../reach/memory-files";
import type { Snapshot } from "../../snapshot";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import { fold } from "../phrases";
import { isDenied, isElsewhere, isIllustration } from "./claims";
import { isPlaceholder } from "./placeholders";
import { subjectOf, type Subject } from "./subject";
import { surroundingsOf, type Surroundings } from "./surroundings";
import { cues, wordsFor } from "./vocabulary";

export interface StaleCommand extends MissingTask {
  readonly call: TaskCall;
}

export function staleCommandsIn(file: MemoryFile, snapshot: Snapshot): StaleCommand[] {
  const subject = subjectOf(file, snapshot);
  if (!subject) return [];
  const { document } = file;
  const calls = taskCallsIn(document).map((call) => ({ call, missing: traceTask(snapshot, subject.folder, call) }));
  const runsMostly = calls.filter(({ missing }) => missing).length * 2 < calls.length;
  const abroad = lazy(() => sectionsRunElsewhere(document, snapshot, subject));
  return calls.flatMap(({ call, missing }) => {
    const { command, name } = call;
    if (!missing || isPlaceholder(name.text) || isProse(call) || definedIn(document).has(name.text)) return [];
    // A package deep in the tree is what the text means only if its other commands work.
    if (missing.isRemote && !runsMostly) return [];
    const isSentThere = (source: string) =>
      namesOfSource(snapshot, source).some((known) => sectionNames(document, command, known));
    if (missing.source && !missing.isExact && missing.elsewhere.some(isSentThere)) return [];
    if (abroad().has(document.sectionAt(name.start))) return [];
    return isRecommended(command, surroundingsOfCommand(document, command)) ? [{ ...missing, call }] : [];
  });
}

/** The sections that say to run a command in a folder that this project does not have. */
function sectionsRunElsewhere(document: Document, { index }: Snapshot, subject: Subject): Set<Section | undefined> {
  const places = mentionsIn(document).filter((mention) => {
    const { form, path, holder, block } = mention;
    if (form !== "code" || extname(path) !== "" || resolveMention(index, subject.paths[0], mention)) return false;
    return cues("workingFolders").ends(surroundingsOf(document, holder, block).before);
  });
  return new Set(places.map(({ start }) => document.sectionAt(start)));
}

/** A comment in a code block speaks for its command as a sentence would. */
export function surroundingsOfCommand(document: Document, { holder, block, comment }: ShellCommand): Surroundings {
  const around = surroundingsOf(document, holder, block);
  if (block.kind !== "code") return around;
  const remark = fold(comment.replaceAll("#", ""));
  return { ...around, sentence: remark, clauseAfter: remark, titles: [remark, ...around.titles] };
}

export function isRecommended({ block }: ShellCommand, around: Surroundings): boolean {
  // Words that cannot be read may forbid the command. A block of commands seldom does.
  if (!around.language) return block.kind === "code";
  return !isDenied(around) && !isIllustration(around) && !isElsewhere(around);
}

/** "make sure that it starts", in a block of plain text. */
function isProse({ command, name }: TaskCall): boolean {
  const suspects =
    command.words[0].text === "make" || command.words[0].text === "just" ? command.words.slice(1, 3) : [];
  return [name, ...suspects].some(({ text }) => wordsFor("notTasks").includes(text));
}

/** The tasks that the document's own code blocks show how to add. */
const definedIn = derived((document: Document) => {
  const code = document.allBlocks().flatMap((block) => (block.kind === "code" ? textAt(document.text, block) : []));
  const definitions = code.join("\n").matchAll(/"([\w:+-]+)" ?: ?"|^[ \t]*([\w-]+):(?![\w/])/gm);
  return new Set([...definitions].map(([, script, target]) => script ?? target));
});

/** Whether the command's own section speaks of a package or a folder. */
export function sectionNames(document: Document, { holder }: Pick<ShellCommand, "holder">, name: string): boolean {
  const start = Math.max(document.sectionAt(holder.start)?.start ?? 0, holder.start - 1000);
  const line = document.lines().spanOf(document.lines().lineAt(holder.end));
  const words = fold(document.text.slice(start, Math.min(line.end, holder.end + 1000))).split(/[^\w@-]+/);
  return words.includes(fold(name.replace(/^.*\//, "")));
}
