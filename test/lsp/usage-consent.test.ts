import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { onDisk } from "../support/scratch";
import { serverFor } from "./start-server";

const PROJECTS = { "shop/CLAUDE.md": "Prices are in cents.\n", "blog/CLAUDE.md": "Posts have dates.\n" };

async function open(settingsFor, options = { clientCommands: true }) {
  const disk = onDisk(PROJECTS, { git: false });
  const [shop, blog] = ["shop", "blog"].map((name) => `${disk.root}/${name}`);
  const client = await serverFor(disk, { folders: [shop, blog], options, settings: settingsFor(shop) });
  const ask = (method, root) => client.request(method, { projectUri: uriOf(root) });
  return { client, shop, blog, ask };
}

test("consent to read transcripts covers one project, until it is withdrawn", async () => {
  const { client, shop, blog, ask } = await open((shop) => ({ usageProjects: [shop] }));
  expect(await ask("rulelens/usage", shop)).toHaveProperty("text");
  expect((await ask("rulelens/context", shop)).usage).toBeDefined();
  expect(await ask("rulelens/usage", blog)).toMatchObject({ needsConsentFor: blog });
  expect((await ask("rulelens/context", blog)).usage).toBeUndefined();

  client.settings.usageProjects = [];
  expect(await ask("rulelens/usage", shop)).toMatchObject({ needsConsentFor: shop });
  expect((await ask("rulelens/context", shop)).usage).toBeUndefined();
});

test.each([
  [true, "needsConsentFor"],
  [false, "text"],
])("the setting for all projects counts only where nothing asks (our client: %s)", async (clientCommands, field) => {
  const { shop, ask } = await open(() => ({ usage: true }), { clientCommands });
  expect(await ask("rulelens/usage", shop)).toHaveProperty(field);
});
