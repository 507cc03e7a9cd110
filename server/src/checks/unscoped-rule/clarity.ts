/** Whether a reader would see at once that a section is about a proposed scope. Unasked advice needs that much. */
import { basename } from "../../base/paths";
import { contains, startingIn, textAt } from "../../base/span";
import { isCommand } from "../../commands/programs";
import type {} from "../../ecosystems";
import { literalNamesOf, WILDCARD } from "../../loading/glob-parts";
import { endsWith, without } from "../../prose/phrases";
import { says, tokensOf } from "../../prose/sentence";
import { surroundingsOf } from "../../prose/surroundings";
import { compoundsOf, countWords, fold } from "../../prose/tokens";
import { mentionsIn, type Mention } from "../../references/mentions";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";

/** `named` if the title says it, `evident` if the text does. */
export type Clarity = "named" | "evident" | "unclear";

/** Folders that hold a project's code or all its packages, and so are no one part of it. */
const CONTAINERS = new Set(["src", "source", "lib", "app", "apps", "packages", "crates", "modules", "projects"]);
/** Their subfolders are named after topics, so a title often matches one by chance. */
const ASIDES = /^(?:docs?|tests?|examples?|templates?)(?:\/|$)/;
/** Not Markdown, which a title names as a format more often than as files. */
const KIND_OF_FILE = /^\*\*\/\*\.\{?(?!md)[\w,]+\}?$/;
const MAX_TITLE_WORDS = 4;
const MIN_MENTIONS = 2;
const MIN_MENTIONS_A_STATEMENT = 0.4;
/** So that "Migrations" names `migration/`. */
const STEM_LENGTH = 5;

const isAboutWhole = (title: string): boolean => says(title, "beyondFiles", "surveyTitles", "banned");

/** Whether its title alone shows that it is about no one part. */
export const isSurvey = ({ title }: Section): boolean => !title.includes("/") && isAboutWhole(title);

export function clarityOf(document: Document, section: Section, globs: readonly string[]): Clarity {
  const folders = globs.map((glob) => (WILDCARD.test(glob) ? literalNamesOf(glob).join("/") : ""));
  if (folders.some((folder) => CONTAINERS.has(folder))) return "unclear";
  const [folder = ""] = folders;
  const [title, tokens] = [fold(section.title), tokensOf(section.title.replaceAll("/", " "))];
  if (folder !== "" && title.includes(fold(folder.includes("/") ? folder : `${folder}/`))) return "named";
  if (isAboutWhole(section.title) || tellsHowToRun(document, section)) return "unclear";

  const statements = startingIn(document.statements(), section);
  const mentions = startingIn(mentionsIn(document), section).filter(({ path }) => path.includes("/"));
  const pervade = ({ length }: readonly Mention[]) =>
    length >= Math.max(MIN_MENTIONS, statements.length * MIN_MENTIONS_A_STATEMENT);
  if (folder === "") {
    // A title such as "Testing" will not do alone: rules about tests often apply before one is opened.
    const isKind = globs.every((glob) => KIND_OF_FILE.test(glob));
    return (isKind ? countWords(tokens) <= MAX_TITLE_WORDS : pervade(mentions)) ? "evident" : "unclear";
  }

  const inside = mentions.filter(({ path }) => `${path}/`.includes(`${folder}/`));
  // Where code belongs must be known in the folders where it does not.
  if (inside.some(({ holder, block }) => endsWith(surroundingsOf(document, holder, block).before, "placements")))
    return "unclear";
  // A pointer to documents is of no use once they are open.
  const pointsToReading = inside.some(({ path }) => path.endsWith(".md"));
  if (folders.length > 1 || pointsToReading || (ASIDES.test(folder) && inside.length < MIN_MENTIONS)) return "unclear";

  const stem = fold(basename(folder)).replace(/s$/, "").slice(0, STEM_LENGTH);
  const isName = ({ text }: { text: string }) => text.startsWith(stem);
  const isTitled = compoundsOf(tokens).some(isName);
  const isWholeTitle = isTitled && compoundsOf(without(tokens, "partNouns", "partTitles")).every(isName);
  if (isWholeTitle) return inside.length > 0 ? "named" : "evident";
  const opensWithOne = inside.some((mention) => statements[0] && contains(statements[0], mention));
  return pervade(inside) || (opensWithOne && (isTitled || inside.length >= MIN_MENTIONS)) ? "evident" : "unclear";
}

/** Commands are needed before any file is opened. One may be part of a rule. */
function tellsHowToRun(document: Document, section: Section): boolean {
  const pieces = textAt(document.text, section).split(/[`\r\n]+/);
  return pieces.filter((piece) => piece.includes(" ") && isCommand(piece.trim())).length > 1;
}
