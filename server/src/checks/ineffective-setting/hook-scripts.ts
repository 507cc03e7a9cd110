/** The scripts that a hook's command runs, where that can be told without running a shell. */
import { commandsIn } from "../../../../hooks/shell";
import { extname, join } from "../../base/paths";

/** A command that tests for its script, or changes folder, knows better than we do. */
const GUARDED = /\|\||(?:^|[;&|({!\n]) *(?:\[\[?|test|if|cd|pushd|command|which)\s/;
const INTO_PROJECT = /^cd +"?\$\{?CLAUDE_PROJECT_DIR\}?"? *(?:&&|;)/;
const RUNNER =
  /^(?:\w+=.*|(?:.*\/)?(?:env|exec|node|bun|deno|tsx|ts-node|npx|bunx|uv|run|python[\d.]*|ruby|perl|php|(?:ba|z)?sh|pwsh|powershell)(?:\.exe)?|-(?:[uxf]|y|File|NoProfile)|--(?:script|yes|quiet|no-warnings))$/;
const PROJECT_VARIABLE = /^\$CLAUDE_PROJECT_DIR\//;
const HOME = /^(?:~|\$HOME)\//;

/** `project` is undefined for the user's own hooks, which run in every project. */
export function scriptsOf(written: string, project: string | undefined, home: string): string[] {
  const command = written.replace(INTO_PROJECT, "").replace(/\$\{(\w+)(?::-[^}]*)?\}/g, "$$$1");
  // A backslash may be a separator of Windows, where another shell reads the command.
  if (GUARDED.test(command) || /\\(?! )/.test(command)) return [];
  return commandsIn(command).flatMap(({ words }) => scriptOf(words, project, home) ?? []);
}

function scriptOf(words: readonly string[], project: string | undefined, home: string): string | undefined {
  const word = words.find((candidate) => !RUNNER.test(candidate));
  if (word === undefined) return undefined;
  const rest = word.replace(PROJECT_VARIABLE, "").replace(HOME, "");
  if (/[$*`<>|&(){}%\\:]|^[-/@]|(?:^|\/)(?:node_modules|\.?venv|vendor)\//.test(rest)) return undefined;
  if (HOME.test(word)) return join(home, rest);
  const isPath = rest !== word || word.startsWith(".") || (word.includes("/") && extname(word) !== "");
  return isPath && word.includes("/") && project !== undefined ? join(project, rest) : undefined;
}
