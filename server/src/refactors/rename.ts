import { groupBy } from "../base/collections";
import { basename, dirname, isInside, join, resolve } from "../base/paths";
import { withoutOverlaps } from "../base/span";
import { code, listed } from "../base/wording";
import { handKeptOnly } from "../edits/generated-text";
import { applyEdits, Refused, type Plan } from "../edits/plan";
import { PlanBuilder } from "../edits/plan-builder";
import { MANAGED_SETTING_PATH } from "../loading/locations";
import type { Snapshot } from "../snapshot/snapshot";
import { fromNative, isForbiddenOnWindows } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { isTaken, textOf } from "../workspace/workspace";
import { lossesBetween } from "./move/other-agents";
import { textAnswer, type Refactor } from "./refactor";
import { consequencesOf } from "./renaming/consequences";
import { weakenedEnforcement } from "./renaming/enforcement";
import { globEdits } from "./renaming/glob-edits";
import { hookListEdits } from "./renaming/hook-lists";
import { ignoreEdits, keepIgnored } from "./renaming/ignore-edits";
import { importEdits } from "./renaming/import-edits";
import { mentionEdits } from "./renaming/mention-edits";
import { Renaming, type FileEdits, type Rename } from "./renaming/renaming";

export type { Rename };

/** Its target is the file or folder that moves, so it is started from the explorer or an import, not from a cursor. */
export const rename: Refactor = {
  id: "rename",
  title: "Rename or move…",
  kind: "move",

  availability: () => "hidden",

  questions: ({ path }, snapshot) => [
    { key: "to", kind: "text", prompt: "The new path, from the project's root", initial: snapshot.label(path) },
  ],

  plan({ path }, snapshot, answers) {
    const { root, workspace } = snapshot;
    const named = resolve(root, fromNative(workspace.platform.os, textAnswer(answers, "to")));
    const to = join(realPathToBe(workspace, dirname(named)), basename(named));
    const name = code(snapshot.label(path));
    if (!isTaken(workspace, path)) throw new Refused(`${name} does not exist.`);
    if (to === path) throw new Refused(`Give ${name} a new path.`);
    if (isInside(path, to)) throw new Refused(`${name} cannot move into itself.`);
    const stranger = [path, to].find(
      (end) => !isInside(root, end) || /(?:^|\/)\.git(?:\/|$)/i.test(snapshot.label(end)),
    );
    if (stranger !== undefined)
      throw new Refused(`${code(snapshot.label(stranger))} is not among the project's files.`);
    const forbidden = workspace.platform.os === "windows" && snapshot.label(to).split("/").find(isForbiddenOnWindows);
    if (forbidden) throw new Refused(`Windows does not allow the name ${code(forbidden)}.`);
    const link = workspace.readLink(path);
    if (link !== undefined && resolve(dirname(path), link) !== resolve(dirname(to), link)) {
      throw new Refused(`${name} is a symlink, and would lead nowhere from another folder.`);
    }
    return planRenames(snapshot, [{ from: path, to }]);
  },
};

/**
 * Moves files and folders, and updates what names them in the checked files, `.gitignore` files and our hooks' lists.
 * An editor that updates Markdown links itself passes `links: false`.
 */
export function planRenames(snapshot: Snapshot, renames: readonly Rename[], { links = true } = {}): Plan {
  const plan = new PlanBuilder(snapshot);
  addRenames(plan, snapshot, renames, { links });
  return plan.build(`Rename ${listed(renames.map(({ from }) => snapshot.label(from)))}`);
}

/** As `planRenames`, for a fix that has its plan already. */
export function addRenames(
  plan: PlanBuilder,
  snapshot: Snapshot,
  renames: readonly Rename[],
  { links = true } = {},
): void {
  const renaming = new Renaming(snapshot, renames);
  const edited = new Map<string, string>();
  const found = [...memoryEdits(renaming, links), ...hookListEdits(renaming), ...ignoreEdits(renaming)];
  for (const [path, lists] of groupBy(found, ([path]) => path)) {
    // An import in a code span is a mentioned path too.
    const edits = handKeptOnly(plan, snapshot, path, withoutOverlaps(lists.flatMap(([, list]) => list)));
    for (const edit of edits) plan.replace(path, edit, edit.text);
    if (edits.length > 0) edited.set(path, applyEdits(textOf(snapshot.workspace, path) ?? "", edits));
  }
  for (const { from, to } of renames) plan.rename(from, to);

  const after = renaming.snapshotAfter(edited);
  const moved = snapshot.checkedFiles().flatMap(({ path }) => (renaming.of(path) ? renaming.after(path) : []));
  const warnings = [
    ...consequencesOf(renaming, after, edited),
    ...(moved.length > 0 ? lossesBetween(snapshot, after, moved) : []).map(({ sentence }) => sentence),
    ...keepIgnored(plan, renaming, after),
    ...weakenedEnforcement(renaming, after),
  ];
  for (const warning of warnings) plan.preview().note(warning);
}

function memoryEdits(renaming: Renaming, links: boolean): FileEdits[] {
  const { entries } = renaming.snapshot.inventory();
  const files = new Map(renaming.snapshot.checkedFiles().map((file) => [file.path, file]));
  // An imported file of any type may import others.
  const documents = new Map([
    ...entries.map((entry) => [entry.realPath, renaming.snapshot.documentOf(entry)] as const),
    ...[...files.values()].map(({ path, document }) => [path, document] as const),
  ]);
  documents.delete(MANAGED_SETTING_PATH);
  return [...documents].map(([path, document]) => {
    const file = files.get(path);
    const imports =
      file?.scope === "auto-memory" || file?.kind === "record" ? [] : importEdits(path, document, renaming);
    return [path, file ? [...imports, ...globEdits(file, renaming), ...mentionEdits(file, renaming, links)] : imports];
  });
}
