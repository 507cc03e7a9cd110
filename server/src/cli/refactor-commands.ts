import { Analysis } from "../analysis";
import { countLines, LineIndex } from "../base/line-index";
import { basename, dirname, isInside, join, relative } from "../base/paths";
import { FILE_START, overlaps, type Span } from "../base/span";
import { counted, listed } from "../base/wording";
import type { Plan } from "../edits/plan";
import { configDirOf } from "../loading/launch";
import type { Answers, RefactorId } from "../protocol";
import { meansCode } from "../refactors/enforcement/code/choice";
import { KINDS } from "../refactors/enforcement/kinds";
import { listRules } from "../refactors/enforcement/rule-list";
import { folderForImport } from "../refactors/move-import-to-folder";
import { importsAt } from "../refactors/move/unimport";
import type { Target } from "../refactors/refactor";
import { realPathToBe } from "../workspace/real-path";
import { textOf } from "../workspace/workspace";
import { EXIT, LAUNCH_FLAGS, UsageError, type Call, type Command } from "./command";
import { diffOf } from "./diff";
import { describeRules } from "./rules-command";
import { printable } from "./style";
import { writePlan } from "./write-plan";

export const EDIT_FLAGS = { diff: { help: "Print the edit as a diff, and write nothing" }, ...LAUNCH_FLAGS };

const DESTINATIONS = {
  rule: "move-to-rule",
  nested: "move-to-folder",
  root: "move-to-root",
  local: "make-personal",
  shared: "make-shared",
  skill: "move-to-skill",
  doc: "move-to-doc",
  hook: "enforce",
  deny: "enforce",
} satisfies Record<string, RefactorId>;

const DESTINATION_NAMES = Object.keys(DESTINATIONS) as (keyof typeof DESTINATIONS)[];

/** Anywhere else these would be ignored, and the text would not go where it was meant to. */
const PLACES_BY_FLAG = {
  paths: ["rule", "shared", "hook", "deny"],
  code: ["hook"],
  import: ["hook"],
  except: ["hook"],
  warn: ["hook"],
  dir: ["nested"],
  personal: ["hook", "deny"],
  command: ["hook", "deny"],
  as: ["hook", "deny"],
  description: ["skill", "doc"],
};

