import { formatPatch, structuredPatch } from "diff";
import { projectRootOf, type Analysis } from "../analysis";
import { unique } from "../base/collections";
import { isInside, relative } from "../base/paths";
import { applyEdits, pathAfter, type Change, type Plan } from "../edits/plan";
import { SETTINGS_FILE } from "../protocol";
import { maskOf } from "../snapshot/project-mask";
import { masked, withHidden } from "../syntax/hazards/mask";
import { environmentValuesOf } from "../syntax/hazards/settings-values";
import { leavesAt } from "../workspace/files-under";
import type { Call } from "./command";
import { printable, printableLines } from "./style";

type Rewrite = Exclude<Change, { kind: "rename" }>;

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
  const mask = maskOf(snapshot);
  const patches = paths.map((path) => {
    const names = [relative(base, path), relative(base, pathAfter(plan, path))] as const;
    const change = rewrites.get(path);
    const [before, after] = change ? textsOf(change, call) : ["", ""];
    // The texts are masked whole, since a hunk may show only the middle of a key.
    const shown = (text: string) =>
      mask.over(masked(SETTINGS_FILE.test(path) ? withHidden(text, environmentValuesOf(text)) : text));
    const exact = patchOf(names, change, before, after);
    const [shownBefore, shownAfter] = [shown(before), shown(after)];
    const hasSecrets = shownBefore !== before || shownAfter !== after;
    return { exact, shown: hasSecrets ? patchOf(names, change, shownBefore, shownAfter) : exact };
  });
  const diff = patches.map(({ shown }) => shown).join("");
  if (patches.some(({ exact, shown }) => exact !== shown)) terminal.error(`${NOT_EXACT}\n`);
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

function patchOf(
  [name, newName]: readonly [string, string],
  change: Rewrite | undefined,
  before: string,
  after: string,
): string {
  const [isCreate, isDelete] = [change?.kind === "create", change?.kind === "delete"];
  const [from, to] = [isCreate ? "/dev/null" : `a/${name}`, isDelete ? "/dev/null" : `b/${newName}`];
  // `patch` ends a name at its first space, unless a tab follows it. The library writes one only before a date.
  const date = `${name}${newName}`.includes(" ") ? " " : undefined;
  const patch = structuredPatch(from, to, before, after, date, date, { context: 3 });
  return formatPatch({ ...patch, isGit: true, isCreate, isDelete, isRename: name !== newName });
}

function textsOf(change: Rewrite, { workspace }: Call): [before: string, after: string] {
  if (change.kind === "create") return ["", change.text];
  const saved = workspace.read(change.path);
  const bom = "text" in saved && saved.encoding === "utf-8-bom" ? "\ufeff" : "";
  if (change.kind === "delete") return [bom + change.before, ""];
  return [bom + change.before, bom + (change.kind === "edit" ? applyEdits(change.before, change.edits) : change.text)];
}
