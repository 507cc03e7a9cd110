/** What Rulelens says that Claude Code loads for a case, worked out on the in-memory workspace. */
import { basename, join } from "../../server/src/base/paths";
import { compact } from "../../server/src/loading/compaction";
import { contextOf } from "../../server/src/loading/context";
import { entryTextOf } from "../../server/src/loading/entry-text";
import { Loader } from "../../server/src/loading/loader";
import { promptOf } from "../../server/src/semantics/prompt";
import { MemoryWorkspace } from "../support/memory-workspace";
import { bytesOf, environmentOf, fill, recordOf, unfill } from "./cases.mjs";

/** As long as the recorder's scratch roots, so that sizes agree. */
export const ROOT = "/tmp/w000000";

export const at = (path) => join(ROOT, fill(path, ROOT));

export function loaderOf(testCase) {
  const { cwd = "repo", addDirs = [], window = "1m" } = testCase;
  const env = environmentOf(testCase, ROOT);
  const platform = { os: "linux", home: env.HOME ?? at("home"), env };
  const workspace = new MemoryWorkspace(platform, treeOf(testCase));
  return new Loader(workspace, { launchDir: at(cwd), managedDir: at("managed"), addDirs: addDirs.map(at), window });
}

export function predict(testCase) {
  const [loader, files] = [loaderOf(testCase), (testCase.read ?? []).map(at)];
  const { workspace } = loader;
  const context = contextOf(loader, files);
  const { onDemand, compacted } = compact(context, loader, workspace);
  const returning = [
    ...onDemand.flatMap(({ entries }) => entries),
    ...compacted.flatMap(({ entry, cause }) => (testCase.memoryIsNewest && cause === "number" ? entry : [])),
  ];
  const record = (entry) => {
    const { sent } = entryTextOf(workspace, entry);
    return recordOf(
      { path: entry.path, scope: entry.scope, text: sent.text.trim(), truncated: sent.cutAt !== undefined },
      ROOT,
    );
  };
  // The recordings of the text have only the memory files.
  const stages = [{ entries: context.launch }, ...context.onDemand].map((stage) => ({ ...stage, descriptions: [] }));
  return {
    launch: context.launch.map(record),
    afterEach: context.onDemand.map(({ entries }) => entries.map(record)),
    afterCompact: returning.map((entry) => record(entry).path),
    prompt: unfill(promptOf(stages, workspace).text, ROOT),
  };
}

function treeOf({ files, symlinks = {}, git = ["repo"], worktrees = {}, cwd = "repo" }) {
  const links = Object.entries(symlinks).map(([path, target]) => [at(path), { link: fill(target, ROOT) }]);
  const pointers = Object.entries(worktrees).flatMap(([folder, main]) => {
    const gitFolder = at(`${main}/.git/worktrees/${basename(folder)}`);
    return [
      [at(`${folder}/.git`), `gitdir: ${gitFolder}\n`],
      [`${gitFolder}/commondir`, "../..\n"],
    ];
  });
  return Object.fromEntries([
    ...links,
    ...Object.entries(files).map(([path, content]) => [at(path), bytesOf(content, ROOT)]),
    ...pointers,
    ...["home", cwd, ...git.map((folder) => `${folder}/.git`)].map((folder) => [at(folder), { folder: true }]),
  ]);
}
