/** Whether a reader would see at once that a section is about a proposed scope. Unasked advice needs that much. */
import { countLeading } from "../../base/collections";
import { contains, textAt } from "../../base/span";
import { mentionsIn, type Mention } from "../../project/mentions";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import { fold } from "../phrases";
import { BEYOND_FILES } from "../placement";
import { isCommand } from "./literals";
import { words } from "./words";

/** Folders that hold a project's code or all its packages, and so are no one part of it. */
const CONTAINERS = new Set(["src", "source", "lib", "app", "apps", "packages", "crates", "modules", "projects"]);
/** Their subfolders are named after topics, so a title often matches one by chance. */
const ASIDES = /^(?:docs?|tests?|examples?|templates?)(?:\/|$)/;
const KIND_OF_FILE = /^\*\*\/\*\.(?:\w+|\{[\w,]+\})$/;
const MAX_TITLE_WORDS = 4;
const MIN_MENTIONS = 2;
/** Mentions for each statement. */
const MIN_MENTION_SHARE = 0.4;
/** So that "Migrations" names `migration/`. */
const STEM_LENGTH = 5;

export function isPlainlyAbout(document: Document, section: Section, globs: readonly string[]): boolean {
  const folders = globs.map(folderOf);
  if (folders.some((folder) => CONTAINERS.has(folder))) return false;
  const [folder = ""] = folders;
  const title = fold(section.title);
  if (folder !== "" && title.includes(`${fold(folder)}/`)) return true;
  if (BEYOND_FILES.foundIn(title) || words("surveyTitle").foundIn(title) || tellsHowToRun(document, section))
    return false;

  const titleWords = title.match(/[\p{L}\p{N}]+/gu) ?? [];
  const mentions = mentionsWithin(document, section);
  const statements = document.statements();
  const [first, end] = [section.start, section.end].map((at) =>
    countLeading(statements, ({ start }) => start < at),
  ) as [number, number];
  const pervade = (some: readonly Mention[]) =>
    some.length >= Math.max(MIN_MENTIONS, (end - first) * MIN_MENTION_SHARE);
  if (folder === "") {
    // A title such as "Testing" will not do alone: rules about tests often apply before one is opened.
    return globs.every((glob) => KIND_OF_FILE.test(glob)) ? titleWords.length <= MAX_TITLE_WORDS : pervade(mentions);
  }
  if (folders.length > 1) return false;

  const stem = fold(folder.slice(folder.lastIndexOf("/") + 1))
    .replace(/s$/, "")
    .slice(0, STEM_LENGTH);
  const isTitled = titleWords.some((word) => word.startsWith(stem)) || title.includes(fold(folder));
  const inside = mentions.filter(({ path }) => `${path}/`.includes(`${folder}/`));
  // A pointer to documents is of no use once they are open.
  if (inside.some(({ path }) => path.endsWith(".md")) || (ASIDES.test(folder) && inside.length < MIN_MENTIONS))
    return false;
  if (isTitled) return inside.length > 0 || titleWords.length <= 2;
  const opening = statements[first];
  const opensWithOne = inside.some((mention) => opening && contains(opening, mention));
  return pervade(inside) || (opensWithOne && inside.length >= MIN_MENTIONS);
}

/** What comes before the first wildcard. Empty for a kind of file, or for one file. */
function folderOf(glob: string): string {
  const wildcard = glob.search(/[*{]/);
  return wildcard < 0 ? "" : glob.slice(0, wildcard).replace(/^\/|\/?[^/]*$/g, "");
}

function mentionsWithin(document: Document, { start, end }: Section): readonly Mention[] {
  const mentions = mentionsIn(document);
  const before = (offset: number) => countLeading(mentions, (mention) => mention.start < offset);
  return mentions.slice(before(start), before(end));
}

/** Commands are needed before any file is opened. One may be part of a rule. */
function tellsHowToRun(document: Document, section: Section): boolean {
  const pieces = textAt(document.text, section).split(/[`\r\n]+/);
  return pieces.filter((piece) => piece.includes(" ") && isCommand(piece.trim())).length > 1;
}
