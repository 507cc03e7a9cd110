import fs from "node:fs";
import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { onDisk } from "../support/scratch";
import { eventually, serverFor, startServer } from "./start-server";

const DEAD_IMPORT = { "CLAUDE.md": "See @docs/style.md\n" };

test("files that are not open are checked, and a finding has the range of its text", async () => {
  const { disk, client } = await startServer(DEAD_IMPORT, { name: "my [repo] (é)" });
  expect(client.diagnostics.get(uriOf(disk.at("CLAUDE.md")))).toMatchObject([
    {
      source: "rulelens",
      code: "dead-import",
      severity: 1,
      range: { start: { line: 0, character: 4 }, end: { line: 0, character: 18 } },
    },
  ]);
});

test("unsaved text counts, until the file is closed", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "Fine.\n" });
  const file = disk.at("CLAUDE.md");
  await client.open(file, "Fine.\n", "instructions");
  expect(await client.type(file, "@gone.md\n")).toMatchObject([{ code: "dead-import" }]);
  await client.close(file);
  await eventually(() => client.checksIn(file)).toEqual([]);
});

test("a .claudeignore is checked as it is typed", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "Fine.\n", ".claudeignore": "" });
  const file = disk.at(".claudeignore");
  await client.open(file, "", "ignore");
  expect(await client.type(file, "keys/\n")).toMatchObject([{ code: "ineffective-setting" }]);
});

test("creating and deleting a file elsewhere updates the findings", async () => {
  const { disk, client } = await startServer({
    ...DEAD_IMPORT,
    ".claude/rules/go.md": "---\npaths: cmd/**\n---\nWrap errors.\n",
  });
  const checks = () => [...client.checksIn(disk.at("CLAUDE.md")), ...client.checksIn(disk.at(".claude/rules/go.md"))];
  expect(checks()).toEqual(["dead-import", "dead-glob"]);
  disk.write("docs/style.md", "Tabs.\n");
  disk.write("cmd/main.go", "");
  await client.settledAfter(() => client.report("created", disk.at("docs"), disk.at("cmd")));
  expect(checks()).toEqual([]);
  disk.remove("cmd");
  await client.settledAfter(() => client.report("deleted", disk.at("cmd")));
  expect(checks()).toEqual(["dead-glob"]);
});

test("thousands of events cause one refresh, and those in ignored folders none", async () => {
  const { disk, client } = await startServer({ ...DEAD_IMPORT, ".gitignore": "out\n" });
  const files = (folder) => Array.from({ length: 3000 }, (_, index) => disk.at(`${folder}/${index}.js`));
  await client.report("created", ...files("out"));
  await client.settledAfter(() =>
    Promise.all([client.report("created", ...files("src")), client.report("created", ...files("lib"))]),
  );
  await client.request("rulelens/context", {});
  expect(client.refreshes).toBe(2);
});

test.each([
  ["a linked worktree", "../linked", ".git/worktrees/linked"],
  ["a subfolder", "web", ".git"],
])("with %s open, git's index is watched, and a change to it lists the project again", async (_, opened, gitFolder) => {
  const disk = onDisk({ "web/CLAUDE.md": "Start at `src/main.ts`.\n", "web/src/app.ts": "" });
  disk.git("add", "-A");
  disk.git("commit", "-qm", "Start");
  disk.git("worktree", "add", "-q", "../linked");
  const client = await serverFor(disk, { folders: [disk.at(opened)] });
  const web = opened === "web" ? opened : `${opened}/web`;
  expect(client.checksIn(disk.at(`${web}/CLAUDE.md`))).toEqual(["stale-path"]);
  await eventually(() => [...client.watchers.values()].flat()).toContainEqual({
    globPattern: { baseUri: uriOf(disk.at(gitFolder)), pattern: "*" },
  });
  disk.write(`${web}/src/main.ts`, "");
  await client.settledAfter(() => client.report("changed", disk.at(`${gitFolder}/index`)));
  expect(client.checksIn(disk.at(`${web}/CLAUDE.md`))).toEqual([]);
});

