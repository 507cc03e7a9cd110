/** Whether a name that leads nowhere was, or was meant to be, one of this project's paths. */
import { derived } from "../../base/memo";
import { basename } from "../../base/paths";
import { textAt } from "../../base/span";
import { isCommand } from "../../commands/programs";
import { BRANCH_PREFIXES, CONVENTIONAL_FILE, SOURCE_FOLDERS, STATE_FOLDER } from "../../project/file-names";
import type { MissingPath } from "../../project/missing-path";
import { isContainer, isPlainlyStated, isPointedAt, isSaidNearby } from "../../prose/assertions";
import { startsWith } from "../../prose/phrases";
import { isSampleTest } from "../../prose/placeholders";
import type { Surroundings } from "../../prose/surroundings";
import { countWords } from "../../prose/tokens";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import type { Mention } from "../../syntax/mentions";
import type { StalePath } from "./removed-path";
import type { Siblings } from "./siblings";

export interface UnresolvedPath extends MissingPath {
  readonly mention: Mention;
  readonly document: Document;
  readonly siblings: Siblings;
  readonly around: () => Surroundings;
  readonly otherExtension: StalePath["successor"];
}

/** Of two words or more, and so particular to one project. */
const COMPOUND_NAME = /^[^.]*(?:[a-z][-_][a-z]|[a-z][A-Z])/;
/** As PHP writes one, in capitals where its folders have none. */
const NAMESPACE = /^\\?[A-Z]\w*(?:\\[A-Z]\w*)+$/;
const MAX_LEAD_WORDS = 8;
const SCRIPT_TO_RUN = /(?:^|\/)(?:scripts?|bin|tools)\/[^/]+\.(?:sh|py|[cm]?[jt]s|rb|ps1)$|^\.\/[^/]+\.sh$/;

/** Whether all but its last name exist. */
export const isInPlace = ({ namesFound, hasParent }: MissingPath): boolean => namesFound > 0 && hasParent;

export function looksLikeOurs(unresolved: UnresolvedPath): boolean {
  const { mention, kind, names, namesFound, hasSiblings } = unresolved;
  if (mention.form === "link") return kind !== "unknown" || namesFound > 0 || mention.path.startsWith("/");
  if (mention.form === "fenced" || mention.form === "prefix") return false;
  if (mention.form === "module") return true;
  if (kind === "unknown" && NAMESPACE.test(textAt(unresolved.document.text, mention))) return false;
  // Most of these are routes, slash commands and system folders.
  if (mention.path.startsWith("/")) return kind === "file" && isInPlace(unresolved) && hasSiblings;
  if (mention.form === "script") return isOurScript(unresolved);
  if (mention.form === "text") return isInPlace(unresolved) && hasSiblings && (kind === "file" || namesFound > 1);
  if (unresolved.otherExtension && names.length > 1) return true;
  if (isInPassing(unresolved)) return false;
  if (SCRIPT_TO_RUN.test(mention.path) && (isInPlace(unresolved) || names.length === 1)) return true;
  // A command's other arguments are as often samples, or files that it writes.
  if (mention.form === "argument") return false;
  if (mention.path.startsWith("../")) return isOurRelative(unresolved);
  if (names.length === 1) return isOurName(unresolved);
  if (unresolved.miscased) return true;
  if (names.some((name, at) => STATE_FOLDER.test(name) && (kind !== "file" || at < names.length - 1))) {
    return (
      (kind === "file" && hasSiblings) || unresolved.moved !== undefined || unresolved.siblings.mostlyExist(unresolved)
    );
  }
  return kind === "unknown" ? isOurModule(unresolved) : isOurPath(unresolved);
}

/** Whether a path that the project once had is surely the one that is meant, though its line is younger than the removal. */
export const wasOurs = ({ mention: { form, path }, names }: UnresolvedPath): boolean =>
  form === "script" || (names.length > 1 && !path.startsWith("/") && (form === "code" || form === "text"));

/** Deep in a sentence that does not point at it, and in a text with other such names. */
const isInPassing = (unresolved: UnresolvedPath, { miscased, moved, siblings, around } = unresolved): boolean =>
  (miscased ?? moved) === undefined &&
  countWords(around().before) > MAX_LEAD_WORDS &&
  !isPointedAt(around()) &&
  !siblings.isDocumentReliable() &&
  !siblings.mostlyExist(unresolved);

