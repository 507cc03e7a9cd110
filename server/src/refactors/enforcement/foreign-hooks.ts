/** What hooks that we did not write seem to do. Nothing is run, so all that counts is what their text names. */
import { runs } from "../../../../hooks/commands";
import { commandsIn } from "../../../../hooks/shell";
import { derived, memoize } from "../../base/memo";
import { isInside, join } from "../../base/paths";
import { pathFrom } from "../../loading/import-target";
import { acceptedValueAt } from "../../loading/settings-file";
import type { Snapshot } from "../../snapshot/snapshot";
import { commonGitFolderOf } from "../../workspace/repository";
import { textOf } from "../../workspace/workspace";
import { handlersIn } from "../settings/handlers";

export interface ForeignHook {
  /** The words of each line of its command and its scripts, but for comments. */
  readonly lines: readonly (readonly string[])[];
  readonly canBlock: boolean;
  /** The lines that a shell runs, and those of other languages that start a process. */
  readonly shellLines: readonly string[];
  readonly spawningLines: readonly string[];
}

export type GitHook = "pre-commit" | "pre-push";

const WORD_SEPARATORS = /\\[a-z]|[^\p{L}\p{N}_-]+/u;
const OUR_SCRIPTS = /hooks[\\/]rulelens(?:\.local)?[\\/]/;
const COMMENT = /^\s*(?:#|\/\/|\/?\*)/;
/** The ways in which a hook refuses a call. */
const BLOCKING = /\b(?:exit|return)\W{1,3}2\b|["'](?:deny|block|ask)\\?["']/i;
const OTHER_LANGUAGE = /\.(?:py|[cm]?[jt]s|rb|php)$/;
const SPAWNING = /\b(?:subprocess|Popen|system|run|exec\w*|spawn\w*)\s*[.(]/;
const GIT_HOOK_FILES = /^(?:\.husky\/|\.githooks\/|\.?(?:pre-commit-config|lefthook|prek)\.)/;
const PRE_COMMIT_CONFIGS = [".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml"];
const LEFTHOOK_CONFIGS = ["lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml"];

export const wordsOf = (text: string): string[] => text.toLowerCase().split(WORD_SEPARATORS).filter(Boolean);

export const foreignHooksFor = (event: string, tool: string, snapshot: Snapshot): ForeignHook[] =>
  hooksOf(snapshot)(event).filter(({ matcher }) => /^(?:\.?\*)?$/.test(matcher) || matcher.includes(tool));

/** Whether one line has all the words of a command or a path. */
export const spells = ({ lines }: ForeignHook, subject: string): boolean =>
  lines.some((line) => wordsOf(subject).every((word) => line.includes(word)));

/** A reminder to run a command has its words too. */
export const starts = ({ shellLines, spawningLines }: ForeignHook, command: string): boolean =>
  shellLines.some((line) => runs(line, command)) ||
  spawningLines.some((line) => wordsOf(command).every((word) => wordsOf(line).includes(word)));

/** Whether it has them anywhere. */
export const mentions = ({ lines }: ForeignHook, subject: string): boolean =>
  wordsOf(subject).every((word) => lines.some((line) => line.includes(word)));

const hooksOf = derived((snapshot: Snapshot) =>
  memoize((event: string) =>
    snapshot.loader.settings.files
      .flatMap((file) => handlersIn(acceptedValueAt(file, []), event))
      .filter(({ line }) => !OUR_SCRIPTS.test(line))
      .map(({ matcher, line }) => {
        const scripts = scriptsOf(line, snapshot);
        const linesOf = (paths: readonly string[]) =>
          paths.flatMap((path) => codeLinesOf(textOf(snapshot.workspace, path) ?? ""));
        const shellLines = [...codeLinesOf(line), ...linesOf(scripts.filter((path) => !OTHER_LANGUAGE.test(path)))];
        const otherLines = linesOf(scripts.filter((path) => OTHER_LANGUAGE.test(path)));
        const lines = [...shellLines, ...otherLines];
        return {
          matcher,
          lines: lines.map(wordsOf),
          canBlock: lines.some((one) => BLOCKING.test(one)),
          shellLines,
          spawningLines: otherLines.filter((one) => SPAWNING.test(one)),
        };
      }),
  ),
);

const codeLinesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => !COMMENT.test(line));

function scriptsOf(line: string, { workspace, loader, root }: Snapshot): string[] {
  const { launchDir, personal } = loader.folders;
  return commandsIn(line.replace(/\$\{?CLAUDE_PROJECT_DIR\}?/g, "."))
    .flatMap(({ words }) => words.filter((word) => /[./]/.test(word)))
    .map((word) => pathFrom(workspace.platform, launchDir, word))
    .filter((path) => isInside(root, path) || (personal && isInside(personal.configDir, path)));
}

export const hasGitHooks = derived(({ index }: Snapshot): boolean =>
  index.files.some((path) => GIT_HOOK_FILES.test(path)),
);

/** Whether the project's own files have git's hook run the command, and this clone has installed it. */
export function isRunByGit(command: string, hook: GitHook, { workspace, root }: Snapshot): boolean {
  const gitFolder = commonGitFolderOf(workspace, root);
  const chosen = /^\s*hooksPath\s*=\s*"?([^"\r\n]*)/im.exec(textOf(workspace, join(gitFolder, "config")) ?? "")?.[1];
  const folder = chosen === undefined ? join(gitFolder, "hooks") : pathFrom(workspace.platform, root, chosen.trim());
  if (!workspace.kindOf(join(folder, hook))) return false;
  const textsOf = (names: readonly string[]) => names.flatMap((name) => textOf(workspace, join(root, name)) ?? []);
  const configs = hook === "pre-commit" ? textsOf(PRE_COMMIT_CONFIGS) : [];
  if (configs.length > 0 && ["pre-commit", "prek"].some((program) => runs(command, program))) return true;
  const sections = textsOf(LEFTHOOK_CONFIGS).flatMap((text) =>
    text.split(/^(?=\S)/m).filter((part) => part.startsWith(`${hook}:`)),
  );
  const configured = [...configs, ...sections]
    .flatMap(codeLinesOf)
    .flatMap((line) => /\b(?:entry|run): *["']?(.*?)["']?$/.exec(line)?.[1] ?? []);
  const scripted = textsOf([`.husky/${hook}`, `.githooks/${hook}`]).flatMap(codeLinesOf);
  return [...configured, ...scripted].some((line) => runs(line, command));
}
