/** The names and packages that a text is about, and the files that use them: those are where the text is needed. */
import { unique } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived, lazy } from "../../base/memo";
import { extname } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { startingIn, textAt, type Span } from "../../base/span";
import { KNOWN_EXTENSIONS } from "../../project/file-names";
import { searchUses } from "../../project/name-uses";
import { Project } from "../../project/project";
import type { Snapshot } from "../../snapshot/snapshot";
import { Document } from "../../syntax/document";
import { projectLaunchEntries } from "../launch-cost";
import { Tree } from "./parts";

/** A name, and the files that use it. */
export interface Use {
  readonly name: string;
  readonly files: readonly ProjectPath[];
}

export type UsersOf = (name: string) => readonly ProjectPath[] | undefined;

/** `tv`, `cn()`, `<Button>`, `@Audit`, `Order.total()`: the first name. */
const IDENTIFIER = /^[@<$]?([A-Za-z_]\w+)(?:(?:\.|::)\w+)*(?:\(.*\)|<.*>| ?\/?>)?$/;
/** `@/lib/db`, `framer-motion`, `src/lib/db.ts`: as much of it as an import repeats. */
const MODULE = /^(?:[@~\w.-]*\/)*?@?((?:[\w-]+\/)?[\w-]+)(?:\/|\.[jt]sx?)?$/;
const IMPORTED = /^\s*(?:import .*from ["']|import ["']|from |import |use )([@\w./-]+)/gm;
const MAX_NAMES = 400;
/** A name that one file has is only declared there. */
const MIN_USERS = 2;

const namesIn = derived((document: Document) =>
  document.allBlocks().flatMap((block) => {
    const spellings =
      block.kind === "code"
        ? allMatches(IMPORTED, textAt(document.text, block)).map(([, source = ""]) => source)
        : block.inlines.flatMap(({ kind, value = "" }) => (kind === "code" ? value : []));
    return spellings.flatMap((spelling) => {
      const isFile = KNOWN_EXTENSIONS.has(extname(spelling)) && !spelling.includes("/");
      const name = isFile ? undefined : (IDENTIFIER.exec(spelling) ?? MODULE.exec(spelling))?.[1];
      return name === undefined ? [] : { start: block.start, name };
    });
  }),
);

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

/** The most used first. */
export function usesWithin(document: Document, span: Span, usersOf: UsersOf, tree: Tree): Use[] {
  return unique(startingIn(namesIn(document), span).map(({ name }) => name))
    .map((name) => ({ name, files: (usersOf(name) ?? []).filter((file) => tree.holds(file)) }))
    .filter(({ files }) => files.length >= MIN_USERS)
    .sort((a, b) => b.files.length - a.files.length);
}
