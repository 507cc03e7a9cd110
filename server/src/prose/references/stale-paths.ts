/** The mentioned paths that a reader would look for in vain. */
import { lazy } from "../../base/memo";
import { mentionsIn, type Mention } from "../../project/mentions";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { kindBySpelling } from "../../project/path-kind";
import { resolveMention } from "../../project/resolve-mention";
import type { MemoryFile } from "../../reach/memory-files";
import type { Snapshot } from "../../snapshot";
import { isElsewhere, isIllustration, isIndefinite, isMade, isSpecimen, mayBeElsewhere } from "./claims";
import { isDenied } from "./denials";
import { Neighbours } from "./neighbours";
import { isFilledLater, isInPlace, looksLikeOurs, type Suspect } from "./path-evidence";
import { isPlaceholder } from "./placeholders";
import { subjectOf, type Subject } from "./subject";
import { countWords, surroundingsOf } from "./surroundings";

export interface StalePath extends MissingPath {
  readonly mention: Mention;
}

/** A package, a variable, an option, or a host without its scheme. */
const NOT_IN_PROJECT = /^[@$+-]|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|^\/\//i;

export function stalePathsIn(file: MemoryFile, snapshot: Snapshot): StalePath[] {
  const subject = subjectOf(file, snapshot);
  if (!subject) return [];
  const { document } = file;
  // The links of auto memory lead to its topic files: see broken-memory-index.
  const mentions = mentionsIn(document).filter(({ form }) => form !== "link" || file.scope !== "auto-memory");
  const found = new Set(
    mentions.filter((mention) => subject.paths.some((path) => resolveMention(snapshot.index, path, mention))),
  );
  const missing = mentions.flatMap((mention) =>
    found.has(mention) ? [] : (traceOf(mention, subject, snapshot) ?? []),
  );
  const neighbours = new Neighbours(document, found, missing);

  // What one sentence tells the reader to create, the next may use.
  const excused = new Set<string>();
  return missing.filter((path) => {
    const { holder, block, form } = path.mention;
    const suspect = { ...path, neighbours, around: lazy(() => surroundingsOf(document, holder, block)) };
    const key = `${document.sectionAt(holder.start)?.start ?? 0} ${path.names.join("/")}`;
    if ((form !== "link" && excused.has(key)) || !looksLikeOurs(suspect)) return false;
    if (isClaimed(suspect)) return !isFilledLater(path, snapshot);
    excused.add(key);
    return false;
  });
}

function traceOf(mention: Mention, { paths }: Subject, snapshot: Snapshot): StalePath | undefined {
  if (mention.isLinkText || NOT_IN_PROJECT.test(mention.path)) return undefined;
  // Such as `Array.from`: most code with a dot in it, and never a sign of anything.
  if (
    mention.form !== "link" &&
    !mention.path.includes("/") &&
    kindBySpelling(snapshot.index, mention.path) === "unknown"
  )
    return undefined;
  const [trace, ...others] = paths.map((path) => traceMissing(snapshot, path, mention.path));
  if (!trace || others.includes(undefined)) return undefined;
  // Brackets in the name of a folder that exists are no placeholder.
  return !trace.miscased && isPlaceholder(trace.names.slice(trace.namesFound).join("/"))
    ? undefined
    : { ...trace, mention };
}

/** Whether the text says that it is here, today. */
function isClaimed(suspect: Suspect): boolean {
  const around = suspect.around();
  if (suspect.mention.form === "link") return suspect.hasParent || !isElsewhere(around);
  if (!around.language) {
    // Words that cannot be read may say anything, so only a bare entry in a list of files that exist counts.
    const isEntry = countWords(around.before) === 0 && /^\s*(?:$|[:—–-])/.test(around.after);
    return suspect.miscased !== undefined || (isEntry && suspect.neighbours.vouchFor(suspect));
  }
  if (isElsewhere(around) || (mayBeElsewhere(around) && !isInPlace(suspect))) return false;
  if (isSpecimen(around) && !suspect.neighbours.vouchFor(suspect)) return false;
  return (
    !isDenied(around) && !isIndefinite(around) && !isMade(around, suspect.kind !== "file") && !isIllustration(around)
  );
}
