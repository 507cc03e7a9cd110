/** The files of which a user may ask why they do not load. */
import { derived } from "../../base/memo";
import { spanOf } from "../../base/span";
import type { Refusal } from "../../loading/entry";
import { hasImportableExtension } from "../../loading/extensions";
import { importTarget } from "../../loading/import-target";
import type { Snapshot } from "../../snapshot/snapshot";
import { documentOf } from "../../syntax/document";
import { isTaken } from "../../workspace/workspace";
import { looksLikeFile } from "../imports/import-shape";
import type { Cause } from "./reasons";

/** False for an `@` word that is more likely an npm scope, a decorator or a handle. */
export function namesFile(snapshot: Snapshot, { path, via, reason }: Refusal): boolean {
  if (!via) return true;
  if (reason === "not-a-file") return via.import.path.includes("/");
  if (isTaken(snapshot.workspace, path)) return true;
  return !via.import.inSourceOnly && looksLikeFile(snapshot.project, via.importer.realPath, via.import.path, false);
}

/** By real path, the existing files that memory files import though they never load, each with one such import. */
export const unreachedImportsOf = derived((view: Snapshot): ReadonlyMap<string, Cause> => {
  const { workspace } = view;
  const found = new Map<string, Cause>();
  const idle = [...view.inventory().files.values()].filter(
    (file) => !file.entries.length && file.scope !== "auto-memory",
  );
  const importers = new Set(idle.map(({ path }) => path));
  // A set's iterator also visits what is added on the way.
  for (const path of importers) {
    const file = workspace.read(path);
    for (const written of "text" in file ? documentOf(file).imports() : []) {
      const target = workspace.realPath(importTarget(workspace.platform, path, written.path));
      if (target === undefined || target === path || found.has(target) || workspace.kindOf(target) !== "file") continue;
      found.set(target, { path, span: spanOf(written) });
      if (hasImportableExtension(target)) importers.add(target);
    }
  }
  return found;
});
