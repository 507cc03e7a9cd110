/** Where prose names a package manager or a runtime. */
import { countLeading } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { contains, textAt, type Span } from "../../base/span";
import { PACKAGE_MANAGERS } from "../../ecosystems";
import { phrasesOf } from "../../prose/language";
import { LANGUAGES } from "../../prose/packs";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";

/** The span covers the name and its version. */
export interface ToolName extends Span {
  /** In lower case. */
  readonly tool: string;
  readonly version?: { readonly major: string; readonly minor?: string; readonly isMinimum: boolean };
  /** With the backticks around it, if any. */
  readonly holder: Span;
  readonly block: Block;
}

const TOOL = String.raw`(?<tool>${[...PACKAGE_MANAGERS.keys()].join("|")}|node|python|go)(?:\.?js|lang)?`;
const VERSION_WORDS = LANGUAGES.flatMap(({ cues }) => phrasesOf(cues.versionLinks ?? "")).flatMap((word) => [
  word,
  word.normalize("NFD"),
]);
const PUNCTUATION = String.raw`[ \t*\x60:：|@(（]{0,8}`;
const GAP = `${PUNCTUATION}(?:(?:${VERSION_WORDS.join("|")})${PUNCTUATION})?`;
const VERSION = String.raw`(?<operator>>=|≥|\^|~)? ?v?(?<major>\d{1,2})(?:\.(?<minor>\d+))?(?:\.[\dx]+){0,2}(?<plus>\+)?(?![\w%])`;
const TOOL_NAME = new RegExp(String.raw`(?<![\w./@-])${TOOL}(?:${GAP}${VERSION}|(?![\w/-]|\.\w))`, "gi");

/** Outside commands, in source order. */
export const toolNamesIn = derived((document: Document): readonly ToolName[] =>
  (document.text.search(TOOL_NAME) >= 0 ? document.statements() : []).flatMap((statement) =>
    allMatches(TOOL_NAME, textAt(document.text, statement)).flatMap(({ 0: text, index, groups = {} }) => {
      const { tool = "", major, minor, operator, plus } = groups as Partial<Record<string, string>>;
      const span = { start: statement.start + index, end: statement.start + index + text.length };
      const { codeSpans, block } = statement;
      const code = codeSpans[countLeading(codeSpans, ({ start }) => start < span.end) - 1];
      if (code && contains(code, span) && code.value?.trim() !== text) return [];
      const holder =
        code && code.end > span.start
          ? { start: Math.min(code.start, span.start), end: Math.max(code.end, span.end) }
          : span;
      const isMinimum = plus !== undefined || operator === ">=" || operator === "≥";
      return [
        { ...span, tool: tool.toLowerCase(), version: major ? { major, minor, isMinimum } : undefined, holder, block },
      ];
    }),
  ),
);
