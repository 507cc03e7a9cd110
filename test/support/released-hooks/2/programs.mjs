// Written by Rulelens. What the guard knows about particular programs. Lists are separated by spaces.

/** @param {Record<string, string>} lists */
const table = (lists) => new Map(Object.entries(lists).map(([name, list]) => [name, list.split(" ")]));

/** These start a package's program, and a rule means the program whichever of them it names. */
export const LAUNCHERS = [
  "npx",
  "bunx",
  "bun x",
  "npm exec",
  "npm x",
  "pnpm exec",
  "pnpm dlx",
  "yarn exec",
  "yarn dlx",
];

/** These take any word but one of their own commands for a script, as after `run`, or else for a package's program. */
export const SCRIPT_RUNNERS = ["pnpm", "yarn", "bun"];
export const OWN_COMMANDS =
  `add audit config create deploy dlx exec init install link list outdated pack patch prune publish
  rebuild remove run unlink update upgrade version why x`.split(/\s+/);
/** The scripts that npm runs without `run`. */
export const NPM_SCRIPTS = ["test", "start", "stop", "restart"];

/** Each operand of these is a task of its own, so their order does not count. */
export const GOAL_RUNNERS = ["mvn", "mvnw", "gradle", "gradlew", "make", "just", "rake", "task"];

/** The second operand of these is a subcommand too. */
export const WITH_TWO_SUBCOMMANDS = [
  ...[
    "gh",
    "aws",
    "az",
    "gcloud",
    "prisma",
    "supabase",
    "wrangler",
    "docker compose",
    "docker system",
    "docker volume",
  ],
  ...["git stash", "git remote", "git worktree", "git submodule", "terraform state"],
];

/** These run the command that follows their options. `timeout` has a duration in between. */
export const WRAPPERS = [
  ...["sudo", "doas", "env", "command", "builtin", "exec", "time", "timeout", "nice", "nohup", "stdbuf", "xargs"],
  ...LAUNCHERS,
  ...["uvx", "bundle exec"],
  ...["uv run", "poetry run", "pipenv run", "python -m", "python3 -m"],
];

/** These run the text after `-c`, a script, or else their input. */
export const SHELLS = ["sh", "bash", "zsh", "dash", "ksh"];

/** To these, `-name` is one option and not four. */
export const WITH_WORD_OPTIONS = ["find", "go", "java", "terraform", "tofu", "xcodebuild"];

/** The options that take the next word as their value, by program or subcommand. */
export const VALUE_OPTIONS = table({
  sudo: "-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir",
  doas: "-u -C",
  env: "-u -C --unset --chdir",
  exec: "-a",
  time: "-f -o --format --output",
  timeout: "-k -s --kill-after --signal",
  nice: "-n --adjustment",
  stdbuf: "-i -o -e",
  xargs: "-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs",
  npx: "-p --package",
  "uv run": "-p --python --with --project --directory --group --extra --package",
  git: "-C -c --git-dir --work-tree --namespace",
  "git commit": "-m -F -C -c -t --message --file --author --date",
  "git log": "-n -S -G --grep --author",
  "git merge": "-m -F -s -X --message",
  "git push": "-o --push-option --repo",
  "git checkout": "-b -B",
  "git switch": "-c -C --create",
  make: "-C -f --directory --file",
  "git stash": "-m --message",
  "git tag": "-m -F --message",
  npm: "-C -w --prefix --workspace --registry --loglevel --tag --omit --include",
  pnpm: "-C -F --dir --filter",
  yarn: "--cwd",
});

/** Spellings of one option or subcommand, joined by `|`. */
export const SYNONYMS = table({
  "git add": "-A|--all -u|--update -f|--force -p|--patch -i|--interactive",
  "git branch": "-d|--delete -f|--force",
  "git checkout": "-f|--force",
  "git clean": "-f|--force",
  "git commit": "-n|--no-verify -a|--all -m|--message",
  "git push": "-f|--force -d|--delete -u|--set-upstream",
  "git rebase": "-i|--interactive",
  npm: "install|i|add uninstall|remove|rm test|t run|run-script -g|--global -f|--force",
  pnpm: "install|i remove|rm -g|--global",
  rm: "-r|-R|--recursive -f|--force",
});

// Revision 2
