import { expect, test } from "vitest";
import { CompletionItemKind } from "vscode-languageserver";
import { FULL_CAPABILITIES, uriOf } from "../support/lsp-client.mjs";
import { startServer } from "./start-server";

const SHARED = "- Run the whole test suite before you open a pull request.\n";
const PROJECT = {
  "CLAUDE.md": `@docs/my_style.md\n\n@docs/Terms.md\n\nNever run \`git push\` without a remote.\n\n${SHARED}`,
  ".claude/rules/tests.md": SHARED,
  "docs/my_style.md": "Indent with tabs.\n",
  "docs/terms.md": "A cart becomes an order.\n",
};
const { codeActionLiteralSupport } = FULL_CAPABILITIES.textDocument.codeAction;

async function start(capabilities) {
  const { disk, client } = await startServer(PROJECT, { capabilities });
  const file = disk.at("CLAUDE.md");
  const duplicated = [file, disk.at(".claude/rules/tests.md")].find((path) =>
    client.checksIn(path).includes("duplicate"),
  );
  const duplicate = client.diagnostics.get(uriOf(duplicated)).find(({ code }) => code === "duplicate");
  const actionsAt = (path, line) => client.ask("codeAction", path, line, 3, { context: { diagnostics: [] } });
  return {
    client,
    duplicate,
    offered: client.initializeResult.capabilities,
    hover: (await client.ask("hover", file, 0, 3)).contents,
    folder: (await client.ask("completion", file, 0, 1)).find(({ label }) => label.startsWith("docs")),
    actions: [
      ...(await actionsAt(file, 2)),
      ...(await actionsAt(file, 4)),
      ...(await actionsAt(duplicated, duplicate.range.start.line)),
    ],
  };
}

const isGoTo = ({ title }) => title.startsWith("Go to");

test("a client that declares everything gets everything", async () => {
  const { offered, duplicate, hover, folder, actions } = await start(FULL_CAPABILITIES);
  expect(offered).toMatchObject({
    codeActionProvider: { resolveProvider: true },
    renameProvider: { prepareProvider: true },
  });
  expect(duplicate.relatedInformation).toHaveLength(1);
  expect(hover).toEqual({ kind: "markdown", value: expect.stringMatching(/^`docs\/my_style.md`\\: 1 line/) });
  expect(folder.kind).toBe(CompletionItemKind.Folder);
  expect(actions.flatMap(Object.keys)).toEqual(expect.arrayContaining(["isPreferred", "disabled", "data"]));
  expect(actions.filter(isGoTo)).toHaveLength(1);
});

test("a client that declares nothing gets only what the first protocol had", async () => {
  const { client, offered, duplicate, hover, folder, actions } = await start({});
  expect(offered).toMatchObject({ codeActionProvider: true, renameProvider: true });
  expect(duplicate).not.toHaveProperty("relatedInformation");
  expect(hover).toEqual({ kind: "plaintext", value: expect.stringMatching(/^docs\/my_style.md: 1 line[^\\`]*$/) });
  expect(folder.kind).toBe(CompletionItemKind.File);
  expect(actions).toEqual([]);
  expect(client.watchers.size).toBe(0);
});

test("a hover comes in the format that the client prefers", async () => {
  const { hover } = await start({ textDocument: { hover: { contentFormat: ["plaintext", "markdown"] } } });
  expect(hover.kind).toBe("plaintext");
});

test("a client without code action literals gets commands that the server has", async () => {
  const { offered, actions } = await start({ workspace: { applyEdit: true }, window: FULL_CAPABILITIES.window });
  expect(new Set(actions.flatMap(Object.keys))).toEqual(new Set(["title", "command", "arguments"]));
  expect(new Set(actions.map(({ command }) => command))).toEqual(new Set(offered.executeCommandProvider.commands));
});

test("a client with plain literals gets no newer property, and no action that it cannot carry out", async () => {
  const { actions } = await start({ textDocument: { codeAction: { codeActionLiteralSupport } } });
  expect(new Set(actions.flatMap(Object.keys))).toEqual(new Set(["title", "kind", "diagnostics", "edit"]));
  expect(actions.filter(isGoTo)).toEqual([]);
});

test("fixing all is an edit even where other actions are commands, since it runs on save", async () => {
  const capabilities = { workspace: { applyEdit: true }, textDocument: { codeAction: { codeActionLiteralSupport } } };
  const { disk, client } = await startServer(PROJECT, { capabilities });
  const context = { diagnostics: [], only: ["source.fixAll"] };
  expect(await client.ask("codeAction", disk.at("CLAUDE.md"), 0, 0, { context })).toMatchObject([
    { edit: { changes: { [uriOf(disk.at("CLAUDE.md"))]: [{ newText: "@docs/terms.md\n" }] } } },
  ]);
});
