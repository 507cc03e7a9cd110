/** The names in a text that the project declared when their lines were written, and that no source has today. */
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import { extname } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { textAt, type Span } from "../base/span";
import { SHELL_LANGUAGE } from "../commands/shell-commands";
import { declaresAnywhere } from "../evidence/declarations";
import type { Commit } from "../evidence/history";
import { KNOWN_EXTENSIONS } from "../project/file-names";
import { isDistinctive } from "../project/name-uses";
import { doubtAbout } from "../prose/assertions";
import { surroundingsOf } from "../prose/surroundings";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import { whenWritten } from "./line-history";
import { provenBy, Resolver, type CheckedFile } from "./resolver";

interface NameMention extends Span {
  readonly name: string;
  /** The code span, the line of a code block, or the word itself. */
  readonly holder: Span;
  readonly block: Block;
  /** Whether backticks hold it and nothing else. */
  readonly isMarked: boolean;
}

export interface VanishedName {
  readonly mention: NameMention;
  /** The file that declared it when the line was written. */
  readonly source: ProjectPath;
  /** The commit that took the declaration out of that file. History may not show which. */
  readonly commit?: Commit;
  /** Whether the text surely means that declaration. */
  readonly isProven: boolean;
}

/** With what may stand around a name: `Order.total()`, `@Audit`, `KEY=value`. */
const MARKED = /^[@$]?(?:\w+(?:\.|::|#|->))*([A-Za-z_]\w{3,80})(?:\(.*\)|<.*>|=\S*)?$/;
const WORD = /(?<![\w/.-])[A-Za-z_]\w{4,80}(?![\w/-]|\.\w{1,4}\b(?!\())/g;
/** The rest of a code sample is as often made up. */
const IMPORT_LINE = /^\s*(?:import|from|use)\s/;

export const NAMES = new Resolver<VanishedName>((subject) =>
  namesIn(subject.document)
    .filter(({ isMarked }) => isMarked || subject.isAboutProject)
    .map((mention) => {
      const { name } = mention;
      const vanishing = whenWritten(
        subject,
        mention,
        ["name", name, String(mention.isMarked)],
        async (written, history, names) => {
          const source = await names.formerSourceOf({ name, commit: written });
          if (source === undefined) return undefined;
          const commit = await history.commitThatEnded(source, written, (text) => declaresAnywhere(source, text, name));
          if (subject.isAboutProject) return { source, commit, isProven: mention.isMarked };
          // A borrowed text may mean a library's `setState`, whatever local variable of that name this project has lost.
          const topLevel = ((await history.textAt(written, source)) ?? "").replace(/^[ \t].*/gm, "");
          return { source, commit, isProven: /^[A-Z]/.test(name) || declaresAnywhere(source, topLevel, name) };
        },
      );
      return provenBy(vanishing, (proof) => (isDenied(mention, subject) ? [] : { mention, ...proof }));
    }),
);

function isDenied({ holder, block }: NameMention, { document }: CheckedFile): boolean {
  const around = surroundingsOf(document, holder, block);
  return around.isRead && doubtAbout(around) !== undefined;
}

export const namesIn = derived((document: Document): readonly NameMention[] =>
  document.allBlocks().flatMap((block) => {
    const wordsIn = (span: Span, holder?: Span) =>
      allMatches(WORD, textAt(document.text, span)).flatMap(({ 0: name, index }): NameMention[] => {
        const own = { start: span.start + index, end: span.start + index + name.length };
        return isDistinctive(name) ? [{ ...own, name, holder: holder ?? own, block, isMarked: false }] : [];
      });
    if (block.kind === "code") {
      const isShell = SHELL_LANGUAGE.test(block.language ?? "");
      return allMatches(/^.+/gm, textAt(document.text, block)).flatMap(({ 0: text, index }) => {
        const line = { start: block.start + index, end: block.start + index + text.length };
        // A test that is named to pytest is a `stale-command`.
        return (isShell && !text.includes("pytest")) || IMPORT_LINE.test(text) ? wordsIn(line, line) : [];
      });
    }
    return block.inlines.flatMap((inline): NameMention[] => {
      if (inline.kind === "text") return wordsIn(inline);
      const value = inline.kind === "code" ? (inline.value ?? "") : "";
      const name = MARKED.exec(value)?.[1];
      if (name === undefined || !isDistinctive(name) || KNOWN_EXTENSIONS.has(extname(value))) return [];
      const start = inline.start + textAt(document.text, inline).indexOf(name);
      return [{ start, end: start + name.length, name, holder: inline, block, isMarked: true }];
    });
  }),
);
