import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { LspClient, uriOf } from "../support/lsp-client.mjs";
import { CLI, crlf, project } from "./project.mjs";

/** As VS Code spells it: file:///c%3A/… */
const withEscapedDrive = (uri) => uri.replace(/^file:\/\/\/(.):/, (_, drive) => `file:///${drive.toLowerCase()}%3A`);
const codeUriOf = (path) => withEscapedDrive(uriOf(path));

/** Opens the project, and then its CLAUDE.md with the given text, under the URIs that `spell` makes. */
async function start(context, spell, text) {
  const disk = project({ "web/CLAUDE.md": "@gone.md\n" });
  const client = await LspClient.start({
    cli: CLI,
    env: disk.env,
    folders: [],
    settings: { managedDir: disk.managedDir },
  });
  context.after(() => client.stop());
  const event = { added: [{ uri: spell(disk.root), name: "Shop" }], removed: [] };
  await client.settledAfter(() => client.notify("workspace/didChangeWorkspaceFolders", { event }));
  const uri = spell(disk.at("CLAUDE.md"));
  const textDocument = { uri, languageId: "markdown", version: 1, text: text ?? disk.read("CLAUDE.md") };
  await client.settledAfter(() => client.notify("textDocument/didOpen", { textDocument }));
  const ask = (method, line, more) => client.ask(method, disk.root, line, 1, { textDocument: { uri }, ...more });
  return { disk, client, uri, ask };
}

const SPELLINGS = {
  "file:///c%3A/": codeUriOf,
  "file:///C:/": uriOf,
  "other letters than the disk's": (path) => codeUriOf(path.replace("My Café", "my café")),
};

for (const [name, spell] of Object.entries(SPELLINGS)) {
  describe(`the server, for URIs with ${name}`, { timeout: 300_000 }, () => {
    /** For a closed file, the server spells the drive its own way. */
    const closedUriOf = (path) => withEscapedDrive(spell(path));

    test("reports on unsaved text under the editor's URI, and on closed files", async (context) => {
      const { disk, client, uri } = await start(context, spell, crlf("# Shop\n\n@docs/none.md\n"));
      const found = [...client.diagnostics].flatMap(([uri, list]) =>
        list.map(({ code, range }) => `${uri} ${code} ${range.start.line}`),
      );
      const closed = closedUriOf(disk.at("web/CLAUDE.md"));
      assert.deepEqual(found.sort(), [`${uri} dead-import 2`, `${closed} dead-import 0`].sort());
    });

    test("follows an import", async (context) => {
      const { disk, ask } = await start(context, spell);
      const [target] = [await ask("definition", 2)].flat();
      assert.equal(target.targetUri ?? target.uri, closedUriOf(disk.at("docs/style.md")));
    });

    test("gives the edit of a move", async (context) => {
      const { disk, client, uri, ask } = await start(context, spell);
      const [action] = await ask("codeAction", 4, {
        context: { diagnostics: [], only: ["refactor.move.move-to-rule"] },
      });
      const [create, fill, cut] = (await client.request("codeAction/resolve", action)).edit.documentChanges;
      assert.equal(create.uri, closedUriOf(disk.at(".claude/rules/routes.md")));
      assert.match(fill.edits[0].newText, /api\/routes\/\*\*[^]*exports one handler/);
      assert.deepEqual([cut.textDocument, cut.edits[0].newText], [{ uri, version: 1 }, ""]);
    });

    test("follows a change of letter case in the explorer", async (context) => {
      const { disk, client, uri } = await start(context, spell);
      const files = [{ oldUri: spell(disk.at("docs")), newUri: spell(disk.at("Docs")) }];
      const [{ textDocument, edits }] = (await client.request("workspace/willRenameFiles", { files })).documentChanges;
      assert.deepEqual([textDocument.uri, edits[0].newText], [uri, "@Docs/style.md"]);
    });
  });
}
