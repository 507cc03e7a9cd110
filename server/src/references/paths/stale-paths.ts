/** The mentioned paths that a reader would look for in vain. */
import { derived, lazy } from "../../base/memo";
import { extname, join } from "../../base/paths";
import { below, parentOf } from "../../base/project-paths";
import { textAt } from "../../base/span";
import { shellCommandsIn } from "../../commands/shell-commands";
import { Facts } from "../../evidence/facts";
import { query, type Query } from "../../evidence/query";
import { CODE_EXTENSIONS, COMMON_FILE, CONVENTIONAL_FILE } from "../../project/file-names";
import { traceMissing, type MissingPath } from "../../project/missing-path";
import { holdsInOrder } from "../../project/path-excuses";
import { kindBySpelling } from "../../project/path-kind";
import { Project } from "../../project/project";
import { resolvePath } from "../../project/resolve-path";
import {
  doubtAbout,
  isElsewhere,
  isIndefinite,
  isMade,
  isSample,
  mayBeElsewhere,
  type Doubt,
} from "../../prose/assertions";
import { surroundingsOfCommand } from "../../prose/command-context";
import { denialOf } from "../../prose/denials";
import { endsWith, startsWith } from "../../prose/phrases";
import { isPlaceholder } from "../../prose/placeholders";
import { surroundingsOf, type Surroundings } from "../../prose/surroundings";
import { countWords } from "../../prose/tokens";
import type { Document } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";
import { authorshipQuery, wasWrittenBefore } from "../line-history";
import { mentionsIn, type Mention } from "../mentions";
import { Resolver, type Subject, type Suspect } from "../resolver";
import { drawnPathsIn } from "./drawn-paths";
import { looseMentionsIn } from "./loose-mentions";
import { otherExtensionOf } from "./other-extension";
import { isFilledLater, isInPlace, looksLikeOurs, wasOurs, type UnresolvedPath } from "./path-evidence";
import { isAtHeadQuery, removedPath, type RemovedPath, type StalePath } from "./removed-path";
import { Siblings } from "./siblings";
import { staleGlobsIn } from "./stale-globs";

/** A package, a variable, an option, or a host without its scheme. */
const NOT_IN_PROJECT = /^[@$+-]|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/|^\/\//i;

/** A program may write a file with any other extension, or pack it into an archive. */
const HAND_WRITTEN = /^(?:\.mdx?|\.sh|)$/;

export const PATHS = new Resolver<StalePath>(mentionedPathsIn, staleGlobsIn, drawnPathsIn);

function mentionedPathsIn(subject: Subject): Suspect<StalePath>[] {
  const { file, document, snapshot } = subject;
  // The links of auto memory lead to its topic files: see broken-memory-index.
  const marked = mentionsIn(document)
    .filter(({ form }) => form !== "link" || file.scope !== "auto-memory")
    .map((mention) => asGoPackage(mention, subject) ?? mention);
  const loose = looseMentionsIn(document).filter(({ form }) => form !== "glob");
  const exists = (mention: Mention) =>
    subject.paths.some((path) => {
      const found = resolvePath(snapshot.index, path, mention);
      // A reader searches for a shortened path, and a link is only followed.
      return found && (mention.form !== "link" || found.via !== "ending");
    });
  const found = new Set(marked.filter(exists));
  const missing = [...marked.filter((mention) => !found.has(mention)), ...loose.filter((mention) => !exists(mention))]
    .filter(({ isLinkText, path }) => !isLinkText && !NOT_IN_PROJECT.test(path))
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
    const isMeant = looksLikeOurs(unresolved);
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
  subject: Subject,
  unresolved?: UnresolvedPath,
  isLikely = false,
): Suspect<StalePath> {
  const past = pastQuery(mention, subject);
  const atHead = unresolved && isAtHeadQuery(below(unresolved.base, mention.path) ?? "");
  const inSources = isLikely && unresolved ? outputQuery(unresolved) : undefined;
  const judge = (facts: Facts): StalePath[] => {
    const removed = past && facts.valueOf(past);
    const isRemovedSince = removed !== undefined && wasWrittenBefore(subject, mention, removed.removal.commit, facts);
    const isNew = past !== undefined && facts.answerTo(past).state === "missing" && !(atHead && facts.valueOf(atHead));
    const guess = unresolved && { base: unresolved.base, successor: successorOf(unresolved, isNew) };
    const stale = isRemovedSince ? removed : atHead && facts.valueOf(atHead) ? guess : undefined;
    if (stale) return isDeniedDespiteProof(mention, around()) ? [] : [{ ...stale, mention, isProven: true }];
    if (!guess) return [];
    const isFormer = removed !== undefined && wasOurs(unresolved) && !excuseInText(unresolved);
    const isProven =
      unresolved.miscased !== undefined || isPlainLink(mention) || (isFormer && unresolved.kind === "file");
    const isOurs = isLikely || isFormer;
    const isOutput = !removed && inSources !== undefined && facts.valueOf(inSources) === false;
    return isOurs && !isOutput && (isProven || removed || !subject.isTemplate)
      ? [{ ...(removed ?? guess), mention, isProven }]
      : [];
  };
  const queries = [past, atHead, inSources].flatMap((one) => one ?? []);
  return { queries: past ? [...queries, authorshipQuery(subject.snapshot)] : queries, judge };
}

