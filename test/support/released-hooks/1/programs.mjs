// Written by Rulelens. What the guard knows about particular programs. Lists are separated by spaces.

/** @param {Record<string, string>} lists */
const table = (lists) => new Map(Object.entries(lists).map(([name, list]) => [name, list.split(" ")]));

/** These run the command that follows their options. `timeout` has a duration in between. */
export const WRAPPERS = [
  ...["sudo", "doas", "env", "command", "builtin", "exec", "time", "timeout", "nice", "nohup", "stdbuf", "xargs"],
  ...["npx", "bunx", "uvx", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bundle exec"],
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
  "git push": "-o --push-option",
  "git stash": "-m --message",
  "git tag": "-m -F --message",
  npm: "-C -w --prefix --workspace --registry --loglevel --tag",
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
