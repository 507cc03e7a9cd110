/** What starting Claude Code in another folder gains and loses against the root. */
import { unique } from "../base/collections";
import { dirname, foldersBetween, join } from "../base/paths";
import { code, counted, listed } from "../base/wording";
import type { Entry } from "../loading/entry";
import { MEMORY_INDEX } from "../loading/locations";
import { valueAt, type SettingsFile } from "../loading/settings";
import type { LaunchDifference } from "../protocol";
import { loadStatusOf, type Cause } from "../semantics/load-status/load-status";
import { memoryFoldersAt } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";

export type Difference = Omit<LaunchDifference, "place"> & { readonly place: Cause };

const SETTINGS_PARTS: readonly (readonly [name: string, keys: string[]])[] = [
  ["hooks", ["hooks"]],
  ["deny rules", ["permissions", "deny"]],
  ["excludes", ["claudeMdExcludes"]],
];

/** The root, the folders down to the file, then every other folder with memory files. */
export function launchDirChoices(snapshot: Snapshot, file: string | undefined): { folder: string; summary: string }[] {
  const { root, index } = snapshot;
  const atRoot = snapshot.launched({ launchDir: root });
  const folders = [root, ...(file ? foldersBetween(root, dirname(file)) : []), ...memoryFoldersAt(index, root)];
  return unique(folders).map((folder) => ({
    folder,
    summary:
      folder === root ? "The project's root" : summarize(compare(atRoot, snapshot.launched({ launchDir: folder }))),
  }));
}

export function launchDifferences(snapshot: Snapshot): Difference[] {
  if (snapshot.loader.folders.launchDir === snapshot.root) return [];
  const { gained, lost, gainedSettings, lostSettings, memoryFolder } = compare(
    snapshot.launched({ launchDir: snapshot.root }),
    snapshot,
  );
  const about = (kind: Difference["kind"], path: string, detail: string, place: Cause = { path }) => ({
    kind,
    label: snapshot.label(path),
    detail,
    place,
  });
  return [
    ...lost.map(({ realPath }) => {
      const { detail, cause } = loadStatusOf(snapshot, realPath, []);
      return about("loss", realPath, detail, cause);
    }),
    ...lostSettings.map((file) => about("loss", file.path, `Its ${partsOf(file)} no longer apply.`)),
    ...(memoryFolder === undefined ? [] : [otherMemory(memoryFolder, snapshot)]),
    ...gained.map(({ realPath }) => about("gain", realPath, "It loads at launch.")),
    ...gainedSettings.map((file) => about("gain", file.path, `Its ${partsOf(file)} apply.`)),
  ];
}

function otherMemory(folder: string, snapshot: Snapshot): Difference {
  const detail = `It is read from ${code(snapshot.label(folder))}, and not from the root's folder.`;
  return { kind: "loss", label: "Auto memory", detail, place: { path: join(folder, MEMORY_INDEX) } };
}

function compare({ loader: before }: Snapshot, { loader: after }: Snapshot) {
  const files = (entries: readonly Entry[], others: readonly Entry[]) => {
    const known = new Set(others.map(({ realPath }) => realPath));
    return entries.filter(({ realPath, scope }) => scope !== "auto-memory" && !known.has(realPath));
  };
  const settings = (own: readonly SettingsFile[], others: readonly SettingsFile[]) =>
    own.filter((file) => partsOf(file) !== "" && !others.some(({ path }) => path === file.path));
  return {
    gained: files(after.atLaunch().entries, before.atLaunch().entries),
    lost: files(before.atLaunch().entries, after.atLaunch().entries),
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
    memoryFolder !== undefined && "has another auto memory",
  ].filter(Boolean);
  return parts.length > 0
    ? parts.join(" · ").replace(/^./, (first) => first.toUpperCase())
    : "Loads the same at launch as the root";
}

const partsOf = (file: SettingsFile): string =>
  listed(SETTINGS_PARTS.filter(([, keys]) => valueAt(file.values, keys) !== undefined).map(([name]) => name));
