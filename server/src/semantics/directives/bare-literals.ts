/** Commands and paths that are written without backticks. */
import { PACKAGE_MANAGERS } from "../../ecosystems";

const GIT_COMMANDS = "add|commit|push|pull|reset|rebase|merge|stash|checkout|clean|restore|tag|switch|revert";
const TOOL_COMMANDS = "install|i|add|publish|update|link|apply|destroy|delete|prune";
const MANAGERS = [...PACKAGE_MANAGERS.keys()].join("|");
const COMMAND = `git (?:${GIT_COMMANDS})|(?:${MANAGERS}|terraform|kubectl|cargo) (?:${TOOL_COMMANDS})|${MANAGERS}|sudo|rm`;
const FLAGS = String.raw`(?: --?[A-Za-z][\w-]*| \.(?= |$))*`;
const PATH = String.raw`(?:[\w.-]{1,60}/){1,12}(?:[\w-]{1,60}\.\w{1,8}|(?![\w*]))|\.env(?:\.\w+)?|[\w-]{1,60}[.-]lock(?:\.\w+)?`;

export const BARE_LITERAL = new RegExp(
  String.raw`(?<![\w./-])(?:${PATH}|(?:${COMMAND})\b${FLAGS}|--no-verify)(?![\w/-])`,
);

/** Whether it could follow "run". */
export const couldBeCommand = (code: string): boolean =>
  /^(?:\.{0,2}\/)?[a-z][\w./-]*(?::[\w:-]+)?(?: [^(){}=]*(?:=\S*)?)?$/.test(code);
