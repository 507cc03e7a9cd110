/** A page in a folder of docs, which Claude reads when the line that stays behind tells it to. */
import { basename, dirname, isInside, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { freeName, markdownFileName, ruleStemOf } from "../../edits/file-names";
import { Refused } from "../../edits/plan";
import { isInUse } from "../../edits/plan-builder";
import { roleOf } from "../../loading/locations";
import { foldName } from "../../project/file-index";
import { phrased } from "../../prose/phrasing";
import { says } from "../../prose/sentence";
import { Snapshot } from "../../snapshot/snapshot";
import { Document } from "../../syntax/document";
import { maskFor } from "../../syntax/hazards/mask";
import { isForbiddenOnWindows } from "../../workspace/platform";
import { isTaken } from "../../workspace/workspace";
import { isWithheld, requireNoNamesake, requireUsable, type Destination } from "./destination";
import type { Origin } from "./origin";
import { isPrivate } from "./origin";
import { isHeading } from "./outline";
import { pointerTo } from "./pointers";
import { PERSONAL_ENDING } from "./rule-destination";
import type { Source } from "./source";
import { subjectOfTitle } from "./titles";

/** What a page is for, which decides when its pointer says to read it. */
export type Purpose = "map" | "trouble" | "task" | "reference";

export interface Page {
  readonly name: string;
  readonly title: string;
  /** When to read it. Without this the pointer is a bare link. */
  readonly when?: string;
  /** What the pointer lists. By default these are some of the subsections. */
  readonly topics?: readonly string[];
  /** In place of the one that `docsOf` gives. */
  readonly folder?: string;
}

const SPARE_DOCS = "agent-docs";
/** For a page that would otherwise take another's name. */
const SUBFOLDER = "agents";
const SITE_FILE =
  /^(?:\.vitepress|\.vuepress|_config\.yml|conf\.py|package\.json|docs\.json|mint\.json|book\.toml|index\.html)$/;
/** Git takes no file from the first, and in the second Claude Code would read a page as a command or a skill. */
const OF_A_TOOL = /(?:^|\/)(?:\.git(?:\/|$)|\.claude\/(?:agents|commands|rules|skills)(?:\/|$))/i;
const MAX_SUBTOPICS = 4;

export function purposeOf(title: string): Purpose | undefined {
  if (says(title, "troubleTitles")) return "trouble";
  if (says(title, "mapTitles")) return "map";
  return says(title, "referenceTitles") ? "reference" : undefined;
}

/** Undefined where only someone who has read the page can say when it is needed. */
export const whenToRead = (source: Document, purpose: Purpose | undefined): string | undefined =>
  purpose === "map" || purpose === "trouble" ? phrased(source, purpose) : undefined;

export function pathOfPage(
  snapshot: Snapshot,
  origin: Origin,
  name: string,
  folder = docsOf(snapshot, origin),
): string {
  const file = markdownFileName(name, "page");
  return join(folder, origin.audience === "personal" ? file.replace(/(?:\.local)?\.md$/, PERSONAL_ENDING) : file);
}

/** The project's folder of docs, unless the team would not get a page there, or the public would. */
export function docsOf(snapshot: Snapshot, { folder, audience }: Origin): string {
  const { workspace } = snapshot;
  const [forClaude, usual, short, spare] = [
    join(folder, ".claude/docs"),
    join(folder, "docs"),
    join(folder, "doc"),
    join(folder, SPARE_DOCS),
  ];
  const exists = (docs: string) => workspace.kindOf(docs) === "folder";
  const isIgnored = (docs: string) => audience === "team" && isPrivate(snapshot, docs, "folder");
  const isWebsite = (docs: string) =>
    workspace.list(docs).some((name) => SITE_FILE.test(name)) ||
    (docs === usual && isTaken(workspace, join(folder, "mkdocs.yml")));
  const candidates = [...[forClaude].filter(exists), [usual, short].find(exists) ?? usual, spare];
  return candidates.find((docs) => !isIgnored(docs) && !isWebsite(docs)) ?? usual;
}

/** `taken` are the names that the same plan has given away. */
export function nameForPage(
  snapshot: Snapshot,
  origin: Origin,
  title: string,
  taken: ReadonlySet<string> = new Set(),
  folder?: string,
): string {
  const { workspace } = snapshot;
  const isFree = (name: string) => {
    const path = pathOfPage(snapshot, origin, name, folder);
    if (isInUse(snapshot, path)) return false;
    return (
      !taken.has(name) && !workspace.list(dirname(path)).some((other) => foldName(other) === foldName(basename(path)))
    );
  };
  const stem = ruleStemOf(subjectOfTitle(title), "notes");
  const isIgnored = (name: string) => isWithheld(snapshot, pathOfPage(snapshot, origin, name, folder), origin.audience);
  // A page named `claude.md` or `agents.md` would load by itself where letter case does not count.
  const name = /^(?:claude|agents)$/.test(stem) ? `${stem}-notes` : stem;
  return freeName(folder === undefined && !isFree(name) ? `${SUBFOLDER}/${name}` : name, isFree, isIgnored);
}

/** Throws `Refused`. */
export function pageDestination(snapshot: Snapshot, source: Source, page: Page): Destination {
  const { name, title, when = "", topics, folder } = page;
  if (source.audience === "user")
    throw new Refused("This text loads in other projects too, and a page would be in this one alone.");
  if (folder !== undefined) requireFolderOfPages(snapshot, folder);
  const path = pathOfPage(snapshot, source, name, folder);
  if (roleOf(path)) throw new Refused(`${code(snapshot.label(path))} would be a memory file. Choose another name.`);
  const mask = maskFor(source.file.document);
  const subjectOf = (heading: string) => subjectOfTitle(mask.over(heading));
  const subtopics = source.pieces
    .filter(isHeading)
    .map(({ block }) => source.file.document.sectionAt(block.start))
    .flatMap((section) =>
      section?.parent && mask.over(section.parent.title) === title ? subjectOf(section.title) : [],
    );
  const covers = subtopics.length > MAX_SUBTOPICS ? [...subtopics.slice(0, MAX_SUBTOPICS), "…"] : subtopics;
  const pointer = pointerTo(source.file.path, path, title, when, topics?.map(subjectOf) ?? covers);
  const to: Destination = { path, audience: source.audience, kind: "page", pointer };
  requireUsable(snapshot, source.file.path, to);
  requireNoNamesake(snapshot, path);
  return to;
}

/** Throws `Refused`. The folder need not exist. */
function requireFolderOfPages(snapshot: Snapshot, folder: string): void {
  const shown = code(snapshot.label(folder));
  if (!isInside(snapshot.root, folder)) throw new Refused(`${shown} is outside the project.`);
  const names = relative(snapshot.root, folder);
  if (OF_A_TOOL.test(names)) throw new Refused(`${shown} belongs to a tool. Choose another folder.`);
  if (names.split("/").some(isForbiddenOnWindows)) throw new Refused(`Windows does not allow a folder named ${shown}.`);
}
