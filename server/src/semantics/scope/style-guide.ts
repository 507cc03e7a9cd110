/** A style guide is for all code in its language. The files that it cites are samples, and not its scope. */
import { groupBy, unique } from "../../base/collections";
import { extname } from "../../base/paths";
import type { Concept } from "../../prose/language";
import { has, without } from "../../prose/phrases";
import { tokensOf } from "../../prose/sentence";
import { countWords } from "../../prose/tokens";
import { isTestPath } from "./file-kinds";
import { guessFromCode, isAboutCommands, isMap, type Guess, type ScopedText } from "./guesses";
import type { ProjectArea } from "./parts";
import { isBeyondFiles, type Headings, type ScopeGuesses } from "./readings";
import type { NameUses, Use } from "./uses";

/** These are matters of how any code is written, even where a folder has the same name. */
const CRAFTS = [
  "style",
  "name",
  "format",
  "indent",
  "comment",
  "docstring",
  "import",
  "export",
  "type",
  "typeHint",
  "error",
  "log",
  "validate",
] as const satisfies Concept[];
const REMARK = /[(（][^()（）]*[)）]/g;
/** A scope that has this share of a language's files needs no more of them. */
const COVERED_SHARE = 0.9;
/** This many names, or one with this many users, show where a topic lies. */
const TELLING = { names: 2, users: 10 };

/** `craft` is "Error handling", `general` is "Key conventions", and `topical` is "Billing rules". */
type GuideKind = "craft" | "general" | "topical";

/** None unless the text is a style guide, or a part of one, and nothing gives it a place in the tree. */
export function guessForStyleGuide(
  { own, around: [parent] }: Headings,
  { stated, inherited, joined }: ScopeGuesses,
  { wanted, banned }: NameUses,
  excerpt: ScopedText,
): Guess[] {
  if (inherited.length > 0 || stated.some(({ isInOpening }) => isInOpening)) return [];
  if (isAboutCommands(excerpt) || isMap(excerpt.blocks, excerpt)) return [];
  const outer = parent && guideKindOf(parent.title);
  const kind = own ? (guideKindOf(own.title) ?? (outer && !isBeyondFiles(own) ? "topical" : undefined)) : outer;
  const isPlaced = {
    // "Styling" names kinds of file, which says more than its samples do.
    craft: stated.some(({ parts }) => parts.some(({ folder }) => folder === undefined)),
    general: stated.some(({ parts }) => parts.some((part) => excerpt.tree.isShallow(part))),
    topical: stated.length > 0 || areTelling(wanted) || !(banned.length > 0 || citesInPassing(excerpt)),
  };
  const scope = joined.flatMap(({ parts }) => parts);
  return kind === undefined || isPlaced[kind] ? [] : guessFromSamples([...wanted, ...banned], scope, excerpt);
}

const areTelling = (uses: readonly Use[]): boolean =>
  uses.length >= TELLING.names || uses.some(({ files }) => files.length >= TELLING.users);

/** Whether it names only files, and most of it names none. */
const citesInPassing = ({ clues, blocks }: ScopedText): boolean =>
  clues.length > 0 &&
  clues.every(({ kind }) => kind === "file") &&
  new Set(clues.map(({ block }) => block)).size * 2 < blocks.length;

function guideKindOf(title: string): GuideKind | undefined {
  const tokens = tokensOf(title.replace(REMARK, (remark) => (remark.includes("`") ? remark : " ")));
  const isCraft = has(tokens, ...CRAFTS);
  const hasRules = has(tokens, "ruleTitles");
  if (tokens.some(({ kind }) => kind === "code") || (has(tokens, "beyondFiles") && !hasRules)) return undefined;
  const topic = without(tokens, ...CRAFTS, "handle", "ruleTitles", "aroundSubject", "title", "filler", "and");
  if (countWords(topic) > 0) return isCraft || hasRules ? "topical" : undefined;
  // Two such words make a title such as "Code quality" or "Design patterns".
  const isGeneral = hasRules || (countWords(tokens) > 1 && has(tokens, "aroundSubject") && has(tokens, "title"));
  return isCraft ? "craft" : isGeneral ? "general" : undefined;
}

/** All the files in the languages of the code that the text cites, names and shows. */
function guessFromSamples(uses: readonly Use[], scope: readonly ProjectArea[], excerpt: ScopedText): Guess[] {
  const { tree, clues } = excerpt;
  const samples = [...clues.map((clue) => tree.filesIn(tree.named(clue))), ...uses.map(({ files }) => files)];
  const languages = [
    ...unique(samples.flatMap(usualExtensionOf)).map((extension) => tree.inLanguageOf(extension)),
    ...guessFromCode(excerpt).map(({ parts }) => parts),
  ];
  const isCovered = tree.matcher(scope);
  const parts = languages.flatMap((language) => {
    const files = tree.filesIn(language).filter((file) => !isTestPath(file));
    return files.filter(isCovered).length < files.length * COVERED_SHARE ? language : [];
  });
  const evidence = "it is a guide to all code in the language of its samples";
  return parts.length > 0 ? [{ parts, confidence: 0, evidence }] : [];
}

const usualExtensionOf = (files: readonly string[]): string[] =>
  [...groupBy(files, extname)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, 1)
    .map(([extension]) => extension);
