import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { committed, onDisk } from "../support/scratch";
import { eventually, serverFor } from "./start-server";

test("each path that one commit made stale is marked, and offers its own fix and one for all", async () => {
  const text = "Rates are in `old/rates.ts`.\n\nZones are in `old/zones.ts`.\n";
  const disk = onDisk({ "CLAUDE.md": text, "old/rates.ts": "const rate = 1;\n", "old/zones.ts": "let zones;\n" });
  committed(disk);
  disk.git("mv", "old", "new");
  committed(disk);
  const [client, file] = [await serverFor(disk), disk.at("CLAUDE.md")];
  await client.open(file, text);
  await eventually(() => client.diagnostics.get(uriOf(file))).toMatchObject([
    { range: { start: { line: 0 } }, severity: 2, message: expect.stringContaining("old/rates.ts") },
    { range: { start: { line: 2 } }, severity: 2, message: expect.stringContaining("old/zones.ts") },
  ]);

  const { range } = client.diagnostics.get(uriOf(file))[1];
  const context = { diagnostics: [], only: ["quickfix"] };
  const [own, all] = await client.request("textDocument/codeAction", {
    textDocument: { uri: uriOf(file) },
    range,
    context,
  });
  expect([own.title, all.title]).toEqual(["Change to new/zones.ts", "Update 2 paths"]);
  const editOf = async (action) => JSON.stringify((await client.request("codeAction/resolve", action)).edit);
  expect(await editOf(own)).not.toContain("new/rates.ts");
  expect(await editOf(all)).toMatch(/new\/rates\.ts.*new\/zones\.ts/);
});
