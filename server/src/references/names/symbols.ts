/** The words of a document that may be names in the code. */
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { extname } from "../../base/paths";
import { textAt, type Span } from "../../base/span";
import { SHELL_LANGUAGE } from "../../commands/shell-commands";
import { isDistinctive } from "../../evidence/declarations";
import { KNOWN_EXTENSIONS } from "../../project/file-names";
import { tokensOf } from "../../prose/sentence";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";

export interface SymbolMention extends Span {
  readonly name: string;
  /** The code span, the line of a code block, or the word itself. */
  readonly holder: Span;
  readonly block: Block;
  /** Whether backticks hold it and nothing else. */
  readonly isMarked: boolean;
}

/** With what may stand around a name: `Order.total()`, `@Audit`, `KEY=value`. */
const MARKED = /^[@$]?(?:\w+(?:\.|::|#|->))*([A-Za-z_][\w-]{3,80})(?:\(.*\)|<.*>|=\S*)?$/;
const WORD = /(?<![\w/.-])[A-Za-z_]\w{4,80}(?![\w/-]|\.\w{1,4}\b(?!\())/g;
/** The rest of a code sample is as often made up. */
const IMPORT_LINE = /^\s*(?:import|from|use)\s/;

export const symbolsIn = derived((document: Document): readonly SymbolMention[] =>
  document.allBlocks().flatMap((block) => {
    const wordsIn = (span: Span, holder?: Span) =>
      allMatches(WORD, textAt(document.text, span)).flatMap(({ 0: name, index }): SymbolMention[] => {
        const own = { start: span.start + index, end: span.start + index + name.length };
        return isDistinctive(name) && !isCommonName(name)
          ? [{ ...own, name, holder: holder ?? own, block, isMarked: false }]
          : [];
      });
    if (block.kind === "code") {
      const isShell = SHELL_LANGUAGE.test(block.language ?? "");
      return allMatches(/^.+/gm, textAt(document.text, block)).flatMap(({ 0: text, index }) => {
        const line = { start: block.start + index, end: block.start + index + text.length };
        // A test that is named to pytest is a `stale-command`.
        return (isShell && !text.includes("pytest")) || IMPORT_LINE.test(text) ? wordsIn(line, line) : [];
      });
    }
    return block.inlines.flatMap((inline): SymbolMention[] => {
      if (inline.kind === "text") return wordsIn(inline);
      const value = inline.kind === "code" ? (inline.value ?? "") : "";
      const name = MARKED.exec(value)?.[1];
      if (name === undefined || KNOWN_EXTENSIONS.has(extname(value)) || isCommonName(name)) return [];
      const start = inline.start + textAt(document.text, inline).indexOf(name);
      return [{ start, end: start + name.length, name, holder: inline, block, isMarked: true }];
    });
  }),
);

/** Such as `camelCase` and `TypeScript`. */
const isCommonName = (name: string): boolean =>
  tokensOf(name).length === 1 && tokensOf(name)[0]?.word?.role === "thing";
