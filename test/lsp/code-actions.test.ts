import { expect, test } from "vitest";
import { FULL_CAPABILITIES, uriOf } from "../support/lsp-client.mjs";
import { startServer } from "./start-server";

const TEXT = "# Shop\n\n@docs/Style.md\n\n## Routes\n\n- Each file in `api/routes/` exports one handler.\n";
const PROJECT = { "CLAUDE.md": TEXT, "docs/style.md": "Tabs.\n", "api/routes/cart.ts": "" };

const { codeActionLiteralSupport } = FULL_CAPABILITIES.textDocument.codeAction;

async function start(options) {
  const { disk, client } = await startServer(PROJECT, options);
  const file = disk.at("CLAUDE.md");
  await client.open(file, TEXT);
  const actionsAt = (line, only) => client.ask("codeAction", file, line, 1, { context: { diagnostics: [], only } });
  const editOf = async (action) => (await client.request("codeAction/resolve", action)).edit;
  return { disk, client, file, actionsAt, editOf };
}

const newTexts = ({ documentChanges }) =>
  documentChanges.flatMap(({ edits = [] }) => edits.map(({ newText }) => newText));

test("a finding offers its safe fix first and a suppression last, each planned only when resolved", async () => {
  const { actionsAt, editOf } = await start();
  const actions = await actionsAt(2, ["quickfix"]);
  expect(actions[0]).toMatchObject({ isPreferred: true, diagnostics: [{ code: "dead-import" }] });
  expect(actions.filter(({ edit }) => edit)).toEqual([]);
  expect(newTexts(await editOf(actions[0])).join("")).toContain("docs/style.md");
  expect(newTexts(await editOf(actions.at(-1))).join("")).toContain("<!-- rulelens-ignore");
});

test("all safe fixes are one source action", async () => {
  const { actionsAt, editOf } = await start();
  const [action] = await actionsAt(0, ["source.fixAll"]);
  expect(newTexts(await editOf(action))).toEqual(["@docs/style.md\n"]);
});

test("a refactor resolves with its defaults, and writes the destination before it cuts the source", async () => {
  const { disk, actionsAt, editOf } = await start();
  const [action] = await actionsAt(4, ["refactor.move.move-to-rule"]);
  const rule = uriOf(disk.at(".claude/rules/routes.md"));
  expect((await editOf(action)).documentChanges).toMatchObject([
    { kind: "create", uri: rule },
    { textDocument: { uri: rule }, edits: [{ newText: expect.stringMatching(/api\/routes\/\*\*[^]*one handler/) }] },
    { textDocument: { uri: uriOf(disk.at("CLAUDE.md")), version: 1 }, edits: [{ newText: "" }] },
  ]);
});

test("a plan for an older version of the text is refused", async () => {
  const { client, file, actionsAt, editOf } = await start();
  const [action] = await actionsAt(4, ["refactor.move.move-to-rule"]);
  await client.type(file, `More.\n\n${TEXT}`);
  await expect(editOf(action)).rejects.toThrow("has changed");
});

test("an editor that cannot resolve gets the edits at once, and none that it could only half apply", async () => {
  const { actionsAt, file } = await start({
    capabilities: { textDocument: { codeAction: { codeActionLiteralSupport } } },
  });
  expect(Object.keys((await actionsAt(2, ["quickfix"]))[0].edit.changes)).toEqual([uriOf(file)]);
  expect(await actionsAt(4, ["refactor.move.move-to-rule"])).toEqual([]);
});

test("our client gets a command, then the questions, then the plan for its answers", async () => {
  const { disk, client, actionsAt } = await start({ options: { clientCommands: true } });
  const [{ command }] = await actionsAt(4, ["refactor.move.move-to-rule"]);
  const [call] = command.arguments;
  const { questions } = await client.request("rulelens/refactorQuestions", call);
  expect(questions[0].key).toBe("paths");
  const { plan } = await client.request("rulelens/refactorPlan", {
    ...call,
    answers: { paths: ["api/**"], name: "http" },
  });
  expect(plan.changes[0]).toMatchObject({ kind: "create", uri: uriOf(disk.at(".claude/rules/http.md")) });
  expect(await client.request("rulelens/refactorPlan", { ...call, version: 0 })).toEqual({
    declined: expect.stringContaining("has changed"),
  });
});

