/** HTML blocks that open and close a stretch of Markdown: `<details>`, or the markers of a generated region. */
import { addTo } from "../../base/collections";
import { derived } from "../../base/memo";
import type { Piece } from "./outline";

export interface Brackets {
  readonly opening: Piece;
  readonly closing: Piece;
  /** A tag gives meaning to what it holds. A marker is for some tool, and belongs to its file. */
  readonly kind: "tag" | "marker";
}

const MARKER = /^\s*<!--[^\n]{0,80}?(?<![a-z])(?:(begin|start)|end)(?![a-z])[^\n]{0,200}-->\s*$/i;
const OPENING_TAG = /^\s*<([a-z][\w-]*)[\s>]/i;
const CLOSING_TAG = /<\/([a-z][\w-]*)>\s*$/i;

export const isBracket = (comment: string): boolean => MARKER.test(comment);

export const bracketsIn = derived((outline: readonly Piece[]): readonly Brackets[] => {
  const pairs: Brackets[] = [];
  const open = new Map<string, Piece[]>();
  for (const piece of outline) {
    if (piece.block.kind !== "html" || piece.block.parent) continue;
    const marker = MARKER.exec(piece.text);
    const opened = marker ? marker[1] && "!" : OPENING_TAG.exec(piece.text)?.[1];
    const closed = marker ? !marker[1] && "!" : CLOSING_TAG.exec(piece.text)?.[1];
    if (opened && opened !== closed) addTo(open, opened, piece);
    const opening = closed && closed !== opened ? open.get(closed)?.pop() : undefined;
    if (opening) pairs.push({ opening, closing: piece, kind: marker ? "marker" : "tag" });
  }
  return pairs;
});
