/** Reads a sentence that does nothing but state tool settings, and finds the settings that say the same. */
import { only, splitAt } from "../../base/collections";
import { derived } from "../../base/memo";
import type { ToolSetting } from "../../project/tool-settings";
import { has, is, segmentsOf, type Segment } from "../../prose/phrases";
import { NEGATIONS } from "../../prose/polarity";
import { sentenceOf, type Sentence } from "../../prose/sentence";
import type { Statement } from "../../syntax/statements";

/** One of the keys has the value. With `isDenied`, it has another. */
export interface StatedSetting {
  readonly values: Readonly<Record<string, RegExp | string>>;
  readonly isDenied: boolean;
}

/** What each topic says of the keys of each tool. */
const TOPICS = {
  strictness: { strict: "true" },
  singleQuote: { singleQuote: "true", quote_type: "single" },
  doubleQuote: { singleQuote: "false", quote_type: "double" },
  semicolon: { semi: "true" },
  trailingComma: { trailingComma: /^(?:all|es5)$/ },
  tab: { useTabs: "true", indent_style: "tab" },
  space: { useTabs: "false", indent_style: "space" },
  finalNewline: { insert_final_newline: "true" },
  trailingWhitespace: { trim_trailing_whitespace: "false" },
} as const;
const TOPIC_WORDS = Object.keys(TOPICS) as (keyof typeof TOPICS)[];
const MEASURES = ["indentation", "lineWidth", "lineCounts"] as const;
const TURNS = [...NEGATIONS, "without", "insteadOf", "settingOff"] as const;
const LISTS = [...TOPIC_WORDS, ...MEASURES, ...TURNS, "settingPadding", "padding", "and", "or"] as const;

type SettingToken = Segment<(typeof LISTS)[number]>;

const MAX_LENGTH = 200;
const MIN_LINE_WIDTH = 40;
const KEY = /^"?([a-z]+(?:[A-Z_][a-zA-Z]+)*)"?(?: *[:=] *["']?([\w-]+)["']?)?$/;
const CONFIG_FILE = /^(?:[tj]sconfig[\w.]*|\.prettierrc[\w.]*|prettier\.config\.\w+|\.editorconfig)$/;

/** Empty unless the claims are all that it says. */
export const statedSettingsOf = ({ text, tableHeader }: Statement): readonly StatedSetting[] =>
  text.length > MAX_LENGTH || tableHeader ? [] : claimsInSentence(sentenceOf(text.replace(/\butf-?8\b/i, "utf")));

const claimsInSentence = derived((sentence: Sentence): readonly StatedSetting[] => {
  const literals = sentence.tokens.flatMap(({ literal }) => literal ?? []);
  const namesValue = sentence.tokens.some(({ text }) => namedValue(text));
  if (literals.length === 0 && !namesValue && !has(sentence.tokens, ...TOPIC_WORDS, ...MEASURES)) return [];
  const tokens = segmentsOf(sentence.tokens, LISTS).filter(({ text }) => !CONFIG_FILE.test(text));
  const clauses = splitAt(tokens, (token) => is(token, "comma", "and", "or") || /^[;(]$/.test(token.text));
  const claims = clauses.map(claimsIn);
  const key = only(literals);
  const glossed = key !== undefined && isGloss(tokens, key) ? claimsIn([{ kinds: ["literal"], text: key }]) : undefined;
  if (glossed && claims.includes(undefined)) return glossed;
  return claims.includes(undefined) ? [] : claims.flatMap((own) => own ?? []);
});

/** Whether the words only spell out the key's name: "Unused locals are errors (`noUnusedLocals`)". */
function isGloss(tokens: readonly SettingToken[], key: string): boolean {
  const name = key.toLowerCase();
  const others = tokens.filter((token) => is(token, "other"));
  const isSpelled = others.length > 1 && others.every(({ text }) => name.includes(text.replace(/s$/, "")));
  return isSpelled && (name.startsWith("no") || !tokens.some((token) => is(token, ...TURNS)));
}

/** Undefined if the clause says anything else. */
function claimsIn(clause: readonly SettingToken[]): StatedSetting[] | undefined {
  const holds = (kind: (typeof LISTS)[number]) => clause.some((token) => is(token, kind));
  const turn = clause.findIndex((token) => is(token, ...TURNS));
  const topics = clause.filter((token) => is(token, ...TOPIC_WORDS, "literal"));
  const claims: StatedSetting[] = [];
  for (const [at, token] of clause.entries()) {
    // In "tabs instead of spaces" the turn denies what follows it. In "semicolons are off", all.
    const isDenied = turn >= 0 && (at > turn || topics.length === 1);
    const topic = TOPIC_WORDS.find((kind) => is(token, kind));
    let values: StatedSetting["values"] | undefined;
    if (topic) {
      const isUnit = topic === "space" && !isDenied && clause.some((other) => is(other, "number"));
      if (isUnit) continue;
      values = TOPICS[topic];
    } else if (is(token, "number")) {
      const amount = token.text;
      if (holds("space") || holds("indentation")) values = { tabWidth: amount, indent_size: amount };
      // "100 lines" limits a file or a function, and not a line.
      else if (holds("lineWidth") && !is(clause[at + 1], "lineCounts") && Number(amount) >= MIN_LINE_WIDTH)
        values = { printWidth: amount, max_line_length: amount };
      else return undefined;
      claims.push({ values, isDenied: false });
      continue;
    } else if (is(token, "literal")) {
      if (token.text === "true") continue;
      const [, key, value = "true"] = KEY.exec(token.text) ?? [];
      if (key === undefined) return undefined;
      values = { [key]: value.toLowerCase() };
    } else if (is(token, "other")) {
      values = namedValue(token.text);
      if (!values) return undefined;
    }
    if (values) claims.push({ values, isDenied });
  }
  return claims;
}

function namedValue(word: string): StatedSetting["values"] | undefined {
  if (word === "lf" || word === "crlf") return { endOfLine: word, end_of_line: word };
  if (/^es(?:20\d\d|next)$/.test(word)) return { target: word };
  return word === "utf" ? { charset: "utf-8" } : undefined;
}

/** A setting for each claim. Empty if one is not set, is set otherwise anywhere, or is set only for some files. */
export function settingsStating(claims: readonly StatedSetting[], settings: readonly ToolSetting[]): ToolSetting[] {
  const found = claims.map(({ values, isDenied }) => {
    const relevant = settings.filter(({ key }) => Object.hasOwn(values, key));
    const agrees = ({ key, value }: ToolSetting) => {
      const wanted = values[key];
      return (wanted instanceof RegExp ? wanted.test(value) : wanted === value) !== isDenied;
    };
    const general = relevant.filter(({ isPartial }) => !isPartial);
    return general.every(agrees) ? general[0] : undefined;
  });
  return found.includes(undefined) ? [] : found.flatMap((setting) => setting ?? []);
}
