/** The hook `keep-files` blocks edits to the files that exist, and lets new ones be. */
import { existsSync } from "node:fs";
import path from "node:path";
import { git } from "./git";
import { matchesAny } from "./globs";
import { editedFileOf, readList, tellClaude, type HookCall } from "./hook";
import { namesOf, projectAround, realPathOf } from "./project";

interface Kept {
  readonly paths: readonly string[];
  readonly reason?: string;
}

export function keepFiles(call: HookCall): void {
  const rules = readList<Kept>("keep-files", "rules", ({ paths }) => Array.isArray(paths));
  const file = editedFileOf(call);
  if (!file || !existsSync(file)) return;
  const names = namesOf(projectAround(file), file);
  const rule = rules.find(({ paths }) => names.some((name) => matchesAny(paths, name)));
  if (rule && !isUncommitted(realPathOf(file)))
    tellClaude(`A rule forbids changes to ${file}, so nothing was written. ${rule.reason ?? ""}`);
}

/** Claude may go on editing a file that it has just added. Git cannot tell that of an ignored file, nor without a commit. */
function isUncommitted(file: string): boolean {
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const isInHead = git(folder, "--literal-pathspecs", "ls-tree", "HEAD", "--", name) !== "";
  return !isInHead && git(folder, "check-ignore", "--", `./${name}`) === undefined;
}
