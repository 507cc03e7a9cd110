/** The mentioned paths that a reader would look for in vain. */
import { lazy } from "../../base/memo";
import { extname } from "../../base/paths";
import { isNamedShell, shellCommandsIn } from "../../commands/shell-commands";
import { Facts } from "../../evidence/facts";
import { query, type Query } from "../../evidence/query";
import { FileIndex } from "../../project/file-index";
import { CODE_EXTENSIONS, COMMON_FILE, CONVENTIONAL_FILE } from "../../project/file-names";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { holdsInOrder } from "../../project/path-excuses";
import { kindBySpelling } from "../../project/path-kind";
import { resolvePath } from "../../project/resolve-path";
import { surroundingsOfCommand } from "../../prose/command-context";
import { isPlaceholder } from "../../prose/placeholders";
import { surroundingsOf, type Surroundings } from "../../prose/surroundings";
import { isRelated } from "../../snapshot/memory-files";
import type { Document } from "../../syntax/document";
import { mentionsIn, spellsOutFolder, type Mention } from "../../syntax/mentions";
import { authorshipQuery, wasWrittenBefore, wasWrittenWith } from "../line-history";
import { Resolver, type CheckedFile, type Suspect } from "../resolver";
import { drawnPathsIn } from "./drawn-paths";
import { excuseInText, isDeniedDespiteProof, type Excuse } from "./excuses";
import { asGoPackage, HAS_HOST } from "./go-packages";
import { looseMentionsOf } from "./loose-mentions";
import { otherExtensionOf } from "./other-extension";
import { isFilledLater, looksLikeOurs, wasOurs, type UnresolvedPath } from "./path-evidence";
import { removedPath, type RemovedPath, type StalePath } from "./removed-path";
import { Siblings } from "./siblings";
import { staleGlobsIn } from "./stale-globs";

/** A package, a variable, an option, or a URL without its scheme. */
export const isForeign = ({ path }: Mention): boolean => /^[@$+-]|^\/\//.test(path) || HAS_HOST.test(path);

const isFileInShell = ({ path, block: { language } }: Mention): boolean =>
  isNamedShell(language) && extname(path) !== "";

/** A program may write a file with any other extension, or pack it into an archive. */
const HAND_WRITTEN = /^(?:\.mdx?|\.sh|)$/;

type FormerPath = RemovedPath & { readonly isByEnding: boolean };

export const PATHS = new Resolver<StalePath>(mentionedPathsIn, staleGlobsIn, drawnPathsIn);

function mentionedPathsIn(subject: CheckedFile): Suspect<StalePath>[] {
  const { file, document, snapshot } = subject;
  // The links of auto memory lead to its topic files: see broken-memory-index.
  const marked = mentionsIn(document)
    .filter(({ form }) => form !== "link" || file.scope !== "auto-memory")
    .map((mention) => asGoPackage(mention, subject) ?? mention);
  // The code samples of a borrowed text are those of any project.
  const loose = looseMentionsOf(file).filter(
    (mention) =>
      mention.form !== "glob" && (subject.isAboutProject || mention.form !== "fenced" || isFileInShell(mention)),
  );
  const exists = (mention: Mention) =>
    subject.paths.some((path) => {
      const found = resolvePath(snapshot.index, path, mention);
      // A reader searches for a shortened path, and a link is only followed.
      return found && (mention.form !== "link" || found.via !== "ending");
    });
  const found = new Set(marked.filter(exists));
  const missing = [...marked.filter((mention) => !found.has(mention)), ...loose.filter((mention) => !exists(mention))]
    .filter((mention) => !mention.isLinkText && !isForeign(mention))
    .map((mention) => ({ mention, trace: traceOf(mention, subject) }));
  const siblings = new Siblings(
    document,
    found,
    missing.flatMap(({ mention, trace }) => (trace && isMarked(mention) ? { ...trace, mention } : [])),
  );

  // What one sentence tells the reader to create, the next may use.
  const keyOf = (mention: Mention, { names }: MissingPath) =>
    `${document.sectionAt(mention.start)?.start ?? 0} ${names.join("/")}`;
  const excuses = new Map<string, Excuse>();
  return missing.map(({ mention, trace }) => {
    const around = lazy(() => surroundingsOfMention(document, mention));
    if (!trace) return suspectOf(mention, around, subject);
    const unresolved = {
      ...trace,
      mention,
      document,
      siblings,
      around,
      otherExtension: otherExtensionOf(snapshot.index, trace.names.join("/")),
    };
    const isOfOtherProject =
      !subject.isAboutProject && !isPlainlyBroken(unresolved, subject) && siblings.isDocumentMostlyMissing();
    const isMeant = !isOfOtherProject && looksLikeOurs(unresolved);
    const [own, earlier] = [isMeant ? excuseInText(unresolved) : undefined, excuses.get(keyOf(mention, trace))];
    if (own) excuses.set(keyOf(mention, trace), earlier ?? own);
    // A link is there to be followed, and a script to be run, whatever the text has said of their past.
    const isInherited = earlier && mention.form !== "link" && !(mention.form === "script" && earlier === "other-time");
    const isClaimed = !own && !isInherited;
    return suspectOf(mention, around, subject, unresolved, isMeant && isClaimed && !isFilledLater(trace, snapshot));
  });
}

