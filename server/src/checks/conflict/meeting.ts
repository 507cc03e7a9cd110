/** What the places of two statements say about their subjects: their files, their folders and their headings. */
import { setOf } from "../../base/collections";
import { basename } from "../../base/paths";
import { PROGRAMMING_LANGUAGES } from "../../ecosystems";
import type { Directive } from "../../prose/directives/directive";
import { conditionsOf, shareCase, type Side } from "../../prose/directives/disagreement";
import type { Stated } from "../../prose/directives/reading";
import { labelOf } from "../../prose/label";
import { sentenceOf } from "../../prose/sentence";
import type { Word } from "../../prose/words";
import { isSent } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import { overlapOf, type Overlap } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import { topLevelOf } from "../../syntax/block";
import { enclosingSections } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import { sideOf } from "./file-scope";

/** Where two directives that clash are about one and the same case, if they are. */
export function meetingOf(
  snapshot: Snapshot,
  fileA: MemoryFile,
  a: Stated,
  fileB: MemoryFile,
  b: Stated,
): Overlap | undefined {
  if (!isSent(snapshot, fileA, a.statement) || !isSent(snapshot, fileB, b.statement)) return undefined;
  const inOneFile = fileA === fileB;
  const [sideA, sideB] = [sideOf(snapshot, fileA, a), sideOf(snapshot, fileB, b)];
  if (!shareCase(sideA, sideB, inOneFile)) return undefined;
  if (isDeepInTopic(a, b) || isDeepInTopic(b, a)) return undefined;
  if (inOneFile) return areApart(a, b) ? undefined : {};
  if (isAboutElsewhere(snapshot, a, sideB) || isAboutElsewhere(snapshot, b, sideA)) return undefined;
  const languages = [...sideA.subjects, ...sideB.subjects].flatMap((id) => PROGRAMMING_LANGUAGES.get(id) ?? []);
  const endings = languages.flatMap(({ extensions, hosts = "" }) => [...setOf(`${extensions} ${hosts}`)]);
  return overlapOf(snapshot, fileA, fileB, endings);
}

/** Whether a statement or its heading names a folder other than the one that the other file loads for. */
function isAboutElsewhere({ index }: Snapshot, { statement, directive }: Stated, other: Side): boolean {
  if (other.place.size === 0) return false;
  const headings = enclosingSections(statement.section).filter(({ parent }) => parent);
  const conditions = sentenceOf(statement.text).words.filter(({ id }) => directive.domain.includes(id));
  const isFolder = ({ id, spelling = id }: Word) =>
    index.foldersNamed(basename(spelling.replace(/[/*]+$/, ""))).length > 0;
  return [...conditions, ...headings.flatMap(({ title }) => labelOf(title).terms)].some(
    (word) => isName(word) && !other.place.has(word.id) && !other.directive.domain.includes(word.id) && isFolder(word),
  );
}

const isName = ({ role, id }: Word): boolean => role === "unknown" || role === "literal" || id === "api";

const namesIn = (title: string): string[] =>
  labelOf(title)
    .terms.filter(isName)
    .map(({ id }) => id);

const isSelfContained = ({ force, isGeneral, core }: Directive): boolean =>
  force === "absolute" && isGeneral && core.length > 1;

/** Far down in a long text, a statement is about what its headings name, unless it is a whole rule with "always" or "never". */
function isDeepInTopic({ statement, directive }: Stated, other: Stated): boolean {
  if (directive.choice ?? directive.limit) return false;
  if (isSelfContained(directive) && other.directive.isGeneral) return false;
  const namesAbove = ({ section }: Statement, level: number) =>
    enclosingSections(section).flatMap((outer) => (outer.level >= level ? namesIn(outer.title) : []));
  const [names, known] = [namesAbove(statement, 3), [...directive.core, ...namesAbove(other.statement, 1)]];
  return names.length > 0 && !names.some((name) => known.includes(name));
}

/** Whether the author of one file has set two statements side by side, or under the names of two different things. */
function areApart(a: Stated, b: Stated): boolean {
  const [first, second] = [a.statement, b.statement];
  if (!a.directive.isGeneral && !b.directive.isGeneral) return true;
  if (first.section === second.section) {
    // Between two lists there is some text, which may say how they differ.
    const inTwoLists =
      first.block.parent && second.block.parent && topLevelOf(first.block) !== topLevelOf(second.block);
    const hasOwnLeads = first.start > first.block.start && second.start > second.block.start;
    return inTwoLists === true || hasOwnLeads || conditionsOf(a.directive).join() !== conditionsOf(b.directive).join();
  }
  const [aroundA, aroundB] = [enclosingSections(first.section), enclosingSections(second.section)];
  const isNamed = (own: typeof aroundA, others: typeof aroundA) =>
    own.some((section) => !others.includes(section) && namesIn(section.title).length > 0);
  return isNamed(aroundA, aroundB) && isNamed(aroundB, aroundA);
}
