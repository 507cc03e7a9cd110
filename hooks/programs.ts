/** What the guard and the checks know about particular programs. Lists are separated by spaces. */

const table = (lists: Record<string, string>) =>
  new Map(Object.entries(lists).map(([name, list]) => [name, list.trim().split(/\s+/)]));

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

export interface RunnerOptions {
  /** Their value is a folder to run in. */
  readonly folderOptions?: string;
  /** Their value picks packages. */
  readonly packageOptions?: string;
  /** These take some other value. */
  readonly valueOptions?: string;
}

/** The options with a value, of the programs that run a project's tasks. */
export const RUNNER_OPTIONS = {
  npm: {
    folderOptions: "--prefix -C",
    packageOptions: "--workspace -w",
    valueOptions: "--loglevel --registry --script-shell --cache --userconfig --tag --omit --include",
  },
  pnpm: {
    folderOptions: "--dir -C --prefix",
    packageOptions: "--filter -F --filter-prod",
    valueOptions: "--reporter --loglevel --workspace-concurrency --resume-from",
  },
  yarn: { folderOptions: "--cwd", valueOptions: "--mutex --registry" },
  bun: {
    folderOptions: "--cwd",
    packageOptions: "--filter -F",
    valueOptions: "--env-file --preload -r --config -c --port",
  },
  deno: { folderOptions: "--cwd" },
  composer: { folderOptions: "-d --working-dir", valueOptions: "--timeout" },
  poe: { folderOptions: "-C --directory --root", valueOptions: "-e --executor" },
  make: {
    folderOptions: "-C --directory",
    valueOptions:
      "-f --file -I --include-dir -o --old-file --assume-old -W --what-if --new-file --assume-new -E --eval",
  },
  just: {
    folderOptions: "-d --working-directory",
    valueOptions:
      "-f --justfile --shell --color --dotenv-path --dotenv-filename -E --shell-arg --chooser --timestamp-format",
  },
  task: { folderOptions: "-d --dir", valueOptions: "-t --taskfile -o --output -C --concurrency -I --interval" },
  mise: { folderOptions: "-C --cd", valueOptions: "-E --env -j --jobs -t --tool -s --shell -o --output" },
  rake: { folderOptions: "-C --directory", valueOptions: "-f --rakefile -I -r -R" },
} satisfies Record<string, RunnerOptions>;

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

/** These group their subcommands with a colon, as in `credentials:edit`. */
export const WITH_NAMESPACES =
  "rails rake php artisan console mvn mvnw heroku firebase eas knex typeorm sequelize".split(" ");

/** These are also installed with a version in their name. */
export const VERSIONED =
  /^(python|pypy|pip|pytest|ruby|gem|bundle|php|perl|node|lua|gcc|g\+\+|clang[a-z+-]*?)-?\d[\d.]*$/;

/** These run the command that follows their options. `timeout` has a duration in between. */
export const WRAPPERS = [
  ...["sudo", "doas", "env", "command", "builtin", "exec", "time", "timeout", "nice", "nohup", "stdbuf", "xargs"],
  ...LAUNCHERS,
  ...["uvx", "bundle exec"],
  ...["uv run", "poetry run", "pipenv run"],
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
  python: "-W -X",
  gh: "-R --repo",
  npx: "-p --package",
  "uv run": "-p --python --with --project --directory --group --extra --package",
  git: "-C -c --git-dir --work-tree --namespace",
  "git commit": "-m -F -C -c -t --message --file --author --date",
  "git log": "-n -S -G --grep --author",
  "git merge": "-m -F -s -X --message",
  "git push": "-o --push-option --repo",
  "git checkout": "-b -B --orphan",
  "git switch": "-c -C --create --force-create --orphan",
  "git stash": "-m --message",
  "git tag": "-m -F --message",
  ...Object.fromEntries(
    Object.entries(RUNNER_OPTIONS).map(([name, options]) => [name, Object.values(options).join(" ")]),
  ),
});

const FORCE = "-f|--force";
const PACKAGES = `-g|--global -D|--save-dev|--dev -E|--save-exact|--exact ${FORCE}`;
const CONTAINERS = `${FORCE} -a|--all -v|--volumes|--volume -d|--detach`;
const COMPOSE = "-v|--volumes -d|--detach -f|--file";

/** Spellings of one option or subcommand, joined by `|`. One that stands for two options comes after both, joined by `+`. */
export const SYNONYMS = table({
  "git add": `-A|--all -u|--update -p|--patch -i|--interactive ${FORCE}`,
  "git branch": `-d|--delete -m|--move -d+-f|-D -m+-f|-M ${FORCE}`,
  "git checkout": `-p|--patch -t|--track ${FORCE}`,
  "git clean": `-n|--dry-run ${FORCE}`,
  "git commit": "-n|--no-verify -a|--all -m|--message -s|--signoff -S|--gpg-sign -F|--file -p|--patch -e|--edit",
  "git merge": "-s|--strategy -X|--strategy-option -m|--message",
  "git pull": `-r|--rebase ${FORCE}`,
  "git push": `-d|--delete -u|--set-upstream -n|--dry-run ${FORCE}`,
  "git rebase": "-i|--interactive -x|--exec -X|--strategy-option",
  "git restore": "-S|--staged -W|--worktree -s|--source -p|--patch",
  "git rm": FORCE,
  "git stash": "-u|--include-untracked -a|--all -k|--keep-index -p|--patch",
  "git switch": "-c|--create -C|--force-create -d|--detach -t|--track -f|--force|--discard-changes",
  "git tag": `-d|--delete -a|--annotate -s|--sign ${FORCE}`,
  "git worktree": FORCE,
  "gh pr": "create|new -d|--draft|--delete-branch -s|--squash -r|--rebase -m|--merge -a|--approve -B|--base",
  npm: `install|i|add uninstall|remove|rm|un test|t run|run-script update|up|upgrade --workspace|-w --prefix|-C ${PACKAGES}`,
  pnpm: `install|i remove|rm|uninstall update|up|upgrade -r|--recursive -w|--workspace-root --filter|-F --dir|-C ${PACKAGES}`,
  yarn: PACKAGES,
  bun: `install|i add|a remove|rm --filter|-F ${PACKAGES}`,
  rails: "server|s console|c generate|g destroy|d test|t runner|r",
  pip: "-U|--upgrade -e|--editable -r|--requirement -y|--yes",
  uv: "-U|--upgrade -e|--editable -r|--requirement",
  cargo: "build|b test|t run|r check|c -r|--release -p|--package -F|--features --workspace|--all",
  make: "-C|--directory -f|--file -j|--jobs -B|--always-make -k|--keep-going -i|--ignore-errors",
  pytest: "-x|--exitfirst -v|--verbose -q|--quiet -n|--numprocesses",
  jest: "-u|--updateSnapshot -i|--runInBand",
  vitest: "-u|--update -w|--watch",
  playwright: "-u|--update-snapshots",
  prettier: "-w|--write -c|--check",
  tsc: "-w|--watch -b|--build -p|--project",
  docker: CONTAINERS,
  podman: CONTAINERS,
  "docker compose": COMPOSE,
  "docker-compose": COMPOSE,
  kubectl: "-f|--filename -n|--namespace -A|--all-namespaces -k|--kustomize",
  curl: "-k|--insecure -X|--request -d|--data",
  rm: `-r|-R|--recursive ${FORCE}`,
  cp: `-r|-R|--recursive ${FORCE}`,
  mv: FORCE,
  chmod: "-R|--recursive",
  chown: "-R|--recursive",
  grep: "-r|-R|--recursive",
  sed: "-i|--in-place",
});
