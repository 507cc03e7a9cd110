/** The mentioned paths that a reader would look for in vain. */
import { lazy } from "../../base/memo";
import { textAt } from "../../base/span";
import { shellCommandsIn } from "../../commands/shell-commands";
import { COMMON_FILE, CONVENTIONAL_FILE } from "../../project/file-names";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { holdsInOrder } from "../../project/path-excuses";
import { kindBySpelling } from "../../project/path-kind";
import { resolvePath } from "../../project/resolve-path";
import { doubtAbout, isElsewhere, isIndefinite, isMade, isSample, mayBeElsewhere } from "../../prose/assertions";
import { surroundingsOfCommand } from "../../prose/command-context";
import { denialOf } from "../../prose/denials";
import { endsWith, startsWith } from "../../prose/phrases";
import { isPlaceholder } from "../../prose/placeholders";
import { surroundingsOf, type Surroundings } from "../../prose/surroundings";
import { countWords } from "../../prose/tokens";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { wasWrittenBefore } from "../line-history";
import { mentionsIn, type Mention } from "../mentions";
import { whereaboutsOf, type Whereabouts } from "../whereabouts";
import { drawnPathsIn } from "./drawn-paths";
import { looseMentionsIn } from "./loose-mentions";
import { otherExtensionOf } from "./other-extension";
import { isFilledLater, isInPlace, looksLikeOurs, type UnresolvedPath } from "./path-evidence";
import { removedPath, type StalePath } from "./removed-path";
import { Siblings } from "./siblings";
import { staleGlobOf } from "./stale-globs";

/** A package, a variable, an option, or a host without its scheme. */
const NOT_IN_PROJECT = /^[@$+-]|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|^\/\//i;

/** In source order, with the excused ones. */
export function missingPathsIn(file: MemoryFile, snapshot: Snapshot): StalePath[] {
  const whereabouts = whereaboutsOf(file, snapshot);
  if (!whereabouts) return [];
  const { document } = file;
  // The links of auto memory lead to its topic files: see broken-memory-index.
  const marked = mentionsIn(document).filter(({ form }) => form !== "link" || file.scope !== "auto-memory");
  const [globs = [], loose = []] = [true, false].map((isGlob) =>
    looseMentionsIn(document).filter(({ form }) => (form === "glob") === isGlob),
  );
  const exists = (mention: Mention) =>
    whereabouts.paths.some((path) => {
      const found = resolvePath(snapshot.index, path, mention);
      // A reader searches for a shortened path, and a link is only followed.
      return found && (mention.form !== "link" || found.via !== "ending");
    });
  const found = new Set(marked.filter(exists));
  const missing = [...marked.filter((mention) => !found.has(mention)), ...loose.filter((mention) => !exists(mention))]
    .filter(({ isLinkText, path }) => !isLinkText && !NOT_IN_PROJECT.test(path))
    .map((mention) => ({ mention, trace: traceOf(mention, whereabouts, snapshot) }));
  const siblings = new Siblings(
    document,
    found,
    missing.flatMap(({ mention, trace }) => (trace && isMarked(mention) ? { ...trace, mention } : [])),
  );

  // What one sentence tells the reader to create, the next may use.
  const excuses = new Map<string, StalePath["excuse"]>();
  const judged = missing.flatMap(({ mention, trace }): StalePath[] => {
    const around = lazy(() => surroundingsOfMention(document, mention));
    const removed = removalOfMention(mention, whereabouts, snapshot);
    if (removed && wasWrittenBefore(snapshot, file, mention, removed.removal.commit))
      return [{ ...removed, excuse: excuseDespiteProof(mention, around()) }];
    if (!trace) return [];
    const stale = removed ?? { mention, base: trace.base, successor: successorOf(trace, mention, snapshot) };
    const unresolved = {
      ...trace,
      mention,
      document,
      siblings,
      around,
      wasRemoved: removed !== undefined,
      neverExisted: !removed && snapshot.evidence.history.extent() === "whole",
      hasNewExtension: stale.successor?.by === "extension",
    };
    if (!looksLikeOurs(unresolved)) return [{ ...stale, excuse: "not-ours" }];
    const key = `${document.sectionAt(mention.start)?.start ?? 0} ${trace.names.join("/")}`;
    const excuse = (mention.form === "link" ? undefined : excuses.get(key)) ?? excuseInText(unresolved);
    if (excuse) excuses.set(key, excuse);
    return [{ ...stale, excuse: excuse ?? (isFilledLater(trace, snapshot) ? "filled-later" : undefined) }];
  });
  return [
    ...judged,
    ...globs.flatMap((glob) => staleGlobOf(glob, file, whereabouts, snapshot) ?? []),
    ...drawnPathsIn(file, whereabouts, snapshot),
  ].sort((a, b) => a.mention.start - b.mention.start);
}

const isMarked = ({ form }: Mention): boolean => form === "code" || form === "argument" || form === "link";

function surroundingsOfMention(document: Document, { holder, block }: Mention): Surroundings {
  const command =
    block.kind === "code" ? shellCommandsIn(document).find((other) => other.holder === holder) : undefined;
  return command ? surroundingsOfCommand(document, command) : surroundingsOf(document, holder, block);
}

