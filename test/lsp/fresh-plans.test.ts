import { describe, expect, test } from "vitest";
import { FULL_CAPABILITIES, uriOf } from "../support/lsp-client.mjs";
import { applyEdit, choose } from "./apply-edit";
import { startServer } from "./start-server";

const TEXT = "# Shop\n\n## Routes\n\n- Each file in `api/routes/` exports one handler.\n";
const LOCAL = "CLAUDE.local.md";
const OLD = "- Validate each body.\n";
const NEWER = `- Log each failure.\n${OLD}- Return JSON.\n`;
const PROJECT = { "CLAUDE.md": TEXT, ".gitignore": `${LOCAL}\n`, "api/routes/cart.ts": "" };
const HEADING = { start: { line: 2, character: 1 }, end: { line: 2, character: 1 } };

const { workspaceEdit } = FULL_CAPABILITIES.workspace;
const { codeActionLiteralSupport } = FULL_CAPABILITIES.textDocument.codeAction;

/** None of them reports a change in these tests. */
describe.each([
  ["whose file event is still to come", FULL_CAPABILITIES],
  ["that watches no files", { ...FULL_CAPABILITIES, workspace: { workspaceEdit } }],
  ["that takes only commands", { workspace: { workspaceEdit, applyEdit: true } }],
  [
    "that takes only ready edits",
    { workspace: { workspaceEdit }, textDocument: { codeAction: { codeActionLiteralSupport } } },
  ],
])("for an editor %s", (_, capabilities) => {
  async function start(files) {
    const { disk, client } = await startServer({ ...PROJECT, ...files }, { capabilities });
    const file = disk.at("CLAUDE.md");
    await client.settledAfter(() => client.open(file, TEXT));
    async function makePersonal() {
      const [action] = await client.ask("codeAction", file, 2, 1, {
        context: { diagnostics: [], only: ["refactor.move.make-personal"] },
      });
      await choose(disk, client, action);
    }
    return { disk, client, makePersonal };
  }

  test("a closed file is edited as it is now", async () => {
    const { disk, makePersonal } = await start({ [LOCAL]: OLD });
    disk.write(LOCAL, NEWER);
    await makePersonal();
    expect(disk.read(LOCAL).slice(0, NEWER.length)).toBe(NEWER);
    expect(disk.read(LOCAL)).toContain("one handler");
  });

  test("a file that has come meanwhile is not created again", async () => {
    const { disk, makePersonal } = await start({});
    disk.write(LOCAL, NEWER);
    await makePersonal();
    expect(disk.read(LOCAL).slice(0, NEWER.length)).toBe(NEWER);
  });

  test("a file that has gone meanwhile is created, not edited", async () => {
    const { disk, makePersonal } = await start({ [LOCAL]: OLD });
    disk.remove(LOCAL);
    await makePersonal();
    expect(disk.read(LOCAL)).toMatch(/^## Routes[^]*one handler/);
  });

  test("the rename of an import follows closed files as they are now", async () => {
    const { disk, client } = await start({ "a.md": "A.\n", [LOCAL]: "@a.md\n", "api/CLAUDE.md": "@../a.md\n" });
    disk.write(LOCAL, `${OLD}\n@a.md\n`);
    disk.write("web/CLAUDE.md", "@../a.md\n");
    applyEdit(disk, await client.ask("rename", disk.at("api/CLAUDE.md"), 0, 3, { newName: "../b.md" }));
    expect([disk.read(LOCAL), disk.read("web/CLAUDE.md")]).toEqual([`${OLD}\n@b.md\n`, "@../b.md\n"]);
  });

  test("a plan takes in a memory file that the last listing lacked", async () => {
    const { disk, client } = await start({ "a.md": "A.\n" });
    disk.write("web/CLAUDE.md", "@../a.md\n");
    const call = { refactor: "rename", uri: uriOf(disk.at("a.md")), answers: { to: "b.md" } };
    const { plan } = await client.request("rulelens/refactorPlan", call);
    expect(plan.changes).toMatchObject([{ uri: uriOf(disk.at("web/CLAUDE.md")) }, { kind: "rename" }]);
  });
});

describe("an open file that another program has written", () => {
  async function start() {
    const { disk, client } = await startServer({ ...PROJECT, [LOCAL]: OLD });
    await client.settledAfter(() => client.open(disk.at(LOCAL), OLD));
    disk.write(LOCAL, NEWER);
    const plan = (refactor, file, range) =>
      client.request("rulelens/refactorPlan", { refactor, uri: uriOf(disk.at(file)), range });
    return { disk, client, plan, moveIn: () => plan("make-personal", "CLAUDE.md", HEADING) };
  }

  test("takes no text and gives none until the editor has reloaded it", async () => {
    const { disk, client, plan, moveIn } = await start();
    const refusal = { declined: expect.stringContaining("`CLAUDE.local.md` has changed on disk") };
    expect(await moveIn()).toEqual(refusal);
    expect(await plan("make-shared", LOCAL)).toEqual(refusal);
    await client.type(disk.at(LOCAL), NEWER);
    expect(await moveIn()).toHaveProperty("plan");
  });

  test("is edited once the editor has saved over it, whatever is typed afterwards", async () => {
    const { disk, client, moveIn } = await start();
    const [path, mine] = [disk.at(LOCAL), `${OLD}- Page each list.\n`];
    await client.type(path, mine);
    expect(await moveIn()).toHaveProperty("declined");
    disk.write(LOCAL, mine);
    await client.notify("textDocument/didSave", { textDocument: { uri: uriOf(path) } });
    await client.type(path, `${mine}- Sort by id.\n`);
    expect(await moveIn()).toHaveProperty("plan");
  });
});
