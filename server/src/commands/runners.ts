/** The programs that run a project's tasks. The installed hooks need only their options. Lists are separated by spaces. */
import { RUNNER_OPTIONS, type RunnerOptions } from "../../../hooks/programs";

export interface Runner extends RunnerOptions {
  /** What its tasks are called. */
  readonly kind: string;
  /** The name of a task follows one of these, as in `deno task`. */
  readonly verbs?: string;
  /** Its commands beside `OWN_COMMANDS`. Any other word is a script or a package's program. */
  readonly builtIns?: string;
  /** With one of these options, the task need not be in the usual files. */
  readonly otherTables?: string;
}

const SHARED_BUILT_INS = "bin cache help i info licenses login logout owner patch-commit rm uninstall up whoami";

export const RUNNERS: Record<string, Runner> = {
  npm: { ...RUNNER_OPTIONS.npm, kind: "script", otherTables: "--if-present -g --global --workspaces --ws -ws" },
  pnpm: {
    ...RUNNER_OPTIONS.pnpm,
    kind: "script",
    builtIns: `${SHARED_BUILT_INS} access adduser approve-builds bugs c cat-file cat-index ci clean completion dedupe
      deprecate dist-tag docs doctor env fetch find-hash get home ignored-builds import install-test it la ll ln ls m multi
      patch-remove peers ping pkg prefix profile rb recursive repo root runtime sbom search self-update server set setup
      show star store team token un unpublish v view with`,
    otherTables: "--if-present -g --global -r --recursive",
  },
  yarn: {
    ...RUNNER_OPTIONS.yarn,
    kind: "script",
    builtIns: `${SHARED_BUILT_INS} autoclean check constraints dedupe env explain generate-lock-entry global import node
      npm plugin policies search set stage tag team unplug upgrade-interactive versions workspace workspaces`,
    otherTables: "--if-present",
  },
  bun: {
    ...RUNNER_OPTIONS.bun,
    kind: "script",
    builtIns: `${SHARED_BUILT_INS} a build c ci completions feedback pm repl test`,
    otherTables: "--if-present -e --eval -p --print",
  },
  deno: {
    ...RUNNER_OPTIONS.deno,
    kind: "Deno task",
    verbs: "task",
    otherTables: "-c --config --eval -r --recursive -f --filter",
  },
  composer: { ...RUNNER_OPTIONS.composer, kind: "Composer script", verbs: "run run-script", otherTables: "-l --list" },
  poe: { ...RUNNER_OPTIONS.poe, kind: "Poe task" },
  make: { ...RUNNER_OPTIONS.make, kind: "target", otherTables: "-f --file --makefile" },
  just: {
    ...RUNNER_OPTIONS.just,
    kind: "recipe",
    otherTables: "-f --justfile -g --global-justfile --set --evaluate --completions -c --command",
  },
  task: { ...RUNNER_OPTIONS.task, kind: "Task task", otherTables: "-t --taskfile -g --global" },
  mise: { ...RUNNER_OPTIONS.mise, kind: "mise task", verbs: "run r" },
  rake: { ...RUNNER_OPTIONS.rake, kind: "rake task", otherTables: "-f --rakefile -T --tasks -D -W" },
};
