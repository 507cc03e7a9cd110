/** Commands and paths that are written without backticks. */
import { PACKAGE_MANAGERS } from "../ecosystems";
import { tokensOf } from "./sentence";
import { CODE_SPAN, type Tokens } from "./tokens";

const GIT_COMMANDS = "add|commit|push|pull|reset|rebase|merge|stash|checkout|clean|restore|tag|switch|revert";
const TOOL_COMMANDS = "install|i|add|publish|update|link|apply|destroy|delete|prune";
const MANAGERS = [...PACKAGE_MANAGERS.keys()].join("|");
const SCRIPT = String.raw`(?:run [\w:-]*\w|test|build|lint|typecheck|check|dev|clippy|vet)`;
const COMMAND = `git (?:${GIT_COMMANDS})|(?:${MANAGERS}|cargo|make) ${SCRIPT}|(?:${MANAGERS}|terraform|kubectl|cargo) (?:${TOOL_COMMANDS})|${MANAGERS}|sudo|rm`;
const FLAGS = String.raw`(?: --?[A-Za-z][\w-]*| \.(?= |$))*`;
const PATH = String.raw`(?:(?:[\w.-]{1,60}|(?<=/)[([][\w.-]{1,60}[)\]])/){1,12}(?:[\w-]{1,60}\.\w{1,8}|(?![\w*]))|\.env(?:\.\w+)?|[\w-]{1,60}[.-]lock(?:\.\w+)?`;

const CODE_OR_BARE = new RegExp(
  String.raw`${CODE_SPAN}|\]\([^()]*\)|(?<![\w./-])(${PATH}|(?:${COMMAND})\b${FLAGS}|--no-verify)(?![\w/-])`,
  "g",
);

/** The tokens of a text, as if its commands and paths had their backticks. */
export const tokensWithLiterals = (text: string): Tokens =>
  tokensOf(text.replace(CODE_OR_BARE, (whole, bare?: string) => (bare ? `\`${bare}\` ` : whole)));

/** Whether it could follow "run". */
export const couldBeCommand = (code: string): boolean =>
  /^(?:\.{0,2}\/)?[a-z][\w./-]*(?::[\w:-]+)?(?: [^(){}=]*(?:=\S*)?)?$/.test(code);
