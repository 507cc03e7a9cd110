/** Characters that a model reads and a person does not see. */
import { groupBy } from "../../base/collections";
import type { Span } from "../../base/span";
import type { Document } from "../document";

export type HiddenKind = "direction" | "tags" | "zero-width";

export interface HiddenRun extends Span {
  readonly kind: HiddenKind;
}

/** The flags of England, Scotland and Wales are spelt in tag characters. */
const FLAG = String.raw`\u{1F3F4}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{4,6}\u{E007F}`;
const DIRECTION = String.raw`[\u202A-\u202E\u2066-\u2069]+`;
const TAGS = String.raw`[\u{E0000}-\u{E007F}]+`;
const ZERO_WIDTH = String.raw`[\u200B-\u200D\u2060-\u2064\uFEFF\u180E]{2,}|[\uFE00-\uFE0F\u{E0100}-\u{E01EF}]{3,}`;
const HIDDEN = new RegExp(`${FLAG}|(${DIRECTION})|(${TAGS})|(${ZERO_WIDTH})`, "gu");
const OVERRIDE = /[\u202D\u202E]/;
const RIGHT_TO_LEFT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;
/** Arabic and the scripts of India and South-East Asia, in which joiners are a part of spelling. */
const JOINING_SCRIPT = /[\u0600-\u109F\u1780-\u18AF]/;

/** The runs of each line that has any. */
export function findHiddenText(document: Document): HiddenRun[][] {
  const { text } = document;
  const runs = [...text.matchAll(HIDDEN)].flatMap(
    ({ 0: all, 1: direction, 2: tags, 3: zeroWidth, index }): HiddenRun[] => {
      const span = { start: index, end: index + all.length };
      if (zeroWidth)
        return all.length === 2 && JOINING_SCRIPT.test(text[index - 1] ?? "") ? [] : [{ ...span, kind: "zero-width" }];
      return direction || tags ? [{ ...span, kind: direction ? "direction" : "tags" }] : [];
    },
  );
  return [...groupBy(runs, ({ start }) => document.lines().lineAt(start))].flatMap(([line, onLine]) => {
    const content = document.lines().textOf(line);
    const needsDirection = RIGHT_TO_LEFT.test(content) && !OVERRIDE.test(content);
    const hidden = onLine.filter(({ kind }) => kind !== "direction" || !needsDirection);
    return hidden.length > 0 ? [hidden] : [];
  });
}
