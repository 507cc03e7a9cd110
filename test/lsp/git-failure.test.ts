import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { serverFor } from "./start-server";

test("a failure of git is shown once, and again only after git has worked", async () => {
  const disk = onDisk({ "CLAUDE.md": "Count in cents.\n" });
  const damage = () => disk.write(".git/index", "garbage");
  damage();
  const client = await serverFor(disk);
  const listAgain = () => client.settledAfter(() => client.report("changed", disk.at(".git/index")));
  await listAgain();
  expect(client.messages).toEqual([expect.stringMatching(/^Git failed.*index file/)]);

  disk.remove(".git/index");
  await listAgain();
  expect(client.messages).toHaveLength(1);
  damage();
  await listAgain();
  expect(client.messages).toHaveLength(2);
});
