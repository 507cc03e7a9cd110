/** Whether the start or the end of a turn needs a check. The launcher asks this, so it must import little. */
import { version } from "../../../../package.json";
import { dirname, isInside, join, resolve } from "../../base/paths";
import { DiskWorkspace } from "../../workspace/disk-workspace";
import { fromNative } from "../../workspace/platform";
import { repositoryOf } from "../../workspace/repository";
import { stampOf } from "../../workspace/stamp";
import type { Workspace } from "../../workspace/workspace";
import type { TurnCall } from "./hook-call";
import { hashOf, Session, type Baseline } from "./session";

export interface ChangedCheckout {
  readonly root: string;
  readonly stamp: string;
  /** At the end of a turn, what the check found at its start. */
  readonly baseline?: Baseline;
}

/** Without git, only one of these shows that a folder is a project. */
const SIGNS_OF_PROJECT = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude"];

/** Undefined if there is nothing to do, as when no file has changed since the hook last ran in this conversation. */
export async function changedCheckoutOf(
  call: TurnCall,
  disk: Workspace = new DiskWorkspace(),
): Promise<ChangedCheckout | undefined> {
  const isEnd = call.hook_event_name === "Stop";
  const state = new Session(disk.platform, call.session_id).state();
  if (isEnd && (call.stop_hook_active === true || !state?.baseline)) return undefined;
  // A turn may end in another checkout than it began in.
  const root = rootsOf(call, disk).find((candidate) => !isEnd || hashOf(candidate) === state?.root);
  const files = root === undefined ? undefined : await stampOf(disk, root);
  if (root === undefined || files === undefined) return undefined;
  const stamp = hashOf(`${version} ${files}`);
  return stamp === state?.stamp ? undefined : { root, stamp, baseline: isEnd ? state?.baseline : undefined };
}

/** The project in which Claude's shell stands, and then the one in which Claude Code was started. */
function rootsOf(call: TurnCall, disk: Workspace): string[] {
  const { os, env, home } = disk.platform;
  const real = (path: string) => disk.realPath(resolve(fromNative(os, process.cwd()), fromNative(os, path)));
  const [cwd, launch] = [real(call.cwd ?? "."), real(env.CLAUDE_PROJECT_DIR ?? call.cwd ?? ".")];
  const rootOf = (folder: string) => {
    const top = launch !== undefined && isInside(launch, folder) ? launch : folder;
    const isProject = SIGNS_OF_PROJECT.some((name) => disk.kindOf(join(top, name)));
    return repositoryOf(disk, folder)?.root ?? (isProject ? top : []);
  };
  return [cwd, launch]
    .flatMap((folder) => (folder === undefined ? [] : rootOf(folder)))
    .filter((root) => root !== real(home) && root !== dirname(root));
}