export const moveCommand: Command = {
  name: "move",
  operands: "FILE:LINE[-LINE]",
  summary: "Move a section, a list item or some lines to where they belong",
  flags: {
    to: { takes: "PLACE", help: `One of ${DESTINATION_NAMES.join(", ")}` },
    paths: {
      takes: "GLOB",
      repeats: true,
      help: "For a rule: a glob, from the folder that holds its .claude. For a hook: from the root",
    },
    dir: { takes: "DIR", help: "With --to nested: the folder whose CLAUDE.md gets the text" },
    name: { takes: "NAME", help: "For a rule, a skill or a page: its name" },
    description: { takes: "TEXT", help: "For a skill or a page: when Claude should read it" },
    command: {
      takes: "COMMAND",
      repeats: true,
      help: "For a hook or a deny rule: the command that the sentence means",
    },
    as: {
      takes: KINDS,
      help: "For a hook or a deny rule: the kind of rule, if Rulelens reads it wrongly or not at all",
    },
    code: { takes: "PATTERN", repeats: true, help: "For a hook: code that the sentence forbids. `_` is any name" },
    import: { takes: "NAME", repeats: true, help: "For a hook: a module that must not be imported" },
    except: { takes: "GLOB", repeats: true, help: "For a hook on code: files in which that code is allowed" },
    warn: { help: "For a hook on code: tell Claude, and let the edit through" },
    personal: { help: "For a hook or a deny rule: write to settings.local.json" },
    ...EDIT_FLAGS,
  },

  async run(call) {
    const [operand = ""] = call.exactly(1, "FILE:LINE");
    const [, file, first, last] = /^(.+):(\d+)(?:-(\d+))?$/s.exec(operand) ?? [];
    if (file === undefined) throw new UsageError(`Give the place as FILE:LINE or FILE:LINE-LINE, not "${operand}".`);
    const to = call.choice("to", DESTINATION_NAMES);
    if (!to) throw new UsageError(`Say where the text should go, with --to ${listed(DESTINATION_NAMES, "or")}.`);
    for (const [flag, places] of Object.entries(PLACES_BY_FLAG)) {
      if (call.has(flag) && !places.includes(to))
        throw new UsageError(`--${flag} goes with --to ${listed(places, "or")}, not with --to ${to}.`);
    }
    const path = existingFile(call, file);
    const span = spanOfLines(
      textOf(call.workspace, path) ?? "",
      Number(first),
      last === undefined ? undefined : Number(last),
    );
    const [dir, as] = [call.value("dir"), call.choice("as", KINDS)];
    const namesCode = call.has("code") || call.has("import");
    if (namesCode && (call.has("command") || (as !== undefined && as !== "ban")))
      throw new UsageError(
        "--code and --import forbid code, so they cannot be combined with --command, or with an --as other than ban.",
      );
    const analysis = await analysisFor(call, path);
    const answers: Answers = {
      paths: call.has("paths") ? call.all("paths") : undefined,
      dir: dir === undefined ? undefined : relative(analysis.root, call.existingFolder(dir)) || ".",
      name: call.value("name"),
      description: call.value("description"),
      commands: call.has("command") ? call.all("command") : undefined,
      as,
      ...(DESTINATIONS[to] === "enforce" && { mechanism: to, settings: call.has("personal") ? "personal" : undefined }),
      ...(namesCode && { code: call.all("code"), imports: call.all("import") }),
      except: call.has("except") ? call.all("except") : undefined,
      // A change of the scope alone leaves a warning a warning.
      warn: call.has("warn") ? "yes" : namesCode ? "no" : undefined,
    };
    if (DESTINATIONS[to] === "enforce" && stopsAtProposal(call, analysis, { path, span }, answers)) return EXIT.refused;
    const isImport = to === "nested" && meansImports(analysis, { path, span }, answers);
    const id = isImport ? "move-import-to-folder" : DESTINATIONS[to];
    return carryOut(call, analysis, analysis.planRefactor(id, { path, span }, answers));
  },
};

/**
 * On a line that imports documents from folders of sources, the imports move and the words stay. With `--dir` the line
 * moves as any other does, unless that picks one of several imports.
 */
function meansImports({ snapshot }: Analysis, target: Target, { dir }: Answers): boolean {
  const imports = target.span.start === target.span.end ? importsAt(target, snapshot) : [];
  const folders = imports.flatMap((live) => folderForImport(snapshot, live)?.folder ?? []);
  return dir === undefined ? folders.length > 0 : imports.length > 1 && folders.some((folder) => folder === dir);
}

/** What is read from a sentence about code is not written until a flag confirms or changes it. Says whether it has stopped. */
function stopsAtProposal(call: Call, { snapshot }: Analysis, { path, span }: Target, answers: Answers): boolean {
  const file = snapshot.memoryFileAt(path);
  if (!file || !meansCode(file, span, answers, snapshot)) {
    const stray = ["except", "warn"].find((flag) => call.has(flag));
    if (stray) throw new UsageError(`--${stray} goes with a ban on code. Name that with --code or --import.`);
    return false;
  }
  if (["code", "import", "paths", "except", "warn", "diff"].some((flag) => call.has(flag))) return false;
  const lines = file.document.lines().wholeLines(span);
  const open = listRules(snapshot).filter(
    (rule) => rule.file === file && rule.code && !rule.confirmed && overlaps(rule.span, lines),
  );
  if (open.length === 0) return false;
  call.terminal.out(describeRules(open, snapshot, call));
  call.terminal.error(
    "Nothing is written yet, since the pattern is only a proposal. Run the command above, or change it first.\n",
  );
  return true;
}

