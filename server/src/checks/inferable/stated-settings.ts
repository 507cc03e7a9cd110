/** Reads a sentence that does nothing but state tool settings, and finds the settings that say the same. */
import { only } from "../../base/collections";
import { is, mask, splitAt, tokensOf, type Token } from "../../language/advice-tokens";
import { anyWords, words } from "../../language/advice-words";
import { byText } from "../../language/by-text";
import type { Statement } from "../../syntax/statements";
import type { ToolSetting } from "./tool-settings";

/** One of the keys has the value. With `isDenied`, it has another. */
export interface StatedSetting {
  readonly values: Readonly<Record<string, RegExp | string>>;
  readonly isDenied: boolean;
}

/** What each topic says of the keys of each tool. */
const TOPICS = {
  strictMode: { strict: "true" },
  singleQuotes: { singleQuote: "true", quote_type: "single" },
  doubleQuotes: { singleQuote: "false", quote_type: "double" },
  semicolons: { semi: "true" },
  trailingCommas: { trailingComma: /^(?:all|es5)$/ },
  tabs: { useTabs: "true", indent_style: "tab" },
  spaces: { useTabs: "false", indent_style: "space" },
  finalNewline: { insert_final_newline: "true" },
  trailingWhitespace: { trim_trailing_whitespace: "false" },
} as const;
const TOPIC_WORDS = Object.keys(TOPICS) as (keyof typeof TOPICS)[];
const MEASURE_WORDS = ["indentation", "lineWidth", "two", "four"] as const;
const CLAIM_WORDS = [...TOPIC_WORDS, ...MEASURE_WORDS, "settingOff", "settingFiller", "filler", "conjunction"] as const;

type SettingToken = Token<(typeof CLAIM_WORDS)[number]>;

const MAX_LENGTH = 200;
const MIN_LINE_WIDTH = 40;
/** Names that are the same in every language. */
const TECHNICAL = /\b(?:utf-?8|(?:cr)?lf|es(?:20\d\d|next))\b/i;
const KEY = /^"?([a-z]+(?:[A-Z_][a-zA-Z]+)*)"?(?: *[:=] *["']?([\w-]+)["']?)?$/;
/** How the keys of these tools start. It spares the work of reading each sentence that names a variable. */
const LIKELY_KEY =
  /`"?(?:strict|semi|target|module|charset|no[A-Z]|(?:exact|allow|use|isolated|verbatim|force|skip|es|single|trailing|print|tab|arrow|bracket|end|jsx)[A-Z]|(?:indent|end|insert|trim|max)_)/;
const CONFIG_FILE = /^(?:[tj]sconfig[\w.]*|\.prettierrc[\w.]*|prettier\.config\.\w+|\.editorconfig)$/;
const BARE_CONFIG_FILE = /tsconfig\.json|\.prettierrc(?:\.json)?|\.editorconfig/g;

const mentionsTopic = anyWords([...TOPIC_WORDS, "indentation", "lineWidth"]);

/** A cheap test. */
const mayHoldClaims = (text: string): boolean =>
  LIKELY_KEY.test(text) || TECHNICAL.test(text) || mentionsTopic.foundIn(text.replaceAll("*", ""));

/** Empty unless the claims are all that it says. */
export const statedSettingsOf = ({ text, tableHeader }: Statement): readonly StatedSetting[] =>
  text.length > MAX_LENGTH || tableHeader ? [] : claimsInSentence(text);

const claimsInSentence = byText((sentence): readonly StatedSetting[] => {
  if (!mayHoldClaims(sentence)) return [];
  const { prose, literals } = mask(sentence);
  const plain = prose.replace(BARE_CONFIG_FILE, " ").replace(/\butf-?8\b/, "utf");
  const tokens = tokensOf({ prose: plain, literals }, CLAIM_WORDS);
  const clauses = splitAt(tokens, (token) => is(token, "comma", "conjunction") || /^[;(]$/.test(token.text));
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
  return isSpelled && (name.startsWith("no") || !tokens.some((token) => is(token, "settingOff")));
}

/** Undefined if the clause says anything else. */
function claimsIn(clause: readonly SettingToken[]): StatedSetting[] | undefined {
  const has = (kind: (typeof CLAIM_WORDS)[number]) => clause.some((token) => is(token, kind));
  const turn = clause.findIndex((token) => is(token, "settingOff"));
  const topics = clause.filter((token) => is(token, ...TOPIC_WORDS, "literal"));
  const claims: StatedSetting[] = [];
  for (const [at, token] of clause.entries()) {
    // In "tabs instead of spaces" the turn denies what follows it. In "semicolons are off", all.
    const isDenied = turn >= 0 && (at > turn || topics.length === 1);
    const topic = TOPIC_WORDS.find((kind) => is(token, kind));
    const amount = is(token, "two") ? "2" : is(token, "four") ? "4" : is(token, "number") ? token.text : undefined;
    let values: StatedSetting["values"] | undefined;
    if (topic) {
      const isUnit = topic === "spaces" && !isDenied && clause.some((other) => is(other, "number", "two", "four"));
      if (isUnit) continue;
      values = TOPICS[topic];
    } else if (amount !== undefined) {
      if (has("spaces") || has("indentation")) values = { tabWidth: amount, indent_size: amount };
      else if (has("lineWidth") && !countsLines(clause[at + 1]) && Number(amount) >= MIN_LINE_WIDTH)
        values = { printWidth: amount, max_line_length: amount };
      else return undefined;
      claims.push({ values, isDenied: false });
      continue;
    } else if (is(token, "literal")) {
      if (CONFIG_FILE.test(token.text) || token.text === "true") continue;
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

/** "100 lines" limits a file or a function, and not a line. */
const countsLines = (unit?: SettingToken): boolean => unit !== undefined && words("lines").foundIn(unit.text);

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
