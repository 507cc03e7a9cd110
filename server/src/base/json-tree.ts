/** JSON with the place of each value, and its first error in plain words. */
import {
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
  type ParseOptions,
} from "jsonc-parser";
import { isRecord } from "./collections";
import type { Span } from "./span";

export type JsonNode = Node;

export interface JsonError extends Span {
  /** Such as "a comma is missing". */
  readonly cause: string;
}

export interface JsonMember {
  readonly name: string;
  readonly key: JsonNode;
  readonly value: JsonNode;
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "a key in double quotes is expected",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing brace is missing",
  CloseBracketExpected: "a closing bracket is missing",
  EndOfFileExpected: "there is text after its end",
  InvalidCommentToken: "it has a comment",
  UnexpectedEndOfString: "a closing quote is missing",
  InvalidEscapeCharacter: "a backslash is not doubled",
  InvalidCharacter: "a string holds a tab or a control character",
};

/** The tree is what could be made out, even where there is an error. */
export function parseJson(text: string, options: ParseOptions = {}): { tree?: JsonNode; error?: JsonError } {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowEmptyContent: true, ...options });
    return { tree, error: errors[0] && worded(errors[0], text) };
  } catch (error) {
    if (error instanceof RangeError) return { error: { start: 0, end: 1, cause: "it is nested too deeply" } };
    throw error;
  }
}

function worded({ error, offset, length }: ParseError, text: string): JsonError {
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(",") && /[\]}]/.test(text[offset] ?? "")) {
    return { start: before.length - 1, end: before.length, cause: "a comma follows the last item" };
  }
  const cause = CAUSES[printParseErrorCode(error)] ?? "a word or a sign is out of place, or lacks its double quotes";
  return { start: offset, end: offset + length, cause };
}

export const spanOfJson = ({ offset, length }: JsonNode): Span => ({ start: offset, end: offset + length });

export function membersOf(node: JsonNode | undefined): JsonMember[] {
  return (node?.type === "object" ? (node.children ?? []) : []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? { name: String(key.value), key, value } : [],
  );
}

/** Of two equal keys the last one counts, as in `JSON.parse`. */
export const memberOf = (node: JsonNode | undefined, name: string): JsonMember | undefined =>
  membersOf(node).findLast((member) => member.name === name);

export const itemsOf = (node: JsonNode | undefined): readonly JsonNode[] =>
  node?.type === "array" ? (node.children ?? []) : [];

export const stringOf = (node: JsonNode | undefined): string | undefined =>
  node?.type === "string" ? String(node.value) : undefined;

/** Keys and positions lead from a node to one below it. */
export const nodeAt = (node: JsonNode | undefined, path: readonly (string | number)[]): JsonNode | undefined =>
  path.reduce((above, key) => (typeof key === "number" ? itemsOf(above)[key] : memberOf(above, key)?.value), node);

/** Undefined unless the text is strict JSON for an object. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const values: unknown = JSON.parse(text);
    return isRecord(values) ? values : undefined;
  } catch {
    return undefined;
  }
}

export const valueOf = (node: JsonNode | undefined): unknown => node && getNodeValue(node);
