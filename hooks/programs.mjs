// Written by Rulelens. What the guard and the checks know about particular programs. Lists are separated by spaces.

/** @param {Record<string, string>} lists */
const table = (lists) => new Map(Object.entries(lists).map(([name, list]) => [name, list.trim().split(/\s+/)]));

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

/**
 * A program that runs a project's tasks.
 * @typedef {object} Runner
 * @property {string} kind What its tasks are called.
 * @property {string} [verbs] The name of a task follows one of these, as in `deno task`.
 * @property {string} [builtIns] Its commands beside `OWN_COMMANDS`. Any other word is a script or a package's program.
 * @property {string} [folderOptions] Their value is a folder to run in.
 * @property {string} [packageOptions] Their value picks packages.
 * @property {string} [valueOptions] These take some other value.
 * @property {string} [otherTables] With one of these options, the task need not be in the usual files.
 */

const SHARED_BUILT_INS = "bin cache help i info licenses login logout owner patch-commit rm uninstall up whoami";

/** @type {Record<string, Runner>} */
export const RUNNERS = {
  npm: {
    kind: "script",
    folderOptions: "--prefix -C",
    packageOptions: "--workspace -w",
    valueOptions: "--loglevel --registry --script-shell --cache --userconfig --tag --omit --include",
    otherTables: "--if-present -g --global --workspaces --ws -ws",
  },
  pnpm: {
    kind: "script",
    builtIns: `${SHARED_BUILT_INS} access adduser approve-builds bugs c cat-file cat-index ci clean completion dedupe
      deprecate dist-tag docs doctor env fetch find-hash get home ignored-builds import install-test it la ll ln ls m multi
      patch-remove peers ping pkg prefix profile rb recursive repo root runtime sbom search self-update server set setup
      show star store team token un unpublish v view with`,
    folderOptions: "--dir -C --prefix",
    packageOptions: "--filter -F --filter-prod",
    valueOptions: "--reporter --loglevel --workspace-concurrency --resume-from",
    otherTables: "--if-present -g --global -r --recursive",
  },
  yarn: {
    kind: "script",
    builtIns: `${SHARED_BUILT_INS} autoclean check constraints dedupe env explain generate-lock-entry global import node
      npm plugin policies search set stage tag team unplug upgrade-interactive versions workspace workspaces`,
    folderOptions: "--cwd",
    valueOptions: "--mutex --registry",
    otherTables: "--if-present",
  },
  bun: {
    kind: "script",
    builtIns: `${SHARED_BUILT_INS} a build c ci completions feedback pm repl test`,
    folderOptions: "--cwd",
    packageOptions: "--filter -F",
    valueOptions: "--env-file --preload -r --config -c --port",
    otherTables: "--if-present -e --eval -p --print",
  },
  deno: {
    kind: "Deno task",
    verbs: "task",
    folderOptions: "--cwd",
    otherTables: "-c --config --eval -r --recursive -f --filter",
  },
  composer: {
    kind: "Composer script",
    verbs: "run run-script",
    folderOptions: "-d --working-dir",
    valueOptions: "--timeout",
    otherTables: "-l --list",
  },
  poe: { kind: "Poe task", folderOptions: "-C --directory --root", valueOptions: "-e --executor" },
  make: {
    kind: "target",
    folderOptions: "-C --directory",
    valueOptions:
      "-f --file -I --include-dir -o --old-file --assume-old -W --what-if --new-file --assume-new -E --eval",
    otherTables: "-f --file --makefile",
  },
  just: {
    kind: "recipe",
    folderOptions: "-d --working-directory",
    valueOptions:
      "-f --justfile --shell --color --dotenv-path --dotenv-filename -E --shell-arg --chooser --timestamp-format",
    otherTables: "-f --justfile -g --global-justfile --set --evaluate --completions -c --command",
  },
  task: {
    kind: "Task task",
    folderOptions: "-d --dir",
    valueOptions: "-t --taskfile -o --output -C --concurrency -I --interval",
    otherTables: "-t --taskfile -g --global",
  },
  mise: {
    kind: "mise task",
    verbs: "run r",
    folderOptions: "-C --cd",
    valueOptions: "-E --env -j --jobs -t --tool -s --shell -o --output",
  },
  rake: {
    kind: "rake task",
    folderOptions: "-C --directory",
    valueOptions: "-f --rakefile -I -r -R",
    otherTables: "-f --rakefile -T --tasks -D -W",
  },
};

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
  "git stash": "-m --message",
  "git tag": "-m -F --message",
  ...Object.fromEntries(
    Object.entries(RUNNERS).map(([name, runner]) => [
      name,
      [runner.folderOptions, runner.packageOptions, runner.valueOptions].join(" "),
    ]),
  ),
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