/** A link that starts with a slash may be a route of the project's site. */
const isPlainLink = ({ form, path }: Mention): boolean => form === "link" && !path.startsWith("/");

/** Whether no source has the file's name, as one would that writes the file when it runs. */
function outputQuery({ names, moved, miscased, mention }: UnresolvedPath): Query<boolean> | undefined {
  const [name = "", extension] = [names.at(-1), extname(mention.path)];
  const mayBeOutput = mention.form !== "link" && (moved ?? miscased) === undefined && /^\w/.test(name);
  if (!mayBeOutput || CODE_EXTENSIONS.has(extension) || HAND_WRITTEN.test(extension)) return undefined;
  return query(["is absent", name], (_, search) => search.isAbsent(name));
}

/** The import path of one of the project's own Go packages, as the path of its folder from the root. */
function asGoPackage(mention: Mention, { snapshot }: Subject): Mention | undefined {
  const { path, start, end } = mention;
  const [prefix, folder] =
    (NOT_IN_PROJECT.test(path) && goModulesOf(snapshot.project).find(([name]) => path.startsWith(`${name}/`))) || [];
  if (prefix === undefined) return undefined;
  const rest = path.slice(prefix.length).replace(/\.[A-Z][^/]*$|\/\.\.\.$/, "");
  const span = { start: start + prefix.length, end: Math.min(end, start + prefix.length + rest.length) };
  return { ...mention, ...span, path: `/${below(folder ?? "", rest) ?? ""}`, form: "module" };
}

/** The name and the folder of each, the longest name first. */
const goModulesOf = derived(({ index, workspace, root }: Project) =>
  index
    .filesNamed("go.mod")
    .flatMap((file) => {
      const name = /^module +(\S+)/m.exec(textOf(workspace, join(root, file)) ?? "")?.[1];
      return name === undefined ? [] : [[name, parentOf(file)] as const];
    })
    .sort(([a], [b]) => b.length - a.length),
);

const isMarked = ({ form }: Mention): boolean => form === "code" || form === "argument" || form === "link";

function surroundingsOfMention(document: Document, { holder, block }: Mention): Surroundings {
  const command =
    block.kind === "code" ? shellCommandsIn(document).find((other) => other.holder === holder) : undefined;
  return command ? surroundingsOfCommand(document, command) : surroundingsOf(document, holder, block);
}

function pastQuery(mention: Mention, { paths: [holder], snapshot }: Subject): Query<RemovedPath> | undefined {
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
  return query(["mention", holder, path, String(isGeneric)], async (history) => {
    const found = resolvePath((await history.deletions()).index, holder, { path });
    if (!found || (found.via === "ending" && isGeneric)) return undefined;
    return removedPath(history, snapshot.project, found.base ?? "", found.targets);
  });
}

/** History settles that it was this project's, and not what the sentence asks: "no `utils.ts`". */
function isDeniedDespiteProof({ form, path, block }: Mention, around: Surroundings): boolean {
  if (form === "link" || !around.isRead) return false;
  // Even under "Legacy", a block of commands is there to be run.
  if (form === "script" && block.kind === "code") return denialOf(around) === "negated";
  if (endsWith(around.opening, "creations")) return true;
  if (path.slice(0, -1).includes("/")) return denialOf(around) !== undefined;
  return doubtAbout(around) !== undefined || isIndefinite(around);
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

function traceOf(mention: Mention, { paths, snapshot }: Subject): MissingPath | undefined {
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

/** Why a path may be missing without the text being wrong. */
type Excuse = Doubt | "indefinite" | "created";

/** Undefined if the text says that the path is here, today. */
function excuseInText(unresolved: UnresolvedPath): Excuse | undefined {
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
