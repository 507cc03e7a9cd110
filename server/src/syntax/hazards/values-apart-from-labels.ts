/** Finds the secrets that stand apart from their label: in YAML, in XML, in the columns of a table, or just near it. */
import { lazy } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { KEY_LABELS, PASSWORD_LABELS } from "./credential-shapes";
import { isRandom, spanOfGroup } from "./credentials";
import {
  isCode,
  isName,
  isScrambled,
  isScrambledPhrase,
  looksGenerated,
  looksLikeKey,
  standsIn,
} from "./value-spelling";

const PASSWORD = `(?:${PASSWORD_LABELS.join("|")})`;
const KEY = `(?:${KEY_LABELS.join("|")})`;

/** The value is all the lines that are indented further than the key. */
const YAML_ENTRY = lazy(
  () =>
    new RegExp(
      String.raw`^([ \t>]{0,80})(?:- )?["']?[\w.-]{0,60}?(?:(${PASSWORD})|${KEY})["']?:[ \t]{0,9}([|>][+-]?)?[ \t]{0,9}(?=((?:\r?\n\1[ \t].*){1,100}))`,
      "dgim",
    ),
);
const YAML_LINE = /^[ \t>]*["']?(.*[^\s"'])/dgm;
const YAML_COLLECTION = /^[-#]|:(?:\s|$)/;

/** Without its closing tag, `<password>` is a placeholder. */
const XML_ELEMENT = String.raw`<[\w:.-]{0,60}?(?:(${PASSWORD})|${KEY})(?: [^<>]{0,200})?>\s{0,80}(?:<!\[CDATA\[)?([^\s<][^<\r\n]{0,400}?)(?:\]\]>)?\s{0,80}</[\w:.-]{0,60}?(?:${PASSWORD}|${KEY})>`;
const XML_SETTING = String.raw`\b(?:key|name)="[\w:.-]{0,60}?(?:(${PASSWORD})|${KEY})"\s{1,80}value="([^"\r\n]{1,400})"`;
const YAML_SETTING = String.raw`\bname: ["']?[\w.-]{0,60}?(?:(${PASSWORD})|${KEY})["']?\s{1,80}value: ["']?([^\s"']{1,400})`;
const NAMED_VALUES = lazy(() => [XML_ELEMENT, XML_SETTING, YAML_SETTING].map((source) => new RegExp(source, "dgi")));

const LABEL = lazy(() => new RegExp(`${PASSWORD}|${KEY}`, "gi"));
/** How far after a label a word may start, and still be its value. */
const REACH = 60;
const MAX_WORD_LENGTH = 400;
const WORD = /[\w!#$%&+?@^~-]+/g;

const TABLE_RULE = /^[ \t>]*\|?[ \t]?:?-+:?[ \t]?\|[-:| \t]*$/;
const PASSWORD_HEADER = lazy(() => new RegExp(String.raw`${PASSWORD}s?(?: \(.*)?$`, "i"));
const KEY_HEADER = lazy(() => new RegExp(String.raw`${KEY}s?(?: \(.*)?$`, "i"));

export const valuesApartFromLabels = (text: string): Span[] => [
  ...yamlValues(text),
  ...namedValues(text),
  ...tableCells(text),
  ...generatedWordsNearLabels(text),
];

const isLiteral = (value: string): boolean => value.length >= 4 && !standsIn(value) && !isCode(value);

const fitsLabel = (value: string, passwordLabel: string | undefined): boolean =>
  passwordLabel !== undefined || looksLikeKey(value) || isScrambledPhrase(value);

function* yamlValues(text: string): Iterable<Span> {
  for (const match of text.matchAll(YAML_ENTRY())) {
    const [, , passwordLabel, blockSign, below = ""] = match;
    const offset = spanOfGroup(match, 4).start;
    const lines = [...below.matchAll(YAML_LINE)].map((line) => spanOfGroup(line, 1));
    for (const line of blockSign ? lines : lines.slice(0, 1)) {
      const value = textAt(below, line);
      const isQuoted = /["']/.test(below.charAt(line.start - 1));
      const isScalar = !YAML_COLLECTION.test(value) && (isQuoted || (!value.includes(" ") && !isName(value)));
      const isSecret = blockSign ? !value.startsWith("-----") : isScalar && fitsLabel(value, passwordLabel);
      if (isSecret && isLiteral(value)) yield { start: offset + line.start, end: offset + line.end };
    }
  }
}

function* namedValues(text: string): Iterable<Span> {
  for (const match of /<|value:/.test(text) ? NAMED_VALUES().flatMap((pattern) => [...text.matchAll(pattern)]) : []) {
    const [, passwordLabel, value = ""] = match;
    if (isLiteral(value) && !isName(value) && fitsLabel(value, passwordLabel)) yield spanOfGroup(match, 2);
  }
}

/** No list of the ways to word a label is ever whole, so a word that looks generated needs only to come soon after one. */
function* generatedWordsNearLabels(text: string): Iterable<Span> {
  for (const { 0: label, index: labelStart } of text.matchAll(LABEL())) {
    const from = labelStart + label.length;
    for (const { 0: word, index } of text.slice(from, from + REACH + MAX_WORD_LENGTH).matchAll(WORD)) {
      if (index > REACH) break;
      if (index > 0 && looksGenerated(word) && !standsIn(word))
        yield { start: from + index, end: from + index + word.length };
    }
  }
}

function* tableCells(text: string): Iterable<Span> {
  let headers: string[] = [];
  let previous = "";
  for (const { 0: line, index } of text.includes("|") ? text.matchAll(/^.*(?:\r\n)?/gm) : []) {
    if (!line.includes("|")) headers = [];
    else if (TABLE_RULE.test(line.trimEnd())) headers = cellsOf(previous).map((cell) => textAt(previous, cell));
    else if (headers.length > 0) {
      for (const [column, cell] of cellsOf(line).entries())
        if (isSecretUnder(headers[column] ?? "", textAt(line, cell)))
          yield { start: index + cell.start, end: index + cell.end };
    }
    previous = line;
  }
}

/** A column of tokens holds a design system's names more often than credentials. */
function isSecretUnder(header: string, value: string): boolean {
  if (!/^[!-~]+$/.test(value) || !isLiteral(value)) return false;
  if (PASSWORD_HEADER().test(header)) return !isName(value);
  return KEY_HEADER().test(header) && looksLikeKey(value) && (isRandom(value) || isScrambled(value));
}

/** The spans leave out padding, and the marks of code or emphasis. */
function cellsOf(row: string): Span[] {
  const opening = /^[ \t>]*\|?/.exec(row)?.[0].length ?? 0;
  let start = opening;
  return row
    .slice(opening)
    .split(/(?<!\\)\|/)
    .map((cell) => {
      const content = cell.trim().replace(/^(`|\*\*)(.+)\1.*/, "$2");
      const from = start + cell.indexOf(content);
      start += cell.length + 1;
      return { start: from, end: from + content.length };
    });
}
