/** Finds where a file breaks a rule on code. Nothing here reads the disk. A file is named from the project's folder, with forward slashes. */
import { matchesAny, matchesGlob } from "../globs";
import { foreignPartOf, inlineTestsOf, isGenerated, suppressionsIn } from "./exemptions";
import { matchesOfImport } from "./imports";
import { endingOf, languageOf } from "./languages";
import { isDirective, matchesOfPattern } from "./patterns";
import { sourceOf, type Source } from "./source";

export { faultInPattern } from "./patterns";

export interface CodeRule {
  /** Patterns of banned code. */
  readonly code?: readonly string[];
  /** Banned modules. A name covers its submodules, and `*` is a wildcard. */
  readonly imports?: readonly string[];
  /** Globs. Without them, the rule covers every source file of a language that we can read. */
  readonly paths?: readonly string[];
  /** Globs. If one is for tests, Rust's inline tests are left out too. */
  readonly except?: readonly string[];
}

/** Whether an item of a list, which a person may have edited, can be used as a rule. */
export function isCodeRule(item: unknown): item is CodeRule {
  const { code, imports, paths, except } = (item ?? {}) as Record<string, unknown>;
  const isTexts = (list: unknown = []) => Array.isArray(list) && list.every((each) => typeof each === "string");
  return [code, imports, paths, except].every(isTexts) && Boolean(code ?? imports);
}

/** A line that breaks a rule, once or more. */
export interface Breach {
  /** From 1. */
  readonly line: number;
  /** That line, trimmed and cut. */
  readonly text: string;
}

const MAX_QUOTED = 200;

/** Goes by the path alone. Data, and vendored or generated code, is covered only by a glob that spells out its kind. */
export function covers({ paths = [], except = [] }: CodeRule, file: string): boolean {
  const language = languageOf(file);
  if (!language) return false;
  const globs = paths.filter((glob) => matchesGlob(glob, file));
  if ((paths.length > 0 && globs.length === 0) || matchesAny(except, file)) return false;
  const marks = [language.isData && endingOf(file), foreignPartOf(file)];
  return marks.every((mark) => !mark || globs.some((glob) => glob.includes(mark)));
}

export const breachesIn = (rule: CodeRule, file: string, text: string): Breach[] =>
  breachesOfEach([rule], file, text)[0] ?? [];

/** For each rule its breaches, from one scan of the text. */
export function breachesOfEach(rules: readonly CodeRule[], file: string, text: string): Breach[][] {
  return occurrencesOfEach(rules, file, text).map(oncePerLine);
}

/** None unless the file breaks the rule more often than it did, so an old breach may be moved, reworded or reformatted. */
export const addedBreaches = (rule: CodeRule, file: string, before: string, after: string): Breach[] =>
  addedBreachesOfEach([rule], file, before, after)[0] ?? [];

/** The same for each rule, from one scan of each text. */
export function addedBreachesOfEach(
  rules: readonly CodeRule[],
  file: string,
  before: string,
  after: string,
): Breach[][] {
  const now = occurrencesOfEach(rules, file, after);
  const old = now.some(({ length }) => length > 0) ? occurrencesOfEach(rules, file, before) : [];
  return now.map((occurrences, index) => oncePerLine(addedAmong(occurrences, old[index] ?? [])));
}

/** An occurrence is known by these texts, or by their hashes. */
export type Trace = Pick<Occurrence, "text" | "context">;

export function addedAmong<One extends Trace>(now: readonly One[], old: readonly Trace[]): readonly One[] {
  if (now.length <= old.length) return [];
  // Of lines that read the same, the old ones are those that have kept their neighbours.
  let added = now;
  let unpaired = old;
  for (const keyOf of [({ context }: Trace) => context, ({ text }: Trace) => text])
    [added, unpaired] = [without(added, unpaired, keyOf), without(unpaired, added, keyOf)];
  return added;
}

interface Occurrence extends Breach {
  /** The line with those before and after it. */
  readonly context: string;
}

/** Each of the others takes away one occurrence with the same key. */
function without<One extends Trace>(all: readonly One[], others: readonly Trace[], keyOf: (one: Trace) => string) {
  const counts = new Map<string, number>();
  const add = (key: string, step: number) => counts.set(key, (counts.get(key) ?? 0) + step).get(key) ?? 0;
  for (const other of others) add(keyOf(other), 1);
  return all.filter((one) => add(keyOf(one), -1) < 0);
}

const oncePerLine = (all: readonly Occurrence[]): Breach[] =>
  all
    .filter(({ line, text }, index) => line !== all[index - 1]?.line || text !== all[index - 1]?.text)
    .map(({ line, text }) => ({ line, text }));

export function occurrencesOfEach(rules: readonly CodeRule[], file: string, text: string): Occurrence[][] {
  const language = languageOf(file);
  const source = language && sourceOf(file, language, text);
  return rules.map((rule) => (source && covers(rule, file) ? occurrencesIn(source, rule) : []));
}

function occurrencesIn(source: Source, { code = [], imports = [], except = [] }: CodeRule): Occurrence[] {
  const matches = [
    ...code.flatMap((pattern) =>
      // A ban on a suppression could never be broken if the suppression excused it.
      matchesOfPattern(pattern, source).map((match) => ({ ...match, canBeSuppressed: !isDirective(pattern) })),
    ),
    ...imports.flatMap((name) => matchesOfImport(name, source).map((match) => ({ ...match, canBeSuppressed: true }))),
  ].sort((a, b) => a.start - b.start);
  if (matches.length === 0 || isGenerated(source)) return [];

  const tests = inlineTestsOf(source, except);
  const lines = source.text.split("\n");
  const quote = (index: number) => lines[index]?.trim().slice(0, MAX_QUOTED) ?? "";
  const occurrences: Occurrence[] = [];
  const isSuppressed = suppressionsIn(source);
  const suppressed = new Map<number, boolean>();
  let [index, lineStart, reached] = [0, 0, 0];
  for (const { start, end, canBeSuppressed } of matches) {
    // Two patterns may find the same code, as `<any` and `any>` do.
    if (start < reached || tests.some((test) => test.start <= start && start < test.end)) continue;
    reached = end;
    while (lineStart + (lines[index]?.length ?? Infinity) < start) lineStart += (lines[index++]?.length ?? 0) + 1;
    if (!suppressed.has(index)) suppressed.set(index, isSuppressed(lineStart));
    if (canBeSuppressed && suppressed.get(index)) continue;
    const context = [index - 1, index, index + 1].map(quote).join("\n");
    occurrences.push({ line: source.lineInFile(index), text: quote(index), context });
  }
  return occurrences;
}
