import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  parseDocument,
  Parser,
  visit,
  type Node,
  type Document as Yaml,
} from "yaml";
import { errorMessage } from "../base/errors";
import { LineIndex } from "../base/line-index";
import { memoizeText } from "../base/memo";
import type { Span } from "../base/span";
import { LimitExceeded, withHangGuard } from "../base/time-guard";
import { grouped } from "../base/wording";
import { MAX_NESTING } from "./limits";

/** What Claude Code takes for frontmatter and never sends. The span includes the white space after it. */
export interface Frontmatter extends Span {
  /** The text between the dashes. */
  readonly yaml: Span;
  /** Empty if the YAML is not a map, or cannot be read. */
  readonly fields: ReadonlyMap<string, Field>;
  /** Whether it parsed only once its top-level values were quoted. */
  readonly repaired: boolean;
  /** Why even that failed. */
  readonly error?: YamlError;
  /** Why it was not read, though it may be valid. Completes "Skipped, because …". */
  readonly limit?: string;
}

export interface YamlError extends Span {
  readonly message: string;
}

export interface Field {
  readonly key: Span;
  readonly value: Span;
  readonly data: unknown;
  /** The value if it is a string, or the strings of its lists. */
  readonly strings: readonly YamlString[];
}

/** The span includes any quotes. */
export interface YamlString extends Span {
  readonly value: string;
}

const MAX_LENGTH = 250_000;
/** The library searches the whole document for each. */
const MAX_ALIASES = 100;

