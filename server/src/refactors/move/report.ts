/** What `diff` would say of a draft, for the user to read before it is written. */
import { diffText } from "../../semantics/text-diff/text-diff";
import { cautionInWords, excerptIn, placeIn, plainStyle } from "../../semantics/text-diff/wording";
import type { Draft } from "./draft";

/** Notes the deleted text and the cautions. The moves themselves were asked for, and need no telling. */
export function reportOn(draft: Draft): void {
  const { before } = draft;
  const style = plainStyle((path) => before.label(path));
  const { removed, cautions } = diffText(before, draft.after());
  for (const text of removed.filter(({ reworded }) => !reworded))
    draft.note(`${placeIn(style, text, text.endLine)} is deleted: ${excerptIn(style, text.text)}`);
  for (const caution of cautions) draft.note(cautionInWords(caution, style));
}
