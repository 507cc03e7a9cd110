/** Tells source code from the other things that a sentence puts in backticks. */
import { isCommand, isProgram } from "../../commands/programs";
import { constructsSpelled, LIBRARIES } from "../../ecosystems/constructs";

/** A dot or a call, a decorator, a tag, a declaration of CSS, a keyword argument, or a name that no word of prose is spelled like. */
const SIGN_OF_CODE =
  /\w\(|[\w*)](?:\.|::|->)[A-Za-z_*$]|^(['"])use \w+\1$|^\.[a-z]+[A-Z(]|^\.[A-Z]|\w::$|^[@<]\w|^#\[|\w[[<]|^[a-z-]+: ?[\w#]|\w=(?:True|False|None)$|^new |[a-z][A-Z]|\w_\w|^__\w|^[A-Z]+[a-z]+$/;
const FILE_NAME =
  /\.(?:md|mdx|json|jsonc|ya?ml|toml|txt|lock|env|sh|sql|css|html|[cm]?[jt]sx?|py|rs|go|rb|cs|java|php|com|org|io|dev)$|^\.env|\/|^[A-Z]\w*file$/;
/** Claude's own tools, a commit's trailers and types, a linter's rule, an option, a line of the shell, a package's version, and a key that awaits its value. */
const OTHER_NAME =
  /^(?:mcp__|Web(?:Fetch|Search)$|Todo(?:Write|Read)$|AskUserQuestion|(?:Enter|Exit)(?:PlanMode|Worktree)|(?:Bash|Task|Agent|Edit|Write|Read|Grep|Glob|Skill)\b|[\w-]+-[Bb]y\b|(?:feat|fix|chore|docs)\b|no[A-Z]\w+$|-|\$[({A-Z]|[A-Z_]+=|@(?:latest|next|canary|beta|v?\d[\w.]*)$|[a-z_]+=$)| --?[a-z]/;
/** A class of Tailwind or the like. Its value tells it from a package or a branch that starts with the same word. */
const UTILITY_CLASS =
  /^(?:[a-z]+:)*(?:bg|text|border|ring|shadow|rounded|font|gap|space-[xy]|[pm][xytrbl]?|[whz])-(?:(?:[a-z]+-)?(?:\d+|\*)|\d?x[sl]|sm|md|lg|white|black)$/;
const MODULE = /^(?:node:|[@~#]\/?)?[\w.*-]+(?:(?:\/|::)[\w.*-]*)*$/;

/** Whether code in a sentence can be something that a source file holds, as opposed to a command, a file or a value. */
export function isSourceCode(literal: string): boolean {
  if (isWellKnown(literal) || UTILITY_CLASS.test(literal)) return true;
  return SIGN_OF_CODE.test(literal) && !isSomethingElse(literal);
}

/** A plain name, such as `object`, is code only where the other items of its list are. */
export const isPlainName = (literal: string): boolean =>
  /^[A-Za-z_]\w+\*?$/.test(literal) && !isSomethingElse(literal) && !isProgram(literal);

const isSomethingElse = (literal: string): boolean =>
  FILE_NAME.test(literal.replace(/\(.*/, "(")) || OTHER_NAME.test(literal) || isCommand(literal);

export const isLibrary = (literal: string): boolean => LIBRARIES.has(literal) || /^@[\w-]+\/[\w*-]+$/.test(literal);

export const couldBeModule = (literal: string): boolean => MODULE.test(literal);

/** So many rules ban it that a mere "no" before it is a ban, and no description. */
export const isWellKnown = (literal: string): boolean => constructsSpelled(literal).length > 0 || isLibrary(literal);
