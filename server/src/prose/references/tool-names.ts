/** Where prose names a package manager or a runtime, and whether it tells the reader to use it. */
import { countLeading } from "../../base/collections";
import { derived } from "../../base/memo";
import { contains, textAt, type Span } from "../../base/span";
import { PACKAGE_MANAGERS } from "../../project/toolchain/package-managers";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { endsNear, isDenied, isElsewhere, isIllustration } from "./claims";
import { CODE, countWords, type Surroundings } from "./surroundings";
import { cues, wordsFor } from "./vocabulary";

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
const PUNCTUATION = String.raw`[ \t*\x60:：|@(（]{0,8}`;
const GAP = `${PUNCTUATION}(?:(?:${wordsFor("version").join("|")})${PUNCTUATION})?`;
const VERSION = String.raw`(?<operator>>=|≥|\^|~)? ?v?(?<major>\d{1,2})(?:\.(?<minor>\d+))?(?:\.[\dx]+){0,2}(?<plus>\+)?(?![\w%])`;
const TOOL_NAME = new RegExp(String.raw`(?<![\w./@-])${TOOL}(?:${GAP}${VERSION}|(?![\w/-]|\.\w))`, "gi");

/** Outside commands, in source order. */
export const toolNamesIn = derived((document: Document): readonly ToolName[] =>
  document.statements().flatMap((statement) =>
    [...textAt(document.text, statement).matchAll(TOOL_NAME)].flatMap(({ 0: text, index, groups = {} }) => {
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

const MAX_ASIDE_WORDS = 1;

/** "Use npm to install", "Package manager: npm", or "Node 18" alone under "Requirements". */
export function isPrescribed(around: Surroundings, hasVersion = false): boolean {
  const { language, clauseBefore, clauseAfter, sentence, leadIns, titles } = around;
  if (!language || isDenied(around) || isIllustration(around) || isElsewhere(around) || isForOtherUse(around))
    return false;
  const hasRole = cues("toolRoles").foundIn(sentence);
  const isTold = endsNear(cues("prescriptions"), cues("links").removedFrom(clauseBefore), MAX_ASIDE_WORDS);
  if (hasVersion) {
    const isListed = countWords(clauseAfter) <= 3 && countWords(clauseBefore) <= 3;
    return (
      isTold ||
      cues("prescriptions").starts(clauseAfter) ||
      (isListed &&
        (hasRole ||
          countWords(sentence) <= 4 ||
          [leadIns[0], titles[0]].some((label) => cues("toolRoles").foundIn(label ?? ""))))
    );
  }
  // In "use npm packages" and "with npm scripts" the name only describes the next word.
  const standsAlone =
    countWords(clauseAfter.replaceAll(CODE, "")) === 0 ||
    cues("purposes").starts(clauseAfter) ||
    /^\s*\(/.test(clauseAfter);
  const isLabelled = endsNear(cues("managerRoles"), cues("links").removedFrom(around.rowBefore), MAX_ASIDE_WORDS);
  return (
    standsAlone &&
    (isLabelled || (isTold && (hasRole || countWords(clauseBefore) <= 4)) || cues("managerRoles").foundIn(clauseAfter))
  );
}

/** Publishing, installing globally, or what this project's own users do. */
export function isForOtherUse({ sentence, leadIns, titles }: Surroundings): boolean {
  return [sentence, leadIns[0] ?? "", titles[0] ?? ""].some((text) => cues("otherUses").foundIn(text));
}
