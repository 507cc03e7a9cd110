import fs from "node:fs";
import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { onDisk } from "../support/scratch";
import { eventually, serverFor, startServer } from "./start-server";

test("a file that the editor has only reloaded is gone once it is deleted", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "@a.md\n", "a.md": "One.\n" });
  await client.open(disk.at("a.md"), "One.\n");
  disk.write("a.md", "Two.\n");
  await client.type(disk.at("a.md"), "Two.\n");
  disk.remove("a.md");
  await client.report("deleted", disk.at("a.md"));
  await eventually(() => client.checksIn(disk.at("CLAUDE.md"))).toEqual(["dead-import"]);
});

test("an open file that becomes a symlink keeps its findings", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "Fine.\n" });
  const [link, target] = [disk.at("CLAUDE.md"), disk.at("AGENTS.md")];
  await client.settledAfter(() => client.open(link, "Fine.\n"));
  fs.renameSync(link, target);
  fs.symlinkSync("AGENTS.md", link);
  await client.settledAfter(() => client.report("created", target));
  expect(await client.type(link, "@gone.md\n")).toMatchObject([{ code: "dead-import" }]);
});

test("of a file and its symlink, an edit goes to the one with the unsaved text", async () => {
  const { disk, client } = await startServer({
    "AGENTS.md": "Fine.\n",
    "CLAUDE.md": { link: "AGENTS.md" },
    "a.md": "A.\n",
  });
  await client.open(disk.at("CLAUDE.md"), "Fine.\n");
  await client.type(disk.at("CLAUDE.md"), "Fine.\n\n@A.md\n");
  await client.open(disk.at("AGENTS.md"), "Fine.\n");
  const { plan } = await client.request("rulelens/refactorPlan", { refactor: "fix", uri: uriOf(disk.at("CLAUDE.md")) });
  expect(plan.changes).toMatchObject([{ uri: uriOf(disk.at("CLAUDE.md")), version: 2 }]);
});

test("a .gitignore that ignores itself counts as it comes and goes", async () => {
  const { disk, client } = await startServer({
    ".claude/rules/go.md": "---\npaths: cmd/**\n---\nWrap errors.\n",
    "cmd/a.go": "",
  });
  const listed = async () => (await client.ask("definition", disk.at(".claude/rules/go.md"), 1, 9)).length;
  disk.write("cmd/.gitignore", "*\n");
  await client.report("created", disk.at("cmd/.gitignore"));
  await eventually(listed).toBe(0);
  disk.remove("cmd/.gitignore");
  await client.report("deleted", disk.at("cmd/.gitignore"));
  await eventually(listed).toBe(1);
});

test("without watchers, a memory file that another program wrote is checked on opening", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "Fine.\n" }, { capabilities: {} });
  disk.write("web/CLAUDE.md", "@gone.md\n");
  await client.open(disk.at("web/CLAUDE.md"), "@gone.md\n");
  await eventually(() => client.checksIn(disk.at("web/CLAUDE.md"))).toEqual(["dead-import"]);
});

test("a file that is imported from a nested repository is checked with its importer", async () => {
  const disk = onDisk({ "CLAUDE.md": "@vendor/guide.md\n", "vendor/guide.md": "@../gone.md\n" });
  disk.git("init", "-q", "vendor");
  const client = await serverFor(disk);
  expect(client.checksIn(disk.at("vendor/guide.md"))).toEqual(["dead-import"]);
});

test("a rename that was planned and dropped is still followed when the user makes it", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "@a.md\n", "a.md": "A.\n" });
  const [oldUri, newUri] = [uriOf(disk.at("a.md")), uriOf(disk.at("b.md"))];
  await client.request("rulelens/refactorPlan", { refactor: "rename", uri: oldUri, answers: { to: "b.md" } });
  expect(await client.request("workspace/willRenameFiles", { files: [{ oldUri, newUri }] })).toMatchObject({
    documentChanges: [{ edits: [{ newText: expect.stringContaining("b.md") }] }],
  });
});

test("a memory file that the editor's watcher has missed is checked on opening", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "Fine.\n" });
  const rule = ".claude/rules/new.md";
  disk.write(rule, "@gone.md\n");
  await client.open(disk.at(rule), "@gone.md\n");
  await eventually(() => client.checksIn(disk.at(rule))).toEqual(["dead-import"]);
});

test("the plan for a rename has its links only on request, and its warnings", async () => {
  const { disk, client } = await startServer({
    "CLAUDE.md": "See [it](docs/a.md).\n",
    "docs/a.md": "A.\n",
    ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Edit(/docs/**)"] } }),
  });
  const files = [{ oldUri: uriOf(disk.at("docs")), newUri: uriOf(disk.at("manual")) }];
  const planWith = async (links) => (await client.request("rulelens/renamePlan", { files, links })).plan;
  expect((await planWith(true)).changes.map(({ kind }) => kind)).toEqual(["edit", "rename"]);
  expect(await planWith(false)).toMatchObject({
    changes: [{ kind: "rename" }],
    notes: [expect.stringContaining("Edit(/docs/**)")],
  });
});
