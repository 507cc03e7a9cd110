/** The files that define tasks, such as package.json and makefiles. Paths are relative to the root. */
import { groupBy } from "../base/collections";
import { derived, memoize, memoizeTexts } from "../base/memo";
import { basename, join } from "../base/paths";
import { below, foldersUpFrom, parentOf, type ProjectPath } from "../base/project-paths";
import { TASK_FILES } from "../ecosystems";
import type { TaskKind } from "../ecosystems/ecosystem";
import { OTHER_MISE_FILE } from "../ecosystems/mise";
import { textOf } from "../workspace/workspace";
import type { FileIndex } from "./file-index";
import { ownerOf } from "./ownership";
import type { Project } from "./project";

export interface Tasks {
  readonly names: ReadonlySet<string>;
  /** Names with a `*` in them. */
  readonly patterns: readonly string[];
  /** False if the file, or one that it includes, cannot be read. */
  readonly isComplete: boolean;
  /** Whether any word may follow a task, as its argument. */
  readonly takesArguments: boolean;
}

/** Included for their variables. */
const HOLDS_NO_TASKS = /(?:^|\/)\.env|\.(?:env|d)$/;

const sourcesByKind = derived((index: FileIndex) =>
  memoize((kind: TaskKind): readonly ProjectPath[] =>
    index
      .filesWithName((name) => TASK_FILES.get(kind)?.name.test(name) === true)
      .filter((file) => !file.includes("node_modules/")),
  ),
);

export const taskSourcesOf = (index: FileIndex, kind: TaskKind): readonly ProjectPath[] => sourcesByKind(index)(kind);

/** In the folder and above it, nearest first. */
export function sourcesAround(index: FileIndex, kind: TaskKind, folder: string): string[] {
  return foldersUpFrom(folder).flatMap((above) => sourcesByFolder(taskSourcesOf(index, kind)).get(above) ?? []);
}

const sourcesByFolder = derived((sources: readonly string[]) => groupBy(sources, parentOf));

/** Anywhere in the project. It reads every file of the kind. */
export function sourcesDefining(project: Project, kind: TaskKind, name: string): string[] {
  return taskSourcesOf(project.index, kind).filter((source) => defines(tasksIn(project, kind, source), name));
}

/** With those of the files that it includes. */
export const tasksIn = (project: Project, kind: TaskKind, source: string): Tasks => tasksOf(project)(kind, source);

const tasksOf = derived((project: Project) =>
  memoizeTexts((kind = "", source = "") => withIncludes(project, kind, source)),
);

function withIncludes({ workspace, root, index }: Project, kind: TaskKind, source: string): Tasks {
  const reader = TASK_FILES.get(kind);
  const isMake = kind === "target";
  const names = new Set<string>();
  let [isComplete, takesArguments] = [true, false];
  // A set visits what is added while it is iterated, and nothing twice.
  const files = new Set([source]);
  for (const path of files) {
    const text = textOf(workspace, join(root, path));
    const facts = text === undefined ? undefined : reader?.read(text);
    isComplete &&= facts !== undefined;
    takesArguments ||= facts?.takesArguments === true;
    const { tasks = [], includes = [] } = facts ?? {};
    for (const task of tasks) names.add(task);
    for (const include of includes.filter((candidate) => !HOLDS_NO_TASKS.test(candidate.path))) {
      // make looks in the folder that it runs in, and just in that of the importing file.
      const found = filesLike(index, below(parentOf(isMake ? source : path), include.path));
      for (const included of found) files.add(included);
      if (found.length === 0 && (!include.isOptional || include.path.includes("*"))) isComplete = false;
    }
  }
  // A fragment that no include leads to is reached in some way that cannot be followed, such as `make -f`.
  const isStray = (file: string) =>
    !files.has(file) &&
    (isMake ? file.endsWith(".mk") : kind === "recipe" && file.endsWith(".just")) &&
    !names.has(basename(file).replace(".just", ""));
  isComplete &&= !fragmentsOf(index).some((file) => isStray(file) && foldersUpFrom(file).includes(parentOf(source)));
  isComplete &&= kind !== "mise task" || !index.files.some((file) => OTHER_MISE_FILE.test(file));
  return { names, patterns: [...names].filter((name) => name.includes("*")), isComplete, takesArguments };
}

const fragmentsOf = derived((index: FileIndex) =>
  index.filesWithName((name) => /\.(?:mk|just)$/.test(name)).filter((file) => ownerOf(file) !== "third-party"),
);

function filesLike(index: FileIndex, pattern: string | undefined): readonly string[] {
  if (pattern === undefined || !pattern.includes("*")) return pattern && index.has(pattern) ? [pattern] : [];
  const folder = parentOf(pattern);
  if (folder.includes("*") || basename(pattern) === "*") return [];
  return index.filesUnder(folder).filter((file) => parentOf(file) === folder && fits(pattern, file));
}

export const defines = ({ names, patterns }: Tasks, name: string): boolean =>
  names.has(name) || patterns.some((pattern) => fits(pattern, name));

/** Only by the text before the first `*` and after the last. */
function fits(pattern: string, name: string): boolean {
  return (
    name.startsWith(pattern.slice(0, pattern.indexOf("*"))) &&
    name.endsWith(pattern.slice(pattern.lastIndexOf("*") + 1))
  );
}