/** `isLikely` tells that the files and the sentence suggest a stale path, whatever history has. */
function suspectOf(
  mention: Mention,
  around: () => Surroundings,
  subject: CheckedFile,
  unresolved?: UnresolvedPath,
  isLikely = false,
): Suspect<StalePath> {
  const past = pastQuery(mention, subject);
  const inSources = isLikely && unresolved ? outputQuery(unresolved, subject) : undefined;
  const judge = (facts: Facts): StalePath[] => {
    const removed = past && facts.valueOf(past);
    if (removed && wasWrittenBefore(subject, mention, removed.removal.commit, facts))
      return isDeniedDespiteProof(mention, around())
        ? []
        : [{ ...removed, mention, isProven: isUnmistakable(mention, removed, subject) }];
    if (!unresolved) return [];
    const isNew = past !== undefined && facts.answerTo(past).state === "missing";
    const guess = { base: unresolved.base, successor: successorOf(unresolved, isNew) };
    const isFormer =
      removed !== undefined &&
      wasOurs(unresolved) &&
      !excuseInText(unresolved) &&
      !wasWrittenWith(subject, mention, removed.removal, facts);
    const isProven =
      isPlainlyBroken(unresolved, subject) ||
      (isFormer && unresolved.kind === "file" && isUnmistakable(mention, removed, subject));
    const isOurs = isLikely || isFormer;
    const isOutput = !removed && inSources !== undefined && facts.valueOf(inSources) === false;
    return isOurs && !isOutput && (isProven || removed || !subject.isTemplate)
      ? [{ ...(removed ?? guess), mention, isProven }]
      : [];
  };
  const queries = [past, inSources].flatMap((one) => one ?? []);
  return { queries: past ? [...queries, authorshipQuery(subject.snapshot)] : queries, judge };
}

/** Outside memory, a `core/config.py` may be any project's, whatever path with that ending this one has lost. */
const isUnmistakable = ({ form, path }: Mention, { isByEnding }: FormerPath, subject: CheckedFile): boolean =>
  !(isByEnding && isRelated(subject.file)) &&
  (subject.isAboutProject || form === "link" || form === "script" || spellsOutFolder(path));

/**
 * Whether the files alone prove it. A link that starts with a slash may be a route of the project's site, and in a borrowed text
 * a long one into folders that never were is another project's.
 */
const isPlainlyBroken = (
  { mention: { form, path }, miscased, hasParent, names }: UnresolvedPath,
  { isAboutProject }: CheckedFile,
): boolean =>
  miscased !== undefined ||
  (form === "link" && !path.startsWith("/") && (isAboutProject || hasParent || names.length <= 2));

