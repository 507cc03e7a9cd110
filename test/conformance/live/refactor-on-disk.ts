import { Analysis } from "../../../server/src/analysis";
import { writePlan } from "../../../server/src/cli/write-plan";
import { DiskWorkspace } from "../../../server/src/workspace/disk-workspace";

/** Applies a refactor at the start of a file in a scratch root's `repo`, with its `home` as the home folder. */
export async function refactorOnDisk(root, id, file, answers) {
  const workspace = new DiskWorkspace({ os: "linux", home: `${root}/home`, env: {} });
  const analysis = await Analysis.open(workspace, `${root}/repo`, { userFiles: true });
  writePlan(analysis.planRefactor(id, { path: `${root}/${file}`, span: { start: 0, end: 0 } }, answers));
}
