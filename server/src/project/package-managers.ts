/** Which package manager a project uses. Paths are relative to the root. */
import { compareText, groupBy, setOf } from "../base/collections";
import { derived } from "../base/memo";
import { basename } from "../base/paths";
import { below, foldersUpFrom, parentOf } from "../base/project-paths";
import { ecosystemLockedBy, PACKAGE_MANAGERS } from "../ecosystems";
import type { Ecosystem } from "../ecosystems/ecosystem";
import { node } from "../ecosystems/node";
import type { FileIndex } from "./file-index";
import { packageAt } from "./packages";
import type { Project } from "./project";

export interface ManagerInUse {
  readonly name: string;
  /** The lock file, or the package.json whose `packageManager` names it. */
  readonly source: string;
}

/** Those of the nearest folder that has any. `packageManager` overrules a stray lock file. */
export function managersAround(project: Project, folder: string, ecosystem: Ecosystem): ManagerInUse[] {
  for (const above of foldersUpFrom(folder)) {
    const declared = ecosystem === node ? declaredManagerIn(project, above) : undefined;
    const locked = lockedManagersOf(project.index, ecosystem).filter(({ source }) => parentOf(source) === above);
    // A project may name Bun only for building, since nothing enforces that choice.
    const found = declared ? [declared, ...(declared.name === "bun" ? locked : [])] : locked;
    if (found.length > 0) return found;
  }
  return [];
}

export function declaredManagerIn(project: Project, folder: string): (ManagerInUse & { version: string }) | undefined {
  const field = packageAt(project, folder).manifest?.fields.packageManager;
  const [name = "", version = ""] = typeof field === "string" ? field.split(/[@+]/) : [];
  return PACKAGE_MANAGERS.has(name) ? { name, version, source: below(folder, "package.json") ?? "" } : undefined;
}

/** One for each lock file, anywhere in the project. */
export const lockedManagersOf = (index: FileIndex, ecosystem: Ecosystem): readonly ManagerInUse[] =>
  lockedByEcosystem(index).get(ecosystem) ?? [];

const lockedByEcosystem = derived((index: FileIndex) => {
  const named = (lockFile: string) => index.filesNamed(lockFile).filter((source) => basename(source) === lockFile);
  const locked = [...PACKAGE_MANAGERS]
    .flatMap(([name, { lockFiles = "" }]) => [...setOf(lockFiles)].flatMap(named).map((source) => ({ name, source })))
    .sort((a, b) => compareText(a.source, b.source));
  return groupBy(locked, ({ name }) => ecosystemLockedBy(name));
});
