import { expect, test } from "vitest";
import { searchCode, searchCodeInTurns } from "../../server/src/project/code-search";
import { FileIndex } from "../../server/src/project/file-index";
import { MAX_SEARCHED } from "../../server/src/project/name-uses";
import { Project } from "../../server/src/project/project";
import { MAX_FILE_BYTES } from "../../server/src/workspace/workspace";
import { DiskWorkspace } from "../../server/src/workspace/disk-workspace";
import { onDisk } from "../support/scratch";

const RULES = [{ code: ["alert("] }, { imports: ["fs"], paths: ["web/**"] }];

/** `reads` gets the name of each file that is read. */
function projectOf(files, listed = Object.keys(files)) {
  const [disk, workspace, reads] = [onDisk(files), new DiskWorkspace(), []];
  const { read } = workspace.sources;
  workspace.sources.read = (path) => (reads.push(path.slice(disk.root.length + 1)), read(path));
  const index = new FileIndex({ files: listed, opaqueFolders: [], ignored: [], truncated: false });
  return { disk, reads, project: new Project(workspace, disk.root, index, false) };
}

test("each covered file is read once for all rules", () => {
  const { project, reads } = projectOf({ "a.ts": "alert(1)", "web/b.ts": '\nimport "fs"', "c.md": "alert(1)" });
  expect(searchCode(project, RULES)).toEqual([
    { files: 2, breaches: [{ file: "a.ts", line: 1, text: "alert(1)" }] },
    { files: 1, breaches: [{ file: "web/b.ts", line: 2, text: 'import "fs"' }] },
  ]);
  expect(reads).toEqual(["a.ts", "web/b.ts"]);
});

test("a search in turns reads only what has changed, whichever rules were asked for in between", async () => {
  const { disk, project, reads } = projectOf({ "a.ts": "alert(1)", "web/b.ts": "" });
  await searchCodeInTurns(project, RULES);
  await searchCodeInTurns(project, [{ code: ["eval("] }]);
  disk.write("web/b.ts", "alert(2)");
  reads.length = 0;
  const searches = await searchCodeInTurns(project, RULES);
  expect(reads).toEqual(["web/b.ts"]);
  expect(searches).toEqual(searchCode(project, RULES));
});

test("a search in turns can be dropped", async () => {
  const { project, reads } = projectOf({ "a.ts": "a;\n".repeat(100_000), "b.ts": "" });
  expect(await searchCodeInTurns(project, RULES, async () => false)).toBeUndefined();
  expect(reads).toEqual(["a.ts"]);
});

test("a file that is too large is a limit for the rules that cover it", () => {
  const { project } = projectOf({ "a.ts": " ".repeat(MAX_FILE_BYTES + 1) });
  expect(searchCode(project, RULES).map(({ limit }) => limit)).toEqual([expect.stringContaining("`a.ts`"), undefined]);
});

test("too many files are a limit", () => {
  const listed = Array.from({ length: MAX_SEARCHED.files + 1 }, (_, number) => `${number}.ts`);
  const { project } = projectOf({}, listed);
  project.workspace.sources.read = () => ({ text: "", encoding: "utf-8" });
  expect(searchCode(project, RULES)[0]).toMatchObject({ files: listed.length, limit: expect.stringContaining("many") });
});
