/** The faults of a memory file, found once for all the checks that share them. */
import { unique } from "../base/collections";
import { derived } from "../base/memo";
import { rulePathsOf, type WrittenGlob } from "../loading/rule-paths";
import type { Project } from "../project/project";
import { isRelated, type MemoryFile } from "../snapshot/memory-files";
import { frontmatterFaultOf } from "./frontmatter-faults";
import { findMisreadGlobs, type MisreadGlob } from "./globs/misread-globs";
import { findImportFaults, type ImportFault } from "./imports/import-faults";

/** Claude Code follows no import in auto memory, or in a text that is no memory. */
export const followsImports = (file: MemoryFile): boolean => file.scope !== "auto-memory" && !isRelated(file);

export const importFaultsOf = (file: MemoryFile, project: Project): readonly ImportFault[] =>
  importFaults(project)(file);

const importFaults = derived((project: Project) =>
  derived((file: MemoryFile) => (followsImports(file) ? findImportFaults(project, file.path, file.document) : [])),
);

/** The folders from which a rule's globs start. None for a file whose `paths` Claude Code does not read. */
export function globFoldersOf({ kind, folder, entries }: MemoryFile): string[] {
  const triggered = entries.flatMap(({ trigger }) => (trigger?.paths ? trigger.folder : []));
  return unique([...triggered, ...(kind === "rule" ? [folder] : [])]);
}

export function misreadGlobsOf(file: MemoryFile, project: Project): MisreadGlob<WrittenGlob>[] {
  const [folder] = globFoldersOf(file);
  return folder === undefined ? [] : findMisreadGlobs(project, folder, soundGlobsOf(file));
}

/** None where the frontmatter is at fault, since that is the cause to fix first. */
export const soundGlobsOf = ({ document }: MemoryFile): readonly WrittenGlob[] =>
  frontmatterFaultOf(document, "rule") ? [] : (rulePathsOf(document)?.globs ?? []);
