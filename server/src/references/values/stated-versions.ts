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
  /** Only `name@1.2.3` is held to its minor version, since prose rounds. */
  readonly minor?: string;
  readonly statement: Statement;
}

/** A name in capitals is a standard, whose version is not that of its package: "UUID v7". */
const NAME = String.raw`(?:\x60[\w@/.-]+\x60|\b(?![A-Z]+\b)[A-Z][\w.]*[a-zA-Z](?: [A-Z][a-zA-Z]+)?)`;
const VERSION = String.raw`[v^~]?([1-9]\d?)(?:\.[\dx]+){0,2}(?![\w+%/-]|\.\d| ?[-–]\d| (?:or|ou|and) v?\d)`;
const PINNED = /^(@?[\w./-]+)@([1-9]\d?)\.(\d+)\.\d+$/;
/** In "| Vitest | 3 sample tests |", the number counts something. */
const COUNT_IN_NEXT_CELL = /\|\s*\d+ \p{Ll}$/u;
const NAME_AND_VERSION = new RegExp(String.raw`(${NAME})[ *|:：(（@]{1,12}${VERSION}`, "g");

export const statedVersionsIn = derived((document: Document): readonly StatedVersion[] =>
  document
    .statements()
    .flatMap((statement) => (/\d/.test(statement.text) ? [...inProse(document, statement), ...inCode(statement)] : [])),
);

/** A quick test, which spares most texts the search for their statements. */
export const mayStateVersionOf = ({ text }: Document, isPackage: (key: string) => boolean): boolean =>
  /@\d/.test(text) || allMatches(NAME_AND_VERSION, text).some(([, name = ""]) => keysOf(name).some(isPackage));

const keysOf = (name: string): string[] =>
  unique([name, name.split(" ").at(-1) ?? ""].map((words) => packageKeyOf(words.replaceAll("`", ""))));

const inProse = ({ text }: Document, statement: Statement): StatedVersion[] =>
  allMatches(NAME_AND_VERSION, textAt(text, statement)).flatMap(
    ({ 0: written, 1: name = "", 2: major = "", index }) => {
      const span = { start: statement.start + index, end: statement.start + index + written.length };
      const isInCode = statement.codeSpans.some((code) => code.start < span.start && code.end > span.start);
      return isInCode || COUNT_IN_NEXT_CELL.test(text.slice(span.start, span.end + 2))
        ? []
        : { ...span, keys: keysOf(name), major, statement };
    },
  );

const inCode = (statement: Statement): StatedVersion[] =>
  statement.codeSpans.flatMap(({ start, end, value = "" }) => {
    const [, name, major = "", minor] = PINNED.exec(value) ?? [];
    return name === undefined ? [] : { start, end, keys: [packageKeyOf(name)], major, minor, statement };
  });

/** Whether the text says that it is the version in use, and no lower bound, history or plan. */
export function isInUse(document: Document, { statement, ...span }: StatedVersion): boolean {
  const around = surroundingsOf(document, span, statement.block);
  if (startsWith(around.after, "orLater") || endsNear(around.before, 1, "atLeast", "lessThan")) return false;
  // In a sentence, "React 18 changed this" tells of React. In a list of names, it tells of the project.
  const isListed =
    countWords(around.clauseBefore) <= 5 &&
    !/^\s+[a-z]{2,}(?:s|ed)\b/.test(document.text.slice(span.end, span.end + 20));
  return (
    (isListed || endsWith(around.before, "prescriptions")) &&
    (!around.isRead || (!doubtAbout(around) && !isSaidNearby(around, "otherUses")))
  );
}