export const renameCommand: Command = {
  name: "rename",
  operands: "OLD NEW",
  summary: "Move a file or a folder, and update the imports, globs and paths that name it",
  flags: EDIT_FLAGS,

  run(call) {
    const [from = "", to = ""] = call.exactly(2, "OLD and NEW");
    const inRealFolder = (path: string) => join(realPathToBe(call.workspace, dirname(path)), basename(path));
    const old = call.existingPath(from);
    // A symlink moves itself. All else is spelt as on disk, as the imports that name it are.
    const path = call.workspace.readLink(old) === undefined ? realPathToBe(call.workspace, old) : inRealFolder(old);
    // As for `mv`, a file goes into a folder that ends with a slash.
    const goesInto = /[/\\]$/.test(to) && call.workspace.kindOf(path) === "file";
    const newPath = inRealFolder(goesInto ? join(call.path(to), basename(path)) : call.path(to));
    return refactor(call, "rename", path, FILE_START, (root) => ({ to: relative(root, newPath) }));
  },
};

export const loadAnywhereCommand: Command = {
  name: "load-anywhere",
  operands: "FILE...",
  summary: "Give Claude these files wherever it starts, through a hook in your own settings",
  flags: {
    "max-characters": { takes: "N", help: "The most characters to load of each file (default 10,000, shared evenly)" },
    "pin-memory": { help: "Use this project's auto memory in every project too" },
    ...EDIT_FLAGS,
  },

  run(call) {
    const [first, ...others] = call.operands.map((typed) => existingFile(call, typed));
    if (first === undefined) throw new UsageError("Name at least one file.");
    return refactor(call, "load-from-any-folder", first, FILE_START, (root) => ({
      files: [first, ...others].map((path) => relative(root, path)),
      maxCharacters: call.count("max-characters")?.toString(),
      autoMemory: call.has("pin-memory") ? "pin" : undefined,
    }));
  },
};

async function refactor(
  call: Call,
  id: RefactorId,
  path: string,
  span: Span,
  answersFor: (root: string) => Answers,
): Promise<number> {
  const analysis = await analysisFor(call, id === "rename" && isInside(call.cwd, path) ? call.cwd : path);
  return carryOut(call, analysis, analysis.planRefactor(id, { path, span }, answersFor(analysis.root)));
}

/** The user's own files, such as auto memory, are refactored within the current project. */
export const analysisFor = (call: Call, path: string): Promise<Analysis> =>
  call.analyse(call.rootFor(isInside(configDirOf(call.workspace), path) ? call.cwd : path), true);

/** Writes the plan, or with `--diff` prints it. */
export function carryOut(call: Call, analysis: Analysis, plan: Plan, { reportsFirst = false } = {}): number {
  const { terminal } = call;
  const report = () => {
    for (const note of plan.notes.concat(plan.commandLineHint ?? []))
      terminal[call.has("diff") ? "error" : "out"](`${printable(note)}\n`);
  };
  if (reportsFirst) report();
  if (call.has("diff")) terminal.out(diffOf(plan, analysis, call));
  else {
    writePlan(plan);
    const verbs = { create: "Created", edit: "Edited", recode: "Converted", rename: "Renamed", delete: "Deleted" };
    for (const change of plan.changes) {
      const paths = change.kind === "rename" ? [change.path, change.newPath] : [change.path];
      terminal.out(`${verbs[change.kind]} ${paths.map((path) => printable(call.shown(path))).join(" to ")}\n`);
    }
  }
  if (!reportsFirst) report();
  return EXIT.clean;
}

export function existingFile(call: Call, typed: string): string {
  const path = call.existingPath(typed);
  if (call.workspace.kindOf(path) !== "file") throw new UsageError(`Not a file: ${typed}`);
  return realPathToBe(call.workspace, path);
}

/** One line is a cursor on it, so that a heading means its section and a list item that item. */
function spanOfLines(text: string, first: number, last: number | undefined): Span {
  const lines = new LineIndex(text);
  const count = countLines(text);
  if (first < 1 || (last ?? first) > count)
    throw new UsageError(`The file has ${counted(count, "line")}, counted from 1.`);
  if (last !== undefined && last < first) throw new UsageError(`Line ${last} comes before line ${first}.`);
  if (last !== undefined && last > first) return { start: lines.startOf(first - 1), end: lines.spanOf(last - 1).end };
  const cursor = lines.startOf(first - 1) + Math.max(0, lines.textOf(first - 1).search(/\S/));
  return { start: cursor, end: cursor };
}
