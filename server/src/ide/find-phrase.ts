/** Whether a phrase reaches Claude, and from where. */
import { uniqueBy } from "../base/collections";
import { overlaps, type Span } from "../base/span";
import { escapeRegExp, shortened } from "../base/wording";
import { entriesOf, type Context } from "../loading/context";
import { entryTextOf, type EntryText } from "../loading/entry-text";
import { MANAGED_SETTING_PATH } from "../loading/locations";
import { unsentSpansOf } from "../loading/sent-text";
import { notLoadedIn, loadStatusesIn } from "../semantics/load-status/load-status";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf, type Document } from "../syntax/document";
import { sourceOf } from "./context-view";

export interface Occurrence {
  readonly path: string;
  readonly span: Span | undefined;
  readonly excerpt: string;
  readonly reaches: boolean;
  readonly detail: string;
}

const MAX_PER_FILE = 20;
/** People remember the words, and not the markup or the line breaks between them. */
const BETWEEN_WORDS = "[\\s*_`>]+";

/** Those that reach Claude come first. */
export function findPhrase(snapshot: Snapshot, context: Context, phrase: string): Occurrence[] {
  const words = phrase.split(new RegExp(BETWEEN_WORDS)).filter(Boolean);
  if (words.length === 0) return [];
  const inEitherForm = (word: string) =>
    `(?:${escapeRegExp(word.normalize("NFC"))}|${escapeRegExp(word.normalize("NFD"))})`;
  const pattern = new RegExp(words.map(inEitherForm).join(BETWEEN_WORDS), "giu");
  const statusAt = loadStatusesIn(snapshot, context);

  const loaded = uniqueBy(entriesOf(context), ({ realPath }) => realPath).flatMap((entry) =>
    occurrencesIn(snapshot.documentOf(entry), pattern).map(({ span, excerpt }) => {
      const obstacle = entry.setting ? undefined : obstacleIn(entryTextOf(snapshot.workspace, entry), span);
      const place = { path: sourceOf(entry, snapshot), span: entry.path === MANAGED_SETTING_PATH ? undefined : span };
      return { ...place, excerpt, reaches: !obstacle, detail: obstacle ?? statusAt(entry.realPath).detail };
    }),
  );
  const others = notLoadedIn(snapshot, context).flatMap(({ path, detail }) => {
    const file = snapshot.workspace.read(path);
    return "text" in file
      ? occurrencesIn(documentOf(file), pattern).map((found) => ({ path, ...found, reaches: false, detail }))
      : [];
  });
  return [...loaded, ...others].sort((a, b) => Number(b.reaches) - Number(a.reaches));
}

function occurrencesIn(document: Document, pattern: RegExp): { span: Span; excerpt: string }[] {
  const found = [];
  for (const { 0: text, index: start } of document.text.matchAll(pattern)) {
    const line = document.lines().textOf(document.lines().lineAt(start));
    if (
      found.push({ span: { start, end: start + text.length }, excerpt: shortened(line.trim(), 200) }) === MAX_PER_FILE
    )
      break;
  }
  return found;
}

function obstacleIn({ document, sent }: EntryText, span: Span): string | undefined {
  if (span.start < document.bodyStart) return "It is in the frontmatter, which is never sent.";
  if (unsentSpansOf(document).some((unsent) => overlaps(unsent, span)))
    return "It is in a comment, which Claude Code removes.";
  return sent.cutAt !== undefined && span.end > sent.cutAt ? "The file is cut short before it." : undefined;
}
