/** Compares what two readers get by its text, so that a copy, a symlink or an import is no loss. */
import { LineIndex } from "../../base/line-index";
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import type { EntryText } from "../../loading/entry-text";
import type { SentText } from "../../loading/sent-text";
import type { Document } from "../../syntax/document";
import { gistOf } from "../twins";

/** One line of a sent text. The span is in the file. */
export interface Line extends Span {
  readonly text: string;
  /** Empty if the line says nothing by itself, as a heading, an import, frontmatter or the piece before a cut does. */
  readonly gist: string;
  /** That of its whole paragraph, which a copy may wrap in another way. */
  readonly paragraph?: string;
}

/** A copy in another place has other link targets, and may number its steps anew. */
const INCIDENTAL = /\]\([^()\s]*\)|^\s*\d+[.)]\s/g;
const LONE_IMPORT_OR_FENCE = /^[\s>*+-]*(?:@\S+|(?:```|~~~).*)\s*$/;

function wordsOf(text: string): string {
  const gist = LONE_IMPORT_OR_FENCE.test(text.slice(0, 300)) ? "" : gistOf(text.replace(INCIDENTAL, "]"));
  return /[\p{L}\p{N}]/u.test(gist) ? gist.replaceAll("]", "") : "";
}

export const linesOf = ({ document, sent }: EntryText): readonly Line[] => linesBySentText(sent)(document);

const linesBySentText = derived((sent: SentText) =>
  derived((document: Document): Line[] => {
    const [lines, inFile, cutAt] = [new LineIndex(sent.text), document.lines(), sent.cutAt ?? Infinity];
    const paragraphOf = derived((block: Span) =>
      block.end > cutAt ? undefined : wordsOf(textAt(document.text, block)),
    );
    return Array.from({ length: sent.lines() }, (_, line) => {
      const [text, span] = [lines.textOf(line), lines.spanOf(line)];
      const [start, end] = [sent.toSource(span.start), sent.toSource(span.end)];
      const block = document.limit() ? undefined : document.blockAt(end);
      const paragraph = block?.kind === "paragraph" ? paragraphOf(block) : undefined;
      const isBroken = inFile.spanOf(inFile.lineAt(start)).end > cutAt;
      return { start, end, text, gist: start < document.bodyStart || isBroken ? "" : wordsOf(text), paragraph };
    });
  }),
);

export class ReceivedText {
  private readonly gists = new Set<string | undefined>();

  constructor(texts: readonly EntryText[]) {
    for (const { gist, paragraph } of texts.flatMap(linesOf)) this.gists.add(gist).add(paragraph ?? gist);
  }

  has({ gist, paragraph }: Line): boolean {
    return this.gists.has(gist) || (!!paragraph && this.gists.has(paragraph));
  }

  /** The lines of a text that are not in this one. A line that says nothing goes with the next one that does. */
  missingFrom(text: EntryText): Line[] {
    const lines = linesOf(text);
    const last = lines.findLast(({ gist }) => gist);
    let isMissing = last !== undefined && !this.has(last);
    return lines
      .toReversed()
      .filter((line) => (isMissing = line.gist ? !this.has(line) : isMissing))
      .reverse();
  }
}
