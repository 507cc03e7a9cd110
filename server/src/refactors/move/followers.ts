/** What must follow moved text, though it is no part of it. */
import { lineBreakOf } from "../../base/line-index";
import { basename, dirname, join } from "../../base/paths";
import { textAt } from "../../base/span";
import { applyEdits } from "../../edits/plan";
import { linkFrom } from "../../edits/rebase";
import { anchorLinksIn, anchorsIn } from "../../syntax/anchors";
import { parseDocument, type Document } from "../../syntax/document";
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
  const others = draft.before
    .memoryFiles()
    .filter(({ path, document }) => draft.before.inProject(path) && document.text.includes(`${basename(source)}#`));
  for (const file of new Set([source, ...[...arrivals, ...others].map(({ path }) => path)])) {
    const text = draft.read(file) ?? "";
    const edits = anchorLinksIn(parseDocument(text)).flatMap(({ start, end, path, anchor }) => {
      const home = staying.has(anchor) ? undefined : homes.get(anchor);
      if (home === undefined || (path === "" ? file : draft.real(join(dirname(file), path))) !== source) return [];
      return [{ start, end, text: home === file ? "" : linkFrom(file, home) }];
    });
    if (edits.length > 0) draft.write(file, applyEdits(text, edits));
  }
}
