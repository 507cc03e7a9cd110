/** The mentioned paths that a reader would look for in vain. */
import { lazy } from "../../base/memo";

import { BRANCH_PREFIXES, CONVENTIONAL_FILE, SOURCE_FOLDERS, STATE_FOLDER } from "../../project/file-names";
import { mentionsIn, type Mention } from "../../project/mentions";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { resolveMention } from "../../project/resolve-mention";
import type { MemoryFile } from "../../reach/memory-files";
import type { Snapshot } from "../../snapshot";
import {
  isDenied,
  isElsewhere,
  isIllustration,
  isLookAlike,
  isMade,
  isPlainlyStated,
  isPointedAt,
  mayBeElsewhere,
} from "./claims";
import { Neighbours } from "./neighbours";
import { isPlaceholder } from "./placeholders";
import { subjectOf } from "./subject";
import { countWords, surroundingsOf, type Surroundings } from "./surroundings";

export interface StalePath extends MissingPath {
  readonly mention: Mention;
}

/** A package, a variable, a drive, or a host without its scheme. */
const NOT_IN_PROJECT = /^[@~$+-]|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|^\/\//i;

/** Of two words or more, and so particular to one project. */
const COMPOUND_NAME = /^[^.]*(?:[a-z][-_][a-z]|[a-z][A-Z])/;

export function stalePathsIn(file: MemoryFile, snapshot: Snapshot): StalePath[] {
  const subject = subjectOf(file, snapshot);
  if (!subject) return [];
  const { document } = file;
  const mentions = mentionsIn(document).filter(({ form }) => form !== "link" || file.scope !== "auto-memory");
  const found = new Set(
    mentions.filter((mention) => subject.paths.some((path) => resolveMention(snapshot.index, path, mention))),
  );

  const missing = mentions.flatMap((mention): StalePath[] => {
    if (found.has(mention) || NOT_IN_PROJECT.test(mention.path) || mention.isLinkText) return [];
    const traces = subject.paths.map((path) => traceMissing(snapshot, path, mention.path));
    const [trace] = traces;
    if (!trace || !traces.every(Boolean)) return [];
    // Brackets in a folder that exists are no placeholder.
    return !trace.miscased && isPlaceholder(trace.names.slice(trace.namesFound).join("/"))
      ? []
      : [{ ...trace, mention }];
  });
  const neighbours = new Neighbours(document, found, missing);
  // What one sentence tells the reader to create, the next may use.
  const excused = new Set<string>();
  return missing.filter((path) => {
    const { holder, block, form } = path.mention;
    const around = lazy(() => surroundingsOf(document, holder, block));
    const key = `${document.sectionAt(holder.start)?.start ?? 0} ${path.names.at(-1) ?? ""}`;
    if ((form !== "link" && excused.has(key)) || !looksLikeOurs(path, neighbours, around)) return false;
    if (isClaimed(path, around(), neighbours)) return true;
    excused.add(key);
    return false;
  });
}

/** Whether the files give reason to think that this was, or was meant to be, one of them. */
function looksLikeOurs(path: StalePath, neighbours: Neighbours, around: () => Surroundings): boolean {
  const { mention, kind, names, namesFound, hasParent, hasKin, moved } = path;
  const [first = ""] = names;
  const isAnchored = namesFound > 0;
  const isInPlace = isAnchored && hasParent;
  if (mention.path.startsWith("/")) return kind === "file" && isInPlace && hasKin;
  if (mention.form === "link") return kind !== "unknown" || isAnchored;
  if (mention.form === "argument") return kind === "file" && isInPlace && isScriptToRun(mention);
  if (mention.path.startsWith("../")) {
    return (
      kind === "file" &&
      moved === undefined &&
      (path.mayLeadOut ? namesFound === names.length - 1 && hasKin : isAnchored)
    );
  }
  if (names.length === 1) {
    if (path.miscased || kind === "unknown" || CONVENTIONAL_FILE.test(first)) return false;
    if (neighbours.vouchFor(path)) return true;
    if (kind !== "file" || !path.hasKin || neighbours.speakAgainst(path)) return false;
    return isPointedAt(around()) || (COMPOUND_NAME.test(first) && neighbours.isReliable() && isPlainlyStated(around()));
  }
  if (path.miscased) return true;
  if (STATE_FOLDER.test(first) && !(kind === "file" && hasKin)) return moved !== undefined;
  if (kind === "unknown") {
    const mayBeBranch = BRANCH_PREFIXES.has(first) && names.length === 2 && !isPointedAt(around());
    const isPlainName = !/[.()]/.test(names.at(-1) ?? "");
    return (
      isInPlace && hasKin && isPlainName && !mayBeBranch && !isLookAlike(around()) && !neighbours.speakAgainst(path)
    );
  }
  if (isInPlace || (kind === "file" && namesFound > 1)) return true;
  if (neighbours.speakAgainst(path)) return false;
  return (
    isAnchored ||
    (kind === "file" && hasKin) ||
    moved !== undefined ||
    SOURCE_FOLDERS.has(first) ||
    neighbours.vouchFor(path)
  );
}

/** A command's other arguments are as often samples, or files that it writes. */
const isScriptToRun = ({ path }: Mention): boolean =>
  /(?:^|\/)(?:scripts?|bin|tools)\/[^/]+\.(?:sh|py|[cm]?[jt]s|rb|ps1)$/.test(path);

function isClaimed(path: StalePath, around: Surroundings, neighbours: Neighbours): boolean {
  if (path.mention.form === "link") return !isElsewhere(around) || path.hasParent;
  // Words that cannot be read may say anything, so only a bare entry in a list of files that exist counts.
  if (!around.language)
    return (
      path.miscased !== undefined ||
      (countWords(around.before) === 0 && /^\s*(?:$|[:—–-])/.test(around.after) && neighbours.vouchFor(path))
    );
  if (mayBeElsewhere(around) && !(path.namesFound > 0 && path.hasParent)) return false;
  return !isDenied(around) && !isMade(around, path.kind !== "file") && !isIllustration(around) && !isElsewhere(around);
}
