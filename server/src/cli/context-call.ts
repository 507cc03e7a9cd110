/** What `context` and `why` share: their flags, and the launch that those describe. */
import { projectRootOf } from "../analysis";
import { lazy } from "../base/memo";
import { isInside, relative } from "../base/paths";
import { contextOf, type Context } from "../loading/context";
import { Loader } from "../loading/loader";
import { FileIndex } from "../project/file-index";
import type { Viewpoint } from "../semantics/load-status/load-status";
import { takeInventory } from "../snapshot/memory-files";
import { LAUNCH_FLAGS, UsageError, type Call, type Command } from "./command";

const WINDOWS = ["200k", "1m"] as const;

export const CONTEXT_FLAGS = {
  "add-dir": { takes: "DIR", repeats: true, help: "As Claude Code's own --add-dir" },
  window: { takes: WINDOWS, help: "The model's context window, which decides where files are cut (default 200k)" },
  "after-compact": { help: "Only what is sure to return after /compact" },
  ...LAUNCH_FLAGS,
} satisfies Command["flags"];

export function loaderFor(call: Call): Loader {
  const { launchDir = call.cwd, managedDir } = call.launch();
  for (const folder of call.all("add-dir")) call.existingFolder(folder);
  // Not their real paths: Claude Code follows a link into the project only if that link was added.
  const addDirs = call.all("add-dir").map((folder) => call.path(folder));
  return new Loader(call.workspace, { launchDir, managedDir, addDirs, window: call.choice("window", WINDOWS) });
}

export function contextFor(call: Call, loader: Loader, typedFiles: readonly string[]): Context {
  const folder = typedFiles.find((typed) => call.workspace.kindOf(call.path(typed)) === "folder");
  if (folder !== undefined) throw new UsageError(`${folder} is a folder. Name a file in it, which need not exist.`);
  const files = typedFiles.map((typed) => call.path(typed));
  return contextOf(loader, files, { afterCompact: call.has("after-compact") });
}

/** Lists the project, which only the files that do not load call for. */
export async function viewpointFor(call: Call, loader: Loader): Promise<Viewpoint> {
  const { workspace } = call;
  const { home } = workspace.platform;
  const root = projectRootOf(workspace, loader.folders.launchDir);
  const index = new FileIndex(await workspace.listProject(root));
  call.warnAbout(index.listing);
  const label = (path: string) => {
    if (isInside(root, path)) return call.shown(path);
    return isInside(home, path) ? `~/${relative(home, path)}` : path;
  };
  return { loader, root, index, label, inventory: lazy(() => takeInventory(loader, root, index)) };
}