test("renaming an import moves its file, and a rename in the explorer updates what names the folder", async () => {
  const { disk, client, file } = await start();
  await client.type(file, TEXT.replace("Style", "style"));
  const willRename = (from, to) =>
    client.request("workspace/willRenameFiles", {
      files: [{ oldUri: uriOf(disk.at(from)), newUri: uriOf(disk.at(to)) }],
    });

  expect(await client.ask("prepareRename", file, 2, 3)).toMatchObject({ placeholder: "docs/style.md" });
  const edit = await client.ask("rename", file, 2, 3, { newName: "guide/my style.md" });
  expect(newTexts(edit).join("")).toContain("guide/my\\ style.md");
  expect(edit.documentChanges.at(-1)).toMatchObject({ kind: "rename", newUri: uriOf(disk.at("guide/my style.md")) });
  expect(await willRename("docs/style.md", "guide/my style.md")).toBeNull();

  expect(newTexts(await willRename("api", "server")).join("")).toContain("server/routes");
});

test.each([true, false])("only our own client is offered Claude beside a split (ours: %s)", async (clientCommands) => {
  const long = "- Name each queue after its consumer.\n".repeat(300);
  const project = { "CLAUDE.md": `${long}- Be brief.\n`, ".claude/rules/a.md": long, ".claude/rules/b.md": long };
  const { disk, client } = await startServer(project, { options: { clientCommands } });
  const file = disk.at("CLAUDE.md");
  await client.open(file, project["CLAUDE.md"]);
  async function tidyAfter(split, line) {
    const context = { diagnostics: [], only: ["quickfix"] };
    const actions = await client.ask("codeAction", file, line, 0, { context });
    const titles = actions.map(({ title }) => title);
    expect(titles).toContain(split);
    const next = actions[titles.indexOf(split) + 1];
    return next?.title === "Tidy with Claude…" ? next.command.arguments : [];
  }
  const projectUri = uriOf(disk.root);
  expect(await tidyAfter("Split this file", 200)).toEqual(clientCommands ? [{ projectUri, uri: uriOf(file) }] : []);
  expect(await tidyAfter("Split what loads at launch", 0)).toEqual(clientCommands ? [{ projectUri }] : []);
});

test("anywhere in a file over its budget, Claude is offered once beside the split, and in no shorter file", async () => {
  const sections = (lines) => `# Shop\n\n## Jobs\n\n${"- Name each queue.\n".repeat(lines)}\n## Mail\n\n- Be brief.\n`;
  const project = { "CLAUDE.md": sections(300), "web/CLAUDE.md": sections(10) };
  const { disk, client } = await startServer(project, { options: { clientCommands: true } });
  async function offeredAt(file, line) {
    await client.open(disk.at(file), project[file]);
    const actions = await client.ask("codeAction", disk.at(file), line, 0, { context: { diagnostics: [] } });
    return actions
      .filter(({ title }) => /^(?:Split|Tidy)/.test(title))
      .map(({ title, kind, command }) => [title, kind, command.arguments[0].uri]);
  }
  const [long, short] = Object.keys(project).map((file) => uriOf(disk.at(file)));
  expect(await offeredAt("CLAUDE.md", 5)).toEqual([
    ["Split this file", "refactor.move.split-file", long],
    ["Tidy with Claude…", "refactor.move.split-file", long],
  ]);
  expect(await offeredAt("CLAUDE.md", 200)).toEqual([
    ["Split this file", "quickfix", long],
    ["Tidy with Claude…", "quickfix", long],
  ]);
  expect(await offeredAt("web/CLAUDE.md", 0)).toEqual([["Split this file", "refactor.move.split-file", short]]);
  expect(await offeredAt("web/CLAUDE.md", 5)).toEqual([]);
});

test("a passage offers each refactor once, with no backticks, and what is about the whole file stands at its top", async () => {
  const text = "# Shop\n\n## Mail\n\nSee `src/mail/send.ts`.\n\n## Git\n\nNever run `git stash`.\n";
  const { disk, client } = await startServer(
    { "CLAUDE.md": text, "src/post/send.ts": "", "src/mail/a.ts": "" },
    { options: { clientCommands: true } },
  );
  await client.open(disk.at("CLAUDE.md"), text);
  const actionsAt = (line, character = 0) =>
    client.ask("codeAction", disk.at("CLAUDE.md"), line, character, { context: { diagnostics: [] } });
  const titlesAt = async (...place) => (await actionsAt(...place)).map(({ title }) => title);
  expect(await titlesAt(2)).toEqual([
    "Move to a path-scoped rule",
    "Move to a folder's CLAUDE.md",
    "Move to a skill",
    "Move to a linked page",
    "Move to my personal instructions",
  ]);
  expect(await titlesAt(0)).toContain("Exclude this file for me");
  expect(await titlesAt(4, 8)).toContain("Change to src/post/send.ts");
  const enforcing = (await actionsAt(8, 4)).filter(({ command }) => command?.arguments[0].refactor === "enforce");
  expect(enforcing.map(({ kind }) => kind)).toEqual(["quickfix"]);
});
