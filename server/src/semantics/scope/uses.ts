/** The names and packages that a text is about, and the files that use them: those are where the text is needed. */
import { groupBy, unique } from "../../base/collections";
import { derived, lazy } from "../../base/memo";
import type { ProjectPath } from "../../base/project-paths";
import { startingIn, type Span } from "../../base/span";
import { declares } from "../../evidence/declarations";
import { isImport, linesWith, searchUses } from "../../project/name-uses";
import { Project } from "../../project/project";
import type { Snapshot } from "../../snapshot/snapshot";
import { Document } from "../../syntax/document";
import { projectLaunchEntries } from "../launch-cost";
import { isBanned } from "./banned-names";
import { namesIn } from "./names";
import { Tree } from "./parts";

/** A name, and the files that use it. */
export interface Use {
  readonly name: string;
  readonly files: readonly ProjectPath[];
}

export interface NameUses {
  /** The most used first. */
  readonly wanted: Use[];
  /** These show no more than the language that a text is about. */
  readonly banned: Use[];
}

export type UsersOf = (name: string) => readonly ProjectPath[] | undefined;

const MAX_NAMES = 400;
/** A name that one file has is only declared there. */
const MIN_USERS = 2;
/** A text that bans a name does so where it first spells it, or soon after. */
const MAX_MENTIONS = 5;
/** A name that more files declare is one that the language asks of them, such as `toString`. */
const MAX_SOURCES = 3;

/** A split asks about each section of a document, or of all that load at launch, so one search serves them all. */
export function searchedUsersOf(snapshot: Snapshot, document: Document): UsersOf {
  const isAtLaunch = launchDocumentsOf(snapshot).includes(document);
  return isAtLaunch ? usersForLaunch(snapshot) : usersForDocument(snapshot.project)(document);
}

const launchDocumentsOf = derived((snapshot: Snapshot) =>
  projectLaunchEntries(snapshot).flatMap(({ realPath }) => snapshot.memoryFileAt(realPath)?.document ?? []),
);

const usersForLaunch = derived((snapshot: Snapshot) => searchOnce(snapshot.project, launchDocumentsOf(snapshot)));

const usersForDocument = derived((project: Project) =>
  derived((document: Document) => searchOnce(project, [document])),
);

function searchOnce(project: Project, documents: readonly Document[]): UsersOf {
  const namesOf = (document: Document) => unique(namesIn(document).map(({ name }) => name)).slice(0, MAX_NAMES);
  const users = lazy(() => searchUses(project, unique(documents.flatMap(namesOf))));
  return (name) => users().get(name);
}

/** The most used first. The users of a banned name are left out, since any other file could break the ban too. */
export const usesWithin = (document: Document, span: Span, usersOf: UsersOf, tree: Tree): Use[] =>
  allUsesWithin(document, span, usersOf, tree).wanted;

export function allUsesWithin(document: Document, span: Span, usersOf: UsersOf, tree: Tree): NameUses {
  const [wanted, banned]: [Use[], Use[]] = [[], []];
  for (const [name, mentions] of groupBy(startingIn(namesIn(document), span), ({ name }) => name)) {
    const files = (usersOf(name) ?? []).filter((file) => tree.holds(file));
    if (files.length < MIN_USERS) continue;
    // A text can ban `dates.parse()` and ask for `dates.read()`.
    const isWanted = [...groupBy(mentions, ({ spelling }) => spelling).values()].some(
      (alike) => !alike.slice(0, MAX_MENTIONS).some((mention) => isBanned(document, mention)),
    );
    (isWanted ? wanted : banned).push({ name, files });
  }
  return { wanted: wanted.sort((a, b) => b.files.length - a.files.length), banned };
}

/** Whether no file imports the name and none is its one source, so that it comes with the language, as `ValueError` does. */
export function isBuiltIn(project: Project, { name, files }: Use): boolean {
  if (!/^\w+$/.test(name)) return false;
  const users = files.map((file) => ({ file, lines: linesWith(project, file, [name]) }));
  const sources = users.filter(({ file, lines }) => lines.some((line) => declares(file, line, name)));
  return !users.some(({ lines }) => lines.some(isImport)) && (sources.length === 0 || sources.length > MAX_SOURCES);
}
