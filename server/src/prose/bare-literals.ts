/** Commands and paths that are written without backticks. */
import { allMatches } from "../base/matches";
import { overlaps, textAt, type Span } from "../base/span";
import { isProgram } from "../commands/programs";
import { PACKAGE_MANAGERS } from "../ecosystems";
import { tokensOf } from "./sentence";
import { CODE_SPAN, QUOTED, type Tokens } from "./tokens";

const GIT_COMMANDS = "add|commit|push|pull|reset|rebase|merge|stash|checkout|clean|restore|tag|switch|revert";
const TOOL_COMMANDS = "install|i|add|publish|update|link|apply|destroy|delete|prune";
const MANAGERS = [...PACKAGE_MANAGERS.keys()].join("|");
const SCRIPT = String.raw`(?:run [\w:-]*\w|test|build|lint|typecheck|check|dev|clippy|vet)`;
const COMMAND = `git (?:${GIT_COMMANDS})|(?:${MANAGERS}|cargo|make) ${SCRIPT}|(?:${MANAGERS}|terraform|kubectl|cargo) (?:${TOOL_COMMANDS})|${MANAGERS}|sudo|rm`;
const FLAGS = String.raw`(?: --?[A-Za-z][\w-]*| \.(?= |$))*`;
const PATH = String.raw`(?:(?:[\w.-]{1,60}|(?<=/)[([][\w.-]{1,60}[)\]])/){1,12}(?:[\w-]{1,60}\.\w{1,8}|(?![\w*]))|\.env(?:\.\w+)?|[\w-]{1,60}[.-]lock(?:\.\w+)?`;

/** Each of these is one token already. */
const MARKED = `${CODE_SPAN}|${QUOTED}`;

const CODE_OR_BARE = new RegExp(
  String.raw`${MARKED}|\]\([^()]*\)|(?<![\w./-])(${PATH}|(?:${COMMAND})\b${FLAGS}|--no-verify)(?![\w/-])`,
  "g",
);

/** The word after "run", which may name a tool: "run Prettier". */
const AFTER_RUN = new RegExp(
  String.raw`${MARKED}|(?<=(?:\b(?:run|running|use|rode|rodar|execute) (?:o )?|[运执]行 ?)\**)([a-z][a-z-]*[a-z])(?![\w/]|\.\w)`,
  "gi",
);

/** The tokens of a text, as if its commands and paths had their backticks. Their spans are in the text as it is. */
export const tokensWithLiterals = (text: string): Tokens => tokensMarking(text, bareLiteralsIn(text));

/** The slash of "commit/push", which would make one token of both words. */
const PAIRING_SLASH = new RegExp(String.raw`${MARKED}|(?<=\s[a-z]+)(/)(?=[a-z]+(?:[\s,:)]|\.?$))`, "gi");

/** Takes a tool's bare name for a command too, where it is said to be run. */
export function tokensWithTools(written: string): Tokens {
  const text = written.replace(PAIRING_SLASH, (whole, slash?: string) => (slash ? "&" : whole));
  const literals = bareLiteralsIn(text);
  const tools = spansOf(AFTER_RUN, text).filter(
    (span) => isProgram(textAt(text, span).toLowerCase()) && !literals.some((other) => overlaps(other, span)),
  );
  return tokensMarking(
    text,
    [...literals, ...tools].sort((a, b) => a.start - b.start),
  );
}

const bareLiteralsIn = (text: string): Span[] => spansOf(CODE_OR_BARE, text);

/** Whether it would be read as a command or a path even without any marks. */
export const opensWithLiteral = (text: string): boolean => bareLiteralsIn(text)[0]?.start === 0;

const spansOf = (pattern: RegExp, text: string): Span[] =>
  allMatches(pattern, text).flatMap(({ 1: bare, index }) => (bare ? { start: index, end: index + bare.length } : []));

function tokensMarking(text: string, spans: readonly Span[]): Tokens {
  if (spans.length === 0) return tokensOf(text);
  const cuts = spans.flatMap(({ start, end }) => [start, end]);
  const marked = [0, ...cuts].map((from, at) => text.slice(from, cuts[at])).join("` ");
  const unmarked = (offset: number) => offset - 2 * cuts.filter((cut, at) => cut + 2 * at < offset).length;
  return tokensOf(marked).map((token) => ({
    ...token,
    start: unmarked(token.start),
    end: unmarked(token.end),
  }));
}

/** Whether it could follow "run". A skill, such as `/review`, is nothing that a shell runs. */
export const couldBeCommand = (code: string): boolean =>
  /^(?:\.{0,2}\/)?[a-z][\w./-]*(?::[\w:-]+)?(?: [^(){}=]*(?:=\S*)?)?$/.test(code) && !/^\/[\w:-]+(?: |$)/.test(code);

/** Whether it is a command with no verb to say so, as an item of a list is. */
export function isPlainlyCommand(code: string): boolean {
  const line = code.replace(/^(?:cd \S+ && |[A-Z_]+=\S* )+/, "");
  const [program = ""] = line.split(" ");
  return isProgram(program) || isScript(program) || (couldBeCommand(line) && / --?[a-z]/i.test(line));
}

/** `reset --hard` is written for `git reset --hard`. */
export const isGitSubcommand = (code: string): boolean => GIT_SUBCOMMAND.test(code);

const GIT_SUBCOMMAND = new RegExp(`^(?:${GIT_COMMANDS}|branch) [-.]`);

const isScript = (path: string): boolean => /^\.\/[\w/-]+$|(?:^|\/)bin\/[\w-]+$|^[\w./-]+\.(?:sh|ps1)$/.test(path);