/** A test file on a command line is as often a sample, unless its name is particular. */
function isOurScript(unresolved: UnresolvedPath): boolean {
  const { mention, kind, names, hasSiblings, otherExtension } = unresolved;
  if (otherExtension && names.length > 1) return true;
  // A build leaves programs of any name, but not a tool that everyone knows, or its wrapper.
  if (kind === "unknown") return names.length === 1 && isCommand(`${basename(mention.path)} _`);
  if (kind === "folder" || isSampleTest(basename(mention.path).replace(/\..*/, ""))) return false;
  if (/test|spec/i.test(mention.path))
    return (
      isInPlace(unresolved) &&
      hasSiblings &&
      COMPOUND_NAME.test(basename(mention.path).replace(/^test_|_(?:test|spec)/, ""))
    );
  return names.length === 1 ? SCRIPT_TO_RUN.test(mention.path) : isInPlace(unresolved) && hasSiblings;
}

/** It may show an import from some other file, or lead to a repository beside this one. */
function isOurRelative({ kind, names, namesFound, hasSiblings, moved, mayLeadOut }: UnresolvedPath): boolean {
  const mayBeImport = moved !== undefined && !moved.endsWith(".md");
  if (kind !== "file" || mayBeImport) return false;
  return mayLeadOut ? namesFound === names.length - 1 && (hasSiblings || namesFound > 1) : namesFound > 0;
}

/** A bare name is usually an example. */
function isOurName(unresolved: UnresolvedPath): boolean {
  const { kind, names, hasSiblings, miscased, siblings, around } = unresolved;
  const [name = ""] = names;
  // The template of a local file is there to be copied.
  if (/^\.env\.(?:example|sample|template)$/.test(name)) return true;
  if (miscased || kind === "unknown" || CONVENTIONAL_FILE.test(name)) return false;
  if (siblings.mostlyExist(unresolved)) return true;
  if (siblings.isSectionMostlyMissing(unresolved) || (kind === "file" && !hasSiblings)) return false;
  if (isPointedAt(around())) return true;
  if (kind !== "file" || !isPlainlyStated(around())) return false;
  if (siblings.isOnlyMissing(unresolved) || startsWith(around().after, "fileRoles")) return true;
  return COMPOUND_NAME.test(name) && siblings.isDocumentReliable();
}

/** With no extension and no final slash, it is more often a branch, a package or a symbol. */
function isOurModule(unresolved: UnresolvedPath): boolean {
  const { names, hasSiblings, siblings, around } = unresolved;
  if (!isInPlace(unresolved) || !hasSiblings || /[.()]/.test(names.at(-1) ?? "")) return false;
  const mayBeBranch =
    names.length === 2 && BRANCH_PREFIXES.has(names[0] ?? "") && !isPointedAt(around()) && !isContainer(around());
  return (
    !mayBeBranch &&
    !isSaidNearby(around(), "lookAlikes") &&
    !siblings.isSectionMostlyMissing(unresolved) &&
    !siblings.isDocumentMostlyMissing()
  );
}

function isOurPath(unresolved: UnresolvedPath): boolean {
  const { kind, names, namesFound, hasParent, hasSiblings, moved, siblings, around } = unresolved;
  const isFile = kind === "file";
  if (isInPlace(unresolved) || (isFile && namesFound > 1)) return true;
  if (siblings.isSectionMostlyMissing(unresolved)) return false;
  if (namesFound > 0 || (isFile && hasSiblings) || moved !== undefined || siblings.mostlyExist(unresolved)) return true;
  // A shortened path of which several names exist is no accident.
  if (hasParent && names.length > 2) return true;
  // Kotlin in a project without any is some other project's.
  if (isFile && !unresolved.hasKnownExtension) return false;
  if (SOURCE_FOLDERS.has(names[0] ?? "")) return isFile || isContainer(around()) || isPointedAt(around());
  return names.length === 2 && isPointedAt(around());
}

/** A folder that is filled as work goes on, as in `drafts/<topic>.md`, is not in git while it is empty. */
export function isFilledLater({ kind, names }: MissingPath, snapshot: Snapshot): boolean {
  const folder = names.join("/");
  return kind === "folder" && snapshot.memoryFiles().some(({ document }) => foldersOfPatterns(document).has(folder));
}

const foldersOfPatterns = derived(
  ({ text }: Document) =>
    new Set(Array.from(text.matchAll(/[`\s]([\w./-]+)\/[<{][\w-]+[>}][\w.-]*`/g), ([, folder]) => folder)),
);
