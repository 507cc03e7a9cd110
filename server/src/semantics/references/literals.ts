/** Tells commands and paths from other code, by their shape. */

/** Named alone, these can only be programs. */
const PLAIN_PROGRAMS = "npm npx yarn pnpm bun bunx pip pip3 pipenv poetry conda sudo rm curl wget sed awk grep ssh scp";
/** These are also libraries or words, so it takes an argument to make them a command. */
const OTHER_PROGRAMS = `git gh node deno python python3 uv cargo go make just mvn gradle dotnet composer php bundle rails rake mix
  flutter dart swift docker docker-compose podman kubectl helm terraform pulumi aws gcloud az vercel netlify wrangler fly heroku
  firebase supabase prisma drizzle-kit alembic psql mysql redis-cli brew apt apt-get chmod chown kill pkill killall dd find cat
  tsc jest vitest pytest eslint prettier biome ruff black bazel nx turbo cdk sam serverless twine xcodebuild pod`;
/** By the name that prose gives them. */
const FORMATTERS = "prettier eslint biome ruff black isort gofmt goimports rustfmt clang-format stylelint rubocop";
const GIT_COMMANDS = "add commit push pull reset rebase merge stash checkout clean restore tag switch revert";
const TOOL_COMMANDS = "install i add publish update link apply destroy delete prune";

const listOf = (names: string) => names.split(/\s+/);
const anyOf = (names: string) => `(?:${listOf(names).join("|")})`;
const isPlainProgram = new Set(listOf(PLAIN_PROGRAMS));
const isOtherProgram = new Set(listOf(OTHER_PROGRAMS));

const FLAGS = String.raw`(?: --?[A-Za-z][\w-]*| \.(?= |$))*`;
const BARE_COMMAND = [
  `git ${anyOf(GIT_COMMANDS)}`,
  `${anyOf("npm yarn pnpm pip terraform kubectl cargo")} ${anyOf(TOOL_COMMANDS)}`,
  anyOf("npm yarn pnpm pip sudo rm"),
].join("|");
const BARE_PATH = String.raw`(?:[\w.-]{1,60}/){1,12}(?:[\w-]{1,60}\.\w{1,8}|(?![\w*]))|\.env(?:\.\w+)?|[\w-]{1,60}[.-]lock(?:\.\w+)?`;

/** A command or a path that is written without backticks. */
export const BARE_LITERAL = new RegExp(
  String.raw`(?<![\w./-])(?:${BARE_PATH}|(?:${BARE_COMMAND})\b${FLAGS}|--no-verify)(?![\w/-])`,
);

const COMMAND = /^(?:\.{0,2}\/)?[a-z][\w./-]*(?::[\w:-]+)?(?: [^(){}=]*(?:=\S*)?)?$/;
const PATH = /^[\p{L}\p{N}_.*/@~{},[\]-]+$/u;
const PATH_SIGN = /\/|\*\.\{|^\.\w|[\w*]\.[a-z]\w{0,9}$|^[A-Z][a-z]+file$|^node_modules$/;

/** Whether it could follow "run". */
export const couldBeCommand = (literal: string): boolean => COMMAND.test(literal);

/** Whether it is a command even after "use", which also comes before functions and libraries. */
export function isCommand(literal: string): boolean {
  const [program = "", argument] = literal.split(" ");
  return isPlainProgram.has(program) || (argument !== undefined && isOtherProgram.has(program));
}

export const isFormatter = (word: string): boolean => listOf(FORMATTERS).includes(word);

/** Whether it could follow "edit". */
export const couldBePath = (literal: string): boolean => PATH.test(literal);

/** Files and folders that are named like an extension. */
const DOT_NAME = /^\.(?:env|git\w*|claude|cursor|vscode|idea|husky|next|venv|ssh|aws|\w+rc)$/;

export const couldBeExtension = (literal: string): boolean =>
  /^(?:\.[a-z\d]{1,8}){1,2}$/.test(literal) && !DOT_NAME.test(literal.replace(/(?<=.)\..*/, ""));

export const isPath = (literal: string): boolean => couldBePath(literal) && PATH_SIGN.test(literal);
