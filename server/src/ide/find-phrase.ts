/** Whether a phrase reaches an agent, and from where. */
import { groupBy, unique } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { derived, lazy } from "../base/memo";
import { overlaps, textAt, type Span } from "../base/span";
import { shortened } from "../base/wording";
import type { Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import { MEMORY_INDEX_LIMITS } from "../loading/entry-text";
import { isAgentContext } from "../loading/other-agents/context";
import { unsentSpansOf } from "../loading/sent-text";
import { nearestTo } from "../prose/nearness";
import { givenIn, isListLine, sourceOf, type Description } from "../semantics/given";
import { definitionsOf, describedIn, subagentMemoriesOf } from "../semantics/load-status/described";
import { loadStatusesIn, notLoadedIn } from "../semantics/load-status/load-status";
import { nearMissesIn } from "../semantics/load-status/near-misses";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf, type Document } from "../syntax/document";
import { maskFor, type Mask } from "../syntax/hazards/mask";

export interface Occurrence {
  readonly path: string;
  readonly span: Span | undefined;
  readonly excerpt: string;
  readonly reaches: boolean;
  readonly detail: string;
  readonly remedy?: string;
}

/** A file that is searched, and what the agent is given of it. */
interface Source {
  readonly path: string;
  readonly document: Document;
  readonly entry?: Entry;
  readonly descriptions: readonly Description[];
}

const MAX_PER_FILE = 20;
const MAX_EXCERPT = 200;
/** People remember the words, and not the punctuation, the markup or the links' targets between them. */
const BETWEEN_WORDS = String.raw`(?:\]\([^()\s]{0,500}\)|\]\[[\w -]{0,100}\]|[^\p{L}\p{N}\p{M}]){0,40}?`;
/** Chinese and Japanese have no spaces, so punctuation may stand between any two of their characters. */
const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/gu;
const MAX_WORDS = 100;

const IN_FRONTMATTER = "It is in the frontmatter, which Claude is not given.";

/** Those that reach it come first. */
export function findPhrase(snapshot: Snapshot, context: Context, phrase: string): Occurrence[] {
  const pattern = patternOf(phrase);
  if (!pattern) return [];
  const occurrenceAt = judgeIn(snapshot, context);
  const found = sourcesIn(snapshot, context).flatMap((source) => {
    const { document, entry, descriptions } = source;
    const mask = lazy(() => maskFor(document));
    const inFile = matchesIn(document.text, pattern, mask).map(({ span, line }) => occurrenceAt(source, line, span));
    if (inFile.some(({ reaches }) => reaches)) return inFile;
    // The given text can have what the file has not: a name before its description, or the words around a comment.
    const given = [entry && snapshot.sentOf(entry).text, ...descriptions.map(({ text }) => text)];
    const [match] = given.flatMap((text) => matchesIn(text ?? "", pattern, mask));
    return match ? [occurrenceAt(source, match.line), ...inFile] : inFile;
  });
  return found.sort((a, b) => Number(b.reaches) - Number(a.reaches));
}

/**
 * The statements that resemble a phrase, the nearest first. Beside `exact` matches, they are news only if none of those
 * reaches the agent and they do, as when one rule is written in two files.
 */
export function findNearest(
  snapshot: Snapshot,
  context: Context,
  phrase: string,
  exact: readonly Occurrence[],
): Occurrence[] {
  if (exact.some(({ reaches }) => reaches)) return [];
  const occurrenceAt = judgeIn(snapshot, context);
  return nearestTo(phrase, sourcesIn(snapshot, context))
    .map(({ source, span }) => {
      const statement = maskFor(source.document).over(textAt(source.document.text, span));
      return occurrenceAt(source, statement.replace(/^\||\s+/g, " "), span);
    })
    .filter(({ reaches }) => reaches || exact.length === 0);
}

function patternOf(phrase: string): RegExp | undefined {
  const words = phrase
    .normalize()
    .replace(/\]\([^()\s]*\)/g, " ")
    .match(WORD)
    ?.slice(0, MAX_WORDS);
  if (!words) return undefined;
  return new RegExp(words.map((word) => `(?:${word}|${word.normalize("NFD")})`).join(BETWEEN_WORDS), "giu");
}