const OPENING = /^---\s*\n/;
const TOP_LEVEL_VALUE = /^([a-zA-Z_-]+:[ \t]+)(\S.*)$/gm;
const MISLEADS_YAML = /[{}[\]*&#!|>%@`]|: /;
const LEADING_TABS = /^\t+/gm;
const QUOTED = /^(["'])(?:.*\1|[^"']*\1 +#.*)$/;
/** With CRLF the repair passes over an alias, and text after `|`, `>` or a list (frontmatter/repairs-crlf). */
const KEPT_WITH_CRLF = /^(?:\*[\w-]+(?:\s|$)|[|>] |\[.*[^\]]$)/;
/** `!src/**` passes as a tag with no value, and `!*.md` does not. */
const BAD_TAG = /^![^a-zA-Z0-9-]/;
/** What the library objects to and Claude Code reads: a value that starts with a comma, and braces after a tag. */
const FORGIVEN = /^(?:, Plain value cannot start|\{ Tags and anchors must be separated)/;

export function parseFrontmatter(text: string): Frontmatter | undefined {
  const opening = OPENING.exec(text)?.[0];
  // It ends at the next three dashes, even in mid-line (frontmatter/dashes-in-value).
  const closing = opening ? text.indexOf("---", opening.length) : -1;
  if (closing < 0) return undefined;
  const body = /\S|$/g;
  body.lastIndex = closing + 3;
  return { ...parseYaml(text.slice(0, closing)), start: 0, end: body.exec(text)?.index ?? text.length };
}

/** Takes the text with its opening dashes, so that offsets are the file's. */
const parseYaml = memoizeText(100_000, (text): Omit<Frontmatter, keyof Span> => {
  const yaml = { start: OPENING.exec(text)?.[0].length ?? 0, end: text.length };
  try {
    if (text.length > MAX_LENGTH)
      throw new LimitExceeded(`its frontmatter has more than ${grouped(MAX_LENGTH)} characters`);
    return { yaml, ...withHangGuard(text, () => parseOrRepair(text.replace("---", "   "))) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return { yaml, fields: new Map(), repaired: false, limit: error.message };
  }
});

function parseOrRepair(source: string): Pick<Frontmatter, "fields" | "repaired" | "error"> {
  const first = tryParsing(source, (span) => span);
  if (!first.error) return { repaired: false, ...first };
  const repairedSource = repair(source);
  const second = tryParsing(repairedSource, spansBack(repairedSource, source));
  return { repaired: !second.error, ...second };
}

function repair(source: string): string {
  const hasReturns = source.includes("\r\n");
  const staysAsItIs = (value: string) =>
    !MISLEADS_YAML.test(value) || QUOTED.test(value) || isFlowList(value) || (hasReturns && KEPT_WITH_CRLF.test(value));
  return source
    .replace(LEADING_TABS, (tabs) => "  ".repeat(tabs.length))
    .replace(TOP_LEVEL_VALUE, (line, key: string, value: string) =>
      staysAsItIs(value) ? line : key + JSON.stringify(value),
    );
}

const isFlowList = (value: string): boolean =>
  value.startsWith("[") && !tryParsing(`key: ${value}`, (span) => span).error;

/** A repair keeps each line, doubles its leading tabs, and moves only the end of its value. */
function spansBack(repaired: string, source: string): (span: Span) => Span {
  const [from, to] = [new LineIndex(repaired), new LineIndex(source)];
  const offsetBack = (offset: number) => {
    const { line, character } = from.positionAt(offset);
    const tabs = to.textOf(line).search(/[^\t]|$/);
    return to.offsetAt({ line, character: Math.max(0, character - tabs) });
  };
  return ({ start, end }) => ({ start: offsetBack(start), end: offsetBack(end) });
}

function tryParsing(source: string, locate: (span: Span) => Span): Pick<Frontmatter, "fields" | "error"> {
  if (nestsTooDeep(source)) throw new LimitExceeded(`its frontmatter nests more than ${MAX_NESTING} deep`);
  try {
    const yaml = parseDocument(source, { uniqueKeys: false, prettyErrors: false, logLevel: "silent" });
    const error = errorIn(yaml, source);
    return error ? { fields: new Map(), error: { ...error, ...locate(error) } } : { fields: fieldsOf(yaml, locate) };
  } catch (error) {
    if (error instanceof LimitExceeded) throw error;
    return { fields: new Map(), error: { start: 0, end: 3, message: errorMessage(error) } };
  }
}

/** Building the document is recursive, and a stack overflow in it can end the process. The library's first stage is not. */
function nestsTooDeep(source: string): boolean {
  // Each level takes one of these signs, and few texts have that many.
  if (source.split(/[[{:?-]/).length < MAX_NESTING / 2) return false;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_NESTING) return true;
  }
  return false;
}

function errorIn(yaml: Yaml, source: string): YamlError | undefined {
  const reported = yaml.errors.find(({ pos, message }) => !FORGIVEN.test(`${source.charAt(pos[0])} ${message}`));
  let error = reported && { start: reported.pos[0], end: reported.pos[1], message: reported.message };
  const anchors = new Set<string>();
  visit(yaml, (_key, node) => {
    if (!isNode(node)) return;
    if (node.anchor) anchors.add(node.anchor);
    // The library lets these two pass, where Claude Code's parser fails.
    if (isAlias(node) && !anchors.has(node.source)) {
      error ??= { ...spanOfNode(node), message: "A plain value cannot start with *" };
    }
    if (node.tag && BAD_TAG.test(node.tag)) {
      const start = source.lastIndexOf("!", spanOfNode(node).start);
      error ??= { start, end: start + node.tag.length, message: "A plain value cannot start with !" };
    }
  });
  const end = yaml.range?.[2] ?? source.length;
  if (source.slice(end).trim() !== "") error ??= { start: end, end: source.length, message: "Nothing may follow ..." };
  return error;
}

function fieldsOf(yaml: Yaml, locate: (span: Span) => Span): Map<string, Field> {
  let aliases = 0;
  visit(yaml, {
    Alias() {
      aliases++;
    },
  });
  if (aliases > MAX_ALIASES) throw new LimitExceeded(`its frontmatter has more than ${MAX_ALIASES} aliases`);

  const stringsOf = (node: unknown, visited = new Set<unknown>()): YamlString[] => {
    // An alias can lead back into the list that holds it.
    if (visited.size === visited.add(node).size) return [];
    if (isAlias(node)) return stringsOf(node.resolve(yaml), visited);
    if (isSeq(node)) return node.items.flatMap((item) => stringsOf(item, visited));
    return isScalar(node) && typeof node.value === "string" ? [{ ...locate(spanOfNode(node)), value: node.value }] : [];
  };
  const fields = new Map<string, Field>();
  for (const { key, value } of isMap(yaml.contents) ? yaml.contents.items : []) {
    if (!isScalar(key) || !isNode(value)) continue;
    // toJS comes first, since it refuses aliases that multiply.
    const data: unknown = value.toJS(yaml);
    fields.set(String(key.value), {
      key: locate(spanOfNode(key)),
      value: locate(spanOfNode(value)),
      data,
      strings: stringsOf(value),
    });
  }
  return fields;
}

const spanOfNode = (node: Node): Span => ({ start: node.range?.[0] ?? 0, end: node.range?.[1] ?? 0 });
