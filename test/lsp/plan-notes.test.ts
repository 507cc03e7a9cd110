import { describe, expect, test } from "vitest";
import { FULL_CAPABILITIES } from "../support/lsp-client.mjs";
import { choose } from "./apply-edit";
import { startServer } from "./start-server";

const TEXT = "- Never run `git add -A`.\n\n@a.md\n";
const SETTINGS = ".claude/settings.json";
const NOTE = "It needs `node` on the PATH";

const { workspaceEdit } = FULL_CAPABILITIES.workspace;
const { codeAction } = FULL_CAPABILITIES.textDocument;
const { codeActionLiteralSupport } = codeAction;

async function start({ applyEdit, codeAction }, files = {}) {
  const capabilities = { workspace: { workspaceEdit, applyEdit }, textDocument: { codeAction } };
  const { disk, client } = await startServer({ "CLAUDE.md": TEXT, "a.md": "A.\n", ...files }, { capabilities });
  const context = { diagnostics: [], only: ["refactor"] };
  const actions = await client.ask("codeAction", disk.at("CLAUDE.md"), 0, 3, { context });
  const enforce = actions.find(({ title }) => title.startsWith("Enforce"));
  const questions = [];
  const answerWith = (answer) =>
    client.connection.onRequest("window/showMessageRequest", ({ message, actions }) => {
      questions.push(message);
      const wanted = answer();
      return actions.find(({ title }) => title === wanted) ?? null;
    });
  return { disk, client, actions, enforce, questions, answerWith };
}

describe.each([
  ["takes only commands", undefined],
  ["cannot resolve", { codeActionLiteralSupport }],
  ["would not give an action's data back", { ...codeAction, dataSupport: false }],
  ["resolves commands", { ...codeAction, resolveSupport: { properties: ["edit", "command"] } }],
])("in an editor that applies edits and %s", (_, codeAction) => {
  test("a hook is installed only once the user has read its notes and agreed", async () => {
    const { disk, client, enforce, questions, answerWith } = await start({ applyEdit: true, codeAction });
    for (const answer of [undefined, "Cancel", "Apply"]) {
      expect(disk.exists(".claude")).toBe(false);
      answerWith(() => answer);
      await choose(disk, client, enforce);
    }
    expect(disk.read(SETTINGS)).toContain("PreToolUse");
    expect(questions).toEqual(Array(3).fill(expect.stringMatching(`${SETTINGS}.*${NOTE}`)));
    expect(client.messages).toEqual([]);
  });
});

describe("the command that applies a plan", () => {
  test("keeps what was written while the user was thinking", async () => {
    const { disk, client, enforce, answerWith } = await start({ applyEdit: true }, { [SETTINGS]: "{}\n" });
    answerWith(() => {
      disk.write(SETTINGS, '{\n  "model": "opus"\n}\n');
      return "Apply";
    });
    await choose(disk, client, enforce);
    expect(JSON.parse(disk.read(SETTINGS))).toEqual({ model: "opus", hooks: { PreToolUse: expect.any(Array) } });
  });

  test("asks again if there is more to say by then", async () => {
    const { disk, client, enforce, questions, answerWith } = await start({ applyEdit: true });
    answerWith(() => {
      disk.write("~/.claude/settings.json", '{ "disableAllHooks": true }');
      return questions.length === 1 ? "Apply" : "Cancel";
    });
    await choose(disk, client, enforce);
    expect(questions).toEqual([expect.stringContaining(NOTE), expect.stringContaining("disableAllHooks")]);
    expect(disk.exists(SETTINGS)).toBe(false);
  });

  test("is refused by an editor that cannot ask", async () => {
    const { disk, client, enforce } = await start({ applyEdit: true });
    await expect(choose(disk, client, enforce)).rejects.toThrow("needs your consent");
    expect(disk.exists(SETTINGS)).toBe(false);
  });

  test("passes on why the editor did not apply the edit", async () => {
    const { client, enforce, answerWith } = await start({ applyEdit: true });
    answerWith(() => "Apply");
    client.connection.onRequest("workspace/applyEdit", () => ({ applied: false, failureReason: "Read-only." }));
    await expect(client.request("workspace/executeCommand", enforce)).rejects.toThrow("Read-only.");
  });
});

test("an editor that resolves only edits gets the notes before the edit", async () => {
  const { client, enforce } = await start({ codeAction });
  const { edit } = await client.request("codeAction/resolve", enforce);
  expect(client.messages).toEqual([expect.stringContaining(NOTE)]);
  expect(Object.values(edit.changeAnnotations)).toMatchObject([{ needsConfirmation: true }]);
});

test("an editor that takes only ready edits is offered none that has notes, and is told why if it can be", async () => {
  const plain = await start({ codeAction: { codeActionLiteralSupport } });
  expect(plain.enforce).toBeUndefined();
  expect(plain.actions.filter(({ edit }) => edit)).not.toEqual([]);
  expect(plain.client.messages).toEqual([]);
  const { enforce } = await start({ codeAction: { codeActionLiteralSupport, disabledSupport: true } });
  expect(enforce).toMatchObject({ disabled: { reason: expect.stringContaining("cannot show the notes") } });
  expect(enforce).not.toHaveProperty("edit");
});

test("a rename's notes come before its edit", async () => {
  const { disk, client } = await start({}, { [SETTINGS]: '{ "permissions": { "deny": ["Edit(/a.md)"] } }' });
  await client.ask("rename", disk.at("CLAUDE.md"), 2, 2, { newName: "b.md" });
  expect(client.messages).toEqual([expect.stringContaining("Edit(/a.md)")]);
});