/** First the files of which the agent is given something, and then those that a user may expect it to get. */
function sourcesIn(snapshot: Snapshot, context: Context): Source[] {
  const entries = groupBy(
    givenIn(snapshot, context).flatMap((stage) => stage.entries),
    ({ realPath }) => realPath,
  );
  const described = describedIn(snapshot)(context);
  const paths = unique([
    ...entries.keys(),
    ...described.keys(),
    ...notLoadedIn(snapshot, context).map(({ path }) => path),
    ...definitionsOf(snapshot).keys(),
    ...subagentMemoriesOf(snapshot).keys(),
    ...nearMissesIn(snapshot),
    // Claude's files outside the project are no concern of another agent's, unless someone looks for their text.
    ...(isAgentContext(context) ? snapshot.inventory().files.keys() : []),
  ]);
  return paths.flatMap((path): Source | [] => {
    const [entry, descriptions] = [entries.get(path)?.[0], described.get(path) ?? []];
    if (entry) return { path, document: snapshot.documentOf(entry), entry, descriptions };
    const file = snapshot.workspace.read(path);
    return "text" in file ? { path, document: documentOf(file), descriptions } : [];
  });
}

function matchesIn(text: string, pattern: RegExp, mask: () => Mask): { span: Span; line: string }[] {
  const [lines, shown] = [lazy(() => new LineIndex(text)), lazy(() => new LineIndex(mask().over(text)))];
  const found = [];
  for (const { 0: match, index: start } of text.matchAll(pattern)) {
    found.push({ span: { start, end: start + match.length }, line: shown().textOf(lines().lineAt(start)) });
    if (found.length === MAX_PER_FILE) break;
  }
  return found;
}

/** Gives a function that says whether a stretch of a file reaches the agent. Without a span, it is about the given text. */
function judgeIn(snapshot: Snapshot, context: Context): (source: Source, excerpt: string, span?: Span) => Occurrence {
  const statusAt = loadStatusesIn(snapshot, context);
  return ({ path, entry, descriptions }, excerpt, span) => {
    const { loads, detail, remedy } = statusAt(path);
    const obstacles = span
      ? [
          ...(entry ? [obstacleInEntry(snapshot, entry, span)] : []),
          // Of a skill that a subagent preloads, the body tells more than the line in the list.
          ...descriptions.toReversed().map((description) => obstacleInDescription(description, span)),
        ]
      : [undefined];
    const reaches = obstacles.includes(undefined);
    return {
      path: entry ? sourceOf(entry, snapshot) : path,
      span: entry?.setting === undefined ? span : undefined,
      excerpt: shortened(excerpt.trim(), MAX_EXCERPT),
      reaches,
      detail: (reaches ? undefined : obstacles[0]) ?? detail,
      remedy: loads ? undefined : remedy,
    };
  };
}

function obstacleInEntry(snapshot: Snapshot, entry: Entry, span: Span): string | undefined {
  const [document, { cutAt = Infinity }] = [snapshot.documentOf(entry), snapshot.sentOf(entry)];
  if (span.end > cutAt) return "The file is too long, and only the part before this loads.";
  // The managed setting, and another agent's files, keep their frontmatter and comments.
  if (entry.sent || entry.setting !== undefined) return undefined;
  if (span.start < document.bodyStart) return IN_FRONTMATTER;
  const isInComment = unsentSpansOf(document).some((unsent) => overlaps(unsent, span));
  return isInComment ? "It is in a comment, which Claude Code removes." : undefined;
}

function obstacleInDescription(description: Description, span: Span): string | undefined {
  const { kind, document, text = "" } = description;
  const isInBody = span.start >= document.bodyStart;
  if (kind === "agent-memory")
    return span.end <= text.length
      ? undefined
      : `A subagent gets only the first ${MEMORY_INDEX_LIMITS.lines} lines of its memory.`;
  if (!isListLine(description)) return isInBody ? undefined : IN_FRONTMATTER;
  const field = document.frontmatter?.fields.get("description")?.value;
  // Without a description, the first line of the body is listed.
  const lines = document.lines();
  const mayBeListed = !isInBody || (!field && lines.lineAt(span.start) === lines.lineAt(firstWordOf(document)));
  if (mayBeListed && patternOf(textAt(document.text, span))?.test(text)) return undefined;
  if (kind === "agent" && isInBody) return "It is in a subagent's prompt, which only that subagent is given.";
  if (isInBody) return `It is in the body of a ${kind}, which loads only when the ${kind} is used.`;
  if (!field || !overlaps(field, span)) return IN_FRONTMATTER;
  return text.includes(": ")
    ? "It is in a description, of which Claude is given only the part before this."
    : `It is in the description of a ${kind} that is listed by its name alone.`;
}

const firstWordOf = derived(({ text, bodyStart }: Document) => bodyStart + text.slice(bodyStart).search(/\S|$/));
