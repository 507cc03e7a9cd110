/** A sentence as the reader of bans on code sees it: its words, with the code among them told apart. */
import { textAt } from "../base/span";
import { isCommand } from "../commands/programs";
import { constructSpelled, LIBRARIES } from "../ecosystems/constructs";
import type { ListName } from "./language";
import { tokensOf } from "./sentence";
import { CODE_SPAN, type Token } from "./tokens";
import type { Word } from "./words";

export interface Term {
  readonly word: Word;
  /** As it is written. Code has no backticks. */
  readonly text: string;
  readonly isCode: boolean;
  /** The lists that hold the whole of it. */
  readonly lists: readonly ListName[];
}

/** A cue of several words makes one term of them. */
const CUES: readonly ListName[] = ["codeVerbs", "codePadding", "shippedCode", "continuations"];

const CALL = /[A-Za-z_][\w.:]*!?\(\)/.source;
const CAMEL_CASE = /[a-z]{2,}(?:[A-Z][a-z]+)+/.source;
const NAMED = /console\.[a-z]+|process\.env|@ts-[a-z-]+|eslint-disable|!important|SELECT \\?\*|(?:print|panic|dbg)\w*!/
  .source;
/** These are words of prose too, so they are code only at the end of a short ban. */
const KEYWORD =
  /(?<=\b(?:[Nn][Oo]|[Uu]se|USE|[Aa]void) )(?:any|var|eval|unwrap|print)(?= types?\b| statements?\b| ?[,;.()—–-]|\*|$)/
    .source;
/** Some names of libraries are plain words far more often. */
const LIBRARY = `(?!requests|moment|underscore|anyhow|pickle|testify)(?:${[...LIBRARIES].join("|")})`;
const CODE_OR_BARE = new RegExp(
  String.raw`${CODE_SPAN}|\]\([^()]*\)|(?<![\w./-])(${CALL}|${NAMED}|${KEYWORD}|${CAMEL_CASE}|${LIBRARY}(?:/${LIBRARY})*)(?![\w-]|\.\w)`,
  "g",
);

export function termsOf(sentence: string): Term[] {
  const text = sentence.replace(CODE_OR_BARE, (whole, bare?: string) =>
    bare ? ` \`${bare.replace("\\", "").replaceAll("/", "` / `")}\` ` : whole,
  );
  const tokens = tokensOf(text);
  const terms: Term[] = [];
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at] as Token;
    const own = token.tags.filter(({ list }) => list === token.word?.list || CUES.includes(list));
    const length = Math.max(1, ...own.map((tag) => tag.length));
    const lists = token.tags.flatMap((tag) => (tag.length === length ? tag.list : []));
    const isWhole = !token.word?.list || lists.includes(token.word.list);
    const written = textAt(text, { start: token.start, end: tokens[at + length - 1]?.end ?? token.end });
    const word: Word | undefined = isWhole ? token.word : { role: "unknown", id: written };
    const isCode = token.kind === "code";
    if (word && isCode)
      terms.push({ word: { role: "literal", id: word.id }, text: token.literal ?? "", isCode, lists: [] });
    else if (word) terms.push({ word, text: written, isCode, lists });
    at += length;
  }
  return terms;
}

export const hasRole = (term: Term | undefined, ...roles: Word["role"][]): boolean =>
  term !== undefined && roles.includes(term.word.role);

export const isListed = (term: Term | undefined, ...lists: ListName[]): boolean =>
  term !== undefined && lists.some((list) => term.lists.includes(list));

/** A dot or a call, a decorator, a tag, a declaration of CSS, or a name that no word of prose is spelled like. */
const SIGN_OF_CODE =
  /\w\(|[\w*)](?:\.|::|->)[A-Za-z_*$]|^(['"])use \w+\1$|^\.[a-z]+[A-Z(]|^\.[A-Z]|\w::$|^[@<]\w|^#\[|\w[[<]|^[a-z-]+: ?[\w#]|^new |[a-z][A-Z]|\w_\w|^__\w|^[A-Z]+[a-z]+$/;
const FILE_NAME =
  /\.(?:md|mdx|json|jsonc|ya?ml|toml|txt|lock|env|sh|sql|css|html|[cm]?[jt]sx?|py|rs|go|rb|cs|java|php|com|org|io|dev)$|^\.env|\/|^[A-Z]\w*file$/;
/** Claude's own tools, a commit's trailers and types, a linter's rule, an option, and a line of the shell. */
const OTHER_NAME =
  /^(?:mcp__|Web(?:Fetch|Search)$|Todo(?:Write|Read)$|AskUserQuestion|(?:Enter|Exit)(?:PlanMode|Worktree)|(?:Bash|Task|Agent|Edit|Write|Read|Grep|Glob|Skill)\b|[\w-]+-[Bb]y\b|(?:feat|fix|chore|docs)\b|no[A-Z]\w+$|-|\$[({A-Z]|[A-Z_]+=)| --?[a-z]/;
const MODULE = /^(?:node:|[@~#]\/?)?[\w.*-]+(?:(?:\/|::)[\w.*-]*)*$/;

/** Whether code in a sentence can be something that a source file holds, as opposed to a command, a file or a value. */
export function isSourceCode(literal: string): boolean {
  if (constructSpelled(literal) || isLibrary(literal)) return true;
  const name = literal.replace(/\(.*/, "(");
  return SIGN_OF_CODE.test(literal) && !FILE_NAME.test(name) && !OTHER_NAME.test(literal) && !isCommand(literal);
}

export const isLibrary = (literal: string): boolean => LIBRARIES.has(literal) || /^@[\w-]+\/[\w*-]+$/.test(literal);

export const couldBeModule = (literal: string): boolean => MODULE.test(literal);
