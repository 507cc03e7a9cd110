/** The mentioned paths that a reader would look for in vain. */
import { lazy } from "../../base/memo";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { kindBySpelling } from "../../project/path-spelling";
import { resolvePath } from "../../project/resolve-path";
import {
  isElsewhere,
  isIllustration,
  isIndefinite,
  isMade,
  isSpecimen,
  mayBeElsewhere,
} from "../../semantics/references/assertions";
import { isDenied } from "../../semantics/references/denials";
import { mentionsIn, type Mention } from "../../semantics/references/mentions";
import { isPlaceholder } from "../../semantics/references/placeholders";
import { countWords, surroundingsOf } from "../../semantics/references/surroundings";
import { whereaboutsOf, type Whereabouts } from "../../semantics/references/whereabouts";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { isFilledLater, isInPlace, looksLikeOurs, type UnresolvedPath } from "./path-evidence";
import { Siblings } from "./siblings";

export interface StalePath extends MissingPath {
  readonly mention: Mention;
}

/** A package, a variable, an option, or a host without its scheme. */
const NOT_IN_PROJECT = /^[@$+-]|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|^\/\//i;

export function stalePathsIn(file: MemoryFile, snapshot: Snapshot): StalePath[] {
  const whereabouts = whereaboutsOf(file, snapshot);
  if (!whereabouts) return [];
  const { document } = file;
  // The links of auto memory lead to its topic files: see broken-memory-index.
  const mentions = mentionsIn(document).filter(({ form }) => form !== "link" || file.scope !== "auto-memory");
  const found = new Set(
    mentions.filter((mention) => whereabouts.paths.some((path) => resolvePath(snapshot.index, path, mention))),
  );
  const missing = mentions.flatMap((mention) =>
    found.has(mention) ? [] : (traceOf(mention, whereabouts, snapshot) ?? []),
  );
  const siblings = new Siblings(document, found, missing);

  // What one sentence tells the reader to create, the next may use.
  const excused = new Set<string>();
  return missing.filter((path) => {
    const { holder, block, form } = path.mention;
    const unresolved = { ...path, siblings, around: lazy(() => surroundingsOf(document, holder, block)) };
    const key = `${document.sectionAt(holder.start)?.start ?? 0} ${path.names.join("/")}`;
    if ((form !== "link" && excused.has(key)) || !looksLikeOurs(unresolved)) return false;
    if (isClaimed(unresolved)) return !isFilledLater(path, snapshot);
    excused.add(key);
    return false;
  });
}

function traceOf(mention: Mention, { paths }: Whereabouts, snapshot: Snapshot): StalePath | undefined {
  if (mention.isLinkText || NOT_IN_PROJECT.test(mention.path)) return undefined;
  // Such as `Array.from`: most code with a dot in it, and never a sign of anything.
  if (
    mention.form !== "link" &&
    !mention.path.includes("/") &&
    kindBySpelling(snapshot.index, mention.path) === "unknown"
  )
    return undefined;
  const [trace, ...others] = paths.map((path) => traceMissing(snapshot.project, path, mention.path));
  if (!trace || others.includes(undefined)) return undefined;
  // Brackets in the name of a folder that exists are no placeholder.
  return !trace.miscased && isPlaceholder(trace.names.slice(trace.namesFound).join("/"))
    ? undefined
    : { ...trace, mention };
}

/** Whether the text says that it is here, today. */
function isClaimed(unresolved: UnresolvedPath): boolean {
  const around = unresolved.around();
  if (unresolved.mention.form === "link") return unresolved.hasParent || !isElsewhere(around);
  if (!around.language) {
    // Words that cannot be read may say anything, so only a bare entry in a list of files that exist counts.
    const isEntry = countWords(around.before) === 0 && /^\s*(?:$|[:—–-])/.test(around.after);
    return unresolved.miscased !== undefined || (isEntry && unresolved.siblings.mostlyExist(unresolved));
  }
  if (isElsewhere(around) || (mayBeElsewhere(around) && !isInPlace(unresolved))) return false;
  if (isSpecimen(around) && !unresolved.siblings.mostlyExist(unresolved)) return false;
  return (
    !isDenied(around) && !isIndefinite(around) && !isMade(around, unresolved.kind !== "file") && !isIllustration(around)
  );
}
