/** Where prose gives a name and an exact version: "Next.js 14", "`vue` (2.x)", "| React | 18.2 |". */
import { unique } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { packageKeyOf } from "../../project/manifests";
import { doubtAbout, isSaidNearby } from "../../prose/assertions";
import { endsNear, endsWith, startsWith } from "../../prose/phrases";
import { surroundingsOf } from "../../prose/surroundings";
import { countWords } from "../../prose/tokens";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";

/** The span covers the name and its version. */
export interface StatedVersion extends Span {
  /** The last two words before the version, and the last one, as `packageKeyOf` gives them. */
  readonly keys: readonly string[];
  readonly major: string;
  readonly statement: Statement;
}

/** A name in capitals is a standard, whose version is not that of its package: "UUID v7". */
const NAME = String.raw`(?:\x60[\w@/.-]+\x60|\b(?![A-Z]+\b)[A-Z][\w.]*[a-zA-Z](?: [A-Z][a-zA-Z]+)?)`;
const VERSION = String.raw`[v^~]?([1-9]\d?)(?:\.[\dx]+){0,2}(?![\w+%/-]|\.\d| ?[-–]\d| (?:or|ou|and) v?\d)`;
const NAME_AND_VERSION = new RegExp(String.raw`(${NAME})[ *|:：(（@]{1,12}${VERSION}`, "g");

export const statedVersionsIn = derived((document: Document): readonly StatedVersion[] =>
  document.statements().flatMap((statement) =>
    (/\d/.test(statement.text) ? allMatches(NAME_AND_VERSION, textAt(document.text, statement)) : []).flatMap(
      (match) => {
        const { 0: written, 1: name = "", 2: major = "", index } = match;
        const span = { start: statement.start + index, end: statement.start + index + written.length };
        const keys = unique(
          [name, name.split(" ").at(-1) ?? ""].map((words) => packageKeyOf(words.replaceAll("`", ""))),
        );
        return statement.codeSpans.some((code) => code.start < span.start && code.end > span.start)
          ? []
          : { ...span, keys, major, statement };
      },
    ),
  ),
);

/** Whether the text says that it is the version in use, and no lower bound, history or plan. */
export function isInUse(document: Document, { statement, ...span }: StatedVersion): boolean {
  const around = surroundingsOf(document, span, statement.block);
  if (startsWith(around.after, "orLater") || endsNear(around.before, 1, "atLeast", "lessThan")) return false;
  // In a sentence, "React 18 changed this" tells of React. In a list of names, it tells of the project.
  const isListed =
    countWords(around.clauseBefore) <= 5 && !/^\s+[a-z]+(?:s|ed)\b/.test(document.text.slice(span.end, span.end + 20));
  return (
    (isListed || endsWith(around.before, "prescriptions")) &&
    (!around.isRead || (!doubtAbout(around) && !isSaidNearby(around, "otherUses")))
  );
}
