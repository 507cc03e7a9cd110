/** What must follow moved text, though it is no part of it. */
import { lineBreakOf } from "../../base/line-index";
import { textAt } from "../../base/span";
import { applyEdits } from "../../edits/plan";
import { linkFrom } from "../../edits/rebase";
import { anchorLinksInto, filesThatMayLinkInto } from "../../semantics/incoming-links";
import { anchorsIn } from "../../syntax/anchors";
import { parseDocument, type Document } from "../../syntax/document";
import { generatedAt } from "../../syntax/generated";
import { suppressionsOf } from "../../syntax/suppressions";
import type { Draft } from "./draft";

/** These are about a file's size, and so about none of its text. */
const SIZE_CHECKS = ["line-budget", "context-budget"];

/** The text, below the comments that silence checks in all of its old file. */
export function withFileSuppressions(source: Document, text: string): string {
  const comments = suppressionsOf(source)
    .filter(
      ({ covers, checks }) =>
        covers.start === 0 && !(checks.length > 0 && checks.every((check) => SIZE_CHECKS.includes(check))),
    )
    .map(({ comment }) => textAt(source.text, comment))
    .filter((comment) => !text.includes(comment));
  return [...comments, text].join(lineBreakOf(text).repeat(2));
}

/** Points the links to a heading that has left the source at its new file. `arrivals` have real paths. */
export function redirectLinks(draft: Draft, source: string, arrivals: readonly { path: string; text: string }[]): void {
  const staying = anchorsIn(parseDocument(draft.read(source) ?? ""));
  const homes = new Map(
    arrivals.flatMap(({ path, text }) => [...anchorsIn(parseDocument(text))].map((anchor) => [anchor, path] as const)),
  );
  for (const anchor of staying) homes.delete(anchor);
  if (homes.size === 0) return;
  const others = filesThatMayLinkInto(draft.before, source);
  for (const file of new Set([source, ...arrivals.map(({ path }) => path), ...others])) {
    const text = draft.read(file) ?? "";
    const document = parseDocument(text);
    const edits = anchorLinksInto(draft.before, source, file, document).flatMap((link) => {
      const home = homes.get(link.anchor);
      if (home === undefined || generatedAt(document, link)) return [];
      return [{ start: link.start, end: link.end, text: home === file ? "" : linkFrom(file, home) }];
    });
    if (edits.length > 0) draft.write(file, applyEdits(text, edits));
  }
}
