/** Tells source code from the other things that a sentence puts in backticks. */
import { isCommand } from "../../commands/programs";
import { constructsSpelled, LIBRARIES } from "../../ecosystems/constructs";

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
  if (isWellKnown(literal)) return true;
  const name = literal.replace(/\(.*/, "(");
  return SIGN_OF_CODE.test(literal) && !FILE_NAME.test(name) && !OTHER_NAME.test(literal) && !isCommand(literal);
}

export const isLibrary = (literal: string): boolean => LIBRARIES.has(literal) || /^@[\w-]+\/[\w*-]+$/.test(literal);

export const couldBeModule = (literal: string): boolean => MODULE.test(literal);

/** So many rules ban it that a mere "no" before it is a ban, and no description. */
export const isWellKnown = (literal: string): boolean => constructsSpelled(literal).length > 0 || isLibrary(literal);
