/** Asks the loader what a rename does that no edit can make up for. */
import { uniqueBy } from "../../base/collections";
import { isInside, join, relative } from "../../base/paths";
import type { Entry } from "../../loading/entry";
import { filesMatching } from "../../project/glob-search";
import type { Snapshot } from "../../snapshot/snapshot";
import type { TextChanges } from "../../workspace/overlay-workspace";
import type { Renaming } from "./renaming";

/** Takes the texts that the plan edits, by their paths from before. */
export function consequencesOf(renaming: Renaming, after: Snapshot, edited: TextChanges): string[] {
  const { snapshot } = renaming;
  const [old, fresh] = [loadedIn(snapshot), loadedIn(after)];
  const newPath = (path: string) => after.workspace.realPath(renaming.after(path)) ?? renaming.after(path);
  const kept = new Set([...old.keys()].map(newPath));
  const named = (paths: readonly string[]) => renaming.named(paths);

  const lost = [...old.keys()].filter((path) => !fresh.has(newPath(path)));
  const gained = [...fresh.keys()].filter((path) => !kept.has(path));
  const narrowed = [...old].flatMap(([path, entry]) => {
    const successor = fresh.get(newPath(path));
    if (!successor || (!entry.trigger && !successor.trigger)) return [];
    if (!entry.trigger) return [`${named([path])} will no longer load at launch.`];
    if (!successor.trigger) return [`${named([path])} will load at launch.`];
    const candidates =
      renaming.of(path) || edited.has(path) ? filesOf(entry, snapshot) : [...renaming.movedFiles().keys()];
    const left = candidates.filter((file) => loadsFor(entry, file) && !loadsFor(successor, renaming.after(file)));
    return left.length > 0 ? [`${named([path])} will no longer load for ${named(left)}.`] : [];
  });
  return [
    ...(lost.length > 0 ? [`Claude Code will no longer load ${named(lost)}.`] : []),
    ...(gained.length > 0 ? [`Claude Code will start to load ${named(gained)}.`] : []),
    ...narrowed,
  ];
}

/** The first way in which each file loads: the launch, if it loads then. */
function loadedIn(snapshot: Snapshot): Map<string, Entry> {
  const entries = uniqueBy(snapshot.inventory().entries, ({ realPath }) => realPath);
  return new Map(entries.map((entry) => [entry.realPath, entry]));
}

function loadsFor({ trigger }: Entry, file: string): boolean {
  return (
    !trigger || (isInside(trigger.folder, file) && (trigger.paths?.matches(relative(trigger.folder, file)) ?? true))
  );
}

function filesOf({ trigger }: Entry, snapshot: Snapshot): string[] {
  const { root, index } = snapshot;
  const base = trigger && snapshot.inProject(trigger.folder);
  if (!trigger || base === undefined) return [];
  return (trigger.paths ? filesMatching(index, base, trigger.paths) : index.filesUnder(base)).map((file) =>
    join(root, file),
  );
}
