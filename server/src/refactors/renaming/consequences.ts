/** Asks the loader what a rename does that no edit can make up for. */
import { join } from "../../base/paths";
import { fires } from "../../loading/entry";
import { instructionFilesOf } from "../../project/other-tools";
import { diffLoading } from "../../snapshot/diff-loading";
import type { Snapshot } from "../../snapshot/snapshot";
import { triggeringFilesOf } from "../../snapshot/triggering-files";
import type { TextChanges } from "../../workspace/overlay-workspace";
import type { Renaming } from "./renaming";

/** Takes the texts that the plan edits, by their paths from before. */
export function consequencesOf(renaming: Renaming, after: Snapshot, edited: TextChanges): string[] {
  const { snapshot } = renaming;
  const newPath = (path: string) => after.workspace.realPath(renaming.after(path)) ?? renaming.after(path);
  const { stopped: lost, started: gained, kept } = diffLoading(snapshot, after, newPath);
  const named = (paths: readonly string[]) => renaming.named(paths);

  const dangling = [
    ...snapshot.inventory().slots.map(({ path }) => path),
    ...instructionFilesOf(snapshot.index).map(({ file }) => join(snapshot.root, file)),
  ].filter(
    (path) =>
      snapshot.workspace.readLink(path) !== undefined &&
      snapshot.workspace.kindOf(path) &&
      !after.workspace.kindOf(renaming.after(path)),
  );

  const narrowed = kept.flatMap(({ path, before: [entry], after: [successor] }) => {
    if (!entry || !successor || (!entry.trigger && !successor.trigger)) return [];
    if (!entry.trigger) return [`${named([path])} will no longer load at launch.`];
    if (!successor.trigger) return [`${named([path])} will load at launch.`];
    const [old, fresh] = [entry.trigger, successor.trigger];
    const candidates =
      renaming.of(path) || edited.has(path)
        ? triggeringFilesOf(snapshot.project, old)
            .all()
            .map((file) => join(snapshot.root, file))
        : [...renaming.movedFiles().keys()];
    const left = candidates.filter((file) => fires(old, file) && !fires(fresh, renaming.after(file)));
    return left.length > 0 ? [`${named([path])} will no longer load for ${named(left)}.`] : [];
  });
  return [
    ...(dangling.length > 0
      ? [`The symlink${dangling.length > 1 ? "s" : ""} ${named(dangling)} will lead nowhere.`]
      : []),
    ...(lost.length > 0 ? [`Claude Code will no longer load ${named(lost)}.`] : []),
    ...(gained.length > 0 ? [`Claude Code will start to load ${named(gained)}.`] : []),
    ...narrowed,
  ];
}
