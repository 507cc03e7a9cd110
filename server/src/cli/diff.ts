import { formatPatch, structuredPatch } from "diff";
import { projectRootOf, type Analysis } from "../analysis";
import { unique } from "../base/collections";
import { isInside, relative } from "../base/paths";
import { applyEdits, pathAfter, type Plan, type PlannedChange } from "../edits/plan";
import { SETTINGS_FILE } from "../protocol";
import { maskWith } from "../snapshot/project-mask";
import { withHidden, type Mask } from "../syntax/hazards/mask";
import { environmentSecretsOf } from "../syntax/hazards/settings-values";
import { leavesAt } from "../workspace/files-under";
import type { Call } from "./command";
import { printable, printableLines } from "./style";

type Rewrite = Exclude<PlannedChange, { kind: "rename" }>;

interface FilePatch {
  readonly names: readonly [before: string, after: string];
  /** Undefined for a file that only moves. */
  readonly kind: Rewrite["kind"] | undefined;
  readonly isSettings: boolean;
  readonly before: string;
  readonly after: string;
}

/** `git apply` refuses a hunk that has no lines around it. */
const CONTEXT = { usual: 3, least: 1 };
const NOT_EXACT = "Secrets are hidden in this patch, so it cannot be applied. To make the edit, leave out `--diff`.";

/**
 * A patch as `git diff` writes it, with paths from the repository's root. But for its secrets it is exact for a pipe,
 * which may lead to `git apply`, and it is harmless for a terminal. If it takes more than that to apply, standard error says what.
 */
export function diffOf(plan: Plan, { root, snapshot }: Analysis, call: Call): string {
  const { workspace, terminal } = call;
  const around = projectRootOf(workspace, call.cwd);
  const base = isInside(around, root) ? around : root;
  const rewrites = new Map(plan.changes.flatMap((change) => (change.kind === "rename" ? [] : [[change.path, change]])));
  // A patch knows no folders.
  const moved = plan.changes.flatMap(({ kind, path }) => (kind === "rename" ? leavesAt(workspace, path) : []));
  const paths = unique([
    ...[...rewrites.keys()].filter((path) => SETTINGS_FILE.test(path)),
    ...rewrites.keys(),
    ...moved,
  ]);
  const files = paths.map((path): FilePatch => {
    const change = rewrites.get(path);
    const [before, after] = change ? textsOf(change, call) : ["", ""];
    const names = [relative(base, path), relative(base, pathAfter(plan, path))] as const;
    return { names, kind: change?.kind, isSettings: SETTINGS_FILE.test(path), before, after };
  });
  const mask = maskWith(
    snapshot,
    files.flatMap(({ before, after }) => [{ text: before }, { text: after }]),
  );
  const patches = files.map((file) => shownPatchOf(file, mask));
  const diff = patches.map(({ text }) => text).join("");
  if (patches.some(({ isExact }) => !isExact)) terminal.error(`${NOT_EXACT}\n`);
  const advice = adviceFor([...paths, ...moved.map((path) => pathAfter(plan, path))], base, call);
  if (advice !== undefined) terminal.error(`${printable(advice)}\n`);
  return terminal.isInteractive ? printableLines(diff) : diff;
}

/** In a subfolder, `git apply` skips the files outside it without a word. */
function adviceFor(paths: readonly string[], base: string, { cwd }: Call): string | undefined {
  const flag = paths.every((path) => isInside(base, path)) ? "" : " --unsafe-paths";
  if (flag === "" && paths.every((path) => isInside(cwd, path))) return undefined;
  const where = base === cwd ? "" : ` in ${base}`;
  return `This patch reaches outside the current folder. Apply it${where} with \`git apply${flag}\`.`;
}

/** A patch has less context where that keeps a secret out of it, since it then still applies. */
function shownPatchOf(file: FilePatch, mask: Mask): { text: string; isExact: boolean } {
  // The texts are masked whole, since a hunk may show only the middle of a key.
  const shown = (text: string) => mask.over(file.isSettings ? withHidden(text, environmentSecretsOf(text)) : text);
  const hidden = { ...file, before: shown(file.before), after: shown(file.after) };
  for (let context = CONTEXT.usual; context >= CONTEXT.least; context--) {
    const text = patchOf(file, context);
    // The terminal masks the patch once more, and may find in it what the texts did not show.
    if (text === patchOf(hidden, context) && text === mask.over(text)) return { text, isExact: true };
  }
  return { text: patchOf(hidden, CONTEXT.usual), isExact: false };
}

function patchOf({ names: [name, newName], kind, before, after }: FilePatch, context: number): string {
  const [isCreate, isDelete] = [kind === "create", kind === "delete"];
  const [from, to] = [isCreate ? "/dev/null" : `a/${name}`, isDelete ? "/dev/null" : `b/${newName}`];
  // `patch` ends a name at its first space, unless a tab follows it. The library writes one only before a date.
  const date = `${name}${newName}`.includes(" ") ? " " : undefined;
  const patch = structuredPatch(from, to, before, after, date, date, { context });
  return formatPatch({ ...patch, isGit: true, isCreate, isDelete, isRename: name !== newName });
}

function textsOf(change: Rewrite, { workspace }: Call): [before: string, after: string] {
  if (change.kind === "create") return ["", change.text];
  const saved = workspace.read(change.path);
  const bom = "text" in saved && saved.encoding === "utf-8-bom" ? "\ufeff" : "";
  if (change.kind === "delete") return [bom + change.before, ""];
  return [bom + change.before, bom + (change.kind === "edit" ? applyEdits(change.before, change.edits) : change.text)];
}
