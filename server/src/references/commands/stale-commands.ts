/** The commands that would fail for want of their task. Either the runner's whole table lacks it, or history shows it going. */
import { unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { extname } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { startingIn, textAt } from "../../base/span";
import { selectionsIn, taskCallsIn, type TaskCall } from "../../commands/task-calls";
import { TASK_FILES } from "../../ecosystems";
import { node } from "../../ecosystems/node";
import type { Facts } from "../../evidence/facts";
import type { Commit } from "../../evidence/history";
import type { FileIndex } from "../../project/file-index";
import { isPartOfUnseen } from "../../project/out-of-sight";
import { managersAround } from "../../project/package-managers";
import { resolvePath } from "../../project/resolve-path";
import { defines, sourcesAround, sourcesDefining, tasksIn, taskSourcesOf, type Tasks } from "../../project/tasks";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { denialOf } from "../../prose/denials";
import { has, startsWith } from "../../prose/phrases";
import { isPlaceholder } from "../../prose/placeholders";
import { says } from "../../prose/sentence";
import type { Surroundings } from "../../prose/surroundings";
import { statementAt } from "../../prose/surroundings";
import type { Document } from "../../syntax/document";
import { mentionsIn } from "../../syntax/mentions";
import { whenWritten } from "../line-history";
import { Resolver, type CheckedFile, type Suspect } from "../resolver";
import { looksLikeBinary, needsNoDefinition } from "./implicit-tasks";
import { workingFolderOf } from "./working-folder";

export interface StaleCommand {
  readonly call: TaskCall;
  /** The file that defined it when its line was written, or else the nearest that should. Any may define a package. */
  readonly source?: ProjectPath;
  /** The commit that took it out of that file. */
  readonly commit?: Commit;
  /** False if a library or a catch-all rule may define it, if the text sets a place or a condition, or if it is run with another package manager than the project's. */
  readonly isProven: boolean;
  /** The files that define it today, in other parts of the tree. */
  readonly elsewhere: readonly ProjectPath[];
}

export const COMMANDS = new Resolver<StaleCommand>((subject) => {
  const { document, snapshot } = subject;
  const calls = [...taskCallsIn(document), ...selectionsIn(document)];
  return snapshot.index.listing.truncated || isPartOfUnseen(snapshot.project)
    ? []
    : calls.flatMap((call) => suspectOf(call, subject) ?? []);
});

function suspectOf(call: TaskCall, subject: CheckedFile): Suspect<StaleCommand> | undefined {
  const {
    document,
    snapshot: { project, index },
  } = subject;
  const {
    kind,
    command,
    name: { text: name },
  } = call;
  const [reader, place] = [TASK_FILES.get(kind), workingFolderOf(project, subject.folder, call)];
  if (!reader || !place) return undefined;
  const sourcesIn = (files: FileIndex) =>
    reader.isProjectWide
      ? taskSourcesOf(files, kind)
      : sourcesAround(files, kind, place.folder).slice(0, place.isExact ? 1 : undefined);
  const current = sourcesIn(index);
  const tables = current.map((source) => tasksIn(project, kind, source));
  const mayHave = (table: Tasks) =>
    !table.isComplete || table.names.has(name) || (call.mayBeArgument === true && table.takesArguments);
  if (tables.some(mayHave) || needsNoDefinition(project, place.folder, call) || isNoTask(call, document))
    return undefined;

  const elsewhere = sourcesDefining(project, kind, name);
  const [nearest] = current;
  // A template's commands are for the project that is made from it.
  const isOwnTable = nearest !== undefined && (!subject.isTemplate || nearest.startsWith(`${subject.folder}/`));
  const isMatched = tables.some((table) => defines(table, name));
  const isAbsent =
    isOwnTable &&
    !isMatched &&
    !mayComeFromLibrary(call) &&
    !looksLikeBinary(call) &&
    (place.isExact || elsewhere.length === 0);
  // A pattern such as `ship-%` counts as defining the target. A catch-all `%` may or may not, so history is still asked.
  if (isMatched && !tables.some(({ patterns }) => patterns.includes("*") && kind === "target")) return undefined;
  if (!place.isExact && elsewhere.length > 0 && (call.filter !== undefined || command.entered)) return undefined;

  const isDefinedIn = (text = "") => reader.read(text)?.tasks.includes(name) === true;
  const past = whenWritten(
    subject,
    call.name,
    ["task", kind, name, place.folder, String(place.isExact)],
    async (written, history) => {
      const { index: removed } = await history.deletions();
      const anywhere =
        place.isExact || elsewhere.length > 0 ? [] : [index, removed].flatMap((files) => taskSourcesOf(files, kind));
      const sources = unique([...current, ...sourcesIn(removed), ...anywhere]);
      const texts = await Promise.all(sources.map((source) => history.textAt(written, source)));
      const source = sources.find((_, at) => texts[at]?.includes(name.replace(/.*:/, "")) && isDefinedIn(texts[at]));
      return source && { source, commit: await history.commitThatEnded(source, written, isDefinedIn) };
    },
  );
  const judge = (facts: Facts): StaleCommand[] => {
    const [proof, around] = [facts.valueOf(past), surroundingsOfCommand(document, command)];
    if (proof)
      return around.isRead && denialOf(around)
        ? []
        : [{ call, ...proof, elsewhere: elsewhere.filter((source) => source !== proof.source), isProven: !isMatched }];
    if (
      !isAbsent ||
      isRunElsewhere(call, subject) ||
      doubtAboutCommand(command, around) ||
      has(around.before, "newTasks") ||
      isAlternative(call, around, subject)
    )
      return [];
    const managers = kind === "script" ? managersAround(project, place.folder, node) : [];
    // "On the server, run …" may be about another copy of the file, and "once we have …" about a later one.
    const isHereAndNow = !startsWith(around.before, "within", "when");
    const isProven =
      subject.isAboutProject &&
      !reader.isOpen &&
      isHereAndNow &&
      (managers.length === 0 || managers.some((manager) => manager.name === call.program));
    return [{ call, elsewhere, isProven, source: reader.isProjectWide ? undefined : nearest }];
  };
  return { queries: [past], judge };
}

/** Gems bring many tasks, which have a namespace or a name of one word. */
const mayComeFromLibrary = ({ kind, name }: TaskCall): boolean =>
  kind === "rake task" && !/^[^:]*[_-][^:]*$/.test(name.text);

/** In "run `a`, `b` or `c`", it is enough that one of them works. */
const isAlternative = (
  { name, command }: TaskCall,
  { before }: Surroundings,
  { document, snapshot }: CheckedFile,
): boolean =>
  before.at(-1)?.word?.role === "or" &&
  taskCallsIn(document).some(
    (other) =>
      other.command.block === command.block &&
      other.name.text !== name.text &&
      sourcesDefining(snapshot.project, other.kind, other.name.text).length > 0,
  );

/** The text says somewhere to run it in a folder that this project does not have: "from `site/web`, run …". */
const isRunElsewhere = ({ name }: TaskCall, { document, snapshot, paths: [file] }: CheckedFile): boolean =>
  taskCallsIn(document)
    .filter((other) => other.name.text === name.text)
    .flatMap(({ command: { block, holder } }) => {
      const statement = statementAt(document, holder, block);
      const { start } = statement?.tableHeader ? statement : block;
      return startingIn(mentionsIn(document), { start, end: holder.start });
    })
    .some(({ form, path }) => form === "code" && extname(path) === "" && !resolvePath(snapshot.index, file, { path }));

/** A placeholder, a task that the text shows how to add, or a word of prose as in "make sure that it starts". */
function isNoTask({ command, program, name }: TaskCall, document: Document): boolean {
  const words = program === "make" || program === "just" ? [name, ...command.words.slice(1, 3)] : [name];
  return (
    isPlaceholder(name.text) ||
    /^@(?:scope|org|package|name|workspace)/.test(name.text) ||
    definedIn(document).has(name.text) ||
    (words.length > 1 && /^te?xt$/.test(command.block.language ?? "")) ||
    words.some(({ text }) => /^\p{L}+$/u.test(text) && says(text, "notTasks", "no"))
  );
}

const definedIn = derived((document: Document) => {
  const code = document.allBlocks().flatMap((block) => (block.kind === "code" ? textAt(document.text, block) : []));
  const definitions = code.join("\n").matchAll(/"([\w:+.-]+)" ?: ?"|^[ \t]*([\w-]+):(?![\w/])/gm);
  return new Set([...definitions].map(([, script, target]) => script ?? target));
});
