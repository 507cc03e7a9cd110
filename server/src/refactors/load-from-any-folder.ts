import { unique } from "../base/collections";
import { isInside, relative } from "../base/paths";
import { code, counted, grouped } from "../base/wording";
import type { JsonChange } from "../edits/json";
import { Refused } from "../edits/plan";
import { PlanBuilder } from "../edits/plan-builder";
import { topOf } from "../loading/entry";
import { pathFrom } from "../loading/import-target";
import type { Answers, Question } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";
import { fromNative } from "../workspace/platform";
import { textOf } from "../workspace/workspace";
import { listAnswer, textAnswer, type Refactor, type Target } from "./refactor";
import { conclude } from "./settings/conclude";
import { installHook } from "./settings/hooks";
import { editSettings, settingsPlaceOf } from "./settings/places";

/** What Claude Code takes from one hook. */
const MAX_CONTEXT = 10_000;

const isOfProject = ({ scope }: { scope: string }): boolean => scope === "project" || scope === "local";

export const loadFromAnyFolder: Refactor = {
  id: "load-from-any-folder",
  title: "Load this file wherever Claude Code starts…",
  kind: "rewrite",

  availability({ path }, snapshot) {
    const file = snapshot.memoryFileAt(path);
    return file && isOfProject(file) ? "available" : "hidden";
  },

  questions(target, snapshot, answers) {
    const files = filesQuestion(target, snapshot);
    if (answers.files === undefined) return [files];
    const share = Math.floor(MAX_CONTEXT / Math.max(1, listAnswer(answers, "files").length));
    const cap: Question = {
      key: "maxCharacters",
      kind: "text",
      prompt: "How many characters of each file should load, at most?",
      initial: String(share),
    };
    return [files, cap, ...memoryQuestion(snapshot)];
  },

  plan(_target, snapshot, answers) {
    const paths = unique(listAnswer(answers, "files").map((written) => pathOf(written, snapshot)));
    const memory = textAnswer(answers, "autoMemory") === "pin" ? memoryFolderOf(snapshot) : undefined;
    if (paths.length === 0 && memory === undefined) throw new Refused("Choose at least one file.");
    const place = settingsPlaceOf(snapshot, "user");
    const plan = new PlanBuilder(snapshot);
    const changes: JsonChange[] = [];
    if (paths.length > 0) {
      plan.note("The hook applies in every project: wherever Claude starts, it is given these files.");
      const items = paths.map((path) => itemFor(path, capFrom(answers), snapshot, plan));
      changes.push(...installHook(plan, snapshot, place, "session-start", items));
    }
    if (memory !== undefined) {
      changes.push({ keys: ["autoMemoryDirectory"], set: fromHome(memory, snapshot) });
      plan.note(
        `\`autoMemoryDirectory\` applies in every project too: all will share ${code(snapshot.label(memory))}, and their own memories will no longer load.`,
      );
    }
    editSettings(plan, snapshot, place, changes);
    return conclude(plan, "Load from any folder");
  },
};

/** A hook's text is not searched for imports, so the file's imports are picked with it. */
function filesQuestion({ path }: Target, snapshot: Snapshot): Question {
  const chosen = snapshot.workspace.realPath(path) ?? path;
  const atLaunch = snapshot.loader.atLaunch().entries.filter(isOfProject);
  const imports = snapshot.inventory().entries.filter((entry) => topOf(entry).realPath === chosen);
  const picked = new Set([
    chosen,
    ...imports.map(({ realPath }) => realPath).filter((file) => snapshot.memoryFileAt(file)),
  ]);
  const options = unique([...picked, ...atLaunch.map(({ realPath }) => realPath)]).map((file) => ({
    value: snapshot.label(file),
    label: snapshot.label(file),
    description: counted(textOf(snapshot.workspace, file)?.length ?? 0, "character"),
    picked: picked.has(file),
  }));
  return {
    key: "files",
    kind: "many",
    prompt: "Which files should Claude get, wherever it starts?",
    options,
    allowsOther: true,
  };
}

function memoryQuestion(snapshot: Snapshot): Question[] {
  const folder = memoryFolderOf(snapshot);
  if (folder === undefined) return [];
  const options = [
    { value: "leave", label: "No", description: "Each project keeps its own" },
    { value: "pin", label: "Yes", description: snapshot.label(folder) },
  ];
  return [{ key: "autoMemory", kind: "one", prompt: "Use this project's auto memory in every project too?", options }];
}

function memoryFolderOf(snapshot: Snapshot): string | undefined {
  const { autoMemory } = snapshot.launched({ confinedTo: undefined }).loader;
  return autoMemory?.enabled ? autoMemory.folder : undefined;
}

function capFrom(answers: Answers): number {
  const written = textAnswer(answers, "maxCharacters");
  const cap = /^\s*\d[\d,]*\s*$/.test(written) ? Number(written.replaceAll(",", "")) : 0;
  if (cap >= 1 && cap <= MAX_CONTEXT) return cap;
  throw new Refused(`The size must be a number from 1 to ${grouped(MAX_CONTEXT)}, not ${code(written)}.`);
}

function itemFor(path: string, maxCharacters: number, snapshot: Snapshot, plan: PlanBuilder): object {
  const name = code(snapshot.label(path));
  const length = textOf(snapshot.workspace, path)?.trim().length;
  if (length === undefined) plan.note(`${name} is missing or cannot be read. The hook will say so at each start.`);
  else if (length > maxCharacters)
    plan.note(`${name} has ${counted(length, "character")}, and only the first ${grouped(maxCharacters)} will load.`);

  const file = snapshot.memoryFileAt(path);
  const entry = file?.entries.find(({ trigger }) => !trigger);
  // From a subfolder an import needs approval, so only its own launch folder is sure to load it.
  const skip = entry?.via
    ? { skipIn: fromHome(snapshot.loader.folders.launchDir, snapshot) }
    : file && entry && { skipUnder: fromHome(file.folder, snapshot) };
  return { path: fromHome(path, snapshot), maxCharacters, ...skip };
}

const pathOf = (written: string, { root, workspace: { platform } }: Snapshot): string =>
  pathFrom(platform, root, fromNative(platform.os, written));

function fromHome(path: string, { workspace: { platform } }: Snapshot): string {
  return isInside(platform.home, path) ? `~/${relative(platform.home, path)}` : path;
}
