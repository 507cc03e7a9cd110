/** Lays new JSON out like the JSON around it. jsonc-parser's own `modify` would reformat the neighbouring lines. */
import type { Node } from "jsonc-parser";
import { lineBreakOf } from "../base/line-index";
import type { TextEdit } from "./plan";

/** Adds an item at the end of a list, or with a key, a member at the end of an object. */
export function appendTo(text: string, container: Node, value: unknown, key?: string): TextEdit {
  const spelled = (margin?: string) =>
    (key === undefined ? "" : `${JSON.stringify(key)}: `) + spell(text, value, margin);
  const last = container.children?.at(-1);
  if (last) {
    const margin = isOnOneLine(text, container) ? undefined : marginAt(text, last.offset);
    const end = last.offset + last.length;
    return { start: end, end, text: `,${margin === undefined ? " " : lineBreakOf(text) + margin}${spelled(margin)}` };
  }
  const inside = { start: container.offset + 1, end: container.offset + container.length - 1 };
  if (container.parent && isOnOneLine(text, holderOf(container))) return { ...inside, text: spelled() };
  const outer = marginAt(text, container.offset);
  const [inner, lineBreak] = [outer + indentOf(text), lineBreakOf(text)];
  return { ...inside, text: lineBreak + inner + spelled(inner) + lineBreak + outer };
}

export function replaceValue(text: string, node: Node, value: unknown): TextEdit {
  const margin = isOnOneLine(text, holderOf(node)) ? undefined : marginAt(text, node.offset);
  return { start: node.offset, end: node.offset + node.length, text: spell(text, value, margin) };
}

/** Without a margin, on one line. */
function spell(text: string, value: unknown, margin: string | undefined): string {
  const lines = JSON.stringify(value, null, indentOf(text)).split("\n");
  return margin === undefined ? lines.map((line) => line.trim()).join(" ") : lines.join(lineBreakOf(text) + margin);
}

/** The list or the object that holds a value. */
const holderOf = (node: Node): Node => (node.parent?.type === "property" ? node.parent.parent : node.parent) ?? node;

const isOnOneLine = (text: string, { offset, length }: Node): boolean =>
  !text.slice(offset, offset + length).includes("\n");

const marginAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";

const indentOf = (text: string): string => /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";
