import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { committed, onDisk } from "../support/scratch";
import { eventually, serverFor, startServer } from "./start-server";

test("history arrives unasked, outlasts typing, and follows the sources", async () => {
  const text = "Call `shippingRateOf` once.\n";
  const disk = onDisk({ "CLAUDE.md": text, "src/rates.ts": "export function shippingRateOf() {}\n" });
  committed(disk);
  disk.write("src/rates.ts", "export const rate = 3;\n");
  committed(disk);
  const [client, file] = [await serverFor(disk), disk.at("CLAUDE.md")];
  await eventually(() => client.checksIn(file)).toEqual(["stale-symbol"]);

  await client.open(file, text);
  const typed = await client.type(file, `Carts are in \`src/cart.ts\`.\n\n${text}`);
  expect(typed.map(({ code }) => code).sort()).toEqual(["stale-path", "stale-symbol"]);

  disk.write("src/rates.ts", "export const shippingRateOf = () => 3;\n");
  await client.report("changed", disk.at("src/rates.ts"));
  await eventually(() => client.checksIn(file)).toEqual(["stale-path"]);
});

test("the commit that a finding cites follows HEAD, though no file changes", async () => {
  const disk = onDisk({ "CLAUDE.md": "Rates are in `src/rates.ts`.\n", "src/rates.ts": "1\n", "src/cart.ts": "" });
  committed(disk);
  disk.git("rm", "-q", "src/rates.ts");
  const first = committed(disk);
  const [client, file] = [await serverFor(disk), disk.at("CLAUDE.md")];
  const message = () => client.diagnostics.get(uriOf(file))?.[0]?.message;
  await eventually(message).toContain(first);

  disk.git("reset", "-q", "--soft", "HEAD~1");
  disk.write("src/cart.ts", "2\n");
  const second = committed(disk);
  await client.report("changed", disk.at(".git/logs/HEAD"));
  await eventually(message).toContain(second);
});

test("a path in backticks is a link", async () => {
  const { disk, client } = await startServer({ "CLAUDE.md": "See `src/a.ts`, not `src/b.ts`.\n", "src/a.ts": "" });
  const links = await client.request("textDocument/documentLink", {
    textDocument: { uri: uriOf(disk.at("CLAUDE.md")) },
  });
  expect(links).toMatchObject([{ target: uriOf(disk.at("src/a.ts")), range: { start: { character: 5 } } }]);
});
