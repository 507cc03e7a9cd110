/** The user's global ignore file. It differs between machines, so it decides where text may go and never a finding. */
import { derived } from "../base/memo";
import { join, resolve } from "../base/paths";
import type { Snapshot } from "../snapshot/snapshot";
import { GitIgnore } from "../workspace/git-ignore";
import { OverlayWorkspace } from "../workspace/overlay-workspace";
import { fromNative } from "../workspace/platform";
import { commonGitFolderOf } from "../workspace/repository";
import { textOf } from "../workspace/workspace";

/** The key exists only under `[core]`. Its value is in quotes, or ends at a comment. */
const EXCLUDES_FILE = /^\s*(?:\[core\]\s*)?excludesfile[ \t]*=[ \t]*(?:"([^"\r\n]*)"|([^#;\r\n]*))/gim;

/** `core.excludesFile`, or git's default for it. */
export const globalExcludesFileOf = derived(({ workspace, root }: Snapshot): string => {
  const { os, home, env } = workspace.platform;
  const pathOf = (written: string) =>
    resolve(
      root,
      fromNative(os, written).replace(/^~(?=\/)/, () => home),
    );
  const folder = join(env.XDG_CONFIG_HOME ? pathOf(env.XDG_CONFIG_HOME) : join(home, ".config"), "git");
  const own = env.GIT_CONFIG_GLOBAL
    ? [pathOf(env.GIT_CONFIG_GLOBAL)]
    : [join(folder, "config"), join(home, ".gitconfig")];
  const configs = [...own, join(commonGitFolderOf(workspace, root), "config")];
  const last = configs.flatMap((file) => [...(textOf(workspace, file) ?? "").matchAll(EXCLUDES_FILE)]).at(-1);
  return last ? pathOf((last[1] ?? last[2] ?? "").trim().replaceAll("\\\\", "\\")) : join(folder, "ignore");
});

/** The project's ignore rules and the user's, which rank just below `info/exclude`. */
export const ignoreRulesHere = derived((snapshot: Snapshot): GitIgnore => {
  const { workspace, root, loader, project } = snapshot;
  const users = loader.folders.repository && textOf(workspace, globalExcludesFileOf(snapshot));
  if (!users) return project.gitIgnore;
  const exclude = join(commonGitFolderOf(workspace, root), "info/exclude");
  const both = `${users}\n${textOf(workspace, exclude) ?? ""}`;
  return new GitIgnore(new OverlayWorkspace(workspace, new Map([[exclude, both]])), root);
});
