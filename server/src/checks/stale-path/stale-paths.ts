/** The mentioned paths that a reader would look for in vain. */
import { lazy } from "../../base/memo";
import { countWords } from "../../language/tokens";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { kindBySpelling } from "../../project/path-spelling";
import { resolvePath } from "../../project/resolve-path";
import {
  doubtAbout,
  isElsewhere,
  isIndefinite,
  isMade,
  isSample,
  mayBeElsewhere,
  type Doubt,
} from "../../semantics/references/assertions";
import { mentionsIn, type Mention } from "../../semantics/references/mentions";
import { isPlaceholder } from "../../semantics/references/placeholders";
import { surroundingsOf } from "../../semantics/references/surroundings";
import { whereaboutsOf, type Whereabouts } from "../../semantics/references/whereabouts";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { isFilledLater, isInPlace, looksLikeOurs, type UnresolvedPath } from "./path-evidence";
import { Siblings } from "./siblings";

export interface StalePath extends MissingPath {
  readonly mention: Mention;
  /** Why it is no fault that the path is missing. */
  readonly excuse?: Doubt | "not-ours" | "indefinite" | "created" | "filled-later";
}

/** A package, a variable, an option, or a host without its scheme. */
const NOT_IN_PROJECT = /^[@$+-]|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|^\/\//i;

export function missingPathsIn(file: MemoryFile, snapshot: Snapshot): StalePath[] {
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
  const excuses = new Map<string, StalePath["excuse"]>();
  return missing.map((path) => {
    const { holder, block, form } = path.mention;
    const unresolved = { ...path, siblings, around: lazy(() => surroundingsOf(document, holder, block)) };
    const key = `${document.sectionAt(holder.start)?.start ?? 0} ${path.names.join("/")}`;
    if (!looksLikeOurs(unresolved)) return { ...path, excuse: "not-ours" };
    const excuse = (form === "link" ? undefined : excuses.get(key)) ?? excuseInText(unresolved);
    if (excuse) excuses.set(key, excuse);
    return { ...path, excuse: excuse ?? (isFilledLater(path, snapshot) ? "filled-later" : undefined) };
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

/** Undefined if the text says that it is here, today. */
function excuseInText(unresolved: UnresolvedPath): StalePath["excuse"] {
  const { mention, kind, hasParent, miscased, siblings } = unresolved;
  const around = unresolved.around();
  if (mention.form === "link") return !hasParent && isElsewhere(around) ? "elsewhere" : undefined;
  if (!around.isRead) {
    // Words that cannot be read may say anything, so only a bare entry in a list of files that exist counts.
    const isEntry = countWords(around.before) === 0 && (around.after[0]?.word?.role ?? "colon") === "colon";
    return miscased !== undefined || (isEntry && siblings.mostlyExist(unresolved)) ? undefined : "unread-language";
  }
  if (mayBeElsewhere(around) && !isInPlace(unresolved)) return "elsewhere";
  if (isSample(around) && !siblings.mostlyExist(unresolved)) return "example";
  return (
    doubtAbout(around) ??
    (isIndefinite(around) ? "indefinite" : isMade(around, kind !== "file") ? "created" : undefined)
  );
}
