/** Whether a phrase reaches an agent, and from where. */
import { uniqueBy } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { lazy } from "../base/memo";
import { overlaps, type Span } from "../base/span";
import { shortened } from "../base/wording";
import { entriesOf, type Context } from "../loading/context";
import { entryTextOf, type EntryText } from "../loading/entry-text";
import { MANAGED_SETTING_PATH } from "../loading/locations";
import { isAgentContext } from "../loading/other-agents/context";
import { unsentSpansOf } from "../loading/sent-text";
import { loadStatusesIn, notLoadedIn, type LoadStatus } from "../semantics/load-status/load-status";
import { nearMissesIn } from "../semantics/load-status/near-misses";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf, type Document } from "../syntax/document";
import { maskFor } from "../syntax/hazards/mask";
import { sourceOf } from "./context-view";

export interface Occurrence {
  readonly path: string;
  readonly span: Span | undefined;
  readonly excerpt: string;
  readonly reaches: boolean;
  readonly detail: string;
  readonly remedy?: string;
}

const MAX_PER_FILE = 20;
/** People remember the words, and not the punctuation, the markup or the links' targets between them. */
const BETWEEN_WORDS = String.raw`(?:\]\([^()\s]{0,500}\)|\]\[[\w -]{0,100}\]|[^\p{L}\p{N}\p{M}]){0,40}?`;
/** Chinese and Japanese have no spaces, so punctuation may stand between any two of their characters. */
const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/gu;
const MAX_WORDS = 100;

/** Those that reach it come first. */
export function findPhrase(snapshot: Snapshot, context: Context, phrase: string): Occurrence[] {
  const words =
    phrase
      .normalize()
      .replace(/\]\([^()\s]*\)/g, " ")
      .match(WORD)
      ?.slice(0, MAX_WORDS) ?? [];
  if (words.length === 0) return [];
  const pattern = new RegExp(words.map((word) => `(?:${word}|${word.normalize("NFD")})`).join(BETWEEN_WORDS), "giu");
  const statusAt = loadStatusesIn(snapshot, context);

  const loaded = uniqueBy(entriesOf(context), ({ realPath }) => realPath).flatMap((entry) =>
    occurrencesIn(snapshot.documentOf(entry), pattern).map(({ span, excerpt }) => {
      const obstacle = entry.setting ? undefined : obstacleIn(entryTextOf(snapshot.workspace, entry), span, context);
      const place = { path: sourceOf(entry, snapshot), span: entry.path === MANAGED_SETTING_PATH ? undefined : span };
      return { ...place, excerpt, reaches: !obstacle, detail: obstacle ?? statusAt(entry.realPath).detail };
    }),
  );
  const idle = [...notLoadedIn(snapshot, context), ...nearlyLoadedOf(snapshot, context, statusAt)];
  const others = uniqueBy(idle, ({ path }) => path).flatMap(({ path, detail, remedy }) => {
    const file = snapshot.workspace.read(path);
    const found = "text" in file ? occurrencesIn(documentOf(file), pattern) : [];
    return found.map((occurrence) => ({ path, ...occurrence, reaches: false, detail, remedy }));
  });
  return [...loaded, ...others].sort((a, b) => Number(b.reaches) - Number(a.reaches));
}

function nearlyLoadedOf(snapshot: Snapshot, context: Context, statusAt: (path: string) => LoadStatus) {
  const loaded = new Set(entriesOf(context).map(({ realPath }) => realPath));
  // Claude's files outside the project are no concern of another agent's, unless someone looks for their text.
  const claudes = isAgentContext(context) ? snapshot.inventory().files.keys() : [];
  return [...nearMissesIn(snapshot), ...claudes].flatMap((path) =>
    loaded.has(path) ? [] : { path, ...statusAt(path) },
  );
}

function occurrencesIn(document: Document, pattern: RegExp): { span: Span; excerpt: string }[] {
  const shown = lazy(() => new LineIndex(maskFor(document).over(document.text)));
  const found = [];
  for (const { 0: text, index: start } of document.text.matchAll(pattern)) {
    const line = shown().textOf(document.lines().lineAt(start));
    if (
      found.push({ span: { start, end: start + text.length }, excerpt: shortened(line.trim(), 200) }) === MAX_PER_FILE
    )
      break;
  }
  return found;
}

function obstacleIn({ document, sent }: EntryText, span: Span, context: Context): string | undefined {
  if (sent.cutAt !== undefined && span.end > sent.cutAt) return "The file is cut short before it.";
  if (isAgentContext(context)) return undefined;
  if (span.start < document.bodyStart) return "It is in the frontmatter, which is never sent.";
  const isInComment = unsentSpansOf(document).some((unsent) => overlaps(unsent, span));
  return isInComment ? "It is in a comment, which Claude Code removes." : undefined;
}
