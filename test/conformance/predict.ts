/** What Rulelens says that Claude Code loads for a case, worked out on the in-memory workspace. */
import { basename, join } from "../../server/src/base/paths";
import { contextOf } from "../../server/src/loading/context";
import { Loader } from "../../server/src/loading/loader";
import { promptOf } from "../../server/src/loading/prompt";
import { MemoryWorkspace } from "../../server/src/workspace/memory-workspace";
import { bytesOf, environmentOf, fill, recordOf, unfill } from "./cases.mjs";

/** As long as the recorder's scratch roots, so that sizes agree. */
export const ROOT = "/tmp/w000000";

export const at = (path) => join(ROOT, fill(path, ROOT));

export function loaderOf(testCase) {
  const { cwd = "repo", addDirs = [], window = "1m" } = testCase;
  const platform = { os: "linux", home: at("home"), env: environmentOf(testCase, ROOT) };
  const workspace = new MemoryWorkspace(platform, treeOf(testCase));
  return new Loader(workspace, { launchDir: at(cwd), managedDir: at("managed"), addDirs: addDirs.map(at), window });
}

export function predict(testCase) {
  const context = contextOf(loaderOf(testCase), (testCase.read ?? []).map(at));
  const record = ({ path, scope, sent }) =>
    recordOf({ path, scope, text: sent.text.trim(), truncated: sent.cutAt !== undefined }, ROOT);
  return {
    launch: context.launch.map(record),
    afterEach: context.onDemand.map(({ entries }) => entries.map(record)),
    prompt: unfill(promptOf(context, "linux").text, ROOT),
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