/** Whether no source has the file's name, as one would that writes the file when it runs. */
function outputQuery(
  { names, moved, miscased, mention }: UnresolvedPath,
  { file }: CheckedFile,
): Query<boolean> | undefined {
  // Where another file has its name, only the whole path can tell.
  const [name = "", extension] = [moved === undefined ? names.at(-1) : names.join("/"), extname(mention.path)];
  const mayBeOutput = mention.form !== "link" && miscased === undefined && /^\w/.test(name);
  if (!mayBeOutput || CODE_EXTENSIONS.has(extension) || HAND_WRITTEN.test(extension)) return undefined;
  // A skill would find its own mention.
  const countsPrompts = !isRelated(file);
  return query(
    ["is no output", name, String(countsPrompts)],
    async (_, search) => (await search.isAbsent(name)) && !(countsPrompts && (await search.isInPrompts(name))),
  );
}

const isMarked = ({ form }: Mention): boolean => form === "code" || form === "argument" || form === "link";

function surroundingsOfMention(document: Document, { holder, block }: Mention): Surroundings {
  const command =
    block.kind === "code" ? shellCommandsIn(document).find((other) => other.holder === holder) : undefined;
  return command ? surroundingsOfCommand(document, command) : surroundingsOf(document, holder, block);
}

function pastQuery(mention: Mention, { paths: [holder], snapshot }: CheckedFile): Query<FormerPath> | undefined {
  const { form, path } = mention;
  const kind = kindBySpelling(snapshot.index, path);
  const isBare = !path.slice(0, -1).includes("/");
  // Many projects have had a file with such a name, and many texts speak of one in general.
  const isGeneric =
    isBare &&
    form !== "link" &&
    (kind === "unknown" || CONVENTIONAL_FILE.test(path) || (COMMON_FILE.test(path) && form !== "code"));
  const isRoute = kind !== "file" && form !== "module" && /^\/[^/]*$/.test(path);
  if (isRoute || (isGeneric && !path.startsWith("."))) return undefined;
  // A link is followed, and not searched for.
  const mayBeEnding = !isGeneric && form !== "link";
  return query(["mention", holder, path, String(mayBeEnding)], async (history) => {
    const found = resolvePath((await history.deletions()).index, holder, { path });
    const isByEnding = found?.via === "ending";
    if (!found || (isByEnding && !mayBeEnding)) return undefined;
    const removed = await removedPath(history, snapshot.project, found.base ?? "", found.targets);
    return removed && { ...removed, isByEnding };
  });
}

/** `isNew` tells that history was read, and that the project never had the path. */
function successorOf(
  { miscased, moved, otherExtension, mention, names }: UnresolvedPath,
  isNew: boolean,
): StalePath["successor"] {
  if (miscased !== undefined) return { path: miscased, by: "letter-case" };
  // History would have shown a move, so a file that only has the same name is some other file.
  const isPlausible = moved !== undefined && (!isNew || mention.form === "link" || holdsInOrder(moved, names));
  return otherExtension ?? (isPlausible ? { path: moved, by: "name" } : undefined);
}

/** A link within the project, or a file's name with its folder. Bare names, folders and routes fit any project. */
const isSpelledOut = ({ form, path }: Mention, index: FileIndex): boolean =>
  !path.startsWith("/") && (form === "link" || (spellsOutFolder(path) && kindBySpelling(index, path) === "file"));

function traceOf(mention: Mention, { paths, snapshot, isAboutProject }: CheckedFile): MissingPath | undefined {
  if (!isAboutProject && !isSpelledOut(mention, snapshot.index)) return undefined;
  // Such as `Array.from`: most code with a dot in it, and never a sign of anything.
  if (
    mention.form !== "link" &&
    !mention.path.includes("/") &&
    kindBySpelling(snapshot.index, mention.path) === "unknown"
  )
    return undefined;
  const [trace, ...others] = paths.map((path) =>
    traceMissing(snapshot.project, path, mention.path, mention.form === "link" || mention.form === "module"),
  );
  if (!trace || others.includes(undefined)) return undefined;
  // Brackets in the name of a folder that exists are no placeholder.
  return !trace.miscased && isPlaceholder(trace.names.slice(trace.namesFound).join("/")) ? undefined : trace;
}