test("without watchers, saving refreshes", async () => {
  const { disk, client } = await startServer(DEAD_IMPORT, { capabilities: {} });
  const file = disk.at("CLAUDE.md");
  await client.open(file, disk.read("CLAUDE.md"));
  disk.write("docs/style.md", "Tabs.\n");
  await client.notify("textDocument/didSave", { textDocument: { uri: uriOf(file) } });
  await eventually(() => client.checksIn(file)).toEqual([]);
});

test("the user's own files are checked and watched, and a setting leaves them out at once", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "Fine.\n", "~/.claude/CLAUDE.md": "@gone.md\n" });
  const own = disk.at("~/.claude/CLAUDE.md");
  expect(client.checksIn(own)).toEqual(["dead-import"]);
  await eventually(() => [...client.watchers.values()].flat()).toContainEqual({
    globPattern: { baseUri: uriOf(disk.at("~/.claude")), pattern: "*" },
  });

  disk.write("~/.claude/CLAUDE.md", "@gone.md and @lost.md\n");
  await client.settledAfter(() => client.report("changed", own));
  expect(client.checksIn(own)).toHaveLength(2);

  client.settings = { userFiles: false };
  await client.settledAfter(() => client.notify("workspace/didChangeConfiguration", { settings: null }));
  expect(client.checksIn(own)).toEqual([]);
});

test("each folder of a multi-root workspace is a project, as folders come and go", async () => {
  const [one, two] = [onDisk(DEAD_IMPORT), onDisk(DEAD_IMPORT)];
  const client = await serverFor(one);
  const change = (event) =>
    client.settledAfter(() =>
      client.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: [], ...event } }),
    );
  await change({ added: [{ uri: uriOf(two.root), name: "two" }] });
  await change({ removed: [{ uri: uriOf(one.root), name: "one" }] });
  expect([one, two].map((disk) => client.checksIn(disk.at("CLAUDE.md")))).toEqual([[], ["dead-import"]]);
});

test("a single file with no folder is checked", async () => {
  const { disk, client } = await startServer(DEAD_IMPORT, { folders: [], git: false });
  await client.open(disk.at("CLAUDE.md"), disk.read("CLAUDE.md"));
  await eventually(() => client.checksIn(disk.at("CLAUDE.md"))).toEqual(["dead-import"]);
});

test("findings go to the names by which the editor knows a folder and a file", async () => {
  const disk = onDisk({ "AGENTS.md": "@gone.md\n", "CLAUDE.md": { link: "AGENTS.md" } });
  const alias = `${disk.top}/alias`;
  fs.symlinkSync(disk.root, alias);
  const client = await serverFor(disk, { folders: [alias] });
  expect([...client.diagnostics.keys()]).toEqual([uriOf(`${alias}/AGENTS.md`)]);
  await client.open(`${alias}/CLAUDE.md`, "@gone.md\n");
  await eventually(() => ["AGENTS.md", "CLAUDE.md"].map((name) => client.checksIn(`${alias}/${name}`))).toEqual([
    [],
    ["dead-import"],
  ]);
});

test("in Restricted Mode nothing outside the folder is read, and checks that need it keep quiet", async () => {
  const files = { "CLAUDE.md": "@gone.md @~/gone.md @../gone.md\n", "~/.claude/CLAUDE.md": "@gone.md\n" };
  const { disk, client } = await startServer(files, { options: { trusted: false } });
  expect(client.checksIn(disk.at("CLAUDE.md")).filter((check) => check === "dead-import")).toHaveLength(1);
  const view = await client.request("rulelens/context", {});
  expect(view.launch.map(({ label }) => label)).toEqual(["CLAUDE.md"]);
  expect(view.unread).not.toEqual([]);
});

test("a broken configuration is a finding on its line, and the checks go on", async () => {
  const { disk, client } = await startServer({
    ...DEAD_IMPORT,
    ".rulelens.json": '{\n  "budgets": { "fileLines": "many" }\n}\n',
  });
  const [problem] = client.diagnostics.get(uriOf(disk.at(".rulelens.json")));
  expect(problem).toMatchObject({ range: { start: { line: 1 } }, message: expect.stringContaining("fileLines") });
  expect(client.checksIn(disk.at("CLAUDE.md"))).toEqual(["dead-import"]);
});
