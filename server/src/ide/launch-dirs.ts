/** What starting Claude Code in another folder gains and loses against the root. */
import { unique, uniqueBy } from "../base/collections";
import { derived } from "../base/memo";
import { dirname, foldersBetween, isInside, join, relative } from "../base/paths";
import { code, counted, listed } from "../base/wording";
import type { Entry } from "../loading/entry";
import { MEMORY_INDEX } from "../loading/locations";
import { valueAt, type SettingsFile } from "../loading/settings";
import type { LaunchDifference } from "../protocol";
import { loadStatusOf, type Cause } from "../semantics/load-status/load-status";
import { memoryFoldersAt } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { triggeringFilesOf } from "../snapshot/triggering-files";

export type LaunchDirDifference = Omit<LaunchDifference, "place"> & { readonly place: Cause };

const SETTINGS_PARTS: readonly (readonly [name: string, keys: string[]])[] = [
  ["hooks", ["hooks"]],
  ["deny rules", ["permissions", "deny"]],
  ["excludes", ["claudeMdExcludes"]],
];

/** Each comparison takes a launch of its own. */
const MAX_COMPARED = 30;

/** The root, the folders down to the file, then every other folder with memory files. */
export function launchDirChoices(snapshot: Snapshot, file: string | undefined): { folder: string; summary: string }[] {
  const { root, index } = snapshot;
  const atRoot = snapshot.launched({ launchDir: root });
  const folders = [root, ...(file ? foldersBetween(root, dirname(file)) : []), ...memoryFoldersAt(index, root)];
  return unique(folders).map((folder, place) => {
    if (folder === root) return { folder, summary: "The project's root" };
    if (place > MAX_COMPARED) return { folder, summary: "Has memory files of its own" };
    return { folder, summary: summarize(compare(atRoot, snapshot.launched({ launchDir: folder }))) };
  });
}

export const launchDifferences = derived((snapshot: Snapshot): LaunchDirDifference[] => {
  if (snapshot.loader.folders.launchDir === snapshot.root) return [];
  const atRoot = snapshot.launched({ launchDir: snapshot.root });
  const { gained, lost, gainedSettings, lostSettings, memoryFolder } = compare(atRoot, snapshot);
  const about = (kind: LaunchDirDifference["kind"], path: string, detail: string, place: Cause = { path }) => ({
    kind,
    label: snapshot.label(path),
    detail,
    place,
  });
  return [
    ...lost.map(({ realPath, trigger }) => {
      const example = trigger ? triggeringFilesOf(atRoot.project, trigger).all().slice(0, 1) : [];
      const { detail, cause } = loadStatusOf(
        snapshot,
        realPath,
        example.map((file) => join(snapshot.root, file)),
      );
      return about("loss", realPath, detail, cause);
    }),
    ...lostSettings.map((file) => about("loss", file.path, `Its ${partsOf(file)} no longer apply.`)),
    ...(memoryFolder === undefined ? [] : [otherMemory(memoryFolder, snapshot)]),
    ...gained.map(({ realPath }) => about("gain", realPath, "It loads at launch.")),
    ...gainedSettings.map((file) => about("gain", file.path, `Its ${partsOf(file)} apply.`)),
  ];
});

function otherMemory(folder: string, snapshot: Snapshot): LaunchDirDifference {
  const detail = `It is read from ${code(snapshot.label(folder))}, and not from the root's folder.`;
  return { kind: "loss", label: "Auto memory", detail, place: { path: join(folder, MEMORY_INDEX) } };
}

function compare(atRoot: Snapshot, there: Snapshot) {
  const [before, after] = [atRoot.loader, there.loader];
  const files = (entries: readonly Entry[], others: readonly Entry[]) => {
    const known = new Set(others.map(({ realPath }) => realPath));
    return uniqueBy(entries, ({ realPath }) => realPath).filter(
      ({ realPath, scope }) => scope !== "auto-memory" && !known.has(realPath),
    );
  };
  const settings = (own: readonly SettingsFile[], others: readonly SettingsFile[]) =>
    own.filter((file) => partsOf(file) !== "" && !others.some(({ path }) => path === file.path));
  const nested = memoryFoldersAt(there.index, there.root).filter(
    (folder) => folder !== after.folders.launchDir && isInside(after.folders.launchDir, folder),
  );
  const offered = after.offered(nested);
  const folder = `${relative(atRoot.root, after.folders.launchDir)}/`;
  const firesThere = ({ trigger }: Entry) =>
    !trigger ||
    triggeringFilesOf(atRoot.project, trigger)
      .all()
      .some((file) => file.startsWith(folder));
  return {
    gained: files(after.atLaunch().entries, before.atLaunch().entries),
    lost: files(
      atRoot
        .inventory()
        .entries.filter(({ trigger }) => !trigger || triggeringFilesOf(atRoot.project, trigger).all().length > 0),
      [...after.atLaunch().entries, ...[...offered.entries, ...offered.agents].filter(firesThere)],
    ),
    gainedSettings: settings(after.settings.files, before.settings.files),
    lostSettings: settings(before.settings.files, after.settings.files),
    memoryFolder: after.autoMemory?.folder === before.autoMemory?.folder ? undefined : after.autoMemory?.folder,
  };
}

function summarize({ gained, lost, lostSettings, memoryFolder }: ReturnType<typeof compare>): string {
  const losses = [
    ...(lost.length > 0 ? [counted(lost.length, "file")] : []),
    ...lostSettings.map((file) => `the root's ${partsOf(file)}`),
  ];
  const parts = [
    gained.length > 0 && `gains ${counted(gained.length, "file")} at launch`,
    losses.length > 0 && `loses ${listed(losses)}`,
    memoryFolder !== undefined && "uses a different auto memory",
  ].filter(Boolean);
  return parts.length > 0
    ? parts.join(" · ").replace(/^./, (first) => first.toUpperCase())
    : "Loads the same files at launch as the project's root";
}

const partsOf = (file: SettingsFile): string =>
  listed(SETTINGS_PARTS.filter(([, keys]) => holdsSome(valueAt(file.values, keys))).map(([name]) => name));

/** Empty lists, and lists of those, lose nothing. */
const holdsSome = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.values(value).some(holdsSome) : value !== undefined;