function removalOfMention(mention: Mention, { paths: [holder] }: Whereabouts, snapshot: Snapshot) {
  const { form, path } = mention;
  const kind = kindBySpelling(snapshot.index, path);
  const isBare = !path.slice(0, -1).includes("/");
  // Many projects have had a file with such a name, and many texts speak of one in general.
  const isGeneric =
    isBare &&
    form !== "link" &&
    (kind === "unknown" || CONVENTIONAL_FILE.test(path) || (COMMON_FILE.test(path) && form !== "code"));
  const isRoute = path.startsWith("/") && kind !== "file";
  const removed =
    isRoute || (isGeneric && !path.startsWith(".")) ? undefined : snapshot.evidence.history.removedFiles();
  const found = removed && resolvePath(removed, holder, mention);
  if (!found || (found.via === "ending" && isGeneric)) return undefined;
  return removedPath(snapshot, mention, found.base ?? "", found.targets);
}

/** History settles that it was this project's, and not what the sentence asks: "no `utils.ts`". */
function excuseDespiteProof({ form, path, block }: Mention, around: Surroundings): StalePath["excuse"] {
  if (form === "link" || !around.isRead) return undefined;
  // Even under "Legacy", a block of commands is there to be run.
  if (form === "script" && block.kind === "code") return denialOf(around) === "negated" ? "negated" : undefined;
  if (endsWith(around.opening, "creations")) return "created";
  if (path.slice(0, -1).includes("/")) return denialOf(around);
  return doubtAbout(around) ?? (isIndefinite(around) ? "indefinite" : undefined);
}

function successorOf(
  { miscased, moved, names }: MissingPath,
  { form }: Mention,
  { index, evidence }: Snapshot,
): StalePath["successor"] {
  if (miscased !== undefined) return { path: miscased, by: "letter-case" };
  // History would have shown a move, so with it a file that only has the same name is some other file.
  const isPlausible = (path: string) =>
    form === "link" || holdsInOrder(path, names) || evidence.history.extent() !== "whole";
  const namesake = moved !== undefined && isPlausible(moved) ? { path: moved, by: "name" as const } : undefined;
  return otherExtensionOf(index, names.join("/")) ?? namesake;
}

function traceOf(mention: Mention, { paths }: Whereabouts, snapshot: Snapshot): MissingPath | undefined {
  // Such as `Array.from`: most code with a dot in it, and never a sign of anything.
  if (
    mention.form !== "link" &&
    !mention.path.includes("/") &&
    kindBySpelling(snapshot.index, mention.path) === "unknown"
  )
    return undefined;
  const [trace, ...others] = paths.map((path) =>
    traceMissing(snapshot.project, path, mention.path, mention.form === "link"),
  );
  if (!trace || others.includes(undefined)) return undefined;
  // Brackets in the name of a folder that exists are no placeholder.
  return !trace.miscased && isPlaceholder(trace.names.slice(trace.namesFound).join("/")) ? undefined : trace;
}

/** Undefined if the text says that it is here, today. */
function excuseInText(unresolved: UnresolvedPath): StalePath["excuse"] {
  const { mention, kind, hasParent, miscased, siblings } = unresolved;
  const around = unresolved.around();
  if (mention.form === "link") return !hasParent && isElsewhere(around) ? "elsewhere" : undefined;
  if (!around.isRead && mention.block.kind === "code") return undefined;
  if (!around.isRead) {
    // Words that cannot be read may say anything, so only a bare entry in a list of files that exist counts.
    const isEntry = countWords(around.before) === 0 && (around.after[0]?.word?.role ?? "colon") === "colon";
    return miscased !== undefined || (isEntry && siblings.mostlyExist(unresolved)) ? undefined : "unread-language";
  }
  if (!mention.path.includes("/") && isListedUnderHome(mention, unresolved.document)) return "elsewhere";
  if (isInQuotation(mention, unresolved.document)) return "example";
  if (mayBeElsewhere(around) && !isInPlace(unresolved)) return "elsewhere";
  if (isSample(around) && !siblings.mostlyExist(unresolved)) return "example";
  return (
    doubtAbout(around) ??
    (isIndefinite(around) ? "indefinite" : isMade(around, kind !== "file") && !isCopied(around) ? "created" : undefined)
  );
}

/** In the midst of what somebody might say. A name in quotes of its own is only marked. */
function isInQuotation({ block, holder }: Mention, { text }: Document): boolean {
  const before = block.kind === "code" ? "" : text.slice(block.start, holder.start).replace(/`[^`]*`/g, "");
  return before.split('"').length % 2 === 0 && / "[^"]{20,}$/.test(before);
}

/** In "copy `a` to `b`", only `b` is made. */
const isCopied = ({ after }: Surroundings): boolean => after[1]?.kind === "code" && startsWith(after, "destinations");

/** In a list that gives a folder in the user's home, bare names are the files there. */
function isListedUnderHome({ block }: Mention, { text }: Document): boolean {
  const list = block.parent?.parent;
  return list !== undefined && /`(?:~|\$HOME)\/[^`]*\/`/.test(textAt(text, list));
}
