/** The names that the sources do not have, and that there is reason to think were theirs. */
import { groupBy, only, splitAt } from "../../base/collections";
import { lazy } from "../../base/memo";
import { extname } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { startingIn } from "../../base/span";
import { isDistinctive, isEnvironmentName } from "../../evidence/declarations";
import { CODE_EXTENSIONS } from "../../project/file-names";
import { isForOtherProjects } from "../../project/project";
import { resolvePath } from "../../project/resolve-path";
import { doubtAbout, isMade, isSample } from "../../prose/assertions";
import { isWholly } from "../../prose/phrases";
import { isPlaceholder } from "../../prose/placeholders";
import { statementAt, surroundingsOf, type Surroundings } from "../../prose/surroundings";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { commitOfLine } from "../line-history";
import { mentionsIn } from "../mentions";
import { whereaboutsOf, type Whereabouts } from "../whereabouts";
import { symbolsIn, type SymbolMention } from "./symbols";

export interface StaleSymbol {
  readonly symbol: SymbolMention;
  /** The file that declared it when the line was written, or that the sentence says has it. */
  readonly source?: ProjectPath;
  /** The one that took it out of that file. */
  readonly commit?: string;
  /** What shows that it is this project's. */
  readonly by: "history" | "file" | "neighbours";
}

export function staleSymbolsIn(file: MemoryFile, snapshot: Snapshot): StaleSymbol[] {
  const whereabouts = whereaboutsOf(file, snapshot);
  if (!whereabouts || isForOtherProjects(snapshot.project, file.folder)) return [];
  const { document } = file;
  const { evidence } = snapshot;
  const symbols = symbolsIn(document);
  const absent = symbols.filter(({ name }) => evidence.isInSources(name) === false);
  const series = lazy(() =>
    groupBy(
      symbols.filter(({ isMarked }) => isMarked),
      (symbol) => seriesOf(document, symbol),
    ),
  );

  return absent.flatMap((symbol): StaleSymbol[] => {
    const { name, holder, block } = symbol;
    const around = lazy(() => surroundingsOf(document, holder, block));
    const written = commitOfLine(snapshot, file, symbol);
    const declared = written === undefined ? undefined : evidence.history.declarationAt(written, name);
    if (declared !== undefined) {
      const commit = evidence.history.lastChange(declared, name);
      return around().isRead && doubtAbout(around()) ? [] : [{ symbol, source: declared, commit, by: "history" }];
    }
    if (!symbol.isMarked || !isDistinctive(name) || isPlaceholder(name.toLowerCase())) return [];
    const source = fileNamedFor(symbol, around, file, whereabouts, snapshot);
    const neighbours = source === undefined ? (series().get(seriesOf(document, symbol)) ?? []) : [];
    const isAmong = (test: (other: string) => boolean | undefined) => {
      const present = neighbours.filter((other) => test(other.name)).length;
      return present >= (isEnvironmentName(name) ? 1 : 2) * (neighbours.length - present) && present > 0;
    };
    if (
      (source === undefined && !isAmong((other) => evidence.isInSources(other))) ||
      doubtAbout(around()) ||
      isMade(around(), false) ||
      isSample(around())
    )
      return [];
    // A library's names are in the sources too. Only now is it worth a second search.
    if (source === undefined && !isAmong((other) => evidence.isInSources(other) && evidence.isDeclared(other)))
      return [];
    return [{ symbol, source, by: source === undefined ? "neighbours" : "file" }];
  });
}

/** "`parse()` in `src/read.ts`". */
function fileNamedFor(
  { holder }: SymbolMention,
  around: () => Surroundings,
  { document }: MemoryFile,
  { paths }: Whereabouts,
  { index }: Snapshot,
): ProjectPath | undefined {
  const [next] = startingIn(mentionsIn(document), { start: holder.end, end: holder.end + 16 });
  const found = next?.form === "code" ? resolvePath(index, paths[0], next) : undefined;
  const target = found?.kind === "file" ? only(found.targets) : undefined;
  if (target === undefined || !CODE_EXTENSIONS.has(extname(target))) return undefined;
  const between = splitAt(around().after, ({ kind }) => kind === "code")[0] ?? [];
  return isWholly(between, "containers", "pointers") ? target : undefined;
}

/** Names are neighbours if each is the first in an item of one list, or in a row of one table, and they are spelled alike. */
function seriesOf(document: Document, { name, holder, block }: SymbolMention): string {
  const statement = statementAt(document, holder, block);
  const list = statement?.tableHeader ?? block.parent?.parent;
  const isFirst =
    statement?.codeSpans[0] === holder &&
    statement.codeSpans.length <= 2 &&
    (statement.tableHeader ?? statement.start === block.start);
  const style = isEnvironmentName(name)
    ? "upper"
    : name.includes("_")
      ? "snake"
      : /^[A-Z]/.test(name)
        ? "pascal"
        : isDistinctive(name)
          ? "camel"
          : "word";
  return list && isFirst ? `${list.start} ${style}` : `${holder.start}`;
}
